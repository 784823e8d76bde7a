"""Small changes to a draft, made at random. They know nothing of what clears."""

from collections.abc import Callable, Sequence

from game.engine.board.board import Board
from game.engine.board.grid import few_indices
from game.engine.board.specials import Special
from game.engine.pieces.placement import Piece
from game.engine.rules.lock import Lock
from game.puzzles.briefs import Brief
from game.puzzles.drafting.draft import (
    Draft,
    Move,
    dropped_corner,
    is_covered,
    played,
    settled,
)
from game.puzzles.drafting.insertion import any_of, inserted, open_places
from game.puzzles.drafting.packing import MORTAR
from game.puzzles.drafting.tool import DraftingTool
from game.puzzles.seeded_random import SeededRandom
from game.puzzles.setting import Cell, PuzzleSetting, cell_at
from game.search.movegen.placements import landings

_BoardChange = Callable[[Board], Board | None]
_MoveChange = Callable[[Move, Board], Move | None]


class Mutator(DraftingTool):
    def _prepare(self, setting: PuzzleSetting, brief: Brief, rng: SeededRandom) -> None:
        dealt = (cell.special for cell in setting.cells if cell.special)
        self._loose_specials = [*setting.sprinkled, *dealt][: len(setting.sprinkled) + 4]
        """Those that any cell of the board may be given."""
        alike, fine = setting.by_likeness, not setting.is_grainy
        if alike:
            self._loose_specials = setting.sprinkled
        has_odd = bool(setting.odd_cells or self._loose_specials)
        has_colors = any(None in shape.colors for shape in setting.shapes) and (
            alike or not self._rules.ignores_colors
        )
        self._board_changes: list[_BoardChange] = [
            *[self._add_cell] * 4 * fine,
            *[self._add_group, self._repaint, self._repaint] * 2 * (alike and fine),
            *[self._add_piece] * (1 if alike and fine else 3),
            *[self._remove] * (3 if fine else 1),
            *[self._make_odd] * (5 - 2 * alike) * has_odd,
            *[self._make_plain] * has_odd,
            *[self._anchor] * 3 * setting.wants_anchors,
        ]
        self._move_changes: list[_MoveChange] = [
            *[self._place] * (6 if alike else 2),
            *[self._recolor] * 4 * has_colors,
            *[self._reshape] * 3 * (alike and len(setting.shapes) > 1),
            *[self._sprinkle] * 4 * bool(setting.sprinkled),
        ]

    def heap(self, cells: int) -> Draft | None:
        """A draft from which to start, with any moves."""
        setting, rng, board = self._setting, self._rng, self._setting.level.board
        for _ in range(cells):
            grown = self._add_piece(board) if setting.is_grainy else self._add_cell(board)
            board = (grown and settled(setting, grown, self._effort)) or board
            if board.filled.bit_count() >= cells:
                break
        shapes = [setting.shapes[number] for number in self._brief.shapes]
        shapes += [rng.one_of(setting.shapes) for _ in range(self._brief.pieces - len(shapes))]
        pieces = (setting.piece(shape, rng, self._palette) for shape in rng.shuffled(shapes))
        moves = tuple(filter(None, (self._anywhere(piece, board) for piece in pieces)))
        return Draft(board, moves) if len(moves) == self._brief.pieces else None

    def changed(self, draft: Draft, locks: Sequence[Lock]) -> Draft | None:
        board, moves = draft
        on_board, on_moves = self._board_changes, self._move_changes
        choice = self._rng.below(len(on_board) + len(on_moves) + 2) - len(on_moves)
        self._effort.add(8)
        if choice > len(on_board):
            at = self._rng.below(len(moves))
            return Draft(board, (*moves[:at], *moves[at : at + 2][::-1], *moves[at + 2 :]))
        if choice >= 0:
            is_last = choice == len(on_board)
            after = self._without_a_leftover(draft) if is_last else on_board[choice](board)
            after = after and settled(self._setting, after, self._effort)
            return after and Draft(after, moves)
        at = self._rng.below(len(moves))
        move = on_moves[choice](moves[at], locks[at - 1].chain.board if at else board)
        return move and Draft(board, (*moves[:at], move, *moves[at + 1 :]))

    def _body_at(self, board: Board, place: int) -> int:
        return next((body for body in board.pieces if body & place), place)

    def _inserted(self, board: Board, place: int, cell: Cell) -> Board:
        board = inserted(board, place, cell)
        is_anchored = self._setting.wants_anchors and self._rng.chance(70)
        return board._replace(anchored=board.anchored | place) if is_anchored else board

    def _add_cell(self, board: Board) -> Board | None:
        rng, places = self._rng, open_places(self._setting, board)
        if not self._setting.by_likeness:
            near = self._grid.around(sum(board.specials.values()))
            near |= self._grid.around(near)
            places = (places & near or places) if rng.chance(70) else places
        if not (place := any_of(places, self._rng)):
            return None
        return self._inserted(
            board, place, rng.one_of(self._cells) if self._setting.by_likeness else MORTAR
        )

    def _add_group(self, board: Board) -> Board | None:
        cell, group = self._rng.one_of(self._cells), 0
        for _ in range(self._rng.between(2, self._rules.match)):
            near = self._grid.around(group) & ~self._grid.at_or_under(group) if group else -1
            if not (place := any_of(open_places(self._setting, board) & near & ~group, self._rng)):
                return None
            board, group = self._inserted(board, place, cell), group | place
        return board

    def _anywhere(self, piece: Piece, board: Board) -> Move | None:
        """Dropped straight down, or set down."""
        form, rng = piece.form, self._rng
        state = rng.below(len(form.poses))
        if not self._rules.hovers:
            last = form.last_columns[state]
            return Move(piece, state, rng.between(0, last), True) if last >= 0 else None
        corners = form.corners_inside(board.solid, state)
        near = corners & form.blocked_corners(self._grid.around(board.filled), state)
        return (
            Move(piece, state, any_of(near or corners, self._rng).bit_length() - 1)
            if corners
            else None
        )

    def _add_piece(self, board: Board) -> Board | None:
        setting, rng = self._setting, self._rng
        shapes = [one for one in setting.shapes if one.colors[0] in (None, *self._palette)]
        piece = setting.piece(rng.one_of(shapes or setting.shapes), rng, self._palette)
        if not (move := self._anywhere(piece, board)):
            return None
        _, state, corner, is_dropped = move
        corner = dropped_corner(piece, state, corner, board.solid) if is_dropped else corner
        board = piece.laid_on(board, state, corner)
        return board._replace(pieces=()) if self._rules.gravity_traits.packs_columns else board

    def _remove(self, board: Board) -> Board | None:
        if not (place := any_of(board.filled, self._rng)):
            return None
        if self._setting.is_grainy:
            return board.without(self._grid.flood(place, board.colors[cell_at(board, place).color]))
        return board.without(self._body_at(board, place))

    def _without_a_leftover(self, draft: Draft) -> Board | None:
        """Without some of the cells that are still there at the end."""
        board = draft.board
        if self._setting.is_grainy:
            return None
        marks = {str(at): 1 << at for at in few_indices(board.filled)}
        self._effort.add(len(marks))
        locks = played(
            self._setting, draft._replace(board=board._replace(marks=marks)), self._effort
        )
        left = sum(1 << int(at) for at in locks[-1].chain.board.marks) if locks else 0
        return (
            board.without(left if self._rng.chance(50) else any_of(left, self._rng))
            if left
            else None
        )

    def _replaced(self, board: Board, place: int, cell: Cell) -> Board:
        anchored = board.anchored & ~board.lent_anchored & place
        board = cell.laid_on(board.without(place), place)
        return board._replace(anchored=board.anchored | anchored)

    def _repaint(self, board: Board) -> Board | None:
        place = any_of(board.filled, self._rng)
        return self._replaced(board, place, self._rng.one_of(self._cells)) if place else None

    def _make_odd(self, board: Board) -> Board | None:
        rng, odd, loose = self._rng, self._setting.odd_cells, self._loose_specials
        if not (place := any_of(board.filled, self._rng)):
            return None
        if loose and (not odd or rng.chance(50)):
            return board.with_special(place, rng.one_of(loose))
        wanted = [
            c
            for c in odd
            if c.special and any(c.special.name == a.special for a in self._setting.aims)
        ]
        cell = rng.one_of(wanted if wanted and rng.chance(40) else odd)
        if not self._setting.by_likeness and self._body_at(board, place) != place:
            return board.with_special(place, cell.special)
        if rng.chance(50) and (other := any_of(open_places(self._setting, board), self._rng)):
            return self._inserted(board, other, cell)
        return self._replaced(board, place, cell)

    def _make_plain(self, board: Board) -> Board | None:
        if not (place := any_of(sum(board.specials.values()), self._rng)):
            return None
        if self._setting.by_likeness:
            return self._replaced(board, place, self._rng.one_of(self._cells))
        return board.with_special(place, None)

    def _anchor(self, board: Board) -> Board | None:
        body = self._body_at(board, any_of(board.filled & ~board.lent_anchored, self._rng))
        return board._replace(anchored=board.anchored ^ body & ~board.lent_anchored)

    def _place(self, move: Move, board: Board) -> Move | None:
        piece, rules = move.piece, self._rules
        if rules.hovers or (self._setting.by_likeness and not board.walls):
            return self._anywhere(piece, board)
        self._effort.add(15)
        by_state = landings(piece, board.solid, rules)
        places = [(state, at) for state, own in enumerate(by_state) for at in few_indices(own)]
        if not places:
            return None
        state, at = self._rng.one_of(places)
        return Move(piece, state, at, not is_covered(board, piece.form.masks[state] << at))

    def _recolor(self, move: Move, board: Board) -> Move | None:
        piece, rng = move.piece, self._rng
        shape, colors = piece.form.shape, [*piece.colors]
        at = rng.below(len(colors))
        colors[at] = shape.colors[at] or rng.one_of(self._palette)
        return move._replace(piece=self._setting.dressed(shape, tuple(colors), piece.specials))

    def _reshape(self, move: Move, board: Board) -> Move | None:
        shape = self._rng.one_of(self._setting.shapes)
        return self._anywhere(self._setting.piece(shape, self._rng, self._palette), board)

    def _sprinkle(self, move: Move, board: Board) -> Move | None:
        """It has one sprinkled special at most, as in a game."""
        piece, setting, rng = move.piece, self._setting, self._rng
        shape = piece.form.shape
        specials: list[Special | None] = [*map(setting.specials.get, shape.specials)]
        specials = specials or [None] * len(shape.cells)
        if rng.chance(75):
            at = rng.below(len(specials))
            specials[at] = specials[at] or rng.one_of(setting.sprinkled)
        return move._replace(piece=setting.dressed(shape, piece.colors, tuple(specials)))
