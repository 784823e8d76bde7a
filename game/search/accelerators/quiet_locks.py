"""Where a lock is sure to do nothing but add the piece's cells, so that it need not be played."""

from collections.abc import Callable
from functools import cache, partial

from game.engine.board.board import Board
from game.engine.board.bodies import each_body
from game.engine.pieces.placement import Piece
from game.engine.play.play import Play
from game.engine.rules.gate import STANDARD
from game.engine.rules.level import Level
from game.engine.rules.rules import Rules
from game.search.movegen.drop_points import drops_matter
from game.search.movegen.queue_orders import pieces_left


def only_full_rows_clear(level: Level, stage: int) -> bool:
    return level.parts[stage].rules.clear_traits.takes_only_rows and STANDARD.admits(level)


def stays_at_rest(rules: Rules, board: Board, piece: Piece) -> bool:
    """Whether the gravity promises that nothing falls when it is dropped on a settled board."""
    return rules.gravity_traits.spares(piece.form.shape.is_connected, board.walls > 0)


class QuietLocks:
    """Of one level: those locks without a spin that also decide nothing, and leave room for any
    piece to enter. It may name too few."""

    def __init__(self, level: Level) -> None:
        rules = level.rules
        self._has_any = (
            not (level.stages or level.fails or level.garbage or rules.hovers or rules.hidden_rows)
            and level.goals.sleeps
            and not drops_matter(level)
            and only_full_rows_clear(level, 0)
        )
        self._stays = cache(partial(_stays, rules, level.board))

    def test_for(self, play: Play) -> Callable[[int], bool]:
        """Of the cells on which the piece in play locks."""
        if not (self._has_any and play.at_rest and play.piece and self._stays(play.piece)):
            return lambda cells: False
        solid, grid = play.solid, play.board.grid
        rows = min(grid.height, *(piece.form.spawn.y for piece in pieces_left(play)))
        ceiling, edge, guard = 1 << max(0, rows) * grid.stride, grid.left_edge, grid.guard
        return lambda cells: solid | cells < ceiling and not (solid | cells) + edge & guard


def _stays(rules: Rules, board: Board, piece: Piece) -> bool:
    """A piece that is one body has support, and moves no other."""
    gravity, grid = rules.gravity_traits, board.grid
    alone = (piece.laid_on(Board(grid), state) for state in range(len(piece.form.poses)))
    return stays_at_rest(rules, board, piece) or (
        not gravity.keeps_rows
        and all(next(each_body(one, gravity.bonds(one))) == one.filled for one in alone)
    )
