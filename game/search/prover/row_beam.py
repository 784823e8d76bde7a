"""A quick try at emptying a board under row gravity: a narrow beam of smooth stacks, in which a
piece may go wherever it fits and has support. It wins most long perfect clears before NumPy would
have loaded. It copies the rules of the sieve of rows, and runs only behind that sieve's gate."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from game.engine.board.grid import few_indices
from game.engine.pieces.placement import Piece
from game.engine.play.play import Play
from game.engine.slots import from_fields
from game.search.beam import Frontier
from game.search.movegen.queue_orders import QueueOrders, Turn, pieces_left, size_unit
from game.search.prover.successors import Line

_Way = tuple[Any, Piece, int, int]
"""The way before, and a piece with its state and corner. A `Line` is slower to make."""


class _Node(NamedTuple):
    value: int
    """How smooth the empty space is."""
    turn: Turn
    filled: int
    rows_left: int
    way: _Way | None


def _line(way: _Way) -> Line:
    earlier, piece, state, corner = way
    return Line(earlier and _line(earlier), 0, piece, state, corner, None, 1)


def row_beam_wins(start: Play, rows: int, width: int) -> Iterator[Line | None]:
    """Lines that clear just so many rows, if their pieces can get there. They have no holds."""
    grid, unit = start.board.grid, size_unit(pieces_left(start))
    stride, left_edge, guard = grid.stride, grid.left_edge & grid.below(rows), grid.guard
    rooms = [grid.below(left) for left in range(rows + 1)]
    resting = cache(lambda corners: few_indices(corners & ~(corners << stride)))

    @cache
    def poses_of(piece: Piece, left: int) -> list[tuple[int, int, list[int], int]]:
        form, poses = piece.form, []
        for mask, state in {mask: state for state, mask in enumerate(form.masks)}.items():
            corners = form.corners_below(state, left - form.poses[state].height + 1)
            poses.append((state, mask, few_indices(mask), corners))
        return poses

    def places(piece: Piece, filled: int, left: int) -> Iterator[tuple[int, int, int]]:
        empty = rooms[left] ^ filled
        for state, mask, offsets, corners in poses_of(piece, left):
            for offset in offsets:
                corners &= empty >> offset
            for at in resting(corners):
                yield state, at, filled | mask << at

    def is_fillable(node: _Node) -> bool:
        """No piece lies across two columns that have no empty places side by side."""
        empty = rooms[node.rows_left] ^ node.filled
        walls = few_indices(grid.floor & ~grid.columns_used(empty & empty >> 1))
        return not any((empty & left_edge * ((2 << x) - 1)).bit_count() % unit for x in walls)

    beam = [_Node(0, QueueOrders().of(start), start.board.filled, rows, None)]
    while beam:
        found: Frontier[_Node] = Frontier()
        for _, turn, filled, left, earlier in beam:
            for piece, after in turn.choices:
                for state, at, board in places(piece, filled, left):
                    rest, way = left, (earlier, piece, state, at)
                    while full := (board + left_edge) & guard:
                        below = (1 << full.bit_length() - stride) - 1
                        board, rest = board & below | board >> stride & ~below, rest - 1
                    if not rest:
                        yield _line(way)
                    elif after:
                        empty = rooms[rest] ^ board
                        beside, stacked = empty & empty >> 1, empty & empty >> stride
                        value = 2 * (beside.bit_count() + stacked.bit_count())
                        value += (empty >> (rest - 1) * stride).bit_count()
                        found[after, board] = from_fields(_Node, (value, after, board, rest, way))
        beam = found.beam(width, is_fillable)
        yield None
