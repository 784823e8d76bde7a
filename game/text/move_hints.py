"""The steps of a hinted move that is more than turning, moving and dropping."""

from collections.abc import Callable, Sequence
from itertools import groupby

from game.engine.inputs import Action
from game.text.numbers import counted

_SLIDES = {Action.LEFT: "left", Action.RIGHT: "right"}
_TURNS = {
    Action.CLOCKWISE: "turn it right",
    Action.ANTICLOCKWISE: "turn it left",
    Action.HALF_TURN: "turn it half round",
    Action.FLIP: "flip it",
}


def _step(action: Action, times: int, key: str) -> str:
    if action in _SLIDES:
        return f"Slide it {counted(times, 'cell')} to the {_SLIDES[action]}."
    if action is Action.DOWN:
        return f"Press {key} to lower it {counted(times, 'row')}."
    how_often = {1: "", 2: " twice"}.get(times, f" {times} times")
    return f"Press {key}{how_often} to {_TURNS[action]}."


def move_steps(
    before: Sequence[Action], after: Sequence[Action], key_for: Callable[[str], str]
) -> list[str]:
    """Numbered sentences for the keys `before` the piece is on the white rings, and `after`.
    Without the former there are no rings."""

    def said(actions: Sequence[Action]) -> list[str]:
        return [_step(one, len(list(run)), key_for(one)) for one, run in groupby(actions)]

    steps = said([one for one in before if one in _TURNS])
    if before:
        lower = f"press {key_for(Action.DOWN)} until it is on them"
        steps.append(f"Move it above the white rings, and {lower}. Do not drop it.")
    steps += said(after)
    if before and after and after[-1] in _TURNS:
        steps[-1] += " It twists into place."
    return [f"{number}. {step}" for number, step in enumerate(steps, 1)] if steps[1:] else steps


def way_back(moves: int) -> str:
    return f"Undo {counted(moves, 'move')} to get back on course." if moves else ""
