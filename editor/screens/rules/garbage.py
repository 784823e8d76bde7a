"""The garbage that a level brings by itself, beside a picture of how a game may start."""

from editor.model.edit_session import EditSession
from game.engine.rules.rules import Rules
from game.formats import limits
from game.formats.model.level import GarbageDoc, LevelDoc
from game.formats.model.rules import to_rules
from game.language import tr, trc
from game.render import theme
from game.render.opening_board import opening_of
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import CENTRE
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import caption
from game.ui.views.cells import draw_board_picture
from game.ui.views.model_fields import Fields

_NONE = trc("an amount", "None")


def _build_makeup(
    ui: Ui, level: LevelDoc, rules: Rules, fields: Fields[GarbageDoc], column: Stack
) -> None:
    """What garbage is made of. It is shown where some comes, and there is a choice."""
    plan, has_opponent = level.garbage, level.mode_traits.has_opponent
    has_rows = has_opponent or plan.start or plan.keep or plan.every_pieces or plan.every_seconds
    takes_special = plan.special or (rules.specials and (has_rows or plan.anchored))
    has_colors = rules.matches_colors or rules.reactions.match_colors
    takes_colors = plan.colored or (has_colors and has_rows and not plan.keep)
    if not (takes_special or takes_colors):
        return
    column.top(theme.S)
    caption(ui.p, column.top(theme.CAPTION), tr("What garbage is made of"))
    if takes_special:
        names = {special.name: special.name for special in rules.specials}
        names.setdefault(plan.special, plan.special)
        options = {"": _NONE} | {name: title for name, title in names.items() if name}
        fields.options(column, tr("Special"), "special", options)
    if plan.special:
        tip = tr("Of each row or drop, rounded up")
        fields.number(column, tr("Share of cells, %"), "special_share", 1, 100, by=10, tip=tip)
    if takes_colors:
        tip = tr("Its cells get the level's colours, and can match")
        fields.switch(column, tr("In colours"), "colored", tip)
    if has_opponent:
        ui.p.paragraph(
            tr("This holds for an opponent's garbage too."), column.rest, theme.FAINT, theme.FINE
        )


def build_garbage(ui: Ui, session: EditSession, box: Box) -> None:
    p, level = ui.p, session.level
    rules = p.derived(level.rules, "rules", lambda: to_rules(level.rules))
    plan, highest = level.garbage, level.well.height - 1
    fields = Fields(ui, plan, lambda new: session.set_fields(tr("Garbage"), garbage=new))
    rows, cells, picture = (Stack(part, theme.SNUG) for part in box.columns(3, theme.L))
    caption(p, rows.top(theme.CAPTION), tr("Garbage: grey rows from below"))
    fields.number(rows, tr("At the start"), "start", 0, highest, _NONE)
    tip = tr("New rows come as old ones are cleared")
    if plan.keep or not plan.colored:
        fields.number(rows, tr("Kept topped up to"), "keep", 0, highest, _NONE, tip=tip)
    tip = tr("More garbage rises after every so many")
    fields.number(
        rows, tr("More after pieces"), "every_pieces", 0, limits.COUNT, tr("Never"), tip=tip
    )
    fields.number(
        rows, tr("More after seconds"), "every_seconds", 0, limits.COUNT, tr("Never"), tip=tip
    )
    if plan.every_pieces or plan.every_seconds:
        fields.number(rows, tr("Rows each time"), "rows", 1, highest)
    if goes_on := plan.keep or plan.every_pieces or plan.every_seconds or plan.total:
        fields.number(rows, tr("Rows in all"), "total", 0, limits.COUNT, tr("No end"))
    if (goes_on or plan.start) and not rules.drops_garbage:
        tip = tr("The chance that a row's gap is not under the one above")
        fields.number(rows, tr("Gap moves, %"), "gap_moves", 0, 100, tr("Never"), 10, tip)
    caption(p, cells.top(theme.CAPTION), tr("Pinned cells, which never fall"))
    tip = tr("Placed at random, in the level's colours")
    fields.number(cells, tr("How many"), "anchored", 0, limits.ANCHORED, _NONE, tip=tip)
    if plan.anchored:
        fields.number(
            cells, tr("In the lowest rows"), "anchored_rows", 0, highest + 1, tr("Two thirds")
        )
    _build_makeup(ui, level, rules, fields, cells)
    caption(p, picture.top(theme.CAPTION), tr("A game may start like this"), CENTRE)
    board, _, gravity, linked = p.derived(level, "opening", lambda: opening_of(level))
    draw_board_picture(p, board, gravity, picture.rest, linked=linked)
