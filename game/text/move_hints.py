"""The steps of a hinted move that is more than turning, moving and dropping."""

from collections.abc import Callable, Sequence
from itertools import groupby

from game.engine.inputs import Action
from game.text.numbers import counted

_SLIDES = {Action.LEFT: "left", Action.RIGHT: "right"}
_TURNS = {
    Action.CLOCKWISE: "Turn it right",
    Action.ANTICLOCKWISE: "Turn it left",
    Action.HALF_TURN: "Turn it half round",
    Action.FLIP: "Flip it",
}


def _step(action: Action, times: int, key: str) -> str:
    if action in _SLIDES:
        return f"Slide it {times} to the {_SLIDES[action]}."
    if action is Action.DOWN:
        return f"Lower it {times} {'row' if times == 1 else 'rows'} with {key}."
    how_often = {1: "", 2: " twice"}.get(times, f" {times} times")
    return f"{_TURNS[action]}{how_often} with {key}."


def move_steps(
    before: Sequence[Action], after: Sequence[Action], key_for: Callable[[str], str]
) -> list[str]:
    """Numbered sentences for the keys `before` the piece is on the white rings, and `after`.
    Without the former there are no rings."""

    def said(actions: Sequence[Action]) -> list[str]:
        return [_step(one, len(list(run)), key_for(one)) for one, run in groupby(actions)]

    steps = said([one for one in before if one in _TURNS])
    if before:
        lower = f"lower it onto them with {key_for(Action.DOWN)}"
        steps.append(f"Bring it over the white rings, and {lower}. Do not drop it.")
    steps += said(after)
    if before and after and after[-1] in _TURNS:
        steps[-1] += " It twists into place."
    return [f"{number}. {step}" for number, step in enumerate(steps, 1)] if steps[1:] else steps


def way_back(moves: int) -> str:
    return f"Undo {counted(moves, 'move')} to get back on course." if moves else ""
