"""The blocks of a reported tower, which glide from one report to the next. No result reads them."""

from copy import copy
from math import ceil, cos, remainder, sin, tau
from typing import NamedTuple

from game.engine.cues import REPORT_EVERY
from game.engine.pieces.placement import Piece
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.physics.bodies import Transform
from game.physics.tower_world import CALM_TICKS, GRAVITY, LOST_BELOW, Block

_LONGEST_GLIDE = 4 * REPORT_EVERY
"""In a collapse, each block is reported less often."""
_FALLING, _FASTEST = 2 / TICKS_PER_SECOND, 47 / TICKS_PER_SECOND
"""Cells a tick."""
_CREEP = 0.05
"""A block that moves less between two reports is at rest."""
_LONGEST_FALL = 4 * TICKS_PER_SECOND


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

    def fall_on(self) -> None:
        """No report comes after the end, and what was falling must not hang in the air."""
        if not self._glides:
            return
        self._fallen_for += 1
        gained = self._fallen_for * GRAVITY / TICKS_PER_SECOND**2
        for number, (since, ticks, step) in [*self._glides.items()]:
            block = self.by_number[number]
            if step.y < -_FALLING and self._now <= since + ticks + REPORT_EVERY:
                _shift(block, step._replace(y=step.y - gained))
                if block.top < LOST_BELOW or self._fallen_for > _LONGEST_FALL:
                    self.remove(number)
            elif self._now + self._fallen_for <= since + ticks:
                _shift(block, step)
            else:
                del self._glides[number]
