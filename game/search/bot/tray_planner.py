"""Placing a tray's pieces from overhead, where the game is lost if one of them is left no room."""

from collections.abc import Sequence
from itertools import islice

from game.engine.board.board import Board
from game.engine.pieces.placement import Piece
from game.engine.rules.level import Level
from game.search.beam import ranked
from game.search.bot.evaluators.placement import DECISIVE, PLAIN, PlacementEvaluator
from game.search.bot.interface import Candidate, Position

_DEPTH, _TRIED = 3, 3
"""Pieces in a plan, and placements of each piece but the first."""
_AMPLE = 20
"""While every piece has so many places, it looks no further than one piece."""


def needs_tray_plan(part: Level) -> bool:
    """A puzzle is won by its goal, and not by lasting."""
    return bool(part.rules.tray and part.rules.hovers and part.queue is None)


def _has_ample_room(piece: Piece, board: Board) -> bool:
    form = piece.form
    places = (form.corners_inside(board.solid, state) for state in range(len(form.poses)))
    return sum(map(int.bit_count, places)) >= _AMPLE


class TrayPlanner:
    """For one choice. `patience` is how many placements it will imagine."""

    def __init__(self, evaluator: PlacementEvaluator, patience: int) -> None:
        self._evaluator, self._patience = evaluator, patience

    def best(self, position: Position, found: Sequence[Candidate], plans: int) -> Candidate:
        """Of the first few placements after which the other pieces fit. The best come first."""
        hand = (position.piece, *position.spares)
        depth = 1 if all(_has_ample_room(piece, position.board) for piece in hand) else _DEPTH
        tried = ((self._value(position, hand, one, depth), one) for one in found)
        safe = islice(((value, one) for value, one in tried if value is not None), plans)
        return max(safe, key=lambda plan: plan[0], default=(0, found[0]))[1]

    def _value(
        self, position: Position, hand: Sequence[Piece], one: Candidate, depth: int
    ) -> float | None:
        """Of the first plan that begins with this placement, if it finds one."""
        if self._patience <= 0:
            return None
        self._patience -= 1
        evaluator, rest = self._evaluator, [*hand]
        played = evaluator.of_one(position, PLAIN, one)
        if abs(played.value) > DECISIVE / 2:
            return played.value if played.value > 0 else None
        rest.remove(one.piece)
        board = played.board_after(position)
        if depth == 1 or not rest:
            return played.value + evaluator.boards.room(board)
        after = position._replace(board=board, at_rest=False, tally=played.tally or position.tally)
        # The largest is the hardest to place. Another goes first only where that fails.
        for piece in sorted(dict.fromkeys(rest), key=lambda piece: -len(piece.form.shape.cells)):
            for following in ranked(evaluator.reachable(after, PLAIN, piece, None))[:_TRIED]:
                if (value := self._value(after, rest, following, depth - 1)) is not None:
                    return played.gain + value
        return None
