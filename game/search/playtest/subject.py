"""What is examined, and what can be told of it without playing."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from game.engine.rules.goals import Goal
from game.engine.rules.level import Level
from game.search.playtest import goal_needs
from game.search.playtest.findings import Cause, Finding, Judgement
from game.search.playtest.trials import Trial

NEVER = Finding(Judgement.CANNOT_BE_FINISHED, is_certain=True)


@dataclass(frozen=True)
class PlaytestSubject:
    """A whole level, or one stage as a level with only that stage."""

    level: Level
    stage: int | None = None
    leads_on: bool = False
    """Whether another stage follows, so that this one must be won."""
    has_stack: bool = False
    """Whether it really begins on what the stage before leaves."""
    never_met: Finding | None = None
    """Why its goal cannot be met, by the checks of its file."""
    dead_end: int | None = None
    """The first of its parts of which that is so."""
    has_solution: bool = False
    solution_wins: Callable[[], bool] = bool

    @property
    def is_staged(self) -> bool:
        """Then each stage is a subject too, and of this one only what joins them is judged."""
        return self.stage is None and bool(self.level.stages)

    @property
    def part(self) -> Level:
        """What has its limits."""
        return self.level if self.is_staged else self.level.parts[0]

    @property
    def must_end(self) -> bool:
        """If not, to last a while is all that can be asked."""
        return self.leads_on or (self.level.parts[-1].goals.can_be_met and not self.level.repeats)

    @property
    def is_puzzle(self) -> bool:
        return any(part.queue for part in self.level.parts) or any(
            stage.outlines for stage in self.level.stages
        )

    @property
    def has_board(self) -> bool:
        """Such a board may have a trick that is beyond the bot."""
        return bool(self.part.board.solid) or self.has_stack

    def _asks_only(self, *kinds: Callable[[Goal], bool]) -> bool:
        goals = (goal for part in self.level.parts for goal in part.goals if goal.traits.can_be_met)
        return all(any(is_kind(goal) for is_kind in kinds) for goal in goals)

    @property
    def is_steady(self) -> bool:
        return self._asks_only(goal_needs.is_steady)

    @property
    def is_scored(self) -> bool:
        return self._asks_only(goal_needs.is_steady, goal_needs.is_score)

    @property
    def is_plain(self) -> bool:
        """Whether the bot goes for its goals about as well as a person."""
        return self._asks_only(goal_needs.is_steady, goal_needs.is_digging)

    @property
    def suits_bot(self) -> bool:
        return self.is_plain or self.is_scored

    def progress(self, game: Trial) -> float:
        return min(1, (game.passed + game.share + game.is_won) / len(self.level.parts))

    @cached_property
    def obstacle(self) -> Finding | None:
        """What rules out a win, whoever plays."""
        goals, part = self.part.goals, self.part
        has_end = goals.is_open_ended and (part.queue or part.piece_limit or part.time_limit)
        if self.leads_on and not (goals.can_be_met or has_end):
            return NEVER._replace(cause=Cause.NO_END)
        if self.never_met or not self.must_end:
            return self.never_met
        needed = goal_needs.fewest_pieces(part, self.has_stack)
        if needed > (goal_needs.pieces_given(part) or needed):
            return NEVER._replace(cause=Cause.PIECES, needed=needed)
        if part.time_limit and needed > (part.time_limit + 1) * goal_needs.MOST_PIECES_A_SECOND:
            return NEVER._replace(cause=Cause.TIME, needed=needed)
        return None
