"""All that a level or a stage asks for."""

from collections.abc import Iterable

from game.engine.board.board import Board
from game.engine.rules.goals import Goal, LockFacts
from game.engine.rules.tally import Amount


class GoalSet(tuple[Goal, ...]):
    """Goals that must all hold after the same lock, or conditions of which any one loses.

    What follows from them is worked out once, since every lock of a search asks for it.
    """

    def __init__(self, goals: Iterable[Goal]) -> None:
        kinds = [goal.traits for goal in self]
        counting = [kind for kind in kinds if kind.count]
        self.is_open_ended = all(kind.is_open_ended for kind in kinds)
        self.can_be_met = all(kind.can_be_met for kind in kinds)
        self.is_about_board = any(kind.is_about_board for kind in kinds)
        self.has_exact = any(goal.exact for goal in self)
        self.counts = bool(counting)
        self.counts_every_lock = not all(kind.needs_clear for kind in counting)
        self.reads = frozenset(name for kind in counting for name in kind.reads)
        of_this_lock = any(goal.traits.needs_clear and not goal.lasts for goal in self)
        self.needs_event = of_this_lock or all(
            kind.needs_clear or not kind.can_be_met for kind in kinds
        )
        """Whether a lock that scores, clears and spins nothing is sure not to meet it."""
        self.sleeps = self.needs_event and not self.counts_every_lock
        """Whether such a lock can be skipped, since it also counts for no goal."""
        self.nothing_yet: tuple[Amount, ...] = (0,) * len(self)
        self._cells_to_clear = (
            kinds[0].to_clear if len(self) == 1 and self[0].is_about_all else None
        )

    def __reduce__(self) -> tuple[object, tuple[object]]:
        return GoalSet, (tuple(self),)

    def counted(self, progress: tuple[Amount, ...], facts: LockFacts) -> tuple[Amount, ...]:
        if len(self) == 1:
            return (self[0].counted(progress[0], facts),)
        pairs = zip(self, progress, strict=True)
        return tuple([goal.counted(before, facts) for goal, before in pairs])

    def is_met(self, progress: tuple[Amount, ...], board: Board) -> bool:
        if self._cells_to_clear:
            return not self._cells_to_clear(board)
        for number, goal in enumerate(self):  # noqa: SIM110 - a generator is twice as slow
            if not goal.is_met(progress[number], board):
                return False
        return True

    def first_met(self, progress: tuple[Amount, ...], board: Board) -> Goal | None:
        pairs = zip(self, progress, strict=True)
        return next((goal for goal, own in pairs if goal.is_met(own, board)), None)

    def overshot(self, progress: tuple[Amount, ...], board: Board) -> Goal | None:
        pairs = zip(self, progress, strict=True)
        return next((goal for goal, own in pairs if goal.is_overshot(own, board)), None)

    def following(self, outlines: tuple[int, ...]) -> "GoalSet":
        """As the goals of a stage with these outlines."""
        places = tuple(filter(None, outlines))
        return GoalSet(
            goal._replace(target=len(places), exact=True, places=places)
            if goal.traits.follows_outlines
            else goal
            for goal in self
        )


NO_GOALS, NO_FAILS = GoalSet([Goal()]), GoalSet([])
