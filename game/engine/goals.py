"""The kinds of goal. Other code asks for a goal's traits, never for its name."""

from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

from game.engine import scoring
from game.engine.board import Board
from game.engine.records import slotted
from game.engine.tally import Tally


@slotted
class GoalKind:
    """One of the first three fields says when it is met; with none, it never is. The defaults
    of the others claim nothing, so they are always right."""

    total: str = ""
    """The field of `Tally` that must reach the goal's count."""
    measure: Callable[[Board], int] | None = None
    """What the board must show, at least the goal's count of."""
    to_clear: Callable[[Board], int] | None = None
    """The cells that must all go. A cell stays one of them until it is cleared."""

    is_open_ended: bool = False
    """Running out of pieces or time is a finish, not a loss."""
    needs_opponent: bool = False
    needs_grid: bool = True
    doubt: Callable[[Board, int], str] = lambda board, count: ""
    """Why a designer can hardly mean it, with this board and count."""

    # For the prover and the bot.
    fewest_clears: Callable[[int, int], int] = lambda count, reached: 0
    """That a win still takes. Too high a number would prove a winnable level impossible."""
    is_colorblind: bool = False
    """It asks nothing about colours, pieces or inert cells."""
    empties_board: bool = False
    counts_clears: bool = False
    """Its count is of clears; below, of the phases of one chain."""
    counts_phases: bool = False
    favours_chains: bool = False

    @property
    def is_counted(self) -> bool:
        return bool(self.total or self.measure)

    @property
    def can_be_met(self) -> bool:
        return self.is_counted or bool(self.to_clear)

    @property
    def sees_only_cells(self) -> bool:
        return self.is_colorblind or not self.is_about_board

    @property
    def is_about_board(self) -> bool:
        return bool(self.measure or self.to_clear)


def _without_anchors(board: Board, count: int) -> str:
    return "" if board.anchored else "the board has no anchored cell, so the first piece wins"


def _above_the_well(board: Board, count: int) -> str:
    return f"the well is only {board.grid.height} high" if count > board.grid.height else ""


GOALS = {
    "endless": GoalKind(is_open_ended=True, needs_grid=False),
    "clear-board": GoalKind(to_clear=attrgetter("filled"), is_colorblind=True, empties_board=True),
    "clear-anchored": GoalKind(
        to_clear=attrgetter("anchored"), doubt=_without_anchors, is_colorblind=True
    ),
    "rows": GoalKind(
        total="rows", fewest_clears=lambda count, reached: count - reached, counts_clears=True
    ),
    "score": GoalKind(
        total="score",
        fewest_clears=lambda count, reached: scoring.clears_for(count - reached),
        favours_chains=True,
    ),
    "chain": GoalKind(
        total="longest_chain",
        fewest_clears=lambda count, reached: count,
        counts_phases=True,
        favours_chains=True,
    ),
    "height": GoalKind(
        measure=lambda board: board.grid.top(board.filled),
        needs_grid=False,
        doubt=_above_the_well,
        is_colorblind=True,
    ),
    "outlast": GoalKind(needs_opponent=True),
}


class Goal(NamedTuple):
    kind: str = "endless"
    target: int = 0

    @property
    def traits(self) -> GoalKind:
        return GOALS[self.kind]

    def reached(self, tally: Tally, board: Board) -> int:
        """How much of the count there is."""
        traits = GOALS[self.kind]
        if traits.total:
            return int(getattr(tally, traits.total))
        return traits.measure(board) if traits.measure else 0

    def is_met(self, tally: Tally, board: Board) -> bool:
        traits = GOALS[self.kind]
        if traits.total or traits.measure:
            return self.reached(tally, board) >= self.target
        return traits.to_clear is not None and not traits.to_clear(board)
