"""How good a board is for the player. Nothing here knows any particular shape."""

from collections.abc import Iterator
from functools import cache

from game.engine.board import Board
from game.engine.chain import can_chain, resolve
from game.engine.deal import form_of
from game.engine.grid import SKY, Grid
from game.engine.level import Level

_PROBED_ROWS = 3
_PROBED_SHAPES = 16


@cache
def _lowest_rows(grid: Grid) -> list[tuple[int, int, tuple[int, ...]]]:
    """For each height of stack: its cells, its guard bits, and the shifts that span it.

    Short masks keep the work in step with the stack, not with the well.
    """
    return [
        (
            grid.below(rows),
            grid.guard & (1 << rows * grid.stride) - 1,
            tuple(grid.stride << n for n in range((rows - 1).bit_length())),
        )
        for rows in range(grid.height + SKY + 1)
    ]


class Judge:
    """Higher is better. One hole under a stack of rows costs about 75."""

    def __init__(self, level: Level) -> None:
        self.level, self.rules = level, level.rules
        self.grid = grid = level.board.grid
        rules = level.rules
        self._doublings = [grid.stride << n for n in range((grid.height + 12).bit_length())]
        self._high = grid.cells & ~grid.below(grid.height * 2 // 3)
        self._middle = grid.box(grid.width // 2 - 2, 0, 3, grid.height + 12) & self._high
        self._lowest_rows = _lowest_rows(grid)
        self._forms = [form_of(shape, grid) for shape in level.dealt_shapes[:_PROBED_SHAPES]]
        dealt = {color for shape in level.dealt_shapes for color in shape.colors}
        self._colors = {c for c in dealt if c} | set(rules.colors if None in dealt else ())
        self.can_chain = can_chain(rules)
        self.by_shape_alone = not rules.matches_colors
        self.shape_of = self._open_space if rules.entry == "place" else self._flat_stack

    def value(self, board: Board) -> float:
        value = self.shape_of(board.filled) if self.by_shape_alone else self._matching(board)
        return value + self.towards_goal(board.filled, board.anchored)

    def towards_goal(self, filled: int, anchored: int) -> float:
        match self.level.goal.kind:
            case "clear-anchored":
                return -120 * anchored.bit_count() - 6 * self._covering(filled, anchored)
            case "clear-board":
                return -8 * filled.bit_count()
            case "height":
                return 400 * self.grid.top(filled)
        return 0

    def _covering(self, filled: int, cells: int) -> int:
        for shift in self._doublings:
            cells |= cells << shift
        return (cells & filled).bit_count()

    def _shadow(self, filled: int) -> int:
        """The cells at or under a filled one."""
        for shift in self._doublings:
            filled |= filled >> shift
        return filled

    def _flat_stack(self, filled: int) -> float:
        """Few edges, holes and deep wells, after Dellacherie's features."""
        grid = self.grid
        stride = grid.stride
        top = -(-filled.bit_length() // stride)
        cells, walls, doublings = self._lowest_rows[top]
        shadow = filled
        for shift in doublings:
            shadow |= shadow >> shift
        walled = filled | walls
        after_wall = walled << 1 | 1
        # The last wall's own edge is the 1 too many.
        across = (walled ^ after_wall).bit_count() - 1 - 2 * top
        cost = 9 * across + 18 * (filled ^ (filled << stride | grid.floor)).bit_count()
        if holes := shadow ^ filled:
            cost += 14 * holes.bit_count() + 24 * ((holes + cells) & walls).bit_count()
        wells = after_wall & walled >> 1 & (cells ^ shadow)
        while wells:
            cost += 10 * wells.bit_count()
            wells &= wells >> stride
        if high := shadow & self._high:
            cost += 5 * high.bit_count() + 15 * (high & self._middle).bit_count()
        return -cost

    def is_tidy(self, board: Board) -> bool:
        low = self.grid.top(board.filled) * 2 < self.grid.height
        return low and self._shadow(board.filled) == board.filled

    def stack_with_slot(self, filled: int) -> float:
        """As `_flat_stack`, but the last column is better left open."""
        slot = self.grid.guard >> 1
        return (
            self._flat_stack(filled | self._shadow(filled) << 1 & slot)
            - 70 * (filled & slot).bit_count()
        )

    def _open_space(self, filled: int) -> float:
        """Seen from overhead: few cells, in smooth clumps against the walls."""
        grid = self.grid
        stride = grid.stride
        empty = grid.well & ~filled
        beside, above = empty & empty >> 1, empty & empty >> stride
        edges = 2 * empty.bit_count() - beside.bit_count() - above.bit_count()
        lonely = empty & ~grid.around(empty)
        return -20 * edges - 25 * lonely.bit_count() - 9 * filled.bit_count()

    def _matching(self, board: Board) -> float:
        grid, rules = self.grid, self.rules
        stride, filled = grid.stride, board.filled
        value = 0.0
        on_own_color = 0
        for cells in board.colors.values():
            cells &= ~board.inert
            upright, flat = cells & cells >> stride, cells & cells >> 1
            on_own_color |= upright << stride
            if rules.clear == "groups":
                value += 14 * (upright.bit_count() + flat.bit_count())
                continue
            value += 12 * upright.bit_count() + 5 * flat.bit_count()
            value += (
                10 * (upright & upright >> stride).bit_count() + 5 * (flat & flat >> 1).bit_count()
            )
            if rules.diagonals:
                value += 5 * (
                    (cells & cells >> stride + 1).bit_count()
                    + (cells & cells >> stride - 1).bit_count()
                )
        value -= 12 * filled.bit_count() + 6 * board.inert.bit_count()
        if rules.entry == "place":
            return value + self._open_space(filled) / 4
        shadow = self._shadow(filled)
        if rules.clear == "runs" and not rules.diagonals:
            # Each change of colour up a column is one more run to make before reaching below.
            value -= 22 * (filled & ~on_own_color & ~board.anchored).bit_count()
            value -= 12 * self._covering(filled & ~on_own_color, board.anchored)
        steps = (shadow ^ shadow >> 1) & grid.cells & grid.cells >> 1
        high = shadow & self._high
        value -= 2 * steps.bit_count() + 6 * (steps & steps >> stride * 2).bit_count()
        value -= 10 * (shadow ^ filled).bit_count()
        return value - 20 * high.bit_count() - 50 * (high & self._middle).bit_count()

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
        grid, filled = self.grid, board.filled
        shadow = self._shadow(filled)
        if shadow == filled:  # With no hole, nothing falls further than the rows that clear.
            return
        probed = 0
        for y in reversed(range(grid.top(filled))):
            gaps = grid.floor << y * grid.stride & ~filled
            if gaps.bit_count() <= 3 and not gaps & shadow:
                yield board._replace(filled=filled | gaps)
                if (probed := probed + 1) == _PROBED_ROWS:
                    return

    def _color_probes(self, board: Board) -> Iterator[Board]:
        grid = self.grid
        shadow = self._shadow(board.filled)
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
            places = sum(form.corners_inside(board.filled, state).bit_count() for state in states)
            cost += 300 / (1 + 2 * places)
        return -cost
