"""How near to its goal a level that cannot be won can be brought."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from game.engine.play.play import Play
from game.engine.play.stages import play_of
from game.engine.rules.goals import Goal
from game.engine.rules.level import Level
from game.engine.rules.lock import FAILED
from game.search.goal_gap import gap
from game.search.movegen.line_inputs import Placement
from game.search.prover.successors import MoveGenerator, placements_in
from game.search.prover.win_beam import beam, evaluator_for
from game.search.shared_work import SharedWork

_WIDTHS = (3, 30, 300)
_MOST_POSITIONS = 30_000
_WORTH_OF_A_GOAL = 2000
_NEARER_BY_A_STAGE = 1e6
_FURTHEST = 10**100
"""A score by reactions can be too large for a float."""


def _distance(play: Play) -> float:
    """Each counted goal adds up to 1, and each row of cells that is left about as much. Having
    failed adds a half."""
    board, goals = play.board, play.level.goals
    gaps = (
        min(gap(goal, progress, board), _FURTHEST) / (goal.target or board.grid.width)
        for goal, progress in zip(goals, play.tally.progress, strict=True)
    )
    return sum(gaps) + (play.end == FAILED) / 2 - _NEARER_BY_A_STAGE * play.stage_number


class Miss(NamedTuple):
    distance: tuple[float, int]
    moves: list[Placement]
    unmet: list[tuple[Goal, int]]
    """With what each has reached, or how many cells are wrong."""
    stage: int
    failed: Goal | None = None
    """The condition that its last move loses by."""


class NearestMiss(SharedWork):
    """Wider and wider beams. A small level is searched whole."""

    def __init__(self, level: Level) -> None:
        super().__init__()
        self._level = level
        self.miss: Miss | None = None

    @property
    def tasks(self) -> int:
        return len(_WIDTHS)

    def do(self, task: int) -> Iterator[Miss | None]:
        start, evaluate = play_of(self._level).lean_copy(), evaluator_for(self._level)
        if start.end:
            return
        best, nearest = None, (float("inf"), 0)

        def worth(play: Play) -> float:
            return evaluate(play) - _WORTH_OF_A_GOAL * _distance(play)

        movegen = MoveGenerator(self._level)
        for play, line in islice(beam(start, movegen, worth, _WIDTHS[task]), _MOST_POSITIONS):
            # Where only surviving counts, the longer line is the nearer.
            pieces = play.tally.pieces * (-1 if play.level.goals.is_open_ended else 1)
            if (distance := (_distance(play), pieces)) < nearest:
                best, nearest = (play, line), distance
            yield from movegen.meter.pauses()
        if best:
            play, line = best
            board, pairs = play.board, zip(play.level.goals, play.tally.progress, strict=True)
            unmet = [
                (goal, goal.reached(own, board) if goal.target else gap(goal, own, board))
                for goal, own in pairs
                if gap(goal, own, board)
            ]
            failed = play.level.fails.first_met(play.tally.failing, board)
            yield Miss(nearest, placements_in(line), unmet, play.stage_number, failed)

    def take(self, finding: Any) -> None:
        if not self.miss or finding.distance < self.miss.distance:
            self.miss = finding
