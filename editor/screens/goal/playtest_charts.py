"""The table and the bars of a playtest's report."""

from collections.abc import Mapping

from game.engine.board.board import Board
from game.engine.pieces.shapes import Shape
from game.language import joined, tr, trc, trn
from game.render import theme
from game.search.playtest.fairness import TrialResults
from game.text import playtests
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import CENTRE, RIGHT, Painter
from game.ui.toolkit.widgets import caption
from game.ui.views.cells import draw_centred

_ENDS = {
    "lost": (theme.ERROR, trc("how a game ended", "lost")),
    "won": (theme.ACCENT, trc("how a game ended", "won")),
    "stopped": (theme.FAINT, trc("how a game ended", "still going")),
}


def draw_figures(p: Painter, box: Box, columns: Mapping[str, TrialResults]) -> None:
    """The first column is the one that matters."""
    own, rows = next(iter(columns.values())), Stack(box, 0)

    def cells(row: Box) -> tuple[Box, list[Box]]:
        label, rest = row.inset(theme.S, 0).cut_left(theme.BUTTON_L)
        return label, rest.columns(max(2, len(columns)))

    for name, cell in zip(columns, cells(rows.top(theme.CAPTION))[1], strict=False):
        caption(p, cell, name, RIGHT)
    rows.top(theme.S)
    for number, (text, figure) in enumerate(playtests.figures(own).items()):
        row = rows.top(theme.TITLE_LINE)
        if not number % 2:
            p.rect(row, theme.PANEL, theme.SMALL_RADIUS)
        label, places = cells(row)
        p.text(text, label, theme.MUTED, theme.SMALL)
        for results, cell in zip(columns.values(), places, strict=False):
            shown = figure(results) if results.trials else playtests.NO_FIGURE
            p.text(shown, cell, theme.TEXT, theme.SMALL, RIGHT, bold=results is own)


def draw_lengths(
    p: Painter, box: Box, own: TrialResults, yardstick: TrialResults | None, games: int
) -> None:
    """A bar for each game, the shortest first, and a mark for each game of the yardstick."""
    heading, chart = box.cut_top(theme.CAPTION, theme.S)
    caption(p, heading, tr("Pieces in each game"))
    legend, ends = Stack(heading, theme.SNUG), {trial.end for trial in own.trials}
    keys = [(color, label, theme.ROOMY) for end, (color, label) in _ENDS.items() if end in ends]
    keys += [(theme.TEXT, tr("tetrominoes"), theme.OUTLINE)] * bool(yardstick)
    for color, label, height in reversed(keys):
        p.text(label, legend.right(p.width_of(label, theme.SMALL) + 1), theme.MUTED, theme.SMALL)
        p.rect(legend.right(theme.ROOMY).centred(theme.ROOMY, height), color, theme.WALL)
        legend.right(theme.XS)
    p.panel(chart)
    labels, plot = chart.inset(theme.S).cut_bottom(theme.NOTE_LINE, theme.XXS)
    others = sorted(trial.pieces for trial in yardstick.trials) if yardstick else []
    longest = max([1, *others, *(trial.pieces for trial in own.trials)])
    if lengths := [trial.pieces for trial in own.trials]:
        least, most = min(lengths), max(lengths)
        span = trn("{count} piece", "{count} pieces", most)
        if least < most:
            span = trn("{least} to {count} piece", "{least} to {count} pieces", most, least=least)
        text = trn(
            "{count} game by the practised player: {pieces}",
            "{count} games by the practised player: {pieces}",
            len(lengths),
            pieces=span,
        )
        p.text(text, labels, theme.MUTED, theme.FINE, CENTRE)
    slots = plot.columns(games, theme.XS)
    for trial, slot in zip(sorted(own.trials, key=lambda one: one.pieces), slots, strict=False):
        bar = slot.cut_bottom(max(2, slot.h * trial.pieces / longest))[0]
        p.rect(bar, _ENDS[trial.end][0], theme.WALL)
    for pieces, slot in zip(others, slots, strict=False):
        mark = slot.cut_bottom(slot.h * pieces / longest)[0]._replace(h=theme.OUTLINE)
        p.rect(mark, theme.TEXT)


def draw_harm(
    p: Painter,
    box: Box,
    shape: Shape,
    picture: Board,
    harm: float,
    text: str,
    extremes: tuple[float, float],
    suggested: int | None,
) -> None:
    """One shape's row. `extremes` are the most and the least harm of any shape."""
    line = Stack(box.inset(theme.SNUG), theme.S)
    draw_centred(p, picture, line.left(theme.BUTTON), theme.CELL_XS)
    p.text(shape.name, line.left(84), size=theme.SMALL)
    weight = line.right(72).inset(theme.XS, 0)
    if suggested in (None, shape.weight):
        p.text(str(shape.weight), weight, theme.MUTED, theme.SMALL, RIGHT)
    else:
        change = joined(" → ", (str(shape.weight), str(suggested)))
        p.text(change, weight, theme.ACCENT, theme.SMALL, RIGHT, True)
    p.text(text, line.right(theme.BUTTON), theme.TEXT, theme.SMALL, RIGHT)
    most, least = max(0, extremes[0]), min(0, extremes[1])
    track = line.rest.centred(line.rest.w, theme.ROOMY)
    scale = track.w / (most - least or 1)
    bar = track._replace(x=track.x + (min(0, harm) - least) * scale, w=max(1, abs(harm) * scale))
    p.rect(bar, theme.ERROR if harm > 0 else theme.ACCENT, theme.WALL)
