"""A quick try at emptying a board under row gravity: a narrow beam of smooth stacks, in which a
piece may go wherever it fits and has support. It wins most long perfect clears before NumPy would
have loaded."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from math import gcd
from operator import itemgetter
from typing import Any

from game.engine.board.grid import Grid, few_indices
from game.engine.pieces.placement import Piece
from game.engine.play.play import Play
from game.search.movegen.queue_orders import Turn, Turns, pieces_left
from game.search.prover.successors import Line

_Way = tuple[Any, Piece, int, int]
"""The way before, and a piece with its state and corner."""
_Stack = tuple[int, Turn, int, int, _Way | None]
"""Its roughness, the turn, its cells, the rows left to clear, and the way there."""


def _line(way: _Way) -> Line:
    return Line(way[0] and _line(way[0]), 0, way[1], way[2], way[3], None, 1)


def _is_fillable(empty: int, grid: Grid, unit: int) -> bool:
    """No piece lies across two columns that have no empty places side by side."""
    walls = few_indices(grid.floor & ~grid.columns_used(empty & empty >> 1))
    return not any((empty & grid.left_edge * ((2 << x) - 1)).bit_count() % unit for x in walls)


def skimmed(start: Play, rows: int, width: int) -> Iterator[Line | None]:
    """Lines that clear just so many rows, if their pieces can get there. They have no holds."""
    grid, unit = start.board.grid, gcd(*(len(piece.colors) for piece in pieces_left(start)))
    stride, left_edge, guard = grid.stride, grid.left_edge & grid.below(rows), grid.guard
    rooms = [grid.below(left) for left in range(rows + 1)]

    @cache
    def poses(piece: Piece, left: int) -> list[tuple[int, int, list[int], int]]:
        form, found = piece.form, []
        for mask, state in {mask: state for state, mask in enumerate(form.masks)}.items():
            corners = form.corners_below(state, left - form.poses[state].height + 1)
            found.append((state, mask, few_indices(mask), corners))
        return found

    def places(piece: Piece, filled: int, left: int) -> Iterator[tuple[int, int, int]]:
        for state, mask, offsets, corners in poses(piece, left):
            for offset in offsets:
                corners &= ~(filled >> offset)
            for at in few_indices(corners & ~(corners << stride)):
                yield state, at, filled | mask << at

    beam: list[_Stack] = [(0, Turns().of(start), start.board.filled, rows, None)]
    while beam:
        found: dict[tuple[Turn, int], _Stack] = {}
        for _, turn, filled, left, way in beam:
            for piece, after in turn.choices:
                for state, at, board in places(piece, filled, left):
                    rest = left
                    while full := (board + left_edge) & guard:
                        below = (1 << full.bit_length() - stride) - 1
                        board, rest = board & below | board >> stride & ~below, rest - 1
                    if not rest:
                        yield _line((way, piece, state, at))
                    elif after:
                        empty = rooms[rest] ^ board
                        inner = (empty & empty >> 1).bit_count() + (
                            empty & empty >> stride
                        ).bit_count()
                        rough = -2 * inner - (empty >> (rest - 1) * stride).bit_count()
                        found[after, board] = rough, after, board, rest, (way, piece, state, at)
        smoothest = sorted(found.values(), key=itemgetter(0))
        fillable = (one for one in smoothest if _is_fillable(rooms[one[3]] ^ one[2], grid, unit))
        beam = list(islice(fillable, width))
        yield None
