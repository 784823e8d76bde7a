"""The keys for a hinted move that needs a tuck or a spin."""

from collections.abc import Iterable
from itertools import groupby, takewhile

from game.engine.inputs import Action, TimedInput

_WORDS = {
    Action.LEFT: "left",
    Action.RIGHT: "right",
    Action.DOWN: "down",
    Action.CLOCKWISE: "turn right",
    Action.ANTICLOCKWISE: "turn left",
    Action.HALF_TURN: "half turn",
    Action.FLIP: "flip",
}


def move_hint(inputs: Iterable[TimedInput]) -> str:
    """Of the first piece. Empty if it is only turned, moved and dropped."""
    pressed = (one.action for _, one in inputs if one.pressed)
    actions = [
        one for one in takewhile(lambda one: one is not Action.DROP, pressed) if one in _WORDS
    ]
    runs = [(action, len(list(run))) for action, run in groupby(actions)]
    if all(action is not Action.DOWN for action, _ in runs[:-1]):
        return ""
    steps = (_WORDS[action] + f" ×{times}" * (times > 1) for action, times in runs)
    return f"The way in, from where the hint was asked: {', '.join(steps)}."
