"""The attacks between two players of an online match, as one of them knows them.

An attack is on its way until its target's log takes it. Two that were on their way at once have
crossed, and cancel. Each attack says how many of the other's its sender had taken, so both sides
cancel the same amounts, whenever each learns of them.
"""

from typing import NamedTuple


class Shot(NamedTuple):
    tick: int
    amount: int
    taken: int
    """How many of the target's attacks the sender had taken."""


class Crossfire(NamedTuple):
    """Immutable, so that a copy of a match can share it."""

    incoming: tuple[Shot, ...] = ()
    taken: int = 0
    sent: int = 0
    uncancelled: tuple[int, ...] = ()
    """What is left of the latest attacks sent, which may yet turn out to have crossed one."""

    def sending(self, tick: int, amount: int) -> tuple["Crossfire", Shot]:
        after = self._replace(sent=self.sent + 1, uncancelled=(*self.uncancelled, amount))
        return after, Shot(tick, amount, self.taken)

    def awaiting(self, shot: Shot) -> "Crossfire":
        return self._replace(incoming=(*self.incoming, shot))

    def taking(self) -> tuple["Crossfire", int]:
        """Gives what is left of the next attack."""
        shot, left = self.incoming[0], []
        amount, crossed = shot.amount, self.sent - shot.taken
        for own in self.uncancelled[len(self.uncancelled) - crossed :]:
            cancelled = min(own, amount)
            left.append(own - cancelled)
            amount -= cancelled
        return Crossfire(self.incoming[1:], self.taken + 1, self.sent, tuple(left)), amount
