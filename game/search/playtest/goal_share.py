"""How near a game has come to its goal, and whether it has stopped getting nearer."""

from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.play.stages import StagedPlay
from game.engine.rules.goals import Goal
from game.engine.rules.level import GarbagePlan, Level
from game.engine.timing.game import Game
from game.engine.timing.ticks import TICKS_PER_SECOND

_PATIENCE, _PATIENCE_WITH_NOTHING = 80, 30
"""Pieces without progress that make a stall; the second in a lost game with nothing to clear."""
_PIECES_A_SECOND = 3


class Stall(NamedTuple):
    """A condition of the goal that a game has long come no nearer to."""

    condition: int
    pieces: int
    """Since it last did."""
    reached: int
    share: float
    is_dry: bool
    """Whether the board has had no cell that counts for it since then."""


def _passed(game: Game) -> int:
    return game.play.passed if isinstance(game.play, StagedPlay) else 0


def _longest_wait(level: Level) -> int:
    """In pieces, for whatever the level brings from time to time."""
    plan, rules = level.garbage or GarbagePlan(), level.rules
    seconds = [
        plan.every_seconds,
        *(one.every_ticks // TICKS_PER_SECOND for one in rules.reactions),
    ]
    pieces = [plan.every_pieces, *(one.every for one in rules.reactions)]
    pieces += [one.every or 200 // max(1, one.share) for one in rules.sprinkle]
    return max(*pieces, max(seconds) * _PIECES_A_SECOND)


def _has_cells_for(goal: Goal, board: Board) -> bool:
    if goal.traits.counts_garbage:
        return bool(board.inert)
    return goal.is_about_all or bool(board.filled & goal.chosen(board))


class GoalShare:
    """`share` is from 0 to 1, at the best moment of the latest stage. Of several conditions the
    furthest off counts, and of an endless goal the part of its limit that is spent."""

    def __init__(self, game: Game) -> None:
        self._begin(game)

    def _begin(self, game: Game) -> None:
        play = game.play
        self.passed, self.share = _passed(game), 0.0
        self._clock, self._pieces = game.clock, play.tally.pieces
        self._to_do = [goal.left_to_do(play.board).bit_count() for goal in play.level.goals]
        self._goals, self._wait = play.level.goals, 2 * _longest_wait(play.level)
        self._patience = max(_PATIENCE, play.board.grid.well.bit_count() // 4)
        self._stalls = [Stall(number, 0, 0, 0, True) for number in range(len(self._goals))]

    def follow(self, game: Game) -> None:
        """After each piece."""
        if _passed(game) != self.passed:
            self._begin(game)
        else:
            now = self._nearest(game) if self._goals.can_be_met else self._spent(game)
            self.share = min(1, max(self.share, now))

    def _spent(self, game: Game) -> float:
        level, seconds = game.play.level, (game.clock - self._clock) / TICKS_PER_SECOND
        pieces = game.play.tally.pieces - self._pieces
        spent = (seconds, level.time_limit), (pieces, level.piece_limit)
        return max(amount / limit if limit else 0 for amount, limit in spent)

    def _nearest(self, game: Game) -> float:
        board, shares = game.play.board, []
        for number, goal in enumerate(self._goals):
            reached, old = (
                goal.reached(game.play.tally.progress[number], board),
                self._stalls[number],
            )
            if goal.target:
                share = reached / goal.target
            else:
                share = 1 - goal.left_to_do(board).bit_count() / max(1, self._to_do[number])
            shares.append(share)
            if share > old.share:
                self._stalls[number] = Stall(number, 0, reached, share, True)
            else:
                is_dry = old.is_dry and not _has_cells_for(goal, board)
                self._stalls[number] = old._replace(pieces=old.pieces + 1, is_dry=is_dry)
        return min(shares)

    def stall(self, is_lost: bool = False) -> Stall | None:
        """The longest. A speed level rises in steps that may lie far apart, so it has none."""

        def is_stalled(one: Stall) -> bool:
            patience = _PATIENCE_WITH_NOTHING if is_lost and one.is_dry else self._patience
            is_long = one.pieces >= patience + self._wait and one.share < 1
            return is_long and "rows" not in self._goals[one.condition].traits.reads

        stalls = filter(is_stalled, self._stalls)
        return max(stalls, key=lambda one: (one.is_dry, one.pieces), default=None)

    @property
    def has_run_dry(self) -> bool:
        """Whether it waits for garbage that does not come, so that playing on shows nothing."""
        one = self.stall()
        return bool(one and one.is_dry and self._goals[one.condition].traits.counts_garbage)
