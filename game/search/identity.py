"""When two positions have the same future, so that the prover need search only one.

Every field of `Board`, `Hand` and `Tally` counts, a new one too, unless it is left out here.
"""

from collections.abc import Callable, Hashable
from operator import attrgetter

from game.engine.board import Board
from game.engine.level import Level
from game.engine.play import Play
from game.engine.relevance import colors_matter, pieces_matter
from game.engine.tally import Tally

Identity = Callable[[Play], Hashable]
_READ_BY_GOALS_ALONE = ("rows", "score", "longest_chain")
"""Without time, no other rule reads these totals."""
_FIRST_FLAG = Board._fields.index("marks") + 1


def identity_for(level: Level) -> Identity:
    """For lean plays whose piece has just appeared."""
    rules, goal = level.rules, level.goal.traits
    by_piece, by_color = pieces_matter(rules, goal), colors_matter(rules, goal)
    unread = set(_READ_BY_GOALS_ALONE) - {goal.total}
    totals = attrgetter(*(name for name in Tally._fields if name not in unread))

    def identity(play: Play) -> Hashable:
        board = play.board
        return (
            board.filled,
            *board[_FIRST_FLAG:],
            by_piece and tuple(sorted(board.pieces)),
            by_color and tuple(sorted(board.colors.items())),
            play.piece,
            *vars(play.hand).values(),
            totals(play.tally),
        )

    return identity
