"""Brief lights in a well: the trail of a drop, and the glow of a feat. All lie under the cells."""

from typing import NamedTuple

from game.engine.rules.lock import Lock
from game.render import theme
from game.render.outlines import piece_picture
from game.storage.effects import Strengths
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.views.cells import Frame

_TRAIL_TICKS, _GLOW_TICKS = 12, 32
_LONGEST_TRAIL = 9


class _Streak(NamedTuple):
    column: int
    row: int
    length: int
    color: str


def _streaks(lock: Lock, dropped: int) -> list[_Streak]:
    """From the highest cell of each of the piece's columns."""
    picture, landed = (
        piece_picture(lock.piece, lock.state),
        lock.chain.board.grid.points(lock.cells),
    )
    left, bottom = (min(axis) for axis in zip(*landed, strict=True))
    cells = sorted(
        (y, x, color)
        for color, mask in picture.colors.items()
        for x, y in picture.grid.points(mask)
    )
    tops = {x: _Streak(left + x, bottom + y + 1, dropped, color) for y, x, color in cells}
    return list(tops.values())


class WellLights:
    def __init__(self) -> None:
        self._streaks: list[_Streak] = []
        self._trail = self._glow = 0.0
        """What is left of each, from 1 to 0."""
        self._glow_color, self._grade = theme.TEXT, 0

    def drop(self, lock: Lock, rows: int) -> None:
        self._streaks, self._trail = _streaks(lock, rows), 1

    def glow(self, color: str, grade: int) -> None:
        self._glow_color, self._grade, self._glow = color, grade, 1

    def tick(self) -> None:
        self._trail = max(0, self._trail - 1 / _TRAIL_TICKS)
        self._glow = max(0, self._glow - 1 / _GLOW_TICKS)

    def rim(self, usual: str, strengths: Strengths) -> str:
        share = round(self._glow * strengths.flashes, 1)
        return theme.mixed(usual, self._glow_color, share) if share else usual

    def draw(self, p: Painter, frame: Frame, well: Box, strengths: Strengths) -> None:
        if left := self._trail * strengths.trails:
            longest = max(_LONGEST_TRAIL, well.h / frame.cell / 3)
            for column, row, length, color in self._streaks:
                box = frame.box(column + 0.06, row, 0.88, min(length, longest) * self._trail)
                p.fade(box, theme.faded(color, 0.36 * left), "up")
        if self._grade > 1 and (left := self._glow * strengths.flashes):
            ink, reach = theme.faded(self._glow_color, 0.55 * left), min(theme.M, well.w / 16)
            p.fade(Box(well.x - reach, well.y, reach, well.h), ink, "left")
            p.fade(Box(well.right, well.y, reach, well.h), ink, "right")
            if self._grade > 2:
                rising = well.cut_bottom(well.h * 0.6 * (1 - self._glow**3))[0]
                p.fade(rising, theme.faded(self._glow_color, 0.4 * left), "up")
