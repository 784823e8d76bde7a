"""Emptying a board under row gravity.

A board is the rows that are to clear, in one 64-bit word. Those that have cleared lie full at the
bottom, so a win is a word with every bit set. A piece may go wherever it fits and has support.
"""

from collections.abc import Generator, Iterator
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.engine.pieces.placement import Piece
from game.engine.play.play import Play
from game.search.accelerators.bounds.base import Allowed, Bounds
from game.search.movegen.queue_orders import QueueOrders, Turn

Boards = NDArray[np.uint64]
_Layer = dict[Turn, Boards]
_TESTS_AT_ONCE = 1 << 19
_BYTES_A_BOARD = 32


def distinct(values: Boards) -> Boards:
    values = np.sort(values)
    return values[np.append(True, values[1:] != values[:-1])] if len(values) else values


class RowSieve:
    def __init__(self, width: int, rows: int, unit: int) -> None:
        """`unit` divides the size of every piece."""
        self._width, self._rows, self._unit = width, rows, unit
        self._row, self.full = (1 << width) - 1, (1 << width * rows) - 1
        self._column = self.full // self._row
        self._places_of = cache(self._places)
        self.turns = QueueOrders()

    def packed(self, filled: int, left: int) -> int:
        """One of the engine's boards, with so many rows left to clear. -1 if it is too high."""
        width, word, height = self._width, 0, 0
        for y in range(left):
            if (row := filled >> y * (width + 1) & self._row) != self._row:
                word, height = word | row << height * width, height + 1
        cleared = (self._rows - height) * width
        return -1 if filled >> left * (width + 1) else word << cleared | (1 << cleared) - 1

    def _places(self, piece: Piece) -> tuple[Boards, Boards]:
        """The cells of each, and those that can hold it up."""
        width = self._width
        masks = sorted(
            {
                sum(1 << (y + up) * width + x + right for right, up in pose.cells)
                for pose in piece.form.poses
                for y in range(self._rows - pose.height + 1)
                for x in range(width - pose.width + 1)
            }
        )
        under = [0 if mask & self._row else mask >> width for mask in masks]
        return np.array(masks, np.uint64), np.array(under, np.uint64)

    def _children(self, boards: Boards, piece: Piece) -> Iterator[tuple[NDArray[np.intp], Boards]]:
        """In batches, each with the indices of the boards that they come from."""
        masks, under = self._places_of(piece)
        width, size = self._width, _TESTS_AT_ONCE // max(1, len(masks))
        for first in range(0, len(boards), size):
            batch = boards[first : first + size]
            place, parent = np.nonzero(masks[:, None] & batch == 0)
            before, support = batch[parent], under[place]
            rests = (before & support != 0) | (support == 0)
            after = (before | masks[place])[rests]
            for y in range(1, self._rows):
                row, below = self._row << y * width, (1 << y * width) - 1
                if len(done := np.flatnonzero(after & row == row)):
                    cleared = after[done]
                    above = cleared & (self.full ^ row ^ below)
                    after[done] = above | (cleared & below) << width | self._row
            yield parent[rests] + first, after

    def _fillable(self, boards: Boards) -> Boards:
        """No piece lies across two columns that have no empty places side by side."""
        walled = walls = boards | boards >> 1
        for y in range(1, self._rows):
            walls = walls & walled >> y * self._width
        is_split = np.zeros(len(boards), bool)
        for x in range(self._width - 1 if self._unit > 1 else 0):
            empty = np.bitwise_count(~boards & self._column * ((2 << x) - 1))
            is_split |= (walls & 1 << x != 0) & (empty % self._unit != 0)
        return boards[~is_split]

    def _roughness(self, boards: Boards) -> Any:
        """The length of the edge around the empty places."""
        width, empty = self._width, ~boards & self.full
        beside = np.bitwise_count(empty & empty >> 1 & (self.full ^ self._column << width - 1))
        above = np.bitwise_count(empty & empty >> width)
        open_above = np.bitwise_count(empty >> (self._rows - 1) * width)
        return 4 * np.bitwise_count(empty).astype(np.int32) - 2 * (beside + above) - open_above

    def _smoothest(self, layer: _Layer, most: int) -> _Layer:
        each = max(1, most // len(layer))
        return {
            turn: boards[np.argsort(self._roughness(boards), kind="stable")[:each]]
            for turn, boards in layer.items()
        }

    def live(
        self, play: Play, left: int, memory: int, beam: int = 0
    ) -> Generator[None, None, "Bounds | None"]:
        """None if the boards on the way do not fit in memory. A `beam` follows only so many."""
        first = np.array([self.packed(play.board.filled, left)], np.uint64)
        layers, room = [{self.turns.of(play): first}], memory // _BYTES_A_BOARD
        while layers[-1]:
            found: dict[Turn, list[Boards]] = {}
            for turn, boards in layers[-1].items():
                for piece, after in turn.choices:
                    for _, children in self._children(boards, piece) if after else ():
                        children = self._fillable(distinct(children[children != self.full]))
                        if after and len(children):
                            found.setdefault(after, []).append(children)
                        if (room := room - len(children)) < 0:
                            return None
                        yield None
            layer = {turn: distinct(np.concatenate(parts)) for turn, parts in found.items()}
            layers.append(self._smoothest(layer, beam) if beam and layer else layer)
            room = memory // _BYTES_A_BOARD - sum(len(b) for one in layers for b in one.values())
        live = yield from self._winnable(layers)
        return _LiveBoards(self, live, play.tally.rows + left)

    def _winnable(self, layers: list[_Layer]) -> Generator[None, None, _Layer]:
        live: _Layer = {}
        for layer in reversed(layers):
            for turn, boards in layer.items():
                is_live = np.zeros(len(boards), bool)
                for piece, after in turn.choices:
                    goals = live.get(after) if after else None
                    if goals is None:
                        if int(boards[0]).bit_count() + len(piece.colors) != self.full.bit_count():
                            continue
                        goals = np.array([self.full], np.uint64)
                    for parents, children in self._children(boards, piece):
                        is_live[parents[_among(children, goals)]] = True
                        yield None
                if is_live.any():
                    live[turn] = np.sort(boards[is_live])
        return live


def _among(values: Boards, ordered: Boards) -> NDArray[np.bool_]:
    found: NDArray[np.bool_] = ordered[np.searchsorted(ordered[:-1], values)] == values
    return found


class _LiveBoards(Bounds):
    def __init__(self, sieve: RowSieve, live: _Layer, total: int) -> None:
        self._sieve, self._total = sieve, total
        self._boards_at = cache(lambda turn: set(live[turn].tolist() if turn in live else ()))

    def hopeless(self, play: Play) -> bool:
        sieve, left = self._sieve, self._total - play.tally.rows
        return sieve.packed(play.board.filled, left) not in self._boards_at(sieve.turns.of(play))

    def allowed(self, play: Play) -> Allowed | None:
        sieve, left = self._sieve, self._total - play.tally.rows
        onward = [self._boards_at(after) for _, after in sieve.turns.of(play).choices]

        def leads_on(filled: int) -> bool:
            word = sieve.packed(filled, left)
            return word == sieve.full or any(word in boards for boards in onward)

        return leads_on
