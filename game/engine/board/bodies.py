"""How cells are joined into bodies: the only thing in which the body gravities differ."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.engine.board.board import Board


class Bonds(NamedTuple):
    right: int = 0
    """Cells joined to the cell on their right."""
    up: int = 0
    """Cells joined to the cell above."""
    whole: tuple[int, ...] = ()
    """Bodies that move as one although their cells may not touch."""


def _joined(groups: Iterable[int], stride: int) -> Bonds:
    right = up = 0
    for cells in groups:
        right |= cells & cells >> 1
        up |= cells & cells >> stride
    return Bonds(right, up)


def by_cell(board: Board) -> Bonds:
    return Bonds()


def by_slab(board: Board) -> Bonds:
    return Bonds(right=_joined(board.pieces, board.grid.stride).right)


def by_piece(board: Board) -> Bonds:
    stride = board.grid.stride
    right = up = 0
    whole = []
    for cells in board.pieces:
        beside, above = cells & cells >> 1, cells & cells >> stride
        right |= beside
        up |= above
        # Each separate part has a cell with no neighbour above or to the right, so a piece
        # with only one such cell is connected. Listing a connected piece does no harm.
        corners = cells ^ (beside | above)
        if corners & (corners - 1):
            whole.append(cells)
    return Bonds(right, up, tuple(whole))


def by_color(board: Board) -> Bonds:
    return _joined(board.colors.values(), board.grid.stride)


def by_touch(board: Board) -> Bonds:
    return _joined([board.filled], board.grid.stride)


def each_body(board: Board, bonds: Bonds) -> Iterator[int]:
    """The cells of each body, the highest first."""
    stride, rest = board.grid.stride, board.filled
    right, up, whole = bonds
    while rest:
        body = 0
        grown = 1 << rest.bit_length() - 1
        grown = next((cells for cells in whole if cells & grown), grown)
        while grown != body:
            body = grown
            grown |= (body & right) << 1 | body >> 1 & right
            grown |= (body & up) << stride | body >> stride & up
        yield body
        rest ^= body
