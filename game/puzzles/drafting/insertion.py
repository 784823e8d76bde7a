"""Putting single cells into a board."""

from game.engine.board.board import Board
from game.engine.board.grid import few_indices
from game.puzzles.seeded_random import SeededRandom
from game.puzzles.setting import Cell, PuzzleSetting


def any_of(cells: int, rng: SeededRandom) -> int:
    """One of them, or none if there are none."""
    return cells and 1 << rng.one_of(few_indices(cells))


def open_places(setting: PuzzleSetting, board: Board) -> int:
    """Where a new cell would stay. Among like cells it may also push the others up."""
    grid, solid, rules = board.grid, board.solid, setting.rules
    if rules.hovers or not rules.gravity_traits.movements:
        first = 1 if rules.gravity_traits.movements else grid.well
        places = grid.around(board.filled) or (first if rules.hovers else grid.floor)
    else:
        places = solid << grid.stride | grid.floor
    pushes = setting.by_likeness and not rules.gravity_traits.keeps_rows
    return places & grid.well & ~(board.walls if pushes else solid)


def inserted(board: Board, place: int, cell: Cell) -> Board:
    if place & board.filled:
        board = board.pushed(board.filled & board.grid.left_edge * place, board.grid.stride)
    return cell.laid_on(board, place)
