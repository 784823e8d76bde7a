"""The totals of all of a player's games."""

from game.engine.timing.ticks import TICKS_PER_SECOND
from game.language import decimal, tr, trc
from game.render import theme
from game.replays.statistics import Moment
from game.storage.records.record import Totals
from game.text import numbers
from game.text.rules import CLEARS
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import RIGHT, Painter
from game.ui.toolkit.widgets import caption


def draw_lifetime(p: Painter, box: Box, totals: Totals) -> None:
    hours, minutes = divmod(totals.ticks // (60 * TICKS_PER_SECOND), 60)
    overall = Moment(clock=totals.ticks, pieces=totals.pieces, keys=totals.keys)
    lines = {
        tr("Time played"): tr("{hours} h {minutes} min", hours=hours, minutes=minutes)
        if hours
        else numbers.clock(totals.ticks, False),
        trc("the number played", "Games"): numbers.number(totals.games),
        tr("Wins"): numbers.number(totals.wins),
        tr("Pieces"): numbers.number(totals.pieces),
        CLEARS.title: numbers.number(totals.rows),
        tr("Spins"): numbers.number(totals.spins),
        tr("All-clears"): numbers.number(totals.all_clears),
        tr("Pieces a second"): decimal(overall.pieces_per_second, ".2f"),
        tr("Keys a piece"): decimal(overall.keys_per_piece, ".1f"),
    }
    panel = box._replace(h=(len(lines) + 1) * theme.BAR + 2 * theme.S)
    p.rect(panel, theme.PANEL, theme.RADIUS)
    column = Stack(panel.inset(theme.M, theme.S), 0)
    caption(p, column.top(theme.BAR), tr("In all"))
    for label, value in lines.items():
        line = column.top(theme.BAR)
        p.text(label, line, theme.MUTED, theme.LABEL)
        p.text(value, line.cut_right(theme.BUTTON_M)[0], theme.TEXT, theme.BODY, RIGHT, True)
