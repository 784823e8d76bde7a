"""What a player can press, and how they like it handled."""

from enum import StrEnum
from typing import NamedTuple

from game.engine.pieces.kicks import ANTICLOCKWISE, CLOCKWISE, FLIP, HALF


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
    """With a tray, it picks the next piece."""
    FLIP = "flip"


DIRECTIONS = (Action.LEFT, Action.RIGHT, Action.DOWN, Action.UP)


class Input(NamedTuple):
    action: Action
    pressed: bool = True


TimedInput = tuple[int, Input]
"""The number of ticks that had passed, and the input."""


_TAPS = {action: (Input(action, True), Input(action, False)) for action in Action}


def taps(*actions: Action) -> list[Input]:
    """A press and a release of each action."""
    return [one for action in actions for one in _TAPS[action]]


class Handling(NamedTuple):
    shift_delay: int = 10
    """Ticks before a held direction repeats."""
    shift_repeat: int = 2
    """Ticks between repeats; 0 is instant."""
    soft_drop: int = 20
    """Times the fall speed; 0 is instant."""
    shift_cut: int = 0
    """Ticks for which a direction that is already held leaves a new piece alone."""
    buffer: bool = True
    """Whether what is pressed before a piece appears is applied to it."""


DEFAULT_HANDLING = Handling()

TURNS = {
    Action.CLOCKWISE: CLOCKWISE,
    Action.ANTICLOCKWISE: ANTICLOCKWISE,
    Action.HALF_TURN: HALF,
    Action.FLIP: FLIP,
}
STEPS = {Action.LEFT: (-1, 0), Action.RIGHT: (1, 0), Action.DOWN: (0, -1), Action.UP: (0, 1)}
SIDEWAYS = (Action.LEFT, Action.RIGHT)
