"""One player's keys over time: which are held, which repeat, and which wait for a piece.

A grid game and a tower each have one.
"""

from collections.abc import Container
from copy import copy

from game.engine.inputs import Action, Handling

MOST_EARLY = 10_000
"""Presses that can wait for one piece. They all act in one tick, which must stay short."""


class Keyboard:
    def __init__(self, handling: Handling) -> None:
        self.handling = handling
        self.held: dict[Action, int] = {}
        """Ticks for which each action has been held, in the order pressed."""
        self.early: list[Action] = []
        """What was pressed while there was no piece to move."""
        self._is_cut_due = False

    def copy(self) -> "Keyboard":
        twin = copy(self)
        twin.held, twin.early = self.held.copy(), self.early.copy()
        return twin

    def press(self, action: Action, has_piece: bool) -> bool:
        """Gives whether to act on it now. Without a piece to move, it waits."""
        if action in self.held:
            return False
        self.held[action] = 0
        if not has_piece and len(self.early) < MOST_EARLY:
            self.early.append(action)
        return has_piece

    def release(self, action: Action) -> None:
        self.held.pop(action, None)

    def tick(self) -> None:
        for action in self.held:
            self.held[action] += 1

    def press_again(self, actions: Container[Action], least_ticks: int = 0) -> None:
        """Those of them that have been down so long wait for the next piece, before all others."""
        down = (one for one, ticks in self.held.items() if ticks >= least_ticks)
        self.early[:0] = [one for one in down if one in actions and one not in self.early]

    def drain_early(self) -> list[Action]:
        early, self.early = self.early, []
        return early

    def take_early(self) -> list[Action]:
        """What a piece gets as it appears.

        A hold goes first, so that the other keys steer the piece that it brings. A hard drop
        never waits: it would lock a piece that the player has not seen.
        """
        buffers = self.handling.buffer
        wanted = (one for one in self.drain_early() if buffers and one is not Action.DROP)
        return sorted(wanted, key=lambda action: action is not Action.HOLD)

    def note_new_piece(self) -> None:
        self._is_cut_due = self.handling.shift_cut > 0

    def _cut_shift(self) -> None:
        """In a new piece's first tick. A key that has only just gone down is left alone."""
        self._is_cut_due, most = False, self.handling.shift_delay - self.handling.shift_cut
        for action, ticks in self.held.items():
            self.held[action] = ticks and min(ticks, most)

    def repeating(self, pair: Container[Action]) -> Action | None:
        """The one of two opposite actions that repeats in this tick: the last pressed, when due."""
        if self._is_cut_due:
            self._cut_shift()
        for action in reversed(self.held):
            if action in pair:
                overdue = self.held[action] - self.handling.shift_delay
                due = overdue >= 0 and not overdue % (self.handling.shift_repeat or 1)
                return action if due else None
        return None
