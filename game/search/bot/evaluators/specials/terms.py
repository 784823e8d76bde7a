"""The terms of a board's value that a level's specials and reactions call for."""

from collections.abc import Callable, Iterator

from game.engine.board.board import Board
from game.engine.rules.level import Level
from game.engine.rules.reactions.reaction import Test
from game.search.bot.evaluators.color_board import at_or_over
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
        self._roles = roles = Roles(level)
        self._to_dig_for = roles.quarry - roles.locks
        self._by_rank = sorted(roles.merges_left, key=lambda name: (roles.merges_left[name], name))
        self._hanging = {
            one.name for one in level.rules.specials if one.anchored and one.name in roles.passing
        }
        """Those that hang in the air for a while, and are no roof over a hole."""
        rules, board = level.rules, level.board
        climbs = rules.clear_traits.takes_only_lines and not (
            rules.clear_traits.never or rules.hovers
        )
        anchored = {one.name for one in rules.specials if one.anchored}
        if board.anchored or board.walls:  # Either can hold other cells up.
            anchored |= {one.name for one in board.specials}
        self._out_of_reach = self._to_dig_for if climbs and anchored & self._to_dig_for else set()
        """Those that the stack may have to be built up to."""
        self._dealt = {name for shape in level.dealt_shapes for name in shape.specials}
        self._dealt |= {one.special for one in rules.sprinkle}
        self.sparks = [one for one in rules.specials if one.name in self._dealt & roles.sparks]
        """Those that are dealt, and start a clear among cells of their colour."""
        self._worths = self._worth_of_each()
        self.changes_stack = bool(self._hanging or self._out_of_reach)

    def stack_of(self, board: Board) -> Board:
        """As its outline is judged. Under the lowest quarry that cannot fall, holes do no harm."""
        filled = board.filled & ~board.cells_of(self._hanging) | self._footing(board)
        return board._replace(filled=filled)

    def _footing(self, board: Board) -> int:
        quarry = board.cells_of(self._out_of_reach)
        return quarry and self._grid.below(self._grid.top(quarry & -quarry) - 1)

    def _for_footing(self, board: Board) -> float:
        covered = self._grid.at_or_under(board.solid & ~board.cells_of(self._hanging))
        return -self._weights.gap_in_footing * (self._footing(board) & ~covered).bit_count()

    def __iter__(self) -> Iterator[Term]:
        roles = self._roles
        if self._worths:
            yield self._for_cells
        if self._to_dig_for:
            yield self._for_digging
        if self._out_of_reach:
            yield self._for_footing
        if roles.pests and roles.wards:
            yield self._for_threats
        if roles.merges:
            yield self._for_order
        known = PAIRS_OF_A_COLOR if self._level.rules.matches_colors else ()
        if motifs := {one: worth for one, worth in self._motifs().items() if one not in known}:
            yield MotifCounter(motifs, self._grid).value

    def _worth_of_each(self) -> dict[str, float]:
        roles, weights, level = self._roles, self._weights, self._level
        worths: dict[str, float] = {}
        for name in (special.name for special in level.rules.specials):
            is_sought = name in roles.quarry
            each = weights.target_left if is_sought else weights.blow_to_an_obstacle
            if name in self._out_of_reach:
                each = weights.quarry_out_of_reach
            # A cost for a special that is dealt would only make the bot hold it back.
            blows = roles.blows.get(name, 0) + (
                name in roles.locks or (is_sought and name not in self._dealt)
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
        return worths

    def lures(self) -> dict[Motif, float]:
        """What one more cell gains by completing each."""
        roles, weights, rules = self._roles, self._weights, self._level.rules
        worths = {one: worth for one, worth in self._motifs().items() if len(one) == 2}
        if rules.matches_colors:
            worths |= dict.fromkeys(PAIRS_OF_A_COLOR, weights.pair_of_a_fit)
        for name, to in roles.merges.items():
            pairs = pairs_of(Test(specials=(name,)), Test(specials=(to,)))
            worths |= dict.fromkeys(pairs, weights.beside_its_merge)
        for reaction in rules.reactions:
            if roles.is_useful(reaction) and not needs_marks(reaction):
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
