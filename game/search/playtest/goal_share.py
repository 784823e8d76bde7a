"""How near a game has come to its goal."""

from game.engine.play.stages import StagedPlay
from game.engine.timing.game import Game
from game.engine.timing.ticks import TICKS_PER_SECOND


def _passed(game: Game) -> int:
    return game.play.passed if isinstance(game.play, StagedPlay) else 0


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

    def follow(self, game: Game) -> None:
        """After each piece."""
        if _passed(game) != self.passed:
            self._begin(game)
        else:
            self.share = min(1, max(self.share, self._now(game)))

    def _now(self, game: Game) -> float:
        play = game.play
        level, board = play.level, play.board
        if not level.goals.can_be_met:
            seconds = (game.clock - self._clock) / TICKS_PER_SECOND
            spent = (
                (seconds, level.time_limit),
                (play.tally.pieces - self._pieces, level.piece_limit),
            )
            return max(amount / limit if limit else 0 for amount, limit in spent)
        return min(
            goal.reached(progress, board) / goal.target
            if goal.target
            else 1 - goal.left_to_do(board).bit_count() / max(1, to_do)
            for goal, progress, to_do in zip(
                level.goals, play.tally.progress, self._to_do, strict=True
            )
        )
