"""How good a board is for the player. Nothing here knows any particular shape."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from game.engine.board.board import Board
from game.engine.board.grid import SKY, Grid, few_indices
from game.engine.play.deal import form_of
from game.engine.rules.chain import resolve
from game.engine.rules.goals import Goal
from game.engine.rules.level import Level
from game.engine.rules.reactions.reaction import FIRST_LOCK, LockTime
from game.engine.rules.tally import Tally
from game.engine.slots import slotted
from game.search.bot.evaluators.color_board import ColorBoardEvaluator, at_or_over, spans
from game.search.bot.evaluators.entry import entry_cells, headroom
from game.search.bot.evaluators.specials.terms import SpecialTerms
from game.search.bot.evaluators.weights import WEIGHTS, Weights, must_span

_PROBED_ROWS = 3
_PROBED_SHAPES = 16


@slotted
class _Rows:
    cells: int
    walls: int
    doublings: tuple[int, ...]
    """Shifts that together span these rows."""
    wall_edges: int
    """Two for each row, which even an empty one has, and the last wall's own."""


@cache
def rows_by_bit_length(grid: Grid) -> list[_Rows]:
    """The rows up to a stack's top. Short masks keep the work in step with it, not the well."""
    stacks = [
        _Rows(
            grid.below(rows),
            grid.guard & (1 << rows * grid.stride) - 1,
            tuple(grid.stride << n for n in range((rows - 1).bit_length())),
            2 * rows + 1,
        )
        for rows in range(grid.height + SKY + 1)
    ]
    return [stacks[0], *(stack for stack in stacks[1:] for _ in range(grid.stride))]


class BoardEvaluator:
    def __init__(self, level: Level, weights: Weights = WEIGHTS) -> None:
        rules, grid, goals = level.rules, level.board.grid, level.goals
        self.rules, self.grid, self.weights = rules, grid, weights
        self._high = grid.cells & ~grid.below(headroom(rules, grid.height) * 2 // 3)
        self._entry = entry_cells(level)
        self._middle = grid.box(grid.width // 2 - 2, 0, 3, grid.height + 12) & self._high
        if self._entry:
            self._middle = grid.at_or_under(self._entry | grid.around(self._entry)) & self._high
        self._rows_up_to = rows_by_bit_length(grid)
        self._goal_values = [self._goal_value(goal) for goal in goals if goal.traits.is_about_board]
        self._goal_values += [self._peril(goal) for goal in level.fails if goal.traits.measure]
        has_specials = rules.specials or rules.reactions
        self.specials = specials = SpecialTerms(level, weights) if has_specials else None
        self._goal_values += specials or ()
        self._stack_of = specials and specials.stack_of
        self.sparks = specials.sparks if specials else []
        if must_span(rules):
            self._goal_values.append(partial(spans, weights))
        self.favours_chains = any(goal.traits.favours_chains for goal in goals)
        self.counts_clears = any(goal.traits.counts_clears for goal in goals)
        self.counted = [
            (number, goal)
            for number, goal in enumerate(goals)
            if goal.traits.count and not (goal.traits.favours_chains or goal.traits.counts_clears)
        ]
        """The goals that good play does not reach by itself."""
        self._failing = [one for one in enumerate(level.fails) if one[1].traits.count]
        self.counts = bool(self.counted or self._failing)
        shapes = level.dealt_shapes
        self._forms = [form_of(shape, grid, rules.turning) for shape in shapes[:_PROBED_SHAPES]]
        dealt = {color for shape in shapes for color in shape.colors}
        self._colors = {c for c in dealt if c} | set(rules.colors if None in dealt else ())
        self.can_chain = rules.can_chain and not rules.never_clears
        self.by_color = rules.matches_colors
        self.colors = ColorBoardEvaluator(
            rules, grid, weights, self._high, self._middle, self._entry
        )
        self._is_pile = rules.drops_garbage
        """Whether there are no lines to fill."""
        self.of_outline = self._open_space if rules.hovers else self._flat_stack

    def value(self, board: Board) -> float:
        stack = self._stack_of(board) if self._stack_of else board
        value = self.colors.of_board(stack) if self._is_pile else self.of_outline(stack.solid)
        for goal_value in self._goal_values:
            value += goal_value(board)
        return value

    def progress(self, tally: Tally, board: Board) -> float:
        """The worth of what the `counted` goals have reached, less what counts towards a loss."""
        reached = (
            min(goal.target, goal.reached(tally.progress[number], board))
            for number, goal in self.counted
        )
        value: float = self.weights.goal_step * sum(reached)
        for number, goal in self._failing:
            share = min(goal.target, goal.reached(tally.failing[number], board)) / max(
                1, goal.target
            )
            value -= self.weights.whole_failure * share
        return value

    def _goal_value(self, goal: Goal) -> Callable[[Board], float]:
        """How near a board is to one goal."""
        traits, weights = goal.traits, self.weights
        left_to_do = (
            goal.left_to_do if not (goal.is_about_all and traits.to_clear) else traits.to_clear
        )
        if goal.empties_board:
            return lambda board: -weights.cell_left * board.filled.bit_count()
        if traits.to_clear:
            return lambda board: self.uncovering(left_to_do(board), board.filled)
        if measure := traits.measure:
            return lambda board: weights.measure * min(goal.target, measure(goal, board))
        return lambda board: -weights.target_left * left_to_do(board).bit_count()

    def _peril(self, goal: Goal) -> Callable[[Board], float]:
        """How near a board is to a condition that loses by what the board shows."""
        measure, worth, most = goal.traits.measure, self.weights.measure, max(1, goal.target)
        assert measure
        return lambda board: -worth * (measure(goal, board) / most) ** 2

    def uncovering(self, targets: int, filled: int) -> float:
        """For cells that must go: few of them, with little on top."""
        weights, covering = self.weights, (at_or_over(self.grid, targets) & filled).bit_count()
        return -weights.target_left * targets.bit_count() - weights.cell_over_target * covering

    def _flat_stack(self, filled: int) -> float:
        """Few edges, holes and deep wells."""
        grid, weights = self.grid, self.weights
        stride = grid.stride
        rows = self._rows_up_to[filled.bit_length()]
        cells, walls, shadow = rows.cells, rows.walls, filled
        for shift in rows.doublings:
            shadow |= shadow >> shift
        walled = filled | walls
        after_wall = walled << 1 | 1
        across = (walled ^ after_wall).bit_count() - rows.wall_edges
        upward = (filled ^ (filled << stride | grid.floor)).bit_count()
        cost = weights.row_edge * across + weights.column_edge * upward
        if holes := shadow ^ filled:
            cost += weights.hole * holes.bit_count()
            cost += weights.row_with_hole * ((holes + cells) & walls).bit_count()
        wells = after_wall & walled >> 1 & (cells ^ shadow)
        while wells:
            cost += weights.well_depth * wells.bit_count()
            wells &= wells >> stride
        if high := shadow & self._high:
            cost += weights.high_cell * high.bit_count()
            cost += weights.high_cell_under_entry * (high & self._middle).bit_count()
            cost += weights.blocked_entry * bool(filled & self._entry)
        return -cost

    def is_tidy(self, board: Board) -> bool:
        low = self.grid.top(board.filled) * 2 < self.grid.height
        return low and self.grid.at_or_under(board.filled) == board.filled

    def of_outline_with_slot(self, filled: int) -> float:
        """As `_flat_stack`, but the last column is better left open."""
        slot = self.grid.guard >> 1
        value = self._flat_stack(filled | self.grid.at_or_under(filled) << 1 & slot)
        return value - self.weights.cell_in_slot * (filled & slot).bit_count()

    def _open_space(self, filled: int) -> float:
        """Seen from overhead: few cells, in smooth clumps against the walls."""
        grid, stride, weights = self.grid, self.grid.stride, self.weights
        empty = grid.well & ~filled
        beside, above = empty & empty >> 1, empty & empty >> stride
        edges = 2 * empty.bit_count() - beside.bit_count() - above.bit_count()
        lonely = empty & ~grid.around(empty)
        cost = weights.open_edge * edges + weights.lonely_gap * lonely.bit_count()
        return -cost - weights.placed_cell * filled.bit_count()

    def can_wait_for_chain(self, board: Board) -> bool:
        crowded = board.filled.bit_count() * 2 > self.grid.width * self.grid.height
        return self.can_chain and not (crowded or board.filled & self._middle)

    def promise(self, board: Board, moment: LockTime = FIRST_LOCK) -> int:
        """The longest chain that one or two more cells would set off, if locked at that moment."""
        if not self.can_chain:
            return 0
        probes = self._color_probes(board) if self.by_color else self._row_probes(board)
        longest = 0
        for probe in probes:
            chain = resolve(probe, self.rules, at_rest=True, moment=moment)
            if chain.is_restless:  # Each further probe would take as long.
                return 0
            longest = max(longest, len(chain.clears))
        return longest

    def _row_probes(self, board: Board) -> Iterator[Board]:
        grid, filled = self.grid, board.solid
        shadow = grid.at_or_under(filled)
        if shadow == filled:  # With no hole, nothing falls further than the rows that clear.
            return
        probed = 0
        for y in reversed(range(grid.top(filled))):
            gaps = grid.floor << y * grid.stride & ~filled
            if gaps.bit_count() <= 3 and not gaps & shadow:
                if self.rules.reactions:  # They can read any cell's colour.
                    yield board.painted({min(self._colors): gaps})
                else:
                    yield board._replace(filled=board.filled | gaps)
                if (probed := probed + 1) == _PROBED_ROWS:
                    return

    def _color_probes(self, board: Board) -> Iterator[Board]:
        grid = self.grid
        shadow = grid.at_or_under(board.solid)
        surface = (shadow << grid.stride | grid.floor) & ~shadow & grid.well
        for color, cells in board.colors.items():
            spots = surface & grid.around(cells & ~board.inert) if color in self._colors else 0
            for at in few_indices(spots):
                for spark in self.sparks:
                    yield board.with_piece([(color, 1)], at).with_special(1 << at, spark)
                if not (self.sparks and self.rules.clear_traits.never):
                    yield board.with_piece([(color, 1 | 1 << grid.stride)], at)

    def room(self, board: Board) -> float:
        """From overhead: a cost for each shape of the set that has few places left."""
        cost = 0.0
        for form in self._forms:
            states = range(min(4, len(form.poses)))
            places = sum(form.corners_inside(board.solid, state).bit_count() for state in states)
            cost += self.weights.shape_without_room / (1 + 2 * places)
        return -cost
