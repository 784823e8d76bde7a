"""Picking the few placements that are worth judging, by what their cells would touch."""

from operator import itemgetter

from game.engine.grid import few_indices
from game.engine.placement import Piece
from game.engine.rules import Rules
from game.search.planes import Planes
from game.search.weights import Weights

Choice = tuple[Piece, int, int, int]
"""A piece, one of its states, its paint in that state, and the corners where it can lock."""
Laid = tuple[float, Piece, int, int, int]
"""How well a placement fits in; its piece, state and corner; and the paint that it adds."""

_FIT = itemgetter(0)
_BITS = 16
_DIGITS_AS_NUMBERS = bytes.maketrans(b"01", b"\0\1")


def _widened(cells: int) -> int:
    """A 16-bit number for each place: 1 at the cells, and 0 elsewhere."""
    return int.from_bytes(f"{cells:b}".encode("utf-16-be").translate(_DIGITS_AS_NUMBERS), "big")


def _largest(numbers: int, among: int, count: int) -> list[int]:
    """The places of the largest of some 16-bit numbers, of which none has its top bit set.
    `among` has a 1 for each place that counts."""
    top_bits = among << _BITS - 1
    # A number reaches a threshold if adding what that lacks of the top bit sets the top bit.
    threshold, step, reaching, above = 0, 64, top_bits, 0
    is_bounded = False
    while step:
        passed = numbers + among * ((1 << _BITS - 1) - threshold - step) & top_bits
        if passed.bit_count() >= count:
            threshold, reaching = threshold + step, passed
            step >>= is_bounded
        else:
            above, step, is_bounded = passed, step >> 1, True
    places: list[int] = []
    for group in (above, reaching ^ above):
        while group and len(places) < count:
            last = group.bit_length() - 1
            places.append(last // _BITS)
            group ^= 1 << last
    return places


class Sieve:
    def __init__(self, rules: Rules, weights: Weights, stride: int) -> None:
        self._weights, self._stride = weights, stride
        self._is_straight = rules.clear_traits.is_straight
        slants = (stride + 1, stride - 1) if rules.diagonals and self._is_straight else ()
        self._steps = (1, stride, *slants)
        self._match = rules.match

    def _contacts(self, paint: int) -> tuple[int, int]:
        """The places where a colour would join one cell of its own, and two or more."""
        near = by_two = 0
        for step in self._steps:
            after, before = paint << step, paint >> step
            by_two |= after & before
            if self._is_straight:
                by_two |= after & after << step | before & before >> step
            else:
                by_two |= near & (after | before)
            near |= after | before
        if not self._is_straight:
            paired, stride = paint & near, self._stride
            by_two |= paired << 1 | paired >> 1 | paired << stride | paired >> stride
        return near, by_two

    def nearly_matched(self, paint: int) -> int:
        """The places where one more cell of a colour would make a match, and some others."""
        near, by_two = self._contacts(paint)
        if self._match < 4 or self._is_straight:
            return near if self._match < 3 else by_two if self._match > 1 else -1
        # It would touch a group of three, or a pair and another cell, or three cells.
        stride = self._stride
        left, right, below, above = paint << 1, paint >> 1, paint << stride, paint >> stride
        twice = left & right | below & above | (left | right) & (below | above)
        inner = paint & twice
        large = inner | paint & (inner << 1 | inner >> 1 | inner << stride | inner >> stride)
        return twice | large << 1 | large >> 1 | large << stride | large >> stride

    def dropped(
        self,
        planes: Planes,
        paint: int,
        shadow: int,
        choices: list[Choice],
        caves_in: bool,
        waits: bool,
    ) -> list[Laid]:
        """All of them, the best first. `shadow` is the stack with its holes filled. If a piece
        `caves_in`, each of its cells falls on to the stack."""
        weights, grid, stride = self._weights, planes.grid, self._stride
        near, by_two = self._contacts(paint)
        surface = (shadow << stride | grid.floor) & ~shadow
        on_top = paint << stride | grid.floor * planes.copies
        tops = sorted(few_indices(surface), key=stride.__rmod__) if caves_in else []
        one, two, upon = weights.by_own_color, weights.by_two_of_own, weights.on_own_color
        row = weights.sifted_height / stride
        shunned = self.nearly_matched(paint) if waits else 0
        laid: list[Laid] = []
        for piece, state, piece_paint, corners in choices:
            columns = planes.columns(piece_paint) if caves_in else ()
            for at in few_indices(corners):
                if caves_in:
                    added, x = 0, at % stride
                    for right, column in columns:
                        added |= column << tops[x + right]
                else:
                    added = piece_paint << at
                fit = upon * (added & on_top).bit_count() - row * (at - at % stride)
                if added & near:
                    fit += one * (added & near).bit_count() + two * (added & by_two).bit_count()
                    if added & shunned:
                        fit -= weights.early_match
                laid.append((fit, piece, state, at, added))
        laid.sort(key=_FIT, reverse=True)
        return laid

    def _welcomes(self, paint: int) -> int:
        """A 16-bit number for each place in each plane: how well that colour fits in there."""
        weights, stride = self._weights, self._stride
        near, by_two = self._contacts(paint)
        inner = paint & by_two
        by_three = inner << 1 | inner >> 1 | inner << stride | inner >> stride
        return (
            weights.beside_own_color * _widened(near)
            + weights.beside_own_pair * _widened(by_two)
            + weights.beside_own_triple * _widened(by_three)
        )

    def from_overhead(
        self, planes: Planes, paint: int, choices: list[Choice], count: int
    ) -> list[Laid]:
        """The best `count` of what may be hundreds. Adding the welcomes to themselves, shifted
        once for each cell of a piece, totals all its places at once."""
        welcomes, size = self._welcomes(paint), planes.size
        plane = (1 << _BITS * size) - 1
        totals = places = 0
        for _, _, piece_paint, corners in reversed(choices):
            total = 0
            for bit in few_indices(piece_paint):
                total += welcomes >> _BITS * bit & plane
            totals, places = totals << _BITS * size | total, places << size | corners
        laid: list[Laid] = []
        for place in _largest(totals, _widened(places), count):
            choice, at = divmod(place, size)
            piece, state, piece_paint, _ = choices[choice]
            laid.append((0, piece, state, at, piece_paint << at))
        return laid
