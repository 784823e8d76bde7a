"""Where a lock is sure to do nothing but add the piece's cells, so that a bot need not play it."""

from game.engine.board.board import Board
from game.engine.pieces.placement import Piece
from game.engine.rules.gate import STANDARD
from game.engine.rules.level import Level
from game.engine.rules.rules import Rules


def only_full_rows_clear(level: Level, stage: int) -> bool:
    return level.parts[stage].rules.clear_traits.takes_only_rows and STANDARD.admits(level)


def stays_at_rest(rules: Rules, board: Board, piece: Piece) -> bool:
    """Whether the gravity promises that nothing falls when it is dropped on a settled board."""
    return rules.gravity_traits.spares(piece.form.shape.is_connected, board.walls > 0)
