"""When two positions have the same future, so that the prover need search only one.

Every field of `Board`, `Hand` and `Tally` counts, a new one too, unless it is left out here.
"""

from collections.abc import Callable, Hashable
from operator import attrgetter

from game.engine.board.board import Board
from game.engine.play.play import Play
from game.engine.rules.level import Level
from game.engine.rules.relevance import Relevance, totals_that_matter
from game.engine.rules.tally import Tally

TranspositionKey = Callable[[Play], Hashable]
_READ_BY_GOALS_ALONE = (
    "rows score longest_chain spins combo streak earlier_rows progress"  # not shown
)
"""Without time, no other rule reads these totals."""
_FIRST_FLAG = Board._fields.index("walls")


def transposition_key_for(level: Level, with_hand: bool = True) -> TranspositionKey:
    """For lean plays whose piece has just appeared."""
    by_color, by_piece = Relevance.of(level)
    unread = set(_READ_BY_GOALS_ALONE.split()) - totals_that_matter(level)
    totals = attrgetter(*(name for name in Tally._fields if name not in unread))

    def position_key(play: Play) -> Hashable:
        board = play.board
        return (
            board.filled,
            *board[_FIRST_FLAG:],
            len(board.specials) and frozenset(board.specials.items()),
            by_piece and tuple(sorted(board.pieces)),
            by_color and tuple(sorted(board.colors.items())),
            with_hand and (play.piece, *vars(play.hand).values()),
            totals(play.tally),
        )

    def as_it_changes(play: Play) -> Hashable:
        return position_key(play), play.stage_number, play.feed, play.last_piece

    return as_it_changes if level.stages or level.garbage else position_key
