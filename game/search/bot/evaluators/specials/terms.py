"""The terms of a board's value that a level's specials and reactions call for."""

from collections.abc import Callable, Iterator

from game.engine.board.board import Board
from game.engine.rules.level import Level
from game.engine.rules.reactions.reaction import Test
from game.search.bot.evaluators.color_board import at_or_over
from game.search.bot.evaluators.specials.footing import Footing
from game.search.bot.evaluators.specials.motifs import (
    PAIRS_OF_A_COLOR,
    Motif,
    MotifCounter,
    motifs_of,
    pairs_of,
    wholes_of,
)
from game.search.bot.evaluators.specials.roles import Roles, needs_marks
from game.search.bot.evaluators.weights import Weights

Term = Callable[[Board], float]

_WORTH_A_STEP_EARLIER = 0.4
"""Under a half, so that two which merge into one are worth more for it."""
_RINGS = 5


class SpecialTerms:
    def __init__(self, level: Level, weights: Weights) -> None:
        self._level, self._weights, self._grid = level, weights, level.board.grid
        self.roles = roles = Roles(level)
        self._to_dig_for = roles.quarry - roles.locks
        self._by_rank = sorted(roles.merges_left, key=lambda name: (roles.merges_left[name], name))
        self._footing = footing = Footing(level, roles)
        self.stack_of = footing.stack_of if footing.hanging or footing.out_of_reach else None
        self._dealt = {name for shape in level.dealt_shapes for name in shape.specials}
        self._dealt |= {one.special for one in level.rules.sprinkle}
        sparks = self._dealt & roles.sparks
        self.sparks = [one for one in level.rules.specials if one.name in sparks]
        """Those that are dealt, and start a clear among cells of their colour."""
        worths = ((one.name, self._worth_of(one.name)) for one in level.rules.specials)
        self._worths = {name: worth for name, worth in worths if worth}
        self._useful = [one for one in level.rules.reactions if roles.is_useful(one)]
        self._motifs = dict(motif for one in self._useful for motif in motifs_of(one, weights))

    def __iter__(self) -> Iterator[Term]:
        roles = self.roles
        if self._worths:
            yield self._for_cells
        if self._to_dig_for:
            yield self._for_digging
        if self._footing.out_of_reach:
            yield lambda board: -self._weights.gap_in_footing * self._footing.gaps(board)
        if roles.pests and roles.wards:
            yield self._for_threats
        if roles.merges:
            yield self._for_order
        known = PAIRS_OF_A_COLOR if self._level.rules.matches_colors else ()
        if motifs := {one: worth for one, worth in self._motifs.items() if one not in known}:
            yield MotifCounter(motifs, self._grid).value

    def _worth_of(self, name: str) -> float:
        """Of each such cell on the board."""
        roles, weights = self.roles, self._weights
        is_quarry = name in roles.quarry
        each = weights.target_left if is_quarry else weights.blow_to_an_obstacle
        if name in self._footing.out_of_reach:
            each = weights.quarry_out_of_reach
        # A cost for a special that is dealt would only make the bot hold it back.
        must_go = name in roles.locks or (is_quarry and name not in self._dealt)
        worth: float = weights.blow_to_a_ward * roles.wards.get(name, 0)
        worth -= each * (roles.blows.get(name, 0) + must_go)
        if steps := roles.wanted.get(name):
            worth += weights.measure * _WORTH_A_STEP_EARLIER**steps
        return worth + weights.doomed_cell * (name in roles.doomed)

    def lures(self) -> dict[Motif, float]:
        """What one more cell gains by completing each."""
        roles, weights, rules = self.roles, self._weights, self._level.rules
        worths = {one: worth for one, worth in self._motifs.items() if len(one) == 2}
        if rules.matches_colors:
            worths |= dict.fromkeys(PAIRS_OF_A_COLOR, weights.pair_of_a_fit)
        for name, to in roles.merges.items():
            pairs = pairs_of(Test(specials=(name,)), Test(specials=(to,)))
            worths |= dict.fromkeys(pairs, weights.beside_its_merge)
        for reaction in self._useful:
            if not needs_marks(reaction):
                worths |= dict.fromkeys(wholes_of(reaction), weights.whole_picture)
        return worths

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
            level_with = rows - (rows >> grid.width) & others
            return value + weights.cell_level_with_quarry * level_with.bit_count()
        reach, live, joined = grid.around(quarry & board.inert) | quarry, ~board.inert, 0
        for cells in board.colors.values():
            if seeds := reach & (cells := cells & live):
                near = (seeds << 1 | seeds >> 1 | seeds << stride | seeds >> stride) & cells
                joined |= near | (near << 1 | near >> 1 | near << stride | near >> stride) & cells
        return value + weights.joined_to_quarry * joined.bit_count()

    def _for_threats(self, board: Board) -> float:
        """A pest costs more for each ring around a ward that it is within."""
        pests, near, cost = board.cells_of(self.roles.pests), board.cells_of(self.roles.wards), 0
        for _ in range(_RINGS):
            near |= self._grid.around(near)
            cost += (pests & near).bit_count()
        return -self._weights.pest_near_ward * cost

    def _for_order(self, board: Board) -> float:
        """Each cell that merges is best beside what it will become, and not under a later one."""
        weights, stride, merges = self._weights, self._grid.stride, self.roles.merges
        by_name = {special.name: cells for special, cells in board.specials.items()}
        later = under = beside = 0
        for name in self._by_rank:
            if cells := by_name.get(name):
                under |= cells << stride & later
                if goal := by_name.get(merges[name]):
                    beside |= cells & (goal << 1 | goal >> 1 | goal << stride | goal >> stride)
                later |= cells
        value = weights.beside_its_merge * beside.bit_count()
        return value - weights.under_a_later_merge * under.bit_count()
