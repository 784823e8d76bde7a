"""How good a board is for the player. Nothing here knows any particular shape."""

from collections.abc import Callable, Iterator
from functools import cache

from game.engine.board.board import Board
from game.engine.board.grid import SKY, Grid
from game.engine.play.deal import form_of
from game.engine.rules.chain import resolve
from game.engine.rules.goals import Goal
from game.engine.rules.level import Level
from game.engine.rules.tally import Tally
from game.engine.slots import slotted
from game.search.bot.color_board_evaluator import ColorBoardEvaluator, at_or_over
from game.search.bot.weights import WEIGHTS, Weights

_PROBED_ROWS = 3
_PROBED_SHAPES = 16


@slotted
class _Rows:
    cells: int
    walls: int
    doublings: tuple[int, ...]
    """Shifts that together span them."""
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
    """Higher is better."""

    def __init__(self, level: Level, weights: Weights = WEIGHTS) -> None:
        self.rules, self.weights, self._aim = level.rules, weights, level.aim
        self.grid = grid = level.board.grid
        rules = level.rules
        self._doublings = [grid.stride << n for n in range((grid.height + 12).bit_length())]
        self._high = grid.cells & ~grid.below(grid.height * 2 // 3)
        self._middle = grid.box(grid.width // 2 - 2, 0, 3, grid.height + 12) & self._high
        self._rows_up_to = rows_by_bit_length(grid)
        self._board_goals = [
            self._pull_of(goal) for goal in self._aim if goal.traits.is_about_board
        ]
        kinds = [goal.traits for goal in self._aim]
        self.favours_chains = any(kind.favours_chains for kind in kinds)
        self.counts_clears = any(kind.counts_clears for kind in kinds)
        self.counted = [
            (number, goal)
            for number, goal in enumerate(self._aim)
            if goal.traits.count and not (goal.traits.favours_chains or goal.traits.counts_clears)
        ]
        """The goals that good play does not reach by itself."""
        self._forms = [
            form_of(shape, grid, rules.turning) for shape in level.dealt_shapes[:_PROBED_SHAPES]
        ]
        dealt = {color for shape in level.dealt_shapes for color in shape.colors}
        self._colors = {c for c in dealt if c} | set(rules.colors if None in dealt else ())
        self.can_chain = rules.can_chain and not rules.clear_traits.never
        self.by_shape_alone = not rules.matches_colors
        self.colors = ColorBoardEvaluator(rules, grid, weights, self._high, self._middle)
        self.shape_of = self._open_space if rules.hovers else self._flat_stack

    def value(self, board: Board) -> float:
        value = (
            self.shape_of(board.filled | board.walls)
            if self.by_shape_alone
            else self.colors.of_board(board)
        )
        for towards in self._board_goals:
            value += towards(board)
        return value

    def progress(self, tally: Tally, board: Board) -> float:
        reached = (
            min(goal.target, goal.reached(tally.progress[number], board))
            for number, goal in self.counted
        )
        return self.weights.goal_step * sum(reached)

    def _pull_of(self, goal: Goal) -> Callable[[Board], float]:
        """How near a board is to one goal."""
        traits, weights = goal.traits, self.weights
        left_to_do = goal.left_to_do if goal.color or not traits.to_clear else traits.to_clear

        def uncovered(board: Board) -> float:
            return self.uncovering(left_to_do(board), board.filled)

        if goal.empties_board:
            return lambda board: -weights.cell_left * board.filled.bit_count()
        if traits.to_clear:
            return uncovered
        if measure := traits.measure:
            return lambda board: weights.measure * min(goal.target, measure(board))
        return lambda board: -weights.target_left * left_to_do(board).bit_count()

    def uncovering(self, targets: int, filled: int) -> float:
        """For cells that must go: few of them, with little on top."""
        covering = (at_or_over(self.grid, targets) & filled).bit_count()
        weights = self.weights
        return -weights.target_left * targets.bit_count() - weights.cell_over_target * covering

    def shadow(self, filled: int) -> int:
        """The cells at or under a filled one."""
        for shift in self._doublings:
            filled |= filled >> shift
        return filled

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
        return -cost

    def is_tidy(self, board: Board) -> bool:
        low = self.grid.top(board.filled) * 2 < self.grid.height
        return low and self.shadow(board.filled) == board.filled

    def stack_with_slot(self, filled: int) -> float:
        """As `_flat_stack`, but the last column is better left open."""
        slot = self.grid.guard >> 1
        return (
            self._flat_stack(filled | self.shadow(filled) << 1 & slot)
            - self.weights.cell_in_slot * (filled & slot).bit_count()
        )

    def _open_space(self, filled: int) -> float:
        """Seen from overhead: few cells, in smooth clumps against the walls."""
        grid = self.grid
        stride = grid.stride
        empty = grid.well & ~filled
        beside, above = empty & empty >> 1, empty & empty >> stride
        edges = 2 * empty.bit_count() - beside.bit_count() - above.bit_count()
        lonely = empty & ~grid.around(empty)
        weights = self.weights
        cost = weights.open_edge * edges + weights.lonely_gap * lonely.bit_count()
        return -cost - weights.placed_cell * filled.bit_count()

    def in_danger(self, board: Board) -> bool:
        crowded = board.filled.bit_count() * 2 > self.grid.width * self.grid.height
        return crowded or bool(board.filled & self._middle) or not self.can_chain

    def promise(self, board: Board) -> int:
        """The longest chain that one or two more cells would set off."""
        if not self.can_chain:
            return 0
        probes = self._row_probes(board) if self.by_shape_alone else self._color_probes(board)
        return max(
            (len(resolve(probe, self.rules, at_rest=True).clears) for probe in probes), default=0
        )

    def _row_probes(self, board: Board) -> Iterator[Board]:
        grid, filled = self.grid, board.solid
        shadow = self.shadow(filled)
        if shadow == filled:  # With no hole, nothing falls further than the rows that clear.
            return
        probed = 0
        for y in reversed(range(grid.top(filled))):
            gaps = grid.floor << y * grid.stride & ~filled
            if gaps.bit_count() <= 3 and not gaps & shadow:
                yield board._replace(filled=board.filled | gaps)
                if (probed := probed + 1) == _PROBED_ROWS:
                    return

    def _color_probes(self, board: Board) -> Iterator[Board]:
        grid = self.grid
        shadow = self.shadow(board.solid)
        surface = (shadow << grid.stride | grid.floor) & ~shadow & grid.well
        for color, cells in board.colors.items():
            spots = surface & grid.around(cells & ~board.inert) if color in self._colors else 0
            while spots:
                cell = spots & -spots
                spots ^= cell
                yield board.with_piece([(color, cell | cell << grid.stride)])

    def room(self, board: Board) -> float:
        """From overhead: a cost for each shape of the set that has few places left."""
        cost = 0.0
        for form in self._forms:
            states = range(min(4, len(form.poses)))
            places = sum(form.corners_inside(board.solid, state).bit_count() for state in states)
            cost += self.weights.shape_without_room / (1 + 2 * places)
        return -cost
