"""The colour evaluator: what a shortlist of placements is worth, by locks played on paint."""

from functools import cached_property

from game.engine.rules.gate import STANDARD
from game.engine.rules.goals import Goal
from game.engine.rules.level import Level
from game.engine.slots import slotted
from game.search.accelerators.colors import can_paint
from game.search.accelerators.colors.painted_board import PaintedBoard
from game.search.beam import ranked
from game.search.bot.evaluators.placement import PlacementEvaluator, Strategy
from game.search.bot.evaluators.shortlist import Shortlist
from game.search.bot.evaluators.weights import for_estimates
from game.search.bot.interface import Candidate

_KINDS = ["endless", "outlast", "rows", "score", "chain", "clear-board", "clear-anchored"]
_KNOWN_GOALS = STANDARD.where(Goal, kind=_KINDS, exact=[False]).where(Level, queue=[None])
"""Paint says nothing of other goals, and in a puzzle each move counts."""


@slotted
class Estimate(Candidate):
    """With the paint and the cells that the placement leaves."""

    paint: int
    filled: int


class ColorEvaluator:
    def __init__(self, level: Level, stage: int, chain_goal: int) -> None:
        part = level.parts[stage]
        self._rules, self._grid = part.rules, part.board.grid
        self._setting = level, stage, chain_goal
        self.applies = can_paint(level, stage) and self._serves_goals(part)
        self._wants_all = [goal.empties_board for goal in part.goals if goal.traits.to_clear]
        """For each goal of clearing cells: whether all must go, or only the anchored ones."""
        self._shortlist = Shortlist(level, part.rules)

    @cached_property
    def by_lock(self) -> PlacementEvaluator:
        """It has the same weights, and asks the engine."""
        return PlacementEvaluator(*self._setting, for_estimates(self._rules))

    def _serves_goals(self, level: Level) -> bool:
        rules, by_lock = level.rules, self.by_lock
        packs = rules.gravity_traits.packs_columns and not rules.hovers
        if by_lock.minds_spins or (by_lock.boards.favours_chains and not packs):
            return False
        asks_for_color = any(goal.color and goal.traits.is_about_board for goal in level.goals)
        return _KNOWN_GOALS.admits(level) and not asks_for_color

    def estimates(
        self, painted: PaintedBoard, strategy: Strategy, count: int, shuns_matches: bool = False
    ) -> list[Estimate]:
        """Of so many placements at most, the best first."""
        board, by_lock, boards, found = painted.board, self.by_lock, self.by_lock.boards, []
        value_of, climb, stride = boards.colors.value, by_lock.climb, board.grid.stride
        for piece, state, corner, added in self._shortlist.best(painted, count, shuns_matches):
            paint, filled, clears, phases, _ = painted.lock(painted.paint, board.filled, added)
            anchored = board.anchored & filled
            value = climb and climb * (corner // stride + piece.form.poses[state].height / 2)
            value += value_of(painted.planes, paint, filled, board.walls, anchored)
            if clears:
                value += by_lock.for_matches(strategy, clears, phases)
            for wants_all in self._wants_all:
                for_all = -by_lock.weights.cell_left * filled.bit_count()
                value += for_all if wants_all else boards.uncovering(anchored, filled)
            found.append(Estimate(piece, state, corner, None, value, paint, filled))
        return ranked(found)

    def promise(self, painted: PaintedBoard, after: Estimate) -> int:
        """The longest chain that one more cell would set off, where the board `plays_chains`."""
        planes, grid, longest = painted.planes, self._grid, 0
        shadow = after.filled if self._rules.falls_after_lock else grid.at_or_under(after.filled)
        surface = (shadow << grid.stride | grid.floor) & ~shadow & grid.well
        spots = surface * planes.copies & self._shortlist.contacts.nearly_matched(after.paint)
        while spots:
            probe = spots & -spots
            spots ^= probe
            lock = painted.lock(after.paint, after.filled, probe)
            if matched := lock.first_match:
                longest = max(longest, lock.phases)
                # Other places beside that match would only make it again.
                spots &= ~(matched << 1 | matched >> 1 | matched << grid.stride)
        return longest
