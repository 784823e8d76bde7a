"""Picking the few placements that are worth judging, by what their cells would touch."""

from game.engine.pieces.placement import Piece
from game.engine.rules.rules import Rules
from game.search.bot.lanes import Lanes
from game.search.bot.planes import Planes
from game.search.bot.weights import Weights

Choice = tuple[Piece, int, int, int]
"""A piece, one of its states, its paint in that state, and the corners where it can lock."""
Laid = tuple[Piece, int, int, int]
"""A placement's piece, state and corner, and the paint that it adds."""


class Shortlist:
    def __init__(self, rules: Rules, weights: Weights, stride: int, most_cells: int) -> None:
        self._weights, self._stride = weights, stride
        self._is_straight = rules.clear_traits.is_straight
        slants = (stride + 1, stride - 1) if rules.diagonals and self._is_straight else ()
        self._steps = (1, stride, *slants)
        self._match = rules.match
        most = weights.beside_own_color + weights.beside_own_pair + weights.beside_own_triple
        self._lanes = Lanes(most * most_cells)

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

    def half_matched(self, paint: int) -> int:
        """The places where a cell, and another on top of it, would have two more of their colour
        to join."""
        near, by_two = self._contacts(paint)
        return by_two | by_two >> self._stride | near & near >> self._stride

    def dropped(
        self,
        planes: Planes,
        paint: int,
        choices: list[Choice],
        count: int,
        tops: list[int],
        waits: bool,
    ) -> list[Laid]:
        """The best `count`. With `tops`, the first free bit of each column, a piece's cells fall
        on to those. If the bot `waits` for a longer chain, a match does not fit."""
        weights, stride = self._weights, self._stride
        near, by_two = self._contacts(paint)
        on_own = paint << stride | planes.grid.floor * planes.copies
        shunned = self.nearly_matched(paint) if waits else 0
        one, two, upon = weights.by_own_color, weights.by_two_of_own, weights.on_own_color
        fits, laid, row = [], [], weights.sifted_height
        for piece, state, piece_paint, corners in choices:
            columns = planes.columns(piece_paint) if tops else ()
            while corners:
                at = corners.bit_length() - 1
                corners ^= 1 << at
                if columns:
                    added, x = 0, at % stride
                    for right, column in columns:
                        added |= column << tops[x + right]
                else:
                    added = piece_paint << at
                fit = upon * (added & on_own).bit_count() - row * (at // stride)
                if touching := added & near:
                    fit += one * touching.bit_count() + two * (touching & by_two).bit_count()
                    if touching & shunned:
                        fit -= weights.early_match
                fits.append(fit)
                laid.append((piece, state, at, added))
        best = sorted(range(len(laid)), key=fits.__getitem__, reverse=True)[:count]
        return [laid[number] for number in best]

    def from_overhead(
        self, planes: Planes, paint: int, choices: list[Choice], count: int
    ) -> list[Laid]:
        """The best `count` of what may be hundreds. Each place of each plane gets a number: how
        welcome that colour is there. Adding these to themselves, shifted once for each cell of a
        piece, totals all its places at once."""
        weights, stride, size, lanes = self._weights, self._stride, planes.size, self._lanes
        near, by_two = self._contacts(paint)
        inner = paint & by_two
        by_three = inner << 1 | inner >> 1 | inner << stride | inner >> stride
        welcomes = (
            weights.beside_own_color * lanes.ones(near)
            + weights.beside_own_pair * lanes.ones(by_two)
            + weights.beside_own_triple * lanes.ones(by_three)
        )
        bits, totals, places = lanes.bits, 0, 0
        plane = (1 << bits * size) - 1
        for _, _, cells, corners in reversed(choices):
            total = 0
            while cells:
                last = cells.bit_length() - 1
                total, cells = total + (welcomes >> bits * last), cells ^ 1 << last
            totals, places = totals << bits * size | total & plane, places << size | corners
        laid: list[Laid] = []
        for place in lanes.largest(totals, places, count):
            choice, at = divmod(place, size)
            piece, state, piece_paint, _ = choices[choice]
            laid.append((piece, state, at, piece_paint << at))
        return laid
