"""A piece in each of its poses and columns, where it can rest, and the boards with it laid."""

from typing import NamedTuple

import numpy as np

from game.engine.board.board import Board
from game.engine.board.bodies import each_body
from game.engine.pieces.placement import Piece
from game.engine.pieces.shapes import Pose
from game.engine.rules.reactions.reaction import LOCK
from game.search.accelerators.sieves.batch.lanes import (
    Lane,
    Numbers,
    Plane,
    Planes,
    is_empty,
    lane_for,
    rows_under,
)
from game.search.accelerators.sieves.batch.layout import FILLED, PlaneLayout

Corners = Plane
"""By slot and board, with a bit for each row. A **slot** is a pose in one column."""


class Stance(NamedTuple):
    """A pose that locks other cells, colours or specials than those before it."""

    state: int
    pose: Pose
    slots: slice

    @property
    def columns(self) -> int:
        return int(self.slots.stop - self.slots.start)


class Moves(NamedTuple):
    """Placements of one piece, in the order of their slots."""

    boards: Numbers
    slots: Numbers
    rows: Numbers
    """Each as its bit."""

    def some(self, which: Numbers | slice) -> "Moves":
        return Moves(self.boards[which], self.slots[which], self.rows[which])


def moves_in(corners: Corners) -> Moves:
    flat, count = corners.reshape(-1), corners.shape[1]
    places = np.flatnonzero(flat != 0)
    rest, parts = flat[places], []
    while True:
        rows = rest & np.negative(rest)
        parts.append((places, rows))
        if is_empty(rest := rest ^ rows):
            break
        more = np.flatnonzero(rest != 0)
        places, rest = places[more], rest[more]
    if len(parts) > 1:
        places, rows = (np.concatenate(own) for own in zip(*parts, strict=True))
        order = np.argsort(places, kind="stable")
        places, rows = places[order], rows[order]
    slots = places // count
    return Moves(places - slots * count, slots, rows)


def blocked(solid: Plane, pose: Pose, lowered: dict[int, Plane]) -> Plane:
    """The corners between the walls at which it would cover a solid place. `lowered` remembers
    the shifts of `solid`."""
    columns, found = len(solid) - pose.width + 1, None
    for x, y in pose.cells:
        if y not in lowered:
            lowered[y] = solid >> y if y else solid
        part = lowered[y][x : x + columns]
        found = part if found is None else found | part
    assert found is not None
    return found


class Placer:
    def __init__(self, piece: Piece, layout: PlaneLayout, has_walls: bool) -> None:
        self.piece, self._layout = piece, layout
        form, rules, grid = piece.form, layout.rules, layout.grid
        self.stances: list[Stance] = []
        self.count = 0
        """Of its slots."""
        for state, pose in enumerate(form.poses):
            is_new = not any(piece.is_alike(state, one.state) for one in self.stances)
            if is_new and pose.width <= grid.width:
                first, self.count = self.count, self.count + grid.width - pose.width + 1
                self.stances.append(Stance(state, pose, slice(first, self.count)))
        self.height = max(pose.height for pose in form.poses)
        self.states = np.array([one.state for one in self.stances for _ in range(one.columns)], int)
        self.columns = np.array([x for one in self.stances for x in range(one.columns)], int)
        """Of each slot, as are the states."""
        alone = [piece.laid_on(Board(grid), one.state) for one in self.stances]
        gravity = rules.gravity_traits
        falls = rules.falls_after_lock and bool(gravity.movements)
        is_rigid = not gravity.keeps_rows and all(
            next(each_body(board, gravity.bonds(board))) == board.filled for board in alone
        )
        is_spared = is_rigid or gravity.spares(form.shape.is_connected, has_walls)
        self.stays = not falls or (is_spared and not rules.hovers)
        """Whether nothing falls when it locks on a board that has come to rest."""
        sees_it_land = any(one.reaction.when == LOCK for one in layout.reactions.patterns)
        has_ledges = has_walls or layout.has_anchors
        self.is_poured = falls and gravity.packs_columns and not (has_ledges or sees_it_land)
        """Whether its cells simply come to lie on top of their columns."""
        layout.meter.work += 100 + 15 * len(piece.colors) * len(self.stances)
        self._table = self._laid_alone(alone)
        self._tables: dict[Lane, Planes] = {}

    def _laid_alone(self, boards: list[Board]) -> Planes:
        """By plane, column and slot."""
        layout = self._layout
        if self.is_poured:
            [movement] = layout.rules.gravity_traits.movements
            boards = [board.after(movement(board)) for board in boards]
        table = np.zeros((layout.count, layout.grid.width, self.count), lane_for(self.height))
        for stance, own in zip(
            self.stances, layout.packed(boards, table.dtype).transpose(2, 0, 1), strict=True
        ):
            width = stance.pose.width
            for x in range(stance.columns):
                table[:, x : x + width, stance.slots.start + x] = own[:, :width]
        return table

    def resting(self, solid: Plane) -> Corners:
        """Where it fits and can lock, whether or not it can get there."""
        corners = np.empty((self.count, solid.shape[1]), solid.dtype)
        lowered: dict[int, Plane] = {}
        for _, pose, slots in self.stances:
            taken = blocked(solid, pose, lowered)
            if self._layout.rules.hovers:
                rows = rows_under(self._layout.grid.height - pose.height + 1, solid.dtype)
                np.bitwise_and(~taken, rows, corners[slots])
            else:
                np.bitwise_and(~taken, taken << 1 | 1, corners[slots])
            self._layout.meter.spend(len(pose.cells) + 5, solid)
        return corners

    def laid(self, planes: Planes, moves: Moves, tracks: bool = False) -> Planes:
        """The boards of the moves, in as many planes as are given. With `tracks`, the piece's
        cells are one more plane."""
        layout, lane = self._layout, planes.dtype
        if lane not in self._tables:
            self._tables[lane] = self._table.astype(lane)
        boards, table = layout.meter.taken(planes, moves.boards), self._tables[lane][: len(planes)]
        ends = np.searchsorted(moves.slots, np.arange(self.count + 1))
        cells = np.repeat(table, ends[1:] - ends[:-1], 2)
        cells *= boards[FILLED] + 1 if self.is_poured else moves.rows
        wholes = layout.wholes
        boards[: wholes.start] |= cells[: wholes.start]
        if table[wholes].any():
            layout.add_piece(boards, cells[wholes.start])
        layout.meter.spend(8 + 3 * len(planes), boards[FILLED])
        return np.concatenate([boards, cells[:1]]) if tracks else boards
