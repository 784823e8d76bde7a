"""The search itself: breadth first while a layer of positions fits in memory, and depth first
over such layers. The first layers are small, so that the first wins come early."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from game.engine.pieces.placement import Piece
from game.engine.play.play import Play
from game.search.accelerators.sieves.batch.lanes import Flags, Numbers, Planes, merged, top_of
from game.search.accelerators.sieves.batch.layout import FILLED
from game.search.accelerators.sieves.batch.player import (
    BatchMove,
    BatchPlayer,
    Edges,
    Positions,
)
from game.search.accelerators.sieves.batch.twins import twins_in
from game.search.movegen.queue_orders import QueueOrders

KeyOfLock = Callable[[Piece, int, int], int]

_EARLIER_LOCKS, _LAST_LOCKS = 4, 24
"""How many times the boards that are built together are played from one part of a layer. Few
last locks are built at all."""
_FIRST_PACE = 1 / 8
_FEWEST_TO_PART = 1000
_FIRST_LAYER = 8192
_BYTES_OF_AN_EDGE = 48
_LEAST_ROOM = 1 << 19
_LINES_AT_ONCE = 1 << 15
_WORD = (1 << 64) - 1


class Wins(NamedTuple):
    """Different solutions of one length."""

    keys: list[int]
    length: int
    line_of: Callable[[int], tuple[int, list[BatchMove]]]
    """For one of them: the game from which it starts, and its moves from there."""


class _Layer:
    """How its positions were reached: each of the `edges` leads to one of the `targets`."""

    def __init__(self, earlier: "_Layer | None", edges: Edges, targets: Numbers) -> None:
        self.earlier, self.edges, self._targets = earlier, edges, targets

    @cached_property
    def by_target(self) -> tuple[Numbers, Numbers]:
        """The edges in the order of their targets, and where those of each begin."""
        counts = np.bincount(self._targets)
        return np.argsort(self._targets, kind="stable"), np.append(0, np.cumsum(counts))


def _joined(parts: Sequence[Edges]) -> Edges:
    return Edges._make(np.concatenate(own) for own in zip(*parts, strict=True))


class Walk:
    """From games that have the same number of pieces played. `keys` are those of the locks that
    led to each, `last` is the number of the last piece to try, and `rows` is as for
    `Prospects.hopeful`."""

    def __init__(
        self,
        player: BatchPlayer,
        plays: Sequence[Play],
        keys: Sequence[int],
        key_of_lock: KeyOfLock,
        orders: QueueOrders,
        rows: int | None,
        memory: int,
    ) -> None:
        self._player, self._plays, self._rows = player, plays, rows
        self._meter, self._turns = player.layout.meter, [*map(orders.of, plays)]
        self._locks = self._turns[0].left
        self._first_keys = np.array(keys, object)
        self._move_of = cache(player.move_of)
        self._key_of = cache(lambda code: key_of_lock(*self._move_of(code)[:3]))
        self._free = memory
        """The bytes that the layers on the way here have left."""
        self._most, self._pace = _FIRST_LAYER, _FIRST_PACE
        self.progress = 0.0

    def wins(self) -> Iterator[Wins | None]:
        """With None for each step."""
        return self._from(self._player.positions_of(self._plays, self._turns), None, self._locks, 1)

    def _parts(self, positions: Positions, left: int, room: int) -> Iterator[tuple[int, Positions]]:
        """Each in the narrowest lanes that will do. The low boards come first."""
        player, (planes, totals, turns) = self._player, positions
        low = int(np.count_nonzero(self._is_low(planes))) if len(turns) > _FEWEST_TO_PART else 0
        for begin, end in ((0, low), (low, len(turns))):
            if begin == end:
                continue
            lane = player.lane_over(top_of(planes[FILLED, :, begin:end]))
            locks = player.most_at_once(lane) * (_EARLIER_LOCKS if left > 1 else _LAST_LOCKS)
            if left > 1:
                locks = min(locks, 2 * room // (planes[..., :1].nbytes + _BYTES_OF_AN_EDGE))
            while begin < end:
                size = max(1, int(self._pace * locks / player.most_moves))
                own = slice(begin, stop := end if end - begin < 1.3 * size else begin + size)
                yield begin, Positions(planes[..., own].astype(lane), totals[:, own], turns[own])
                begin, self._pace = stop, min(1, self._pace * (2 if stop < end else 1))

    def _is_low(self, planes: Planes) -> Flags:
        return merged(planes[FILLED]) < 1 << self._player.low_rows

    def _from(
        self, positions: Positions, layer: _Layer | None, left: int, span: float
    ) -> Iterator[Wins | None]:
        """`span` is their share of the whole search."""
        tally = self._plays[0].tally
        tally = tally._replace(pieces=tally.pieces + self._locks - left)
        count, begun = len(positions.turns), self.progress
        own_share = {1: 1, 2: 0.5}.get(left, 0.02)
        waiting, size, held, walked = list[tuple[Edges, Positions]](), 0, 0, 0
        room = max(_LEAST_ROOM, self._free // left)
        for first, part in self._parts(positions, left, room):
            won = []
            for sequel in self._player.play(part, tally, left, self._rows):
                if not sequel:
                    yield None
                    continue
                edges = Edges(sequel.edges.sources + first, sequel.edges.codes)
                if sequel.positions:
                    waiting.append((edges, sequel.positions))
                    size += len(edges.codes)
                    held += sum(one.nbytes for one in sequel.positions)
                    held += len(edges.codes) * _BYTES_OF_AN_EDGE
                else:
                    won.append(edges)
            played = first + len(part.turns)
            self.progress = begun + span * (own_share * played + (1 - own_share) * walked) / count
            if won:
                yield from self._lines_to(layer, _joined(won))
            is_full = size >= self._most or held >= room
            if waiting and (is_full or played == count):
                self._most = max(self._most, 2 * size) if played < count else self._most
                share = span * (1 - own_share) * (played - walked) / count
                self._free -= held
                yield from self._from(*self._merged(waiting, layer), left - 1, share)
                self._free += held
                size, held, walked = 0, 0, played
        self.progress = begun + span

    def _merged(
        self, parts: list[tuple[Edges, Positions]], earlier: _Layer | None
    ) -> tuple[Positions, _Layer]:
        """It empties the list."""
        edges = _joined([own for own, _ in parts])
        fields = zip(*(own for _, own in parts), strict=True)
        positions = Positions._make([np.concatenate(own, -1) for own in fields])
        del fields, parts[:]
        firsts, twins = twins_in(self._meter, *positions)
        is_low = self._is_low(positions.planes)[firsts]
        if is_mixed := 0 < np.count_nonzero(is_low) < len(is_low):
            order = np.argsort(~is_low, kind="stable")
            places = np.empty_like(order)
            places[order] = np.arange(len(order))
            firsts, twins = firsts[order], places[twins]
        if is_mixed or len(firsts) < len(twins):
            positions = Positions._make(
                self._player.layout.meter.taken(one, firsts) for one in positions
            )
        return positions, _Layer(earlier, edges, twins)

    def _keys_of(self, codes: Numbers) -> tuple[Numbers, Numbers]:
        """The different keys, as Python's integers, and which of them each move has."""
        different, own = np.unique(codes, return_inverse=True)
        self._meter.work += 30 + 3 * len(different) + len(codes) / 20
        return np.array([*map(self._key_of, different.tolist())], object), own

    def _words_of(self, codes: Numbers) -> Numbers:
        keys, own = self._keys_of(codes)
        return np.array([keys & _WORD, keys >> 64], np.uint64).take(own, 1)

    def _lines_to(self, layer: _Layer | None, wins: Edges) -> Iterator[Wins | None]:
        return self._back(layer, wins.sources, wins.codes[None], self._words_of(wins.codes))

    def _back(
        self, layer: _Layer | None, places: Numbers, codes: Numbers, words: Numbers
    ) -> Iterator[Wins | None]:
        """Each way to the ends of some lines. These start at `places` in the layer, and `words`
        are the sums of their keys, by which the same locks in another order are known."""
        firsts, _ = twins_in(self._meter, places, words)
        places, codes, words = places[firsts], codes[:, firsts], words[:, firsts]
        yield from self._meter.pauses()
        if not layer:
            yield self._wins(places, codes)
            return
        order, starts = layer.by_target
        counts = starts[places + 1] - starts[places]
        ends, first = np.cumsum(counts), 0
        while first < len(places):
            before = ends[first] - counts[first]
            stop = max(first + 1, int(np.searchsorted(ends, before + _LINES_AT_ONCE)))
            lines = np.repeat(np.arange(first, stop), counts[first:stop])
            nth = np.arange(len(lines)) + before - (ends - counts)[lines]
            edges = order[starts[places[lines]] + nth]
            own = layer.edges.codes[edges]
            longer = np.concatenate([own[None], codes[:, lines]])
            sums = words[:, lines] + self._words_of(own)
            yield from self._back(layer.earlier, layer.edges.sources[edges], longer, sums)
            first = stop

    def _wins(self, plays: Numbers, codes: Numbers) -> Wins:
        sums = self._first_keys[plays]
        for row in codes:
            keys, own = self._keys_of(row)
            sums += keys[own]
        self._meter.work += 0.5 * len(plays)

        def line_of(number: int) -> tuple[int, list[BatchMove]]:
            return int(plays[number]), [*map(self._move_of, codes[:, number].tolist())]

        return Wins(sums.tolist(), len(codes) + 1, line_of)
