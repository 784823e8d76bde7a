"""The Timing page: the table of speeds, what raises the level, and how pieces lock."""

from editor.model.rules.speed_table import COLUMNS, SPEED
from editor.screens.rules.speed_table import SpeedTable
from game.formats import limits
from game.formats.model.level import LevelDoc
from game.language import tr, trc
from game.render import theme
from game.text.rules import DROP_KEY, LOCK_RESET
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import caption
from game.ui.views.rule_fields import RuleFields

_LOCKING = {"lock_reset", "drop_key", "down_locks"}
TIMING_RULES = {"speeds", "pieces_per_level", "seconds_per_level", *_LOCKING}
_TABLE_WIDTH = 400


def _falls(level: LevelDoc) -> bool:
    is_dropped = level.rules.entry == "drop" or not level.mode_traits.has_grid
    return is_dropped and bool(level.rules.start_level)


def _columns(level: LevelDoc) -> tuple[str, ...]:
    """Those that the level uses."""
    if not level.mode_traits.has_grid:
        return (SPEED,)
    return COLUMNS if _falls(level) else ("entry_delay", "clear_delay")


def _build_rising(ui: Ui, level: LevelDoc, fields: RuleFields, column: Stack) -> None:
    rules, has_grid = level.rules, level.mode_traits.has_grid
    caption(ui.p, column.top(theme.CAPTION), tr("The speed rises after so many"))
    steps = {"rows_per_level": trc("noun", "Clears") if has_grid else tr("Rows of height")}
    steps["pieces_per_level"] = tr("Pieces")
    if has_grid or rules.seconds_per_level:
        steps["seconds_per_level"] = tr("Seconds")
    for field, label in steps.items():
        tip = tr("Each that is set raises the speed level by itself")
        fields.number(column, label, field, 0, limits.COUNT, tr("Never"), tip=tip)
    column.top(theme.S)


def _build_locking(ui: Ui, fields: RuleFields, column: Stack) -> None:
    caption(ui.p, column.top(theme.CAPTION), tr("When a piece lands"))
    tip = tr("What gives a piece on the stack its whole time to slide (the lock delay) again")
    fields.options(column, tr("More time"), "lock_reset", LOCK_RESET, tip)
    fields.options(column, tr("Drop key"), "drop_key", DROP_KEY)
    tip = tr("Down locks a piece that is on the stack, and drops it at 30 rows a second")
    fields.switch(column, tr("Down fixes it at once"), "down_locks", tip)


def build_timing(ui: Ui, level: LevelDoc, fields: RuleFields, box: Box) -> None:
    """A rule that cannot apply is shown only while it is set, so that it can be turned off."""
    rules, given = level.rules, level.rules.given_fields()
    left, right = box.cut_left(_TABLE_WIDTH, theme.L)
    chosen, others = (Stack(half, theme.SNUG) for half in right.columns(2, theme.L))
    table = SpeedTable(ui, rules, _columns(level), fields.setter("speeds"))
    table.build_list(left)
    table.build_chosen(chosen)
    if _falls(level) or rules.speeds:
        table.build_starts(chosen)
    if rules.start_level or rules.pieces_per_level or rules.seconds_per_level:
        _build_rising(ui, level, fields, others)
    if (_falls(level) and level.mode_traits.has_grid) or given & _LOCKING:
        _build_locking(ui, fields, others)
    if not _falls(level):
        text = tr("Pieces do not fall by themselves here. That is set on Basics.")
        ui.p.paragraph(text, others.rest, theme.FAINT, theme.FINE)
