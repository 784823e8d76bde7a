"""What a player can press, and how held keys repeat."""

from collections.abc import Container, Mapping
from enum import StrEnum
from typing import NamedTuple


class Action(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    DOWN = "down"
    UP = "up"
    """Only under `entry: place`."""
    DROP = "drop"
    CLOCKWISE = "cw"
    ANTICLOCKWISE = "ccw"
    HALF_TURN = "half"
    HOLD = "hold"


class Input(NamedTuple):
    action: Action
    pressed: bool = True


TimedInput = tuple[int, Input]
"""The number of ticks that had passed, and the input."""


def taps(*actions: Action) -> list[Input]:
    """A press and a release of each action."""
    return [Input(action, pressed) for action in actions for pressed in (True, False)]


class Handling(NamedTuple):
    shift_delay: int = 10
    """Ticks before a held direction repeats."""
    shift_repeat: int = 2
    """Ticks between repeats; 0 is instant."""
    soft_drop: int = 20
    """Times the fall speed; 0 is instant."""


DEFAULT_HANDLING = Handling()


def repeating(
    held: Mapping[Action, int], pair: Container[Action], handling: Handling
) -> Action | None:
    """The one of two opposite actions that repeats in this tick: the last pressed, when due.

    `held` has the ticks for which each action has been held, in the order pressed.
    """
    for action in reversed(list(held)):
        if action in pair:
            overdue = held[action] - handling.shift_delay
            return action if overdue >= 0 and not overdue % (handling.shift_repeat or 1) else None
    return None
