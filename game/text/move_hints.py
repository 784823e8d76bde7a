"""The keys for a hinted move that needs a tuck, a spin or a certain order."""

from collections.abc import Iterable
from itertools import groupby

from game.engine.inputs import Action

_WORDS = {
    Action.LEFT: "left",
    Action.RIGHT: "right",
    Action.DOWN: "down",
    Action.CLOCKWISE: "turn right",
    Action.ANTICLOCKWISE: "turn left",
    Action.HALF_TURN: "half turn",
    Action.FLIP: "flip",
}


def move_hint(pressed: Iterable[Action], is_instant: bool = False) -> str:
    """For the keys of one piece. Empty if it is only turned, moved and dropped, unless it is on
    the stack all the time, where their order decides the place."""
    actions = (one for one in pressed if one in _WORDS)
    runs = [(action, len(list(run))) for action, run in groupby(actions)]
    is_tucked = any(action is Action.DOWN for action, _ in runs[:-1])
    if not (is_tucked or (is_instant and len(runs) > 1)):
        return ""
    steps = (_WORDS[action] + f" ×{times}" * (times > 1) for action, times in runs)
    return f"The way in, from where the hint was asked: {', '.join(steps)}."
