"""The simulated difficulty over a pack, as a line through a dot for each puzzle."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from game.language import tr
from game.render import theme
from game.text.difficulty import GRADES, GRADES_FROM, grade
from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Control, Drag, Pointer
from game.ui.toolkit.painter import RIGHT
from game.ui.toolkit.ui import Ui

_INKS = theme.ACCENT, theme.QUAD, theme.WARNING, theme.ERROR, theme.SPIN
_LEAST_TOP = 3.0
_LABEL_WIDTH, _LARGEST_DOT = 62, 10


def ink_for(difficulty: float) -> str:
    return _INKS[GRADES.index(grade(difficulty))]


def build_curve(
    ui: Ui, box: Box, figures: Sequence[float | None], chosen: int, choose: Callable[[int], object]
) -> None:
    """A level without a figure has a faint mark on the floor. The keyboard chooses in the list."""
    p = ui.p
    labels, plot = box.inset(0, theme.SNUG).cut_left(_LABEL_WIDTH, theme.S)
    known = {index: figure for index, figure in enumerate(figures) if figure is not None}
    top = max([_LEAST_TOP, *known.values()])
    columns = plot.columns(max(1, len(figures)))

    def y_of(figure: float) -> float:
        return plot.bottom - plot.h * figure / top

    def move(pointer: Pointer) -> None:
        index = int((pointer.x - plot.x) / plot.w * len(figures))
        choose(max(0, min(len(figures) - 1, index)))

    def press(pointer: Pointer) -> Drag:
        move(pointer)
        return Drag(move)

    if 0 <= chosen < len(figures):
        band = columns[chosen].centred(min(columns[0].w, theme.L), box.h)
        p.rect(band, theme.RAISED, theme.SMALL_RADIUS)
    room_above = float("inf")
    for name, (start, end) in zip(GRADES, pairwise((0, *GRADES_FROM, top)), strict=True):
        if start >= top:
            break
        p.rect(Box(plot.x, y_of(start), plot.w, 1 / p.scale), theme.HOVER)
        if (middle := y_of((start + min(end, top)) / 2)) <= room_above:
            room_above = middle - theme.TINY
            label = Box(labels.x, middle - theme.S, labels.w, theme.M)
            p.text(name, label, theme.faded(ink_for(start), 0.8), theme.TINY, RIGHT)
    for (one, low), (other, high) in pairwise(known.items()):
        p.line(columns[one].cx, y_of(low), columns[other].cx, y_of(high), 2, theme.FAINT)
    size = max(theme.XS, min(_LARGEST_DOT, columns[0].w - theme.XXS))
    for index, figure in enumerate(figures):
        spot = Box(columns[index].cx, y_of(figure or 0), 0, 0)
        if figure is None:
            p.rect(spot.centred(theme.XS, theme.XS), theme.LINE, theme.ROUND)
            continue
        if index == chosen:
            p.rect(spot.centred(size + theme.SNUG, size + theme.SNUG), theme.TEXT, theme.ROUND)
        p.rect(spot.centred(size, size), ink_for(figure), theme.ROUND)
    if figures:
        tip = tr("At difficulty 1, simulated players win one try in ten, and at 2 one in a hundred")
        ui.add(Control("curve", box, press=press, tip=tip, focusable=False))
