"""Guesses at a board from just before a clear. The caller tries each by the real rules."""

from game.engine.board.board import Board
from game.engine.board.grid import few_indices
from game.engine.board.palette import INERT_COLOR
from game.engine.rules.goals import INERT
from game.engine.rules.level import Level
from game.puzzles.seeded_random import SeededRandom

_CELL_COLORS = ("#f2606c", "#f59d47", "#f2d04b", "#6fd46f", "#4fd6a8", "#52a6f0", "#b673ee")
"""For levels in which colour does not matter."""
_LARGEST_GROUP = 16


def _colors_for(level: Level, rng: SeededRandom) -> list[str]:
    """A few, with those that the goal names first."""
    rules = level.rules
    if rules.ignores_colors:
        return list(_CELL_COLORS)
    dealt = (color for shape in level.dealt_shapes for color in shape.colors)
    known = rng.shuffled(
        dict.fromkeys(c for own in dealt for c in ([own] if own else rules.colors))
    )
    named = [goal.color for goal in level.goals if goal.color.startswith("#")]
    counted = [goal.target for goal in level.goals if goal.target <= len(known)]
    if not rules.matches_colors:
        known += _CELL_COLORS[: max(0, 3 - len(known))]
    return list(dict.fromkeys(named + known))[: max([rng.between(3, 4), *counted])]


class ReverseClears:
    def __init__(self, level: Level, rng: SeededRandom) -> None:
        self._rules, self._grid, self._rng = level.rules, level.board.grid, rng
        self._gravity, goals = level.rules.gravity_traits, level.goals
        self.colors = _colors_for(level, rng)
        wants_inert = any(goal.color == INERT or goal.traits.counts_garbage for goal in goals)
        self._inert_chance = (
            70 if wants_inert else 25 * (self._rules.matches_colors and rng.chance(30))
        )
        self._tallest = max(max(shape.size) for shape in level.dealt_shapes)
        sized = (goal.target for goal in goals if "color" in goal.traits.takes and not goal.lasts)
        self._most_cells = min(_LARGEST_GROUP, max([self._rules.match + 1, *sized]))

    def _one_of(self, cells: int) -> int:
        return 1 << self._rng.one_of(few_indices(cells))

    def with_bodies(self, board: Board, cells: int, color: str = "") -> Board:
        """The cells as small pieces. Unless they must match, neighbours differ in colour."""
        grid, rng = self._grid, self._rng
        is_loose = self._gravity.packs_columns and self._rules.matches_colors
        while cells:
            body = cells & -cells
            for _ in range(0 if is_loose else rng.between(*((0, 2) if color else (1, 4)))):
                if more := grid.around(body) & cells & ~body:
                    body |= self._one_of(more)
            cells ^= body
            near = grid.around(body)
            unlike = [one for one in self.colors if not board.colors.get(one, 0) & near]
            if not color and rng.chance(self._inert_chance):
                board = board.with_piece([(INERT_COLOR, body)])._replace(inert=board.inert | body)
            else:
                board = board.with_piece([(color or rng.one_of(unlike or self.colors), body)])
        return board

    def heap(self, board: Board) -> Board:
        """A few cells on the floor, to be left over."""
        grid, cells = self._grid, 0
        for _ in range(self._rng.between(1, grid.width)):
            solid = board.solid | cells
            if places := (grid.floor | solid << grid.stride) & grid.well & ~solid:
                cells |= self._one_of(places)
        return self.with_bodies(board, cells)

    def before(self, board: Board, primed: int) -> Board | None:
        """`primed` are the cells that would clear first as the board is."""
        clear = self._rules.clear_traits
        if clear.by_color:
            return self._before_a_match(board, primed)
        if not clear.takes_only_rows and self._rng.chance(50):
            return self._before_a_column(board, primed)
        return self._before_rows(board, primed)

    def _before_rows(self, board: Board, primed: int) -> Board | None:
        grid, rng, stride = self._grid, self._rng, self._grid.stride
        count = rng.between(1, min(self._tallest, rng.between(1, self._tallest + 1)))
        if not self._gravity.movements:
            rows = grid.box(0, rng.between(0, grid.height - 1), grid.width, min(count, 2))
            return self._with_line(board, rows, primed)
        top = grid.top(board.filled)
        y = rng.between(0, top if top or not board.walls else grid.top(board.walls))
        if top and not self._gravity.keeps_rows and rng.chance(75):
            # Cells that the new rows will hold up, and that fall back when those clear.
            x, low = divmod(self._one_of(primed or board.filled).bit_length() - 1, stride)[::-1]
            y, count = rng.between(low + 1, min(top, low + 2)), min(count, 2)
            chunk = grid.box(x, low, min(rng.between(1, 3), grid.width - x), grid.height)
            board = board.pushed(board.filled & chunk, (y - low) * stride)
        board = board.pushed(board.filled & ~grid.below(y), count * stride)
        return self._with_line(board, grid.box(0, y, grid.width, count), primed=0)

    def _before_a_column(self, board: Board, primed: int) -> Board | None:
        grid = self._grid
        x = self._rng.below(grid.width)
        if not self._gravity.keeps_columns:
            board = board.pushed(board.filled & grid.box(x, 0, grid.width - x, grid.height), 1)
        return self._with_line(board, grid.box(x, 0, 1, grid.height), primed)

    def _with_line(self, board: Board, line: int, primed: int) -> Board | None:
        """It may cross another that clears at the same time."""
        if line & board.filled & ~primed:
            return None
        return self.with_bodies(board, line & ~board.solid)

    def _match_at(self, first: int, room: int) -> int:
        grid, rng, rules = self._grid, self._rng, self._rules
        size = rules.match if rng.chance(70) else rng.between(rules.match, self._most_cells)
        cells, stride = first, grid.stride
        step = rng.one_of((1, stride, stride + 1, stride - 1)[: 4 if rules.diagonals else 2])
        is_straight = rules.clear_traits.is_straight
        for _ in range(size - 1):
            near = cells << step | cells >> step if is_straight else grid.around(cells)
            if self._gravity.packs_columns:
                near &= room | cells << stride
            if not (near := near & grid.well & ~cells):
                return 0
            cells |= self._one_of(near)
        return cells

    def _bridge_at(self, first: int, room: int) -> int:
        """From that row, and then along the top of the stack wherever that is lower."""
        grid, cells = self._grid, 0
        y = (first.bit_length() - 1) // grid.stride
        for x in range(grid.width):
            highest = grid.top(room & grid.left_edge << x) - 1
            if x and self._rng.chance(30):
                cells |= grid.bit(x, y)
                y = max(0, min(y + self._rng.one_of((-1, 1)), grid.height - 1))
            while y > max(0, highest):
                cells |= grid.bit(x, y) if x else 0
                y -= 1
            cells |= grid.bit(x, y)
        return cells

    def _before_a_match(self, board: Board, primed: int) -> Board | None:
        grid, rng, gravity = self._grid, self._rng, self._gravity
        solid, stride = board.solid, grid.stride
        room = (solid | solid << stride | grid.floor if gravity.movements else -1) & grid.well
        near = grid.around(primed or board.filled) | primed if rng.chance(85) else 0
        if not (starts := (room & near or room) & ~board.walls):
            return None
        is_bridge = not self._rules.clear_traits.takes_only_matches
        if not (
            cells := (self._bridge_at if is_bridge else self._match_at)(self._one_of(starts), room)
        ):
            return None
        inert = 0
        while rng.chance(self._inert_chance) and inert.bit_count() < 3:
            if not (beside := grid.around(cells) & (room | cells << stride) & grid.well & ~cells):
                break
            inert |= self._one_of(beside)
        board = self._with_room_for(board, cells | inert)
        if (cells | inert) & board.solid:
            return None
        unlike = [one for one in self.colors if not board.colors.get(one, 0) & grid.around(cells)]
        color = rng.one_of(unlike or self.colors) if board.filled else self.colors[0]
        board = self.with_bodies(board, cells, color)
        for at in few_indices(inert):
            board = board.with_piece([(INERT_COLOR, 1 << at)])
        return board._replace(inert=board.inert | inert)

    def _with_room_for(self, board: Board, cells: int) -> Board:
        grid, gravity, stride = self._grid, self._gravity, self._grid.stride
        if gravity.movements and not gravity.keeps_rows:
            for at in few_indices(cells):
                if board.filled >> at & 1:
                    board = board.pushed(board.filled & grid.left_edge << at, stride)
        elif gravity.movements and cells & board.filled:
            points = grid.points(cells)
            if not gravity.keeps_columns and self._rng.chance(60):
                for x in sorted({x for x, _ in points}):
                    board = board.pushed(
                        board.filled & grid.box(x, 0, grid.width - x, grid.height), 1
                    )
            else:
                for y in sorted({y for _, y in points}):
                    board = board.pushed(board.filled & ~grid.below(y), stride)
        return board
