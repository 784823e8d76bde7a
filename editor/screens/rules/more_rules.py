"""The rules that few levels need."""

from game.formats import limits
from game.formats.model.level import LevelDoc
from game.formats.model.level_parts import set_of
from game.formats.model.shape_set import wild_cells
from game.language import tr, trc
from game.render import theme
from game.text.rules import OVERFLOW, SPIN
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import caption
from game.ui.views.rule_fields import RuleFields

MORE_RULES = {
    *("tray", "hide_queue", "opening_colors", "opening_pieces"),
    *("flip", "double_turn", "half_kicks", "spin"),
    *("hidden_rows", "overflow", "fade"),
}


def _explain(ui: Ui, column: Stack, text: str) -> None:
    column.top(ui.p.paragraph(text, column.rest, theme.FAINT, theme.FINE) + theme.S)


def deals_colors(level: LevelDoc) -> bool:
    shapes = set_of(level)
    return len(level.rules.palette) > 1 and any(wild_cells(one, shapes) for one in shapes.shapes)


def _build_pieces(ui: Ui, level: LevelDoc, fields: RuleFields, column: Stack) -> None:
    rules = level.rules
    caption(ui.p, column.top(theme.TITLE_LINE), tr("Pieces"))
    fields.number(
        column, tr("Pieces to pick from"), "tray", 0, limits.TRAY, trc("an amount", "None")
    )
    _explain(
        ui, column, tr("A tray: the player plays these in any order. It takes the place of hold.")
    )
    if level.queue or rules.hide_queue:
        fields.switch(column, tr("Hide the later pieces"), "hide_queue")
        _explain(ui, column, tr("Only the next few pieces show, and not the whole list."))
    if rules.opening_colors or ui.p.derived(level, "deals-colors", lambda: deals_colors(level)):
        fields.number(
            column,
            tr("Colours at first"),
            "opening_colors",
            0,
            len(rules.palette) - 1,
            trc("colours", "All"),
        )
        if rules.opening_colors:
            fields.number(column, tr("For so many pieces"), "opening_pieces", 1, limits.QUEUE)
        _explain(ui, column, tr("The first pieces of a game come in fewer colours."))


def _build_turning(
    ui: Ui, level: LevelDoc, fields: RuleFields, column: Stack, is_dropped: bool
) -> None:
    rules = level.rules
    caption(ui.p, column.top(theme.TITLE_LINE), tr("Turning"))
    fields.switch(column, tr("A key to flip"), "flip")
    _explain(ui, column, tr("It mirrors the piece."))
    if is_dropped or rules.double_turn or rules.half_kicks:
        fields.switch(column, tr("Double turn in a shaft"), "double_turn")
        _explain(ui, column, tr("Two blocked quarter turns in a row make a half turn."))
        if rules.half_turn or rules.double_turn or rules.half_kicks:
            fields.switch(column, tr("Nudge half turns"), "half_kicks")
            _explain(
                ui, column, tr("A half turn that does not fit tries one cell further each way.")
            )
    if is_dropped or "spin" in rules.given_fields():
        fields.options(
            column, tr("A spin is"), "spin", {name: one.label for name, one in SPIN.items()}
        )
        _explain(ui, column, SPIN[rules.spin].sentence)


def _build_well(
    ui: Ui, level: LevelDoc, fields: RuleFields, column: Stack, is_dropped: bool
) -> None:
    caption(ui.p, column.top(theme.TITLE_LINE), tr("Well"))
    fields.number(
        column,
        tr("Dead rows on top"),
        "hidden_rows",
        0,
        level.well.height - 1,
        trc("an amount", "None"),
    )
    _explain(ui, column, tr("Hidden rows: cells that lie in them never clear."))
    if is_dropped or "overflow" in level.rules.given_fields():
        fields.options(column, tr("Above the well"), "overflow", OVERFLOW)
        _explain(ui, column, tr("What becomes of cells that come to rest there."))
    fields.number(column, tr("Fade after, ms"), "fade", 0, limits.FADE_MS, tr("Never"), by=500)
    _explain(ui, column, tr("Placed cells fade from view, and are still there."))


def build_more_rules(ui: Ui, level: LevelDoc, fields: RuleFields, box: Box) -> Box:
    """A rule that cannot apply is shown only while it is set, so that it can be turned off. Gives
    the room that is left under those about pieces."""
    has_grid = level.mode_traits.has_grid
    is_dropped = has_grid and level.rules.entry == "drop"
    pieces, turning, well = (Stack(part, theme.XS) for part in box.columns(3, theme.L))
    _build_pieces(ui, level, fields, pieces)
    _build_turning(ui, level, fields, turning, is_dropped)
    if has_grid:
        _build_well(ui, level, fields, well, is_dropped)
    return pieces.rest
