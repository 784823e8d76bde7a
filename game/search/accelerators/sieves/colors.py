"""Matching colours where every cell falls by itself.

Boards are an array by plane, column and board; an entry has a bit for each row. There is a plane
for each colour, then one for inert cells and one for tough ones. A piece may drop in any state
and column, and a game is lost only where `entry_at` is covered.
"""

from collections.abc import Callable, Generator, Iterator
from functools import cache, reduce
from operator import and_
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine.pieces.placement import Piece
from game.engine.play.play import Play
from game.engine.rules.goals import COLORED, INERT, Goal
from game.search.accelerators.bounds.base import Allowed, Bounds
from game.search.accelerators.sieves.matching import BatchResolver, Boards, Flags
from game.search.movegen.queue_orders import QueueOrders, Turn, pieces_left

_BYTES_AT_ONCE = 8 << 20
_Counts = NDArray[np.int16]

_IN_A_PHASE: dict[str, Callable[[Goal, _Counts, int], Any]] = {
    "rows": lambda goal, cells, group: (cells // group).sum(0) >= goal.target,
    "group": lambda goal, cells, group: cells.max(0) >= goal.target,
    "cells": lambda goal, cells, group: _meets(goal, cells.sum(0)),
    "colors": lambda goal, cells, group: _meets(goal, (cells[:-1] > 0).sum(0)),
}
"""Whether a phase may meet a goal, from the cells that it clears of each plane that counts, and
the fewest cells to a clear. Any clear may meet a kind that is not here."""


def _meets(goal: Goal, amounts: NDArray[Any]) -> Any:
    return amounts == goal.target if goal.exact else amounts >= goal.target


class _Drop(NamedTuple):
    """Placements that stack the same colours on the same columns."""

    cells: tuple[tuple[int, int, int], ...]
    """Column, place from the bottom, and plane."""
    spots: list[tuple[int, int]]
    """State and column."""


class ColorSieve:
    def __init__(self, start: Play, last: int | None, height: int) -> None:
        """No stack gets as high as `height`."""
        board, self._rules, self._goals = start.board, start.rules, start.level.goals
        live = {color for color, cells in board.colors.items() if cells & ~board.inert}
        self._colors = sorted(live.union(*(piece.colors for piece in pieces_left(start))))
        self._grid, self._has_tough = board.grid, bool(board.tough)
        self._resolver = BatchResolver(start.rules, board.grid, height, len(self._colors))
        self.turns, self.last = QueueOrders(last), last
        self._drops_of, self._to_come = cache(self._drops), cache(self._most_to_come)
        self._momentary = momentary = [g for g in self._goals if g.traits.count and not g.lasts]
        self._clears = max(
            (goal.traits.fewest_clears(goal.target, start.rules) for goal in momentary), default=0
        )
        self._to_clear = [
            self._planes_of(goal) for goal in self._goals if goal.traits.empties_board
        ]
        entries = (one.form.cells(*one.form.spawn) for one in pieces_left(start))
        self._way_in = board.grid.points(reduce(and_, entries) if start.rules.entry_at else 0)
        """The places that every piece needs in order to enter."""

    def _planes_of(self, goal: Goal) -> list[int]:
        planes = enumerate([*self._colors, INERT])
        if goal.color == COLORED:
            return list(range(len(self._colors)))
        return [plane for plane, color in planes if goal.color in ("", color)]

    def packed(self, play: Play) -> Boards:
        board, stride = play.board, self._grid.stride
        masks = [board.colors.get(color, 0) & ~board.inert for color in self._colors]
        masks += [board.inert, board.tough][: 1 + self._has_tough]
        digits = (bin(mask)[:1:-1] for mask in masks)
        columns = [
            [[int(bits[x::stride][::-1] or "0", 2)] for x in range(stride - 1)] for bits in digits
        ]
        return np.array(columns, self._resolver.lane)

    def _drops(self, piece: Piece) -> list[_Drop]:
        found: dict[tuple[tuple[int, int, int], ...], list[tuple[int, int]]] = {}
        for state, pose in enumerate(piece.form.poses):
            parts = sorted(zip(pose.cells, piece.colors, strict=True))
            columns = [x for (x, _), _ in parts]
            for left in range(self._grid.width - pose.width + 1):
                cells = tuple(
                    (left + x, at - columns.index(x), self._colors.index(color))
                    for at, ((x, _), color) in enumerate(parts)
                )
                found.setdefault(cells, []).append((state, left))
        return [_Drop(*drop) for drop in found.items()]

    def _most_to_come(self, turn: Turn | None) -> _Counts:
        """Cells of each colour."""
        most = np.zeros(len(self._colors), np.int16)
        for piece, after in turn.choices if turn else ():
            own = np.array([piece.colors.count(color) for color in self._colors], np.int16)
            most = np.maximum(most, own + self._to_come(after))
        return most

    def _hopeful(self, boards: Boards, turn: Turn) -> Flags:
        """As `Supply` judges one board."""
        colors = len(self._colors)
        present = np.bitwise_count(boards[:colors]).sum(1, dtype=np.int16)
        groups = (present + self._to_come(turn)[:, None]) // self._rules.match
        fewest = 0 if self._rules.clear_traits.is_straight else self._clears
        hopeful: Flags = groups.sum(0) >= fewest
        for plane in {plane for planes in self._to_clear for plane in planes} - {colors}:
            hopeful &= (present[plane] == 0) | (groups[plane] > 0)
        for x, y in self._way_in:
            hopeful &= np.bitwise_or.reduce(boards[:, x]) >> y == 0
        return hopeful

    def _may_win(self, boards: Boards) -> Flags:
        """Plays out what follows a lock, in place."""
        count, rules = boards.shape[2], self._rules
        phases = np.zeros(count, np.int16)
        tested = [goal for goal in self._momentary if goal.kind in _IN_A_PHASE]
        if rules.clear_traits.is_straight:  # Runs share cells, so cells do not tell their number.
            tested = [goal for goal in tested if not goal.traits.counts_clears]
        met = np.zeros((len(tested), count), bool)
        for which, gone in self._resolver.phases(boards):
            phases[which] += 1
            for number, goal in enumerate(tested):
                cells = np.zeros((len(gone), len(which)), np.int16)
                planes = self._planes_of(goal)
                cells[planes] = np.bitwise_count(gone[planes]).sum(1, dtype=np.int16)
                met[number, which] |= _IN_A_PHASE[goal.kind](goal, cells, rules.match)
        wins: Flags = (phases > 0) & met.all(0)
        for goal in self._momentary:
            if goal.traits.counts_phases:
                wins &= _meets(goal, phases)
        for planes in self._to_clear:
            wins &= ~boards[planes].any((0, 1))
        return wins

    def _stacked(self, boards: Boards, tops: Boards, drop: _Drop) -> Boards:
        """In place."""
        for x, place, plane in drop.cells:
            boards[plane, x] |= tops[x] << place & self._resolver.kept
        return boards

    def _last_locks(self, boards: Boards, drops: list[_Drop]) -> Flags:
        """By drop and board. Most make no match, and need no more than that test."""
        tops, planes = self._resolver.tops(boards), sorted({cell[2] for cell in drops[0].cells})
        own, chosen, children = boards[planes], [], []
        for drop in drops:
            cells = tuple((x, place, planes.index(plane)) for x, place, plane in drop.cells)
            trial = self._stacked(own.copy(), tops, drop._replace(cells=cells))
            chosen.append(which := np.flatnonzero(self._resolver.may_match(trial)))
            children.append(self._stacked(boards.take(which, 2), tops.take(which, 1), drop))
        wins = np.zeros((len(drops), boards.shape[2]), bool)
        numbers = np.repeat(np.arange(len(drops)), [len(which) for which in chosen])
        wins[numbers, np.concatenate(chosen)] = self._may_win(np.concatenate(children, 2))
        return wins

    def _earlier_locks(
        self, boards: Boards, drops: list[_Drop], after: Turn, live: "_LiveMoves"
    ) -> Generator[None, None, Flags]:
        tops = self._resolver.tops(boards)
        children = np.concatenate([self._stacked(boards.copy(), tops, one) for one in drops], 2)
        wins = self._may_win(children)
        which = np.flatnonzero(self._hopeful(children, after))
        different, twins = _without_twins(children.take(which, 2))
        wins[which] |= (yield from self._winnable(different, after, live))[twins]
        return wins.reshape(len(drops), -1)

    def _winnable(
        self, boards: Boards, turn: Turn, live: "_LiveMoves"
    ) -> Generator[None, None, Flags]:
        found = np.zeros(boards.shape[2], bool)
        for piece, after in turn.choices:
            drops = self._drops_of(piece)
            size = max(1, _BYTES_AT_ONCE // max(1, boards[..., :1].nbytes * len(drops)))
            for first in range(0, len(found) if drops else 0, size):
                batch = np.ascontiguousarray(boards[..., first : first + size])
                if after:
                    wins = yield from self._earlier_locks(batch, drops, after, live)
                else:
                    wins = self._last_locks(batch, drops)
                for index in np.flatnonzero(wins.any(0)):
                    found[first + index] = True
                    live.note(turn, batch[..., index], piece, wins[:, index])
                yield None
        return found

    def live(self, play: Play) -> Generator[None, None, Bounds]:
        live = _LiveMoves(self, self._drops_of)
        yield from self._winnable(self.packed(play), self.turns.of(play), live)
        return live


def _without_twins(boards: Boards) -> tuple[Boards, NDArray[np.intp]]:
    """The different boards, and which of them each is. A few twins may stay."""
    count = boards.shape[2]
    lanes = boards.reshape(boards.shape[0] * boards.shape[1], count)
    mixed = np.zeros(count, np.uint64)
    for lane in lanes:
        mixed *= np.uint64(0x9E3779B97F4A7C15)
        mixed += lane
    order = np.argsort(mixed, kind="stable")
    ordered = lanes.take(order, 1)
    is_new = np.ones(count, bool)
    is_new[1:] = (ordered[:, 1:] != ordered[:, :-1]).any(0)
    twins = np.empty(count, np.intp)
    twins[order] = np.cumsum(is_new) - 1
    return boards.take(order[is_new], 2), twins


class _LiveMoves(Bounds):
    def __init__(self, sieve: ColorSieve, drops_of: Callable[[Piece], list[_Drop]]) -> None:
        super().__init__(sieve.last)
        self._sieve, self._drops_of = sieve, drops_of
        self._wins: dict[tuple[Turn, bytes], list[tuple[Piece, bytes]]] = {}

    def note(self, turn: Turn, board: Boards, piece: Piece, wins: Flags) -> None:
        self._wins.setdefault((turn, board.tobytes()), []).append((piece, wins.tobytes()))

    def _drops(self, play: Play) -> Iterator[tuple[Piece, _Drop]]:
        key = self._sieve.turns.of(play), self._sieve.packed(play).tobytes()
        for piece, wins in self._wins.get(key, ()):
            drops = zip(self._drops_of(piece), wins, strict=True)
            yield from ((piece, drop) for drop, may_win in drops if may_win)

    def allowed(self, play: Play) -> Allowed | None:
        filled, boards = play.board.filled, set()
        for piece, drop in self._drops(play):
            form = piece.form
            for state, x in drop.spots:
                y = form.landing_row(filled, state, x, filled.bit_length())
                boards.add(filled | form.cells(state, x, y))
        return boards.__contains__
