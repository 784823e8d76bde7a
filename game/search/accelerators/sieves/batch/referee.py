"""Who wins and who loses: `game.engine.rules.lock` for many locks at once."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from operator import add, or_

import numpy as np

from game.engine.play.play import Play
from game.engine.rules.goals import Goal
from game.engine.rules.relevance import totals_that_matter
from game.engine.rules.tally import Amount, Tally
from game.search.accelerators.sieves.batch.chains import Chains, Needs
from game.search.accelerators.sieves.batch.goals import (
    COUNTS,
    LEFT_TO_DO,
    MEASURES,
    ManyLocks,
    is_enough,
)
from game.search.accelerators.sieves.batch.lanes import Flags, Numbers, Plane, Planes, has_any
from game.search.accelerators.sieves.batch.layout import PlaneLayout

Totals = Numbers
"""By total and board: some fields of each game's `Tally`, and then what its goals have counted."""


def _counts_colors(goal: Goal) -> bool:
    """Its amounts have a bit for each."""
    return goal.traits.join is or_ and goal.traits.readings is not frozenset


def _reading(goal: Goal, amounts: Numbers) -> Numbers:
    return np.bitwise_count(amounts).astype(np.int64) if _counts_colors(goal) else amounts


class Referee:
    def __init__(self, start: Play, layout: PlaneLayout, counts_rows: bool) -> None:
        level, rules, self._layout = start.level, start.rules, layout
        self.goals = level.goals
        self._conditions = conditions = [*level.goals, *level.fails]
        reads = totals_that_matter(level) | ({"rows"} if counts_rows else set())
        table = rules.score_table if "score" in reads else None
        self._tallied: list[str] = [name for name in ("rows", "combo") if name in reads]
        self._tallied += ["held_points"] * bool(table and table.holds_all_clear)
        lasting = (n for n, one in enumerate(conditions) if one.traits.count and one.lasts)
        self._lasting = {number: at for at, number in enumerate(lasting, len(self._tallied))}
        named = {one.reaction for one in conditions if one.reaction}
        reactions = [
            number
            for number, one in enumerate(rules.reactions)
            if one.name in named or (one.points and "score" in reads)
        ]
        by_clears = any(one.traits.counts_clears or one.rows is not None for one in conditions)
        by_boards = any(
            one.traits.is_about_board or one.traits.counts_emptying for one in conditions
        )
        self.needs = Needs(
            by_clears or bool(reads & {"rows", "score"}), reactions, by_boards or bool(table)
        )
        """Of a last lock."""
        self.minds_spins = "spins" in reads

    def totals_of(self, plays: Sequence[Play]) -> Totals:
        totals = [self._totals(play.tally) for play in plays]
        return np.array(totals, np.int64).reshape(len(plays), -1).T.copy()

    def _totals(self, tally: Tally) -> list[int]:
        amounts = [*tally.progress, *tally.failing]
        lasting = (self._as_number(self._conditions[n], amounts[n]) for n in self._lasting)
        return [*(getattr(tally, name) for name in self._tallied), *lasting]

    def _as_number(self, goal: Goal, amount: Amount) -> int:
        if isinstance(amount, int):
            return min(amount, goal.target + goal.exact)
        if _counts_colors(goal):
            return sum(1 << self._layout.color_names.index(str(color)) for color in amount)
        return goal.target * bool(is_enough(goal, np.array([*amount], np.int64)).any())

    def tallies(self, totals: Totals) -> Mapping[str, Numbers]:
        """A field that no rule reads is 0."""
        own = zip(self._tallied, totals, strict=False)
        return defaultdict(lambda: np.zeros(totals.shape[1], np.int64), own)

    def missing(self, number: int, totals: Totals) -> Numbers:
        """What one of the goals that count must still be given."""
        goal = self.goals[number]
        if not goal.lasts:
            return np.full(totals.shape[1], goal.target)
        return np.maximum(goal.target - _reading(goal, totals[self._lasting[number]]), 0)

    def left_to_do(self, goal: Goal, planes: Planes) -> Plane:
        return LEFT_TO_DO[goal.kind](goal, self._layout, planes)

    def measure(self, goal: Goal, planes: Planes) -> Numbers:
        return MEASURES[goal.kind](goal, self._layout, planes)

    def judged(
        self, chains: Chains, before: Totals, is_spin: Flags, tally: Tally
    ) -> tuple[Totals, Flags, Flags]:
        """The totals after the locks, which win, and which lose. All is in the order in which the
        chains were given, and `tally` is that of one game after its lock."""
        tallies = self.tallies(after := before.copy())
        for phase in chains.phases if "rows" in self._tallied else ():
            tallies["rows"][phase.which] += phase.clears
        if "combo" in self._tallied:
            tallies["combo"][:] = (tallies["combo"] + 1) * (chains.lengths > 0)
        earlier, reactions = self.tallies(before), self.needs.reactions
        locks = ManyLocks(self._layout, chains, reactions, is_spin, earlier, tallies, tally)
        misses, loses = np.zeros((2, len(is_spin)), bool)
        for number, goal in enumerate(self._conditions):
            total = after[self._lasting[number]] if number in self._lasting else None
            is_met = self._is_met(goal, locks, total)
            if number >= len(self.goals):
                loses |= is_met
            else:
                misses |= ~is_met
                if goal.exact and total is not None:
                    loses |= _reading(goal, total) > goal.target
        self._layout.meter.spend(4 + 5 * len(self._conditions), chains.lengths)
        return after, ~(misses | loses), loses

    def _is_met(self, goal: Goal, locks: ManyLocks, total: Numbers | None) -> Flags:
        """It adds the locks to the goal's `total`, if it has one."""
        traits, chains, is_met = goal.traits, locks.chains, np.zeros(len(locks.is_spin), bool)
        if traits.measure:
            is_met[chains.order] = is_enough(goal, self.measure(goal, chains.planes))
        elif traits.is_about_board:
            is_met[chains.order] = ~has_any(self.left_to_do(goal, chains.planes))
        elif total is not None:
            is_sum, is_set = traits.join is add, _counts_colors(goal)
            join = np.add if is_sum else np.bitwise_or if is_set else np.maximum
            for which, amounts in COUNTS[goal.kind](goal, locks):
                total[which] = join(total[which], amounts)
            if not is_set:  # More makes no difference, and would part twins.
                np.minimum(total, goal.target + goal.exact, out=total)
            return is_enough(goal, _reading(goal, total))
        elif traits.count:
            for which, amounts in COUNTS[goal.kind](goal, locks):
                is_met[which] |= is_enough(goal, _reading(goal, amounts))
        return is_met
