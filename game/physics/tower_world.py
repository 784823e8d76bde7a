"""The tower's world: a fixed base, and the pieces that have been let go on it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import cos, sin

import pymunk

from game.engine.board.grid import Point
from game.engine.pieces.placement import Piece
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.physics.bodies import Transform, body_of, outline, rectangles, transform_of

LOST_BELOW = -3.0
_STEPS_A_TICK = 4
_GRAVITY = 24.0
_DAMPING = 0.6
"""Speed kept after a second. No fall then passes 47 cells a second, a fifth of a cell a step."""
_CALM_SPEED = 0.25
CALM_TICKS = 20
_SWEEP = 0.25
"""Cells between tests for contact: less than any cell is thick."""
_TOUCH = 0.004
"""Overlap that does not count as contact, as where a piece is slid under a ledge."""


@dataclass(slots=True, eq=False)
class Block:
    """A piece that has been let go."""

    piece: Piece
    state: int
    transform: Transform
    top: float
    calm_for: int = 0

    @property
    def is_calm(self) -> bool:
        return self.calm_for >= CALM_TICKS

    @property
    def cells(self) -> tuple[Point, ...]:
        return self.piece.form.poses[self.state].cells

    @property
    def middles(self) -> list[tuple[float, float]]:
        """Where those of its cells are."""
        left, bottom, angle = self.transform
        across, up = cos(angle), sin(angle)
        middles = ((x + 0.5, y + 0.5) for x, y in self.cells)
        return [(left + x * across - y * up, bottom + x * up + y * across) for x, y in middles]


@dataclass(slots=True, eq=False, kw_only=True)
class RigidBlock(Block):
    body: pymunk.Body
    shapes: list[pymunk.Shape]


class TowerWorld:
    def __init__(self, base: Iterable[Point], obstacles: Iterable[Point] = ()) -> None:
        self.blocks: list[RigidBlock] = []
        self._space = space = pymunk.Space()
        space.gravity, space.damping = (0, -_GRAVITY), _DAMPING
        space.iterations, space.collision_slop = 24, 0.002
        space.idle_speed_threshold, space.sleep_time_threshold = 0.03, 0.6
        self._obstacles = outline(space.static_body, rectangles(obstacles))
        space.add(*outline(space.static_body, rectangles(base)), *self._obstacles)
        self._probe = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        self._probed: tuple[tuple[Point, ...], list[pymunk.Shape]] = ((), [])
        self._touched: dict[tuple[tuple[Point, ...], float, float], bool] = {}
        """Until anything moves. Many keys in one tick ask about the same few places."""

    def touches(self, cells: tuple[Point, ...], x: float, y: float) -> bool:
        """Whether upright cells with their corner at (x, y) would be in anything."""
        if (place := (cells, x, y)) not in self._touched:
            self._touched[place] = self._probe_touches(*place)
        return self._touched[place]

    def _probe_touches(self, cells: tuple[Point, ...], x: float, y: float) -> bool:
        if self._probed[0] != cells:
            self._probed = cells, outline(self._probe, rectangles(cells))
        self._probe.position = x, y
        return any(
            point.distance < -_TOUCH
            for shape in self._probed[1]
            for found in self._space.shape_query(shape)
            for point in found.contact_point_set.points
        )

    def free_fall(self, cells: tuple[Point, ...], x: float, y: float, most: float) -> float:
        """How far the cells can come down, up to `most`, before their first contact."""
        free = 0.0
        while free < most:
            blocked = min(most, free + _SWEEP)
            if self.touches(cells, x, y - blocked):
                while blocked - free > _TOUCH / 4:
                    middle = (free + blocked) / 2
                    if self.touches(cells, x, y - middle):
                        blocked = middle
                    else:
                        free = middle
                return max(0.0, free - _TOUCH / 2)
            free = blocked
        return most

    def let_go(self, piece: Piece, state: int, x: float, y: float, speed: float = 0) -> RigidBlock:
        pose = piece.form.poses[state]
        body = body_of(pose.cells)
        body.position, body.velocity = (x, y), (0, -speed)
        shapes = outline(body, rectangles(pose.cells))
        self._space.add(body, *shapes)
        self._touched.clear()
        block = RigidBlock(piece, state, Transform(x, y), y + pose.height, body=body, shapes=shapes)
        self.blocks.append(block)
        return block

    def standing(self) -> list[RigidBlock]:
        """The blocks that count for the height. One that only obstacles hold up does not."""
        if not self._obstacles:
            return self.blocks
        links: dict[pymunk.Body | None, list[pymunk.Body]] = defaultdict(list)

        def note(contact: pymunk.Arbiter) -> None:
            own, other = contact.shapes
            if other not in self._obstacles:
                links[other.body].append(own.body)

        for block in self.blocks:
            block.body.each_arbiter(note)
        reached, waiting = set(), [self._space.static_body]
        while waiting:
            waiting += (near := links.pop(waiting.pop(), []))
            reached.update(near)
        return [block for block in self.blocks if block.body in reached]

    def tick(self) -> int:
        """Gives the number of pieces that have fallen off."""
        self._touched.clear()
        for _ in range(_STEPS_A_TICK):
            self._space.step(1 / TICKS_PER_SECOND / _STEPS_A_TICK)
        for block in self.blocks:
            body = block.body
            if body.is_sleeping:
                block.calm_for += 1
                continue
            block.transform = transform_of(body)
            block.top = max(shape.bb.top for shape in block.shapes)
            moving = body.velocity.length + abs(body.angular_velocity) > _CALM_SPEED
            block.calm_for = 0 if moving else block.calm_for + 1
        lost = [block for block in self.blocks if block.top < LOST_BELOW]
        for block in lost:
            self._space.remove(block.body, *block.shapes)
            self.blocks.remove(block)
        return len(lost)
