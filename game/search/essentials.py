"""The parts of a position that can affect play under a level's rules."""

from collections.abc import Callable, Hashable

from game.engine.board import Board
from game.engine.chain import colors_matter
from game.engine.gravity import GRAVITIES
from game.engine.level import Level, Rules
from game.engine.play import Play

Identity = Callable[[Play], Hashable]


def lean(board: Board, rules: Rules) -> Board:
    """The board without what cannot affect play, which is quicker to move."""
    return Board(
        board.grid,
        board.filled,
        board.pieces if GRAVITIES[rules.gravity].uses_pieces else (),
        board.colors if colors_matter(rules) else {},
        board.inert if rules.matches_colors else 0,
        board.anchored,
    )


def identity_for(level: Level) -> Identity:
    """What must be equal for two positions to have the same future."""
    by_piece, by_color = GRAVITIES[level.rules.gravity].uses_pieces, colors_matter(level.rules)
    by_score = level.goal.kind == "score"

    def identity(play: Play) -> Hashable:
        board = play.board
        return (
            board.filled,
            board.anchored,
            play.dealt,
            play.piece,
            play.held,
            by_piece and tuple(sorted(board.pieces)),
            by_color and (board.inert, *sorted(board.colors.items())),
            play.score if by_score else play.rows,
        )

    return identity
