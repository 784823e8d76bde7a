"""How a reported tower falls on after its end, when no more reports come. It is only a picture."""

from collections.abc import Mapping
from itertools import accumulate

import pymunk

from game.engine.board.board import Board
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.physics.bodies import Transform, rectangles
from game.physics.tower_world import Block, RigidBlock, TowerWorld

_LONGEST = 6 * TICKS_PER_SECOND
_MOST_PARTS = 100
"""Rectangles, of the latest blocks. Older blocks stay as they are."""
_DENSEST = 1.3
"""Cells in one place, on average. Blocks that lie in each other would take long to part."""

Places = dict[int, tuple[Transform, float]]
"""Each block's, and its top. One that has fallen off has none."""


def _latest(blocks: Mapping[int, Block]) -> list[int]:
    numbers, latest = [*blocks][::-1], []
    parts = (len(rectangles(blocks[number].cells)) for number in numbers)
    for number, total in zip(numbers, accumulate(parts), strict=True):
        if total > _MOST_PARTS:
            break
        latest.append(number)
    middles = [(x // 1, y // 1) for number in latest for x, y in blocks[number].middles]
    return latest if len(middles) <= _DENSEST * len({*middles}) else []


class Aftermath:
    """Copies of a tower can share one, as it only ever grows."""

    def __init__(
        self, base: Board, blocks: Mapping[int, Block], steps: Mapping[int, Transform]
    ) -> None:
        """`steps` say how far the moving blocks went in the last tick."""
        self._world = TowerWorld(*map(base.grid.points, (base.filled, base.walls)))
        self.numbers = _latest(blocks)
        """Of the blocks that it moves."""
        self._numbers: dict[RigidBlock, int] = {}
        self._ticks: list[Places] = []
        for at, number in enumerate(self.numbers):
            one = self._let_go(blocks[number], steps.get(number, Transform(0, 0)))
            self._numbers[one] = number
            if len(self.numbers) < len(blocks) and at >= len(self.numbers) * 3 // 4:
                one.body.body_type = pymunk.Body.KINEMATIC  # It stands for all below it.
                one.body.velocity, one.body.angular_velocity = (0, 0), 0

    def _let_go(self, block: Block, step: Transform) -> RigidBlock:
        x, y, angle = block.transform
        one = self._world.let_go(block.piece, block.state, x, y)
        body = one.body
        body.angle = angle
        body.position = x, y  # After the angle, which turns it about its centre.
        swing = body.center_of_gravity.rotated(angle).perpendicular() * step.angle
        body.velocity = (swing + step[:2]) * TICKS_PER_SECOND
        body.angular_velocity = step.angle * TICKS_PER_SECOND
        return one

    def places_after(self, ticks: int) -> Places | None:
        """To be asked for each tick in turn. None once it is over."""
        blocks = self._world.blocks
        if len(self._ticks) == ticks < _LONGEST and not all(one.is_calm for one in blocks):
            self._world.tick()
            self._ticks.append({self._numbers[one]: (one.transform, one.top) for one in blocks})
        return self._ticks[ticks] if ticks < len(self._ticks) else None
