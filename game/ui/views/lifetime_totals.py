"""The totals of all of a player's games."""

from game.engine.timing.ticks import TICKS_PER_SECOND
from game.render import theme
from game.replays.statistics import Moment
from game.storage.records.record import Totals
from game.text import numbers
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import RIGHT, Painter
from game.ui.toolkit.widgets import caption


def draw_lifetime(p: Painter, box: Box, totals: Totals) -> None:
    hours, minutes = divmod(totals.ticks // (60 * TICKS_PER_SECOND), 60)
    overall = Moment(clock=totals.ticks, pieces=totals.pieces, keys=totals.keys)
    lines = {
        "Time played": f"{hours:,} h {minutes} min"
        if hours
        else numbers.clock(totals.ticks, False),
        "Games": numbers.number(totals.games),
        "Wins": numbers.number(totals.wins),
        "Pieces": numbers.number(totals.pieces),
        "Clears": numbers.number(totals.rows),
        "Spins": numbers.number(totals.spins),
        "All-clears": numbers.number(totals.all_clears),
        "Pieces a second": f"{overall.pieces_per_second:.2f}",
        "Keys a piece": f"{overall.keys_per_piece:.1f}",
    }
    panel = box._replace(h=(len(lines) + 1) * theme.BAR + 2 * theme.S)
    p.rect(panel, theme.PANEL, theme.RADIUS)
    column = Stack(panel.inset(theme.M, theme.S), 0)
    caption(p, column.top(theme.BAR), "In all")
    for label, value in lines.items():
        line = column.top(theme.BAR)
        p.text(label, line, theme.MUTED, theme.LABEL)
        p.text(value, line.cut_right(theme.BUTTON_M)[0], theme.TEXT, theme.BODY, RIGHT, True)
