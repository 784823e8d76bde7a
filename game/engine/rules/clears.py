"""The clear rules. Add a new one to `CLEARS`, and its words to `CLEAR` in `game.text.rules`."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple, Protocol

from game.engine.board.board import Board
from game.engine.board.grid import Grid, indices

Found = tuple[int, int]
"""The cells to remove, and how many clears they make."""


class Matching(Protocol):
    """What a clear rule may read of a level's rules."""

    @property
    def match(self) -> int: ...

    @property
    def diagonals(self) -> bool: ...


Matcher = Callable[[int, Grid, Matching], Found]


def _nothing(board: Board, rules: Matching) -> Found:
    return 0, 0


def full_rows(board: Board, rules: Matching) -> Found:
    grid = board.grid
    # Adding 1 to a full row carries into its guard bit.
    if not board.walls:
        full = (board.filled + grid.left_edge) & grid.guard
        return (full - (full >> grid.width), full.bit_count()) if full else (0, 0)
    has_a_cell = board.filled + grid.cells
    full = (board.solid + grid.left_edge) & has_a_cell & grid.guard
    return full - (full >> grid.width) & board.filled, full.bit_count()


def _lines(board: Board, rules: Matching) -> Found:
    cells, count = full_rows(board, rules)
    grid, solid = board.grid, board.filled | board.walls
    columns = grid.floor
    for y in range(grid.height):
        columns &= solid >> y * grid.stride
        if not columns:
            return cells, count
    inside = board.filled & grid.well
    columns &= grid.columns_used(inside)
    return cells | columns * grid.left_edge & inside, count + columns.bit_count()


def _with_touching_inert(board: Board, cells: int) -> int:
    if not cells:
        return 0
    touched = board.grid.around(cells) & board.inert
    if touched & board.tough:
        touched &= ~board.tough | board.grid.around_twice(cells)
    return cells | touched


def _group_seeds(cells: int, stride: int, match: int) -> int:
    """At least one cell of each large enough group. Most small groups need no flood then."""
    if match < 2:
        return cells
    left, right, below, above = cells << 1, cells >> 1, cells << stride, cells >> stride
    beside, stacked = left | right, below | above
    if match == 2:
        return cells & (beside | stacked)
    between, sandwiched = left & right, below & above
    inner = cells & (between | sandwiched | beside & stacked)
    if match == 3 or not inner:
        return inner
    # A larger group has a cell with three neighbours, or two touching cells with two each.
    return inner & (between & stacked | sandwiched & beside | inner >> 1 | inner >> stride)


def _groups_in(cells: int, grid: Grid, rules: Matching) -> Found:
    match, stride = rules.match, grid.stride
    found = count = 0
    seeds = _group_seeds(cells, stride, match)
    while seeds:
        # As `Grid.flood`, but the bot asks too often for a call each.
        front = seeds & -seeds
        rest = cells ^ front
        while front := (front << 1 | front >> 1 | front << stride | front >> stride) & rest:
            rest ^= front
        group = cells ^ rest
        seeds &= ~group
        if group.bit_count() >= match:
            found |= group
            count += 1
    return found, count


def _steps_of_runs(stride: int, rules: Matching) -> tuple[int, ...]:
    return (1, stride, stride + 1, stride - 1) if rules.diagonals else (1, stride)


def _runs_in(cells: int, grid: Grid, rules: Matching) -> Found:
    match = rules.match
    found = count = 0
    for step in _steps_of_runs(grid.stride, rules):
        starts, length = cells, 1
        while starts and length < match:
            starts &= starts >> step
            length += 1
        if starts:
            count += (starts & ~(starts << step)).bit_count()
            for place in range(match):
                found |= starts << place * step
    return found, count


def _bridges_in(cells: int, grid: Grid, rules: Matching) -> Found:
    right_edge = grid.guard >> 1
    if not (cells & right_edge and cells & grid.left_edge):
        return 0, 0
    if grid.columns_used(cells & cells >> 1) != grid.floor >> 1:  # A link across each boundary.
        return 0, 0
    from_left, before, stride = cells & grid.left_edge, 0, grid.stride
    while from_left != before:
        # As `Grid.flood`, but the carry of a sum runs along a whole row at once.
        before = from_left
        from_left |= (
            (cells + before) ^ cells | before >> 1 | before << stride | before >> stride
        ) & cells
    found = count = 0
    while ends := from_left & right_edge & ~found:
        found, count = found | grid.flood(ends & -ends, from_left), count + 1
    return found, count


def _each_row(board: Board, found: int, rules: Matching) -> Iterator[int]:
    grid, cells = board.grid, full_rows(board, rules)[0]
    return filter(None, (cells & grid.floor << y * grid.stride for y in range(grid.top(cells))))


def _each_line(board: Board, found: int, rules: Matching) -> Iterator[int]:
    yield from _each_row(board, found, rules)
    for x in range(board.grid.width):
        column = board.grid.left_edge << x & board.grid.well
        if not column & ~board.solid:
            yield column & board.filled


def _each_group(board: Board, found: int, rules: Matching) -> Iterator[int]:
    for cells in board.colors.values():
        yield from board.grid.regions(cells & found & ~board.inert)


def _each_run(board: Board, found: int, rules: Matching) -> Iterator[int]:
    for colored in board.colors.values():
        cells = colored & found & ~board.inert
        for step in _steps_of_runs(board.grid.stride, rules):
            for start in indices(cells & ~(cells << step)):
                run = 1 << start
                while longer := run << step & cells & ~run:
                    run |= longer
                if run.bit_count() >= rules.match:
                    yield run


def _each_region(board: Board, found: int, rules: Matching) -> Iterator[int]:
    return board.grid.regions(found)


def _in_each_color(matches: Matcher, needs_match: bool, board: Board, rules: Matching) -> Found:
    found = count = 0
    live, fewest = ~board.inert, rules.match if needs_match else 1
    for colored in board.colors.values():
        if (cells := colored & live).bit_count() >= fewest:
            matched, clears = matches(cells, board.grid, rules)
            found |= matched
            count += clears
    return _with_touching_inert(board, found), count


class ClearRule(NamedTuple):
    """`find` gives the cells that go, and how many clears they count as."""

    find: Callable[[Board, Matching], Found]
    by_color: bool = False
    """It is a colour game: `match` applies, garbage falls as cells, and tough cells crack."""
    is_straight: bool = False
    """It matches straight lines, so `diagonals` applies."""
    matches: Matcher | None = None
    """What it finds among the cells of one colour, if it looks at each colour by itself."""
    each: Callable[[Board, int, Matching], Iterable[int]] = _each_region
    """The cells of each clear among those that it found, for when a reaction spares some."""

    # Promises, which let the engine and the prover skip work. The defaults promise nothing, so
    # they are always right. A test tries each promise that is made.
    ignores_colors: bool = False
    """What it finds does not depend on colours, or on which cells are inert."""
    ignores_pieces: bool = False
    """Nor on the pieces that cells belong to."""
    takes_only_rows: bool = False
    """Each full row is one clear, and nothing else goes."""
    takes_only_lines: bool = False
    """Only the cells of full rows and full columns go."""
    takes_only_matches: bool = False
    """A clear needs `match` touching cells of one colour, whatever lies around them. With
    `diagonals`, corners touch too. Apart from such cells, only inert ones go."""
    keeps_matches_apart: bool = False
    """Each clear has `match` cells of one colour that count for no other clear."""
    never: bool = False
    """It finds nothing."""


def color_rule(matches: Matcher, **traits: bool) -> ClearRule:
    """Looks at each colour by itself. The inert cells that touch a match go with it."""
    find = partial(_in_each_color, matches, traits.get("takes_only_matches", False))
    return ClearRule(find, by_color=True, matches=matches, each=_each_group, **traits)


_line_rule = partial(ClearRule, ignores_colors=True, ignores_pieces=True, takes_only_lines=True)
_match_rule = partial(color_rule, ignores_pieces=True, takes_only_matches=True)

CLEARS = {
    "rows": _line_rule(full_rows, each=_each_row, takes_only_rows=True),
    "lines": _line_rule(_lines, each=_each_line),
    "groups": _match_rule(_groups_in, keeps_matches_apart=True),
    "runs": _match_rule(_runs_in, is_straight=True)._replace(each=_each_run),
    "bridges": color_rule(_bridges_in, ignores_pieces=True),
    "none": _line_rule(_nothing, never=True),
}


def without_hidden(board: Board, hidden_rows: int) -> Board:
    """As a clear rule sees it. Hidden cells take room like walls, and nothing else."""
    hidden = board.filled & ~board.grid.below(board.grid.height - hidden_rows)
    if not hidden:
        return board
    return board._replace(pieces=(), walls=board.walls | hidden).without(hidden)
