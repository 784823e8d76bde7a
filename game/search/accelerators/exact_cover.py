"""Tilings as an exact cover. Where nothing moves or clears, the order of the pieces does not
affect the board. A set of placements is an integer with a bit for each."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import count
from typing import NamedTuple

from game.engine.board.grid import few_indices, indices
from game.engine.pieces.placement import Piece
from game.engine.play.play import Play
from game.search.movegen.placements import landings
from game.search.movegen.queue_orders import QueueOrders, locks_left, pieces_left, size_unit

_TRIES_A_TURN, _TURNS_A_STEP = 64, 8
_PLACES_COMPARED = 64


class Tile(NamedTuple):
    piece: Piece
    state: int
    corner: int
    cells: int


class ExactCover:
    def __init__(self, start: Play, last: int | None = None) -> None:
        self._start, self._grid = start, start.board.grid
        self.most, rules = locks_left(start, last), start.rules
        in_reach = self.most + (rules.tray - 1 if rules.tray else rules.hold)
        self.stock = Counter(pieces_left(start)[:in_reach])
        """The pieces that can come into play. At `most` so many of them can be played."""
        self.empty = self._grid.well & ~start.solid
        self.can_play = cache(QueueOrders(last).of(start).can_play)
        self._sizes = sorted((len(piece.colors) for piece in self.stock.elements()), reverse=True)
        self._unit = size_unit(self.stock)
        self._clashes = cache(self._clashes_of)
        self._turns = count(1)
        has_spares = sum(self._sizes) > self.empty.bit_count()
        self._singles = [
            one for one, copies in self.stock.items() if copies == 1 and not has_spares
        ]
        """Each must be laid, and only once."""

    @property
    def is_short_of_cells(self) -> bool:
        return sum(self._sizes[: self.most]) < self.empty.bit_count()

    @cached_property
    def tiles(self) -> list[Tile]:
        """In the order to try: a piece that fits in few places is best laid early."""
        start = self._start
        by_piece = (
            [
                Tile(piece, state, at, piece.form.masks[state] << at)
                for state, corners in enumerate(landings(piece, start.solid, start.rules))
                for at in indices(corners)
            ]
            for piece in self.stock
        )
        return [tile for tiles in sorted(by_piece, key=len) for tile in tiles]

    @cached_property
    def _having(self) -> dict[object, int]:
        """The tiles on each place, and those of each piece."""
        keys: list[object] = [*indices(self.empty), *self.stock]
        bits = {key: bytearray(len(self.tiles) // 8 + 1) for key in keys}
        for number, tile in enumerate(self.tiles):
            for key in (tile.piece, *few_indices(tile.cells)):
                bits[key][number >> 3] |= 1 << (number & 7)
        return {key: int.from_bytes(own, "little") for key, own in bits.items()}

    def _clashes_of(self, number: int) -> int:
        clashes = 0
        for place in few_indices(self.tiles[number].cells):
            clashes |= self._having[place]
        return clashes

    def _fewest_ways(self, empty: int, usable: int, due: Iterable[Piece]) -> list[int]:
        """The tiles for the place, or the piece that is `due`, with fewest. Among places that is
        nearly always one in a corner."""
        grid, having = self._grid, self._having
        level, upright = empty << 1 & empty >> 1, empty << grid.stride & empty >> grid.stride
        corners, best, fewest = empty & ~level & ~upright, 0, len(self.tiles) + 1
        for key in (*few_indices(corners)[:_PLACES_COMPARED], *due):
            if (ways := (tiles := usable & having[key]).bit_count()) < fewest:
                best, fewest = tiles, ways
                if ways < 2:
                    break
        return few_indices(best)

    def _has_odd_hollow(self, empty: int, beside: int) -> bool:
        grid = self._grid
        seeds = grid.around(beside) & empty if self._unit > 1 else 0
        while seeds:
            hollow = grid.flood(seeds & -seeds, empty)
            if hollow.bit_count() % self._unit:
                return True
            seeds &= ~hollow
        return False

    def tilings(self, share: int = 0, shares: int = 1) -> Iterator[list[Tile] | None]:
        """Each once, with None now and then. A share is of the ways to begin. They take turns,
        since one bad beginning can take longer than finding a tiling after a good one."""
        if self.is_short_of_cells:
            return
        first = self._fewest_ways(self.empty, (1 << len(self.tiles)) - 1, self._singles)
        searches = deque(map(self._beginning_with, first[share::shares]))
        while searches:
            for tiling in searches[0]:
                if not tiling:
                    searches.rotate(-1)
                    break
                yield tiling
            else:
                searches.popleft()
            if not next(self._turns) % _TURNS_A_STEP:
                yield None

    def _beginning_with(self, first: int) -> Iterator[list[Tile] | None]:
        tiles, stock, largest = self.tiles, dict(self.stock), self._sizes[0]
        laid, tries, singles = list[Tile](), count(1), self._singles
        stack = [(iter([first]), self.empty, (1 << len(tiles)) - 1)]
        while stack:
            numbers, empty, usable = stack[-1]
            for number in numbers:
                if not next(tries) % _TRIES_A_TURN:
                    yield None
                tile = tiles[number]
                if not (rest := empty ^ tile.cells):
                    if self.can_play(tuple(sorted([t.piece for t in (*laid, tile)], key=id))):
                        yield [*laid, tile]
                elif rest.bit_count() <= (self.most - len(stack)) * largest:
                    left = usable & ~self._clashes(number)
                    if stock[tile.piece] == 1:
                        left &= ~self._having[tile.piece]
                    due = (piece for piece in singles if stock[piece] and piece is not tile.piece)
                    ways = self._fewest_ways(rest, left, due)
                    if ways and not (len(ways) > 1 and self._has_odd_hollow(rest, tile.cells)):
                        stock[tile.piece] -= 1
                        laid.append(tile)
                        stack.append((iter(ways), rest, left))
                        break
            else:
                stack.pop()
                if laid:
                    stock[laid.pop().piece] += 1
