"""Finding clears. Each rule gives the cells to remove and how many clears they make."""

from collections.abc import Callable, Iterator

from game.engine.board import Board
from game.engine.level import Rules

Found = tuple[int, int]


def _nothing(board: Board, rules: Rules) -> Found:
    return 0, 0


def _rows(board: Board, rules: Rules) -> Found:
    grid = board.grid
    # Adding 1 to a full row carries into its guard bit.
    full = (board.filled + grid.left_edge) & grid.guard
    return full - (full >> grid.width), full.bit_count()


def _lines(board: Board, rules: Rules) -> Found:
    cells, count = _rows(board, rules)
    grid = board.grid
    columns = grid.floor
    for y in range(grid.height):
        columns &= board.filled >> y * grid.stride
        if not columns:
            return cells, count
    return cells | columns * grid.left_edge & grid.well, count + columns.bit_count()


def _matchable(board: Board, match: int) -> Iterator[int]:
    live = ~board.inert
    return (cells for mask in board.colors.values() if (cells := mask & live).bit_count() >= match)


def _with_touching_inert(board: Board, cells: int) -> int:
    return cells and cells | board.grid.around(cells) & board.inert


def _groups(board: Board, rules: Rules) -> Found:
    grid = board.grid
    found = count = 0
    for cells in _matchable(board, rules.match):
        for group in grid.regions(cells & grid.around(cells) if rules.match > 1 else cells):
            if group.bit_count() >= rules.match:
                found |= group
                count += 1
    return _with_touching_inert(board, found), count


def _runs(board: Board, rules: Rules) -> Found:
    stride = board.grid.stride
    steps = (1, stride, stride + 1, stride - 1) if rules.diagonals else (1, stride)
    found = count = 0
    for cells in _matchable(board, rules.match):
        for step in steps:
            starts = cells
            for _ in range(rules.match - 1):
                starts &= starts >> step
            if starts:
                count += (starts & ~(starts << step)).bit_count()
                for place in range(rules.match):
                    found |= starts << place * step
    return _with_touching_inert(board, found), count


CLEARS: dict[str, Callable[[Board, Rules], Found]] = {
    "rows": _rows,
    "lines": _lines,
    "groups": _groups,
    "runs": _runs,
    "none": _nothing,
}
