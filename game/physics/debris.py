"""Shards of cleared cells. They only read the board, so they cannot affect the rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import pymunk
from pymunk import batch

from game.engine.board.board import Board
from game.engine.board.grid import Grid, indices
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.physics.bodies import Transform, transform_of

MOST_SHARDS = 40
SHARD_SIZE = 0.26
_MOST_IN_A_BURST = 24
LIFE_TICKS = 36
_DEEP = 200
_TRANSFORM = batch.BodyFields.BODY_ID | batch.BodyFields.POSITION | batch.BodyFields.ANGLE
_WALLS, _STACK = 1, 2
_BEHIND = pymunk.ShapeFilter(categories=4, mask=_WALLS)
"""A shard begins inside the stack, and passes behind it until it is out."""
_ABOVE = pymunk.ShapeFilter(categories=4, mask=_WALLS | _STACK)


@dataclass(slots=True)
class _Shard:
    body: pymunk.Body
    shape: pymunk.Shape
    color: str = ""
    dies_at: int = 0
    is_out: bool = False
    transform: Transform = Transform(0, 0)  # noqa: RUF009


class Debris:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._space = space = pymunk.Space()
        space.gravity, space.iterations = (0, -60), 4
        self._random = Random(0)
        self._shards: list[_Shard] = []
        """The oldest first. Making a body is slow, so they are made in idle ticks, and reused."""
        self._by_id: dict[int, _Shard] = {}
        self._bodies = batch.Buffer()
        self._ticks = 0
        self._filled = 0
        self._heights = [0] * grid.width
        self._columns = [pymunk.Body(body_type=pymunk.Body.KINEMATIC) for _ in self._heights]
        for x, column in enumerate(self._columns):
            space.add(column)
            self._add_box(column, pymunk.BB(x, -_DEEP, x + 1, 0), _STACK)
        for wall in (
            (-5, -5, 0, _DEEP),
            (grid.width, -5, grid.width + 5, _DEEP),
            (0, -5, grid.width, 0),
        ):
            self._add_box(space.static_body, pymunk.BB(*wall), _WALLS)

    def _add_box(self, body: pymunk.Body, box: pymunk.BB, category: int) -> None:
        shape = pymunk.Poly.create_box_bb(body, box)
        shape.elasticity, shape.friction = 0.7, 0.6
        shape.filter = pymunk.ShapeFilter(categories=category, mask=4)
        self._space.add(shape)

    def _spare_shard(self) -> _Shard:
        shards = self._shards
        if len(shards) == MOST_SHARDS or (shards and shards[0].dies_at <= self._ticks):
            return shards.pop(0)
        return self._new_shard()

    def _new_shard(self) -> _Shard:
        body = pymunk.Body(1, 0.03)
        shape = pymunk.Circle(body, SHARD_SIZE / 2)
        shape.elasticity, shape.friction, shape.filter = 0.7, 0.6, _BEHIND
        self._space.add(body, shape)
        self._by_id[body.id] = shard = _Shard(body, shape)
        return shard

    def burst(self, board: Board, cells: int, share: float = 1) -> None:
        """`cells` of `board` are being cleared. It makes `share` of the usual shards."""
        stride, between = self._grid.stride, self._random.uniform
        sources = [(c, at) for c, mask in board.colors.items() for at in indices(mask & cells)]
        count = round(share * min(2 * len(sources), _MOST_IN_A_BURST))
        for color, at in self._random.sample(sources * 2, count):
            shard = self._spare_shard()
            shard.color, shard.is_out = color, False
            shard.dies_at, shard.shape.filter = self._ticks + LIFE_TICKS, _BEHIND
            shard.body.position = at % stride + between(0.2, 0.8), at // stride + between(0.2, 0.8)
            shard.body.velocity = between(-7, 7), between(7, 19)
            shard.body.angular_velocity = between(-12, 12)
            shard.transform = transform_of(shard.body)
            self._shards.append(shard)

    def tick(self, board: Board) -> None:
        self._ticks += 1
        if not self._shards or self._shards[-1].dies_at <= self._ticks:
            if len(self._shards) < MOST_SHARDS:
                self._shards.insert(0, self._new_shard())
            return
        if board.filled != self._filled:
            self._follow(board.filled)
        self._space.step(1 / TICKS_PER_SECOND)
        # To ask each body in turn takes longer than the step.
        self._bodies.clear()
        batch.get_space_bodies(self._space, _TRANSFORM, self._bodies)
        ids = memoryview(self._bodies.int_buf()).cast("P")
        numbers = iter(memoryview(self._bodies.float_buf()).cast("d"))
        last = self._grid.width - 1
        for shard, x, y, angle in zip(map(self._by_id.get, ids), *[numbers] * 3, strict=True):
            if shard and shard.dies_at > self._ticks:
                shard.transform = Transform(x, y, angle)
                if shard.is_out:
                    continue
                if y > self._heights[max(0, min(last, int(x)))] + SHARD_SIZE / 2:
                    shard.is_out, shard.shape.filter = True, _ABOVE

    def _follow(self, filled: int) -> None:
        grid, self._filled = self._grid, filled
        for x, column in enumerate(self._columns):
            if (height := grid.top(filled & grid.left_edge << x)) != self._heights[x]:
                self._heights[x], column.position = height, (0, height)

    def shards(self) -> Iterator[tuple[Transform, str, float]]:
        """Each one's centre and angle, its colour, and the share of its life that is left."""
        for shard in self._shards:
            if shard.dies_at > self._ticks:
                yield shard.transform, shard.color, (shard.dies_at - self._ticks) / LIFE_TICKS
