"""The rules that few levels need."""

from game.formats import limits
from game.formats.model.level import LevelDoc
from game.formats.model.rules import RulesDoc
from game.render import theme
from game.text.rules import OVERFLOW
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import caption
from game.ui.views.rule_fields import RuleFields


def _explain(ui: Ui, column: Stack, text: str) -> None:
    column.top(ui.p.paragraph(text, column.rest, theme.FAINT, theme.FINE) + theme.S)


def build_more_rules(ui: Ui, level: LevelDoc, fields: RuleFields, box: Box) -> None:
    """A rule that cannot apply is shown only while it is set, so that it can be turned off."""
    rules, has_grid = level.rules, level.mode_traits.has_grid
    is_dropped = has_grid and rules.entry == "drop"
    pieces, turning, well = (Stack(part, theme.XS) for part in box.columns(3, theme.L))
    caption(ui.p, pieces.top(theme.TITLE_LINE), "Pieces")
    fields.number(pieces, "Tray", "tray", 0, limits.TRAY, "None")
    _explain(ui, pieces, "The player picks any of so many pieces. It takes the place of hold.")
    if level.queue or rules.hide_queue:
        fields.switch(pieces, "Hide the queue", "hide_queue")
        _explain(ui, pieces, "Only as many pieces show as there are previews.")
    caption(ui.p, turning.top(theme.TITLE_LINE), "Turning")
    fields.switch(turning, "Flips", "flip")
    _explain(ui, turning, "A key mirrors the piece.")
    if is_dropped or rules.double_turn or rules.half_kicks:
        fields.switch(turning, "Double turn in a shaft", "double_turn")
        _explain(ui, turning, "Two blocked quarter turns in a row make a half turn.")
        if rules.half_turn or rules.double_turn or rules.half_kicks:
            fields.switch(turning, "Kicks for half turns", "half_kicks")
            _explain(ui, turning, "A half turn that does not fit tries one cell further each way.")
    if not has_grid:
        return
    caption(ui.p, well.top(theme.TITLE_LINE), "Well")
    fields.number(well, "Hidden rows", "hidden_rows", 0, level.well.height - 1, "None")
    _explain(ui, well, "Cells in the top so many rows never clear.")
    if is_dropped or rules.overflow != RulesDoc().overflow:
        fields.options(well, "Above the well", "overflow", OVERFLOW)
        _explain(ui, well, "What becomes of cells that come to rest there.")
    fields.number(well, "Fade after, ms", "fade", 0, limits.FADE_MS, "Never", by=500)
    _explain(ui, well, "Locked cells fade from view, and are still there.")
