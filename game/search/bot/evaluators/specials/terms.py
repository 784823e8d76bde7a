"""The terms of a board's value that a level's specials and reactions call for."""

from collections.abc import Callable, Iterator

from game.engine.board.board import Board
from game.engine.rules.level import Level
from game.search.bot.evaluators.color_board import at_or_over
from game.search.bot.evaluators.specials.motifs import (
    PAIRS_OF_A_COLOR,
    Motif,
    MotifCounter,
    motifs_of,
)
from game.search.bot.evaluators.specials.roles import Roles
from game.search.bot.evaluators.weights import Weights

Term = Callable[[Board], float]

_WORTH_A_STEP_EARLIER = 0.4
"""Under a half, so that two which merge into one are worth more for it."""
_RINGS = 5


class SpecialTerms:
    def __init__(self, level: Level, weights: Weights) -> None:
        self._level, self._weights, self._grid = level, weights, level.board.grid
        self._roles = roles = Roles(level)
        self._worths = self._worth_of_each()
        self._to_dig_for = roles.quarry - roles.locks
        self._by_rank = sorted(roles.merges_left, key=lambda name: (roles.merges_left[name], name))
        self.hanging = {
            one.name for one in level.rules.specials if one.anchored and one.name in roles.passing
        }
        """Those that hang in the air for a while, and are no roof over a hole."""

    def __iter__(self) -> Iterator[Term]:
        roles = self._roles
        if self._worths:
            yield self._for_cells
        if self._to_dig_for:
            yield self._for_digging
        if roles.pests and roles.wards:
            yield self._for_threats
        if roles.merges:
            yield self._for_order
        if motifs := self._motifs():
            yield MotifCounter(motifs, self._grid).value

    def _worth_of_each(self) -> dict[str, float]:
        roles, weights, level = self._roles, self._weights, self._level
        dealt = {name for shape in level.dealt_shapes for name in shape.specials}
        dealt |= {one.special for one in level.rules.sprinkle}
        worths: dict[str, float] = {}
        for name in (special.name for special in level.rules.specials):
            is_sought = name in roles.quarry
            each = weights.target_left if is_sought else weights.blow_to_an_obstacle
            # A cost for a special that is dealt would only make the bot hold it back.
            blows = roles.blows.get(name, 0) + (
                name in roles.locks or (is_sought and name not in dealt)
            )
            worth: float = -each * blows + weights.blow_to_a_ward * roles.wards.get(name, 0)
            if steps := roles.wanted.get(name):
                worth += weights.measure * _WORTH_A_STEP_EARLIER**steps
            if name in roles.doomed:
                worth += weights.doomed_cell
            if worth:
                worths[name] = worth
        return worths

    def _motifs(self) -> dict[Motif, float]:
        rules, worths = self._level.rules, dict[Motif, float]()
        for reaction in filter(self._roles.is_useful, rules.reactions):
            worths |= motifs_of(reaction, self._weights)
        known = PAIRS_OF_A_COLOR if rules.matches_colors else set()
        return {motif: worth for motif, worth in worths.items() if motif not in known}

    def _for_cells(self, board: Board) -> float:
        worths, value = self._worths, 0.0
        for special, cells in board.specials.items():
            if special.name in worths:
                value += worths[special.name] * cells.bit_count()
        return value

    def _for_digging(self, board: Board) -> float:
        """Little on top of the quarry, and beside it the makings of a clear."""
        if not (quarry := board.cells_of(self._to_dig_for)):
            return 0
        grid, weights, stride = self._grid, self._weights, self._grid.stride
        others = board.filled & ~quarry
        value = -weights.cell_over_quarry * (at_or_over(grid, quarry) & others).bit_count()
        if not self._level.rules.matches_colors:
            rows = quarry + grid.cells & grid.guard
            return (
                value
                + weights.cell_level_with_quarry
                * (rows - (rows >> grid.width) & others).bit_count()
            )
        reach, live, joined = grid.around(quarry & board.inert) | quarry, ~board.inert, 0
        for cells in board.colors.values():
            if seeds := reach & (cells := cells & live):
                near = (seeds << 1 | seeds >> 1 | seeds << stride | seeds >> stride) & cells
                joined |= near | (near << 1 | near >> 1 | near << stride | near >> stride) & cells
        return value + weights.joined_to_quarry * joined.bit_count()

    def _for_threats(self, board: Board) -> float:
        """A pest costs more for each ring around a ward that it is within."""
        pests, near, cost = board.cells_of(self._roles.pests), board.cells_of(self._roles.wards), 0
        for _ in range(_RINGS):
            near |= self._grid.around(near)
            cost += (pests & near).bit_count()
        return -self._weights.pest_near_ward * cost

    def _for_order(self, board: Board) -> float:
        """Each cell that merges is best beside what it will become, and not under a later one."""
        weights, stride, merges = self._weights, self._grid.stride, self._roles.merges
        by_name = {special.name: cells for special, cells in board.specials.items()}
        later = under = beside = value = 0
        for name in self._by_rank:
            if cells := by_name.get(name):
                under |= cells << stride & later
                if goal := by_name.get(merges[name]):
                    beside |= cells & (goal << 1 | goal >> 1 | goal << stride | goal >> stride)
                later |= cells
        value += weights.beside_its_merge * beside.bit_count()
        return value - weights.under_a_later_merge * under.bit_count()
