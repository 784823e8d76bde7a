"""Counting tilings without listing them.

The places are filled in order, along the well's short side. All that matters of a part-tiling is
which of the next few places it covers, and which pieces it has used. That is one 64-bit word, and
part-tilings with the same word are counted together.
"""

from collections import Counter
from collections.abc import Generator
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.engine.board.grid import Grid, few_indices
from game.search.accelerators.exact_cover import ExactCover

_Words = NDArray[Any]
_Counts = NDArray[np.int64]
_BYTES_A_WORD = 100
_LOOKED_AHEAD = 16
_MOST = 1 << 55
"""Sums of counts below this cannot overflow."""


def _merged(words: _Words, counts: _Counts) -> tuple[_Words, _Counts]:
    order = np.argsort(words, kind="stable")
    words = words[order]
    firsts = np.flatnonzero(np.append(True, words[1:] != words[:-1]))
    return words[firsts], np.add.reduceat(counts[order], firsts)


def _numbered(grid: Grid, empty: int) -> dict[tuple[int, int], int]:
    points = grid.points(empty)
    is_wide = grid.columns_used(empty).bit_count() > grid.rows_used(empty)
    return {point: number for number, point in enumerate(sorted(points) if is_wide else points)}


def tilings_by_length(
    cover: ExactCover, grid: Grid, memory: int
) -> Generator[None, None, dict[int, int] | None]:
    """How many take each number of pieces. None if they are too many for a word or the memory."""
    number = _numbered(grid, cover.empty)
    starting: list[dict[int, Counter[int]]] = [{} for _ in number]
    """For each place and piece, the tiles that begin there."""
    by_bit = {y * grid.stride + x: place for (x, y), place in number.items()}
    pieces, window = list(cover.stock), 1
    for tile in cover.tiles:
        places = [by_bit[at] for at in few_indices(tile.cells)]
        first = min(places)
        mask = sum([1 << place - first for place in places])
        starting[first].setdefault(pieces.index(tile.piece), Counter())[mask] += 1
        window = max(window, mask.bit_length())
    sizes = [cover.stock[piece].bit_length() for piece in pieces]
    *fields, length = accumulate(sizes, initial=window)
    looks = {(one.form, frozenset(map(one.parts, range(len(one.form.poses))))) for one in pieces}
    # Pieces that differ only in how they are turned would have their tilings counted twice.
    if length > 64 or len(looks) < len(pieces):
        return None
    ahead = (1 << window) - 1
    stock = sum(cover.stock[piece] << at for piece, at in zip(pieces, fields, strict=True))
    words, counts = np.array([stock], np.uint64), np.ones(1, np.int64)
    connected = all(piece.form.shape.is_connected and len(piece.colors) > 1 for piece in pieces)
    for place in range(len(number)):
        is_covered = words & 1 == 1
        parts = [(words[is_covered], counts[is_covered])]
        words, counts = words[~is_covered], counts[~is_covered]
        for kind, masks in starting[place].items():
            has_one = (words & (1 << sizes[kind]) - 1 << fields[kind]).nonzero()[0]
            taken, times = words[has_one] - (1 << fields[kind]), counts[has_one]
            for mask, colorings in masks.items() if len(has_one) else ():
                if len(fits := (taken & mask == 0).nonzero()[0]):
                    parts.append((taken[fits] | mask, times[fits] * colorings))
            if sum(len(part[0]) for part in parts) > memory // _BYTES_A_WORD:
                return None
        words, counts = np.concatenate([p[0] for p in parts]), np.concatenate([p[1] for p in parts])
        if connected:
            is_open = _without_lone_places(words, number, place, window)
            words, counts = words[is_open], counts[is_open]
        if not len(words):
            return {}
        covered = words & ahead
        words, counts = _merged(words ^ covered | covered >> 1, counts)
        if counts.sum(dtype=float) > _MOST:
            return None
        yield None
    found = Counter[int]()
    for word, times in zip(words.tolist(), counts.tolist(), strict=True):
        left = (word >> at & (1 << size) - 1 for at, size in zip(fields, sizes, strict=True))
        used = cover.stock - Counter(dict(zip(pieces, left, strict=True)))
        if cover.can_play(tuple(sorted(used.elements(), key=id))):
            found[used.total()] += times
    return found


def _without_lone_places(
    words: _Words, number: dict[tuple[int, int], int], place: int, window: int
) -> NDArray[np.bool_]:
    """Which words leave no empty place that is shut in on all sides."""
    is_open = np.ones(len(words), bool)
    for (x, y), own in number.items():
        if place < own < place + min(window, _LOOKED_AHEAD):
            sides = (number.get(at, 0) for at in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)))
            around = sum(1 << side - place for side in sides if side > place)
            if not around >> window:
                is_open &= words & (around | 1 << own - place) != around
    return is_open
