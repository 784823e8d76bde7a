"""One player's keys over time: which are held, which repeat, and which wait for a piece."""

from collections.abc import Container

from game.engine.inputs import Action, Handling


class Keyboard:
    __slots__ = ("early", "held")

    def __init__(self) -> None:
        self.held: dict[Action, int] = {}
        """Ticks for which each action has been held, in the order pressed."""
        self.early: list[Action] = []
        """What was pressed while there was no piece to move."""

    def copy(self) -> "Keyboard":
        twin = Keyboard()
        twin.held, twin.early = self.held.copy(), self.early.copy()
        return twin

    def tick(self) -> None:
        for action in self.held:
            self.held[action] += 1

    def take_early(self, handling: Handling) -> list[Action]:
        """What a piece gets as it appears.

        A hold goes first, so that the other keys steer the piece that it brings. A hard drop
        never waits: it would lock a piece that the player has not seen.
        """
        early, self.early = self.early, []
        wanted = (action for action in early if handling.buffer and action is not Action.DROP)
        return sorted(wanted, key=lambda action: action is not Action.HOLD)

    def cut_shift(self, handling: Handling) -> None:
        """For a new piece's first tick. A key that has only just gone down is left alone."""
        most = handling.shift_delay - handling.shift_cut
        for action, ticks in self.held.items():
            self.held[action] = ticks and min(ticks, most)

    def repeating(self, pair: Container[Action], handling: Handling) -> Action | None:
        """The one of two opposite actions that repeats in this tick: the last pressed, when due."""
        for action in reversed(self.held):
            if action in pair:
                overdue = self.held[action] - handling.shift_delay
                due = overdue >= 0 and not overdue % (handling.shift_repeat or 1)
                return action if due else None
        return None
