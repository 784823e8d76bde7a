"""Taking a piece back out of a board."""

from collections.abc import Iterator
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.board.grid import indices
from game.engine.pieces.placement import Form, Piece
from game.engine.pieces.shapes import Shape
from game.engine.pieces.spins import MINI, NO_SPIN, SPIN
from game.engine.play.deal import form_of, piece_of
from game.engine.rules.level import Level
from game.engine.rules.rules import Rules
from game.puzzles.seeded_random import SeededRandom
from game.search.movegen.placements import landings, landings_by_spin

_PLACES_TRIED = 12
_TUCKS_IN_A_HUNDRED = 30


class Move(NamedTuple):
    piece: Piece
    state: int
    corner: int
    spin: int


def is_at_rest(board: Board, rules: Rules) -> bool:
    """Nothing would fall, and nothing would clear."""
    clears = rules.clear_traits.find(board, rules)[1]
    return not (clears or any(stage(board) for stage in rules.gravity_traits.movements))


def is_under_cover(board: Board, cells: int) -> bool:
    """Whether a piece on those cells cannot have dropped straight there."""
    return bool(board.grid.at_or_over(cells) & board.solid)


class PieceRemover:
    def __init__(self, level: Level, rng: SeededRandom) -> None:
        self._rules, self._grid, self._rng = level.rules, level.board.grid, rng
        rules = level.rules
        self._by_color = not rules.ignores_colors
        self._comes_apart = rules.gravity_traits.packs_columns and rules.falls_after_lock
        self._minds_spins = "spins" in level.goals.reads
        # A place under cover makes a board tight, but the way in is hard to see.
        self._tucks = self._minds_spins or rng.chance(_TUCKS_IN_A_HUNDRED)
        self._any_color = rng.one_of(rules.colors)

    def _piece(self, shape: Shape, board: Board, places: list[int]) -> Piece | None:
        """The shape in the colours of those places, or None if it cannot have them."""
        colors = []
        for own, place in zip(shape.colors, places, strict=True):
            found = next((c for c, cells in board.colors.items() if cells >> place & 1), "")
            if not self._by_color or not (
                own or self._rules.matches_colors or found in self._rules.colors
            ):
                found = own or self._any_color
            elif not self._rules.matches_colors:
                found = own or found
            elif board.inert >> place & 1 or found not in ([own] if own else self._rules.colors):
                return None
            colors.append(found)
        return piece_of(shape, self._grid, tuple(colors), self._rules.turning)

    def _whole(self, form: Form, board: Board) -> Iterator[tuple[int, int, list[int]]]:
        stride, outside = self._grid.stride, self._grid.cells & ~board.filled
        for state, pose in enumerate(form.poses):
            for corner in indices(form.corners_inside(outside, state)):
                yield state, corner, [corner + y * stride + x for x, y in pose.cells]

    def _in_parts(self, form: Form, board: Board) -> Iterator[tuple[int, int, list[int]]]:
        """Where pieces come apart, each left the top cells of the columns that it covered."""
        grid = self._grid
        columns = [list(indices(board.filled & grid.left_edge << x)) for x in range(grid.width)]
        for state, pose in enumerate(form.poses):
            depths = [sum(a == x and b >= y for a, b in pose.cells) for x, y in pose.cells]
            for left in range(form.last_columns[state] + 1):
                stacks = [columns[left + x] for x, _ in pose.cells]
                if all(depth <= len(stack) for depth, stack in zip(depths, stacks, strict=True)):
                    places = [stack[-depth] for depth, stack in zip(depths, stacks, strict=True)]
                    rest = board.solid & ~sum(1 << place for place in places)
                    y = form.landing_row(rest, state, left, form.ceiling)
                    yield state, y * grid.stride + left, places

    def _arrival(self, piece: Piece, state: int, corner: int, board: Board) -> Move | None:
        if self._minds_spins:
            plain, spun, mini = landings_by_spin(piece, board.solid, self._rules)
        else:
            plain, spun, mini = landings(piece, board.solid, self._rules), [], []
        for spin, by_state in ((SPIN, spun), (MINI, mini), (NO_SPIN, plain)):
            for twin, corners in enumerate(by_state):
                if corners >> corner & 1 and piece.is_alike(twin, state):
                    return Move(piece, twin, corner, spin)
        return None

    def removals(
        self, board: Board, shape: Shape, touching: int, snug: bool
    ) -> Iterator[tuple[Board, Move]]:
        """Boards at rest, each with a move that brings it to this one. The piece covers one of
        the cells `touching`. With `snug`, those that cover most of them come first."""
        form = form_of(shape, self._grid, self._rules.turning)
        found = (self._in_parts if self._comes_apart else self._whole)(form, board)
        ways = [
            (cells, *way) for way in found if (cells := sum(1 << at for at in way[2])) & touching
        ]
        ways = self._rng.shuffled(ways)
        if snug:
            ways.sort(key=lambda way: -(way[0] & touching).bit_count() - self._rng.below(2))
        tried = 0
        for cells, state, corner, places in ways:
            if not self._rules.hovers and not self._comes_apart and self._is_roofed(board, cells):
                continue
            piece = self._piece(shape, board, places)
            if piece and is_at_rest(rest := board.without(cells), self._rules):
                if move := self._arrival(piece, state, corner, rest):
                    yield rest, move
                if (tried := tried + 1) == _PLACES_TRIED:
                    return

    def _is_roofed(self, board: Board, cells: int) -> bool:
        """Under cover, or where tucks are wanted, shut in on all sides."""
        grid = self._grid
        if not self._tucks:
            return is_under_cover(board._replace(filled=board.filled ^ cells), cells)
        open_places = grid.below(grid.top(board.solid) + 1) & ~board.solid
        return not grid.around(cells) & open_places
