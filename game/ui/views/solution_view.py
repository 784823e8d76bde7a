"""A line of play as numbered outlines on its board."""

from bisect import insort
from collections.abc import Sequence
from functools import partial

from game.engine.board.board import Board
from game.engine.board.grid import Point
from game.engine.play.play import Play
from game.engine.rules.chain import resolve
from game.engine.rules.lock import moment_of
from game.engine.rules.steps import Clear, Reacted
from game.render import theme
from game.search.movegen.line_inputs import Placement
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.views.cells import Frame, draw_area, draw_cells

_LEAST_ROWS = 6
_LARGEST_NUMBER = 26


def rows_for(boards: Sequence[Board], moves: Sequence[Placement], wanted: int = 0) -> int:
    """Enough to show them all, and no more of an empty well than that needs."""
    grid = boards[0].grid
    tops = [grid.top(board.solid | wanted) for board in boards]
    top = max([*tops, *(y + 1 for move in moves for _, y in move.cells)])
    return max(top, min(grid.height, max(_LEAST_ROWS, top + 1)))


def in_one_picture(plays: Sequence[Play], moves: Sequence[Placement]) -> list[Placement]:
    """As they would lie if nothing had cleared, so a piece can be parted by a row that was gone.
    `plays` are the games before each."""
    rules, grid = plays[0].rules, plays[0].board.grid
    gravity = rules.gravity_traits
    closes_up = gravity.packs_columns or (gravity.movements and rules.clear_traits.takes_only_rows)
    # Reactions can make and remove cells anywhere.
    if rules.reactions or not (closes_up and gravity.keeps_columns):
        return list(moves)
    cleared: list[list[int]] = [[] for _ in range(grid.width)]
    """For each column, the picture's rows that are gone, from the floor up."""

    def in_picture(x: int, y: int) -> Point:
        for gone in cleared[x]:
            y += gone <= y
        return x, y

    found, comes_apart = [], gravity.packs_columns and rules.falls_after_lock
    for play, move in zip(plays, moves, strict=False):
        cells = _landed(move.cells, play.board) if comes_apart else move.cells
        found.append(move._replace(cells=[in_picture(*cell) for cell in cells]))
        for clear in resolve(_laid(move, play.board), rules).phases:
            for x, y in [in_picture(*cell) for cell in grid.points(clear.cells)]:
                insort(cleared[x], y)
    return found


def _landed(cells: list[Point], board: Board) -> list[Point]:
    """Where each comes to rest by itself. They are listed from the floor up."""
    grid, solid, found = board.grid, board.solid, []
    for x, y in cells:
        while y and not solid & grid.bit(x, y - 1):
            y -= 1
        solid |= grid.bit(x, y)
        found.append((x, y))
    return found


def _laid(move: Placement, board: Board) -> Board:
    cells = [board.grid.bit(*cell) for cell in move.cells]
    board = board.with_piece(zip(move.colors, cells, strict=True))
    for cell, special in zip(cells, move.specials, strict=False):
        board = board.with_special(cell, special)
    return board


def added_by(play: Play, move: Placement) -> Board:
    """The cells that reactions add before the move's first clear, alone on the grid."""
    board, added = _laid(move, play.board), Board(play.board.grid)
    for step in resolve(board, play.rules, moment=moment_of(play.tally)).steps:
        if isinstance(step, Clear):
            break
        if isinstance(step, Reacted) and step.altered & ~step.board.filled:
            added = step.after.without(board.filled)
    return added


def draw_additions(
    p: Painter, frame: Frame, plays: Sequence[Play], moves: Sequence[Placement]
) -> None:
    """Paler than the moves that bring them. `plays` are the games before each."""
    for play, move in zip(plays, moves, strict=False):
        if play.rules.reactions:
            added = p.derived(move, "added", partial(added_by, play, move))
            draw_cells(p, added, "mass", frame, opacity=0.45)
            draw_cells(p, added, "mass", frame, style="ghost")


def _place_for_number(cells: list[Point], others: set[Point], taken: set[Point]) -> Point:
    """Near its middle, and if it can be on a cell that nothing else has."""
    mid_x, mid_y = (sum(axis) / len(cells) for axis in zip(*cells, strict=True))
    return min(
        cells,
        key=lambda at: (at in taken, at in others, (at[0] - mid_x) ** 2 + (at[1] - mid_y) ** 2),
    )


def draw_moves(
    p: Painter,
    frame: Frame,
    board: Board,
    moves: Sequence[Placement],
    first: int = 1,
    marked: Sequence[bool] = (),
) -> None:
    """Each in its own colours. The `marked` ones get a number that stands out."""
    grid, taken, places = board.grid, set[Point](), []
    for number, move in enumerate(moves):
        picture = p.derived(move, "picture", partial(_laid, move, Board(grid)))
        draw_cells(p, picture, "mass", frame, opacity=0.6)
        is_marked = any(marked[number : number + 1])
        if special := sum(picture.specials.values()):
            draw_cells(p, picture, "mass", frame, special)
        draw_area(p, grid, picture.filled, theme.WARNING if is_marked else theme.TEXT, frame)
        others = {cell for other in moves if other is not move for cell in other.cells}
        others.update(grid.points(special))  # A number would hide the symbol.
        for part in grid.regions(picture.filled):
            taken.add(place := _place_for_number(grid.points(part), others, taken))
            places.append((first + number, place, is_marked))
    size = max(theme.M, min(frame.cell * 0.56, _LARGEST_NUMBER))
    for number, place, is_marked in places:
        badge = frame.box(*place).centred(size, size)
        p.rect(badge, theme.WARNING if is_marked else theme.TEXT, theme.ROUND)
        text_size = theme.SMALL if size > theme.CAPTION else theme.TINY
        p.text(str(number), badge.inset(-theme.S, 0), theme.GROUND, text_size, CENTRE, bold=True)
