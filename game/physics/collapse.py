"""A lost game's stack, tumbling out of the well as the bodies that its gravity made."""

from random import Random

import pymunk

from game.engine.board.board import Board
from game.engine.board.bodies import each_body
from game.engine.rules.gravity import GRAVITIES
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.physics.bodies import Transform, body_of, outline, rectangles, transform_of

MOST_BODIES = 160
_MOST_SHAPES = 700
_TICKS = 6 * TICKS_PER_SECOND


class Collapse:
    """The highest bodies fall. Anchored ones, and any past the limit, stay as `still`."""

    def __init__(self, board: Board, gravity: str) -> None:
        self.board, self.still = board, board.filled
        self._space = space = pymunk.Space()
        space.gravity, space.collision_slop, space.iterations = (0, -26), 0.03, 6
        self._bodies: dict[int, pymunk.Body] = {}
        self._ticks = 0
        grid, between, shapes = board.grid, Random(0).uniform, 0
        for cells in each_body(board, GRAVITIES[gravity].bonds(board)):
            if cells & board.anchored:
                continue
            points = grid.points(cells)
            parts = rectangles(points)
            shapes += len(parts)
            if shapes > _MOST_SHAPES or len(self._bodies) == MOST_BODIES:
                break
            self._bodies[cells] = body = body_of(points)
            aside = body.center_of_gravity.x / grid.width * 2 - 1
            body.velocity = 7 * aside + between(-2, 2), between(2, 6)
            body.angular_velocity = between(-1, 1) - aside
            space.add(body, *outline(body, parts))
            self.still ^= cells
        fixed = self.still | board.walls
        exposed = fixed & grid.around(~fixed & grid.cells)
        ground = [(0, -3, grid.width, 0), *rectangles(grid.points(exposed))[-_MOST_SHAPES:]]
        space.add(*outline(space.static_body, ground))

    def tick(self) -> None:
        self._ticks += 1
        for _ in range(2 if self._ticks < _TICKS else 0):
            self._space.step(0.5 / TICKS_PER_SECOND)

    def bodies(self) -> list[tuple[int, Transform]]:
        """Each body's cells on `board`, and where that board's corner has gone with them."""
        return [(cells, transform_of(body)) for cells, body in self._bodies.items()]
