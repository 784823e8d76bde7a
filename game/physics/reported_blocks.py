"""The blocks of a reported tower, which glide from one report to the next. No result reads them."""

from copy import copy
from math import ceil, cos, hypot, remainder, sin, tau
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.cues import REPORT_EVERY
from game.engine.pieces.placement import Piece
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.physics.aftermath import Aftermath
from game.physics.bodies import Transform
from game.physics.tower_world import CALM_TICKS, Block

_LONGEST_GLIDE = 4 * REPORT_EVERY
"""In a collapse, each block is reported less often."""
_FASTEST = 47 / TICKS_PER_SECOND
"""Cells a tick."""
_CREEP = 0.05
"""A block that moves less between two reports is at rest."""


class _Glide(NamedTuple):
    since: int
    ticks: int
    step: Transform
    """For each of those ticks."""


def _shift(block: Block, step: Transform) -> None:
    was, pose = block.transform, block.piece.form.poses[block.state]
    block.transform = now = Transform(was.x + step.x, was.y + step.y, was.angle + step.angle)
    block.top = now.y + max(0, pose.width * sin(now.angle)) + max(0, pose.height * cos(now.angle))


class ReportedBlocks:
    def __init__(self) -> None:
        self.by_number: dict[int, Block] = {}
        self._glides: dict[int, _Glide] = {}
        """Each is kept a little past its end, to time the next."""
        self._now = self._fallen_for = 0
        self._aftermath: Aftermath | None = None

    def copy(self) -> "ReportedBlocks":
        twin = copy(self)
        twin.by_number = {number: copy(block) for number, block in self.by_number.items()}
        twin._glides = self._glides.copy()
        return twin

    def add(self, number: int, piece: Piece, state: int, place: Transform) -> None:
        top = place.y + piece.form.poses[state].height
        self.by_number[number] = Block(piece, state, place, top, calm_for=CALM_TICKS)

    def remove(self, number: int) -> bool:
        self._glides.pop(number, None)
        return self.by_number.pop(number, None) is not None

    def move(self, number: int, place: Transform) -> None:
        if block := self.by_number.get(number):
            last, was = self._glides.get(number), block.transform
            way = place.x - was.x, place.y - was.y, remainder(place.angle - was.angle, tau)
            gap, least = self._now - last.since if last else 0, ceil(abs(way[1]) / _FASTEST)
            ticks = min(_LONGEST_GLIDE, max(REPORT_EVERY, gap, least))
            step = Transform(*(part / ticks for part in way))
            self._glides[number] = _Glide(self._now, ticks, step)
            block.calm_for = CALM_TICKS * (max(map(abs, way)) < _CREEP)

    def glide(self) -> None:
        self._now += 1
        for number, (since, ticks, step) in [*self._glides.items()]:
            if self._now <= since + ticks:
                _shift(self.by_number[number], step)
            elif self._now > since + _LONGEST_GLIDE:
                del self._glides[number]
                self.by_number[number].calm_for = CALM_TICKS

    def fall_on(self, base: Board) -> None:
        """No report comes after the end, and nothing must hang in the air."""
        if not (self._fallen_for or all(block.is_calm for block in self.by_number.values())):
            steps = {
                number: step
                for number, (since, ticks, step) in self._glides.items()
                if self._now <= since + ticks and hypot(*step) < 2 * _FASTEST
            }
            self._aftermath = Aftermath(base, self.by_number, steps)
        fall, self._fallen_for = self._aftermath, self._fallen_for + 1
        if fall and (places := fall.places_after(self._fallen_for - 1)) is not None:
            for number in fall.numbers:
                if number in places:
                    block = self.by_number[number]
                    block.transform, block.top = places[number]
                else:
                    self.remove(number)
