"""All that a level or a stage asks for."""

from functools import cached_property

from game.engine.board import Board
from game.engine.goals import Deed, Goal
from game.engine.tally import Amount


class Aim(tuple[Goal, ...]):
    """Goals that must all hold after the same lock. There is at least one."""

    @cached_property
    def is_open_ended(self) -> bool:
        return all(goal.traits.is_open_ended for goal in self)

    @cached_property
    def can_be_met(self) -> bool:
        return all(goal.traits.can_be_met for goal in self)

    @cached_property
    def is_about_board(self) -> bool:
        return any(goal.traits.is_about_board for goal in self)

    @cached_property
    def counts(self) -> bool:
        return any(goal.traits.count for goal in self)

    @cached_property
    def counts_every_lock(self) -> bool:
        return any(goal.traits.count and not goal.traits.needs_clear for goal in self)

    @cached_property
    def needs_event(self) -> bool:
        """Whether a lock that scores, clears and spins nothing is sure not to meet it."""
        of_this_lock = any(goal.traits.needs_clear and not goal.lasts for goal in self)
        return of_this_lock or all(goal.traits.needs_clear for goal in self) or not self.can_be_met

    @cached_property
    def has_exact(self) -> bool:
        return any(goal.exact for goal in self)

    @cached_property
    def reads(self) -> frozenset[str]:
        return frozenset(name for goal in self if goal.traits.count for name in goal.traits.reads)

    @property
    def nothing_yet(self) -> tuple[Amount, ...]:
        return (0,) * len(self)

    def counted(self, deed: Deed) -> tuple[Amount, ...]:
        pairs = zip(self, deed.tally.progress, strict=True)
        return tuple([goal.counted(before, deed) for goal, before in pairs])

    def is_met(self, progress: tuple[Amount, ...], board: Board) -> bool:
        for number, goal in enumerate(self):  # noqa: SIM110 - a generator is twice as slow
            if not goal.is_met(progress[number], board):
                return False
        return True

    def is_overshot(self, progress: tuple[Amount, ...], board: Board) -> bool:
        return any(goal.is_overshot(own, board) for goal, own in zip(self, progress, strict=True))


NO_AIM = Aim([Goal()])
