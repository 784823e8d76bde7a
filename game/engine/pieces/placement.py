"""Where a piece can be in a well, and where a turn takes it. Nothing here knows time."""

from functools import cached_property, partial
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.board.grid import Grid, Point, indices
from game.engine.board.specials import Special
from game.engine.pieces.kick_paths import KickPath
from game.engine.pieces.kicks import (
    FLIP,
    FLIP_KICKS,
    USUAL_TURNING,
    Turning,
    auto_kicks,
    listed_kicks,
)
from game.engine.pieces.shapes import Shape
from game.engine.pieces.spins import NO_SPIN, SPIN, Corners, corners_of, spin_by_corners
from game.engine.slots import slotted

_KICKS_OF_SRS = 5
_CLIMB = 4
"""Rows that kicks can lift a piece above its spawn, so that no table climbs for ever."""


class Spot(NamedTuple):
    """A state, and the bottom left corner of the piece's bounding box."""

    state: int
    x: int
    y: int


@slotted
class Kick:
    dx: int
    """How far the bounding box's corner moves, the turn itself included."""
    dy: int
    lifts: bool
    passage: KickPath | None = None
    """What must be open, besides the place where the piece ends."""
    is_last_of_five: bool = False


class Form:
    """A shape laid out for one well. Where it can flip, its mirrored states follow the others."""

    def __init__(self, shape: Shape, grid: Grid, turning: Turning = USUAL_TURNING) -> None:
        self.shape = shape
        self.grid = grid
        self.turning = turning
        self.poses = shape.poses + shape.mirrored_poses if turning.flips else shape.poses
        self.masks = tuple(grid.mask(pose.cells) for pose in self.poses)
        self._offsets = tuple(tuple(indices(mask)) for mask in self.masks)
        self.last_columns = tuple(grid.width - pose.width for pose in self.poses)
        self.spawn = Spot(0, self.last_columns[0] // 2, grid.height)
        self._under_spawn = Spot(0, self.spawn.x, grid.height - 1)
        highest = grid.height + max(pose.bottom for pose in self.poses) + _CLIMB
        self.ceilings = (highest,) * len(self.poses)
        """For each state, the highest row that the bottom of the piece can be in."""
        if turning.entry_at:
            self.spawn = self._under_spawn = self._spot_on(*turning.entry_at)
            # No kick lifts it higher than entering in the top row would.
            highest = self._spot_on(0, 0).y
            self.ceilings = tuple(highest + pose.bottom for pose in self.poses)
        self.ceiling = max(self.ceilings)
        self._way_in = 0
        """The cells of both those spots, which are nearly always empty."""
        if self.last_columns[0] >= 0:
            self._way_in = self.cells(*self.spawn) | self.cells(*self._under_spawn)
        self._turns: dict[Point, tuple[int, tuple[Kick, ...]]] = {}

    def _spot_on(self, column: int, row: int) -> Spot:
        """With its hub on that place, or as near as the sides and the floor allow."""
        hub_x, hub_y = self.shape.hub
        x = max(0, min(column - hub_x, self.last_columns[0]))
        return Spot(0, x, max(0, self.grid.height - 1 - row - hub_y))

    def cells(self, state: int, x: int, y: int) -> int:
        return self.masks[state] << (y * self.grid.stride + x)

    def fits(self, filled: int, state: int, x: int, y: int) -> bool:
        return (
            0 <= x <= self.last_columns[state]
            and 0 <= y <= self.ceilings[state]
            and not self.masks[state] << (y * self.grid.stride + x) & filled
        )

    def entry(self, filled: int) -> Spot | None:
        """Where the piece starts to fall, or None if it has no room."""
        if self._way_in and not self._way_in & filled:
            return self._under_spawn
        state, x, y = self.spawn
        if self.turning.entry_at or not self.fits(filled, state, x, y):
            return None
        return self._under_spawn if self.fits(filled, state, x, y - 1) else self.spawn

    def start(self, filled: int, hovers: bool) -> Spot | None:
        """Where the piece appears. A hovering one is centred, in the first state that fits."""
        if not hovers:
            return self.entry(filled)
        grid = self.grid
        for state, pose in enumerate(self.poses):
            if pose.width <= grid.width and pose.height <= grid.height:
                return Spot(state, (grid.width - pose.width) // 2, (grid.height - pose.height) // 2)
        return None

    def landing_row(self, filled: int, state: int, x: int, y: int) -> int:
        stride = self.grid.stride
        above_stack = filled.bit_length() // stride + 1
        if y > above_stack:
            y = above_stack
        cells = self.masks[state] << (y * stride + x)
        while y:
            cells >>= stride
            if cells & filled:
                break
            y -= 1
        return y

    def is_wedged(self, filled: int, state: int, x: int, y: int) -> bool:
        """Whether it cannot move up, left or right."""
        return bool(self.cells(state, x, y + 1) & filled) and not (
            self.fits(filled, state, x - 1, y) or self.fits(filled, state, x + 1, y)
        )

    def spin_at(self, rule: str, filled: int, spot: Spot, by_last_kick: bool = False) -> int:
        """The kind of spin that a turn into that spot makes."""
        state, x, y = spot
        if rule != "immobile" and (corners := self.t_corners[state]):
            spin = spin_by_corners(corners, filled, self.grid, (x, y), by_last_kick)
            if spin:
                return spin
        return SPIN if rule != "corners" and self.is_wedged(filled, state, x, y) else NO_SPIN

    @cached_property
    def t_corners(self) -> list[Corners | None]:
        return list(map(corners_of, self.poses))

    def corners_below(self, state: int, row: int) -> int:
        """Every corner under `row` at which the piece is between the walls, as cells."""
        columns = self.last_columns[state] + 1
        return self.grid.box(0, 0, columns, row) if columns > 0 and row > 0 else 0

    def blocked_corners(self, filled: int, state: int) -> int:
        """The corners at which the piece would cover a filled cell."""
        blocked = 0
        for offset in self._offsets[state]:
            blocked |= filled >> offset
        return blocked

    def corners_inside(self, filled: int, state: int) -> int:
        """Where the piece can be set down under `entry: place`."""
        return self._corners_in_well[state] & ~self.blocked_corners(filled, state)

    @cached_property
    def _corners_in_well(self) -> list[int]:
        rows = (self.grid.height - pose.height + 1 for pose in self.poses)
        return [self.corners_below(state, row) for state, row in enumerate(rows)]

    def state_after(self, state: int, direction: int) -> int:
        count = len(self.shape.poses)
        if direction == FLIP:
            return (state + count) % len(self.poses)
        if state < count:
            return (state + direction) % count
        # The mirror image of a clockwise turn is an anticlockwise one.
        return count + (state + (-direction if self.shape.turn == "rotate" else direction)) % count

    def is_mirrored(self, state: int) -> bool:
        return state >= len(self.shape.poses)

    def kicks(self, state: int, direction: int) -> tuple[int, tuple[Kick, ...]]:
        """The state after a turn, and the movements that it tries."""
        turn = self._turns.get((state, direction))
        if turn is None:
            turn = self._turns[state, direction] = self._work_out_kicks(state, direction)
        return turn

    def _work_out_kicks(self, state: int, direction: int) -> tuple[int, tuple[Kick, ...]]:
        after = self.state_after(state, direction)
        if after == state:
            return after, ()
        old, new = self.poses[state], self.poses[after]
        if direction == FLIP:
            between = partial(KickPath.between, old, new, grid=self.grid)
            return after, tuple(Kick(dx, dy, False, between(dx, dy)) for dx, dy in FLIP_KICKS)
        if self.shape.turn != "rotate":
            return after, (Kick(0, 0, False),)
        listed = listed_kicks(self.shape, state % 4, after % 4)
        if listed and self.is_mirrored(state):
            listed = [(-right, up) for right, up in listed]
        automatic = partial(auto_kicks, old, new, direction, self.turning)
        kicks = []
        for right, up in automatic() if listed is None else listed:
            dx, dy = new.left - old.left + right, new.bottom - old.bottom + up
            passage = KickPath.between(old, new, dx, dy, self.grid) if listed is None else None
            kicks.append(Kick(dx, dy, up > 0, passage))
        if listed and len(listed) == _KICKS_OF_SRS:
            kicks[-1].is_last_of_five = True
        return after, tuple(kicks)

    def turned(
        self, filled: int, state: int, x: int, y: int, direction: int, may_lift: bool = True
    ) -> tuple[int, Kick] | None:
        """The new state and the first kick that works, if any does."""
        after, kicks = self._turns.get((state, direction)) or self.kicks(state, direction)
        mask, last, stride = self.masks[after], self.last_columns[after], self.grid.stride
        for kick in kicks:
            to_x, to_y = x + kick.dx, y + kick.dy
            if (
                0 <= to_x <= last
                and 0 <= to_y <= self.ceilings[after]
                and not mask << to_y * stride + to_x & filled
                and (may_lift or not kick.lifts)
                and (not kick.passage or kick.passage.is_open(filled, y * stride + x))
            ):
                return after, kick
        return None

    def turned_overhead(
        self, state: int, x: int, y: int, direction: int
    ) -> tuple[int, Kick] | None:
        """A hovering piece minds only the walls, and skips states too large for them."""
        grid, old = self.grid, self.poses[state]
        for turns in (1, 2):
            after = self.state_after(state, direction * turns)
            new = old if direction == FLIP else self.poses[after]
            if after != state and new.width <= grid.width and new.height <= grid.height:
                to_x = max(0, min(x + new.left - old.left, grid.width - new.width))
                to_y = max(0, min(y + new.bottom - old.bottom, grid.height - new.height))
                return after, Kick(to_x - x, to_y - y, False)
        return None


class Piece:
    """One dealt copy of a shape, with its colours and specials chosen."""

    __slots__ = ("_parts", "colors", "form", "specials")

    def __init__(
        self, form: Form, colors: tuple[str, ...], specials: tuple[Special | None, ...] = ()
    ) -> None:
        self.form = form
        self.colors = colors
        self.specials = specials
        """One for each cell; or nothing, if all are plain."""
        self._parts: dict[int, tuple[tuple[str, int], ...]] = {}

    def parts(self, state: int) -> tuple[tuple[str, int], ...]:
        """The cells of each colour, with the corner at the origin."""
        parts = self._parts.get(state)
        if parts is None:
            cells: dict[str, int] = {}
            for color, (x, y) in zip(self.colors, self.form.poses[state].cells, strict=True):
                cells[color] = cells.get(color, 0) | self.form.grid.bit(x, y)
            parts = self._parts[state] = tuple(sorted(cells.items()))
        return parts

    def special_parts(self, state: int) -> dict[Special, int]:
        """As `parts`, for its specials."""
        parts: dict[Special, int] = {}
        for special, (x, y) in zip(self.specials, self.form.poses[state].cells, strict=False):
            if special:
                parts[special] = parts.get(special, 0) | self.form.grid.bit(x, y)
        return parts

    def is_alike(self, state: int, other: int) -> bool:
        """Whether both states would lock the same cells, colours and specials."""
        if self.parts(state) != self.parts(other):
            return False
        return not self.specials or self.special_parts(state) == self.special_parts(other)

    def laid_on(self, board: Board, state: int, corner: int = 0) -> Board:
        board = board.with_piece(self.parts(state), corner)
        if self.specials:
            for special, cells in self.special_parts(state).items():
                board = board.with_special(cells << corner, special)
        return board
