"""Picks the few placements that are worth estimating, by the colours that their cells touch."""

from game.engine.rules.level import Level
from game.engine.rules.rules import Rules
from game.search.accelerators.colors.contacts import Contacts
from game.search.accelerators.colors.painted_board import LaidPiece, PaintedBoard
from game.search.bot.evaluators.lanes import Lanes
from game.search.bot.evaluators.weights import WEIGHTS


class Shortlist:
    def __init__(self, level: Level, rules: Rules) -> None:
        """`level` has all its stages, since a held piece can outlast its own."""
        self._hovers, self._stride = rules.hovers, level.board.grid.stride
        self.contacts = Contacts(rules, self._stride)
        most = WEIGHTS.beside_own_color + WEIGHTS.beside_own_pair + WEIGHTS.beside_own_triple
        self._lanes = Lanes(most * max(len(shape.cells) for shape in level.dealt_shapes))

    def best(self, board: PaintedBoard, count: int, shuns_matches: bool = False) -> list[LaidPiece]:
        """A bot that waits for a longer chain `shuns_matches`."""
        if self._hovers:
            return self._from_overhead(board, count)
        planes, stride, drops, fits = board.planes, self._stride, board.drops(), []
        near, by_two = self.contacts.touching(board.paint)
        on_own = board.paint << stride | planes.grid.floor * planes.copies
        shunned = self.contacts.nearly_matched(board.paint) if shuns_matches else 0
        one, two, upon = WEIGHTS.by_own_color, WEIGHTS.by_two_of_own, WEIGHTS.on_own_color
        for _, _, corner, added in drops:
            fit = upon * (added & on_own).bit_count() - corner // stride
            if touching := added & near:
                fit += one * touching.bit_count() + two * (touching & by_two).bit_count()
                if touching & shunned:
                    fit -= WEIGHTS.early_match
            fits.append(fit)
        best = sorted(range(len(drops)), key=fits.__getitem__, reverse=True)[:count]
        return [drops[number] for number in best]

    def _from_overhead(self, board: PaintedBoard, count: int) -> list[LaidPiece]:
        """There may be hundreds. Each place of each plane gets a score for that colour. Adding the
        scores, shifted once for each cell of a piece, totals all its placements at once."""
        stride, size, lanes = self._stride, board.planes.size, self._lanes
        near, by_two = self.contacts.touching(board.paint)
        inner = board.paint & by_two
        by_three = inner << 1 | inner >> 1 | inner << stride | inner >> stride
        scores = (
            WEIGHTS.beside_own_color * lanes.ones(near)
            + WEIGHTS.beside_own_pair * lanes.ones(by_two)
            + WEIGHTS.beside_own_triple * lanes.ones(by_three)
        )
        bits, totals, places, landings = lanes.bits, 0, 0, board.landings()
        plane = (1 << bits * size) - 1
        for (_, _, _, cells), corners in reversed(landings):
            total = 0
            while cells:
                last = cells.bit_length() - 1
                total, cells = total + (scores >> bits * last), cells ^ 1 << last
            totals, places = totals << bits * size | total & plane, places << size | corners
        found = []
        for place in lanes.largest(totals, places, count):
            number, corner = divmod(place, size)
            (piece, state, _, paint), _ = landings[number]
            found.append((piece, state, corner, paint << corner))
        return found
