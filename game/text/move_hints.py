"""The steps of a hinted move that is more than turning, moving and dropping."""

from collections.abc import Callable, Sequence
from itertools import groupby

from game.engine.inputs import Action
from game.language import joined, sentences, tr, trn

_TURNS = Action.CLOCKWISE, Action.ANTICLOCKWISE, Action.HALF_TURN, Action.FLIP


def _step(action: Action, times: int, key: str) -> str:
    match action:
        case Action.LEFT:
            return trn(
                "Slide it {count} cell to the left.", "Slide it {count} cells to the left.", times
            )
        case Action.RIGHT:
            return trn(
                "Slide it {count} cell to the right.", "Slide it {count} cells to the right.", times
            )
        case Action.DOWN:
            return trn(
                "Press {key} to lower it {count} row.",
                "Press {key} to lower it {count} rows.",
                times,
                key=key,
            )
        case Action.CLOCKWISE:
            return trn(
                "Press {key} to turn it right.",
                "Press {key} {count} times to turn it right.",
                times,
                key=key,
            )
        case Action.ANTICLOCKWISE:
            return trn(
                "Press {key} to turn it left.",
                "Press {key} {count} times to turn it left.",
                times,
                key=key,
            )
        case Action.HALF_TURN:
            return trn(
                "Press {key} to turn it half round.",
                "Press {key} {count} times to turn it half round.",
                times,
                key=key,
            )
    return trn("Press {key} to flip it.", "Press {key} {count} times to flip it.", times, key=key)


def move_steps(
    before: Sequence[Action], after: Sequence[Action], key_for: Callable[[str], str]
) -> list[str]:
    """Numbered sentences for the keys `before` the piece is on the white rings, and `after`.
    Without the former there are no rings."""

    def said(actions: Sequence[Action]) -> list[str]:
        return [_step(one, len(list(run)), key_for(one)) for one, run in groupby(actions)]

    steps = said([one for one in before if one in _TURNS])
    if before:
        steps.append(
            tr(
                "Move it above the white rings, and press {key} until it is on them. "
                "Do not drop it.",
                key=key_for(Action.DOWN),
            )
        )
    steps += said(after)
    if before and after and after[-1] in _TURNS:
        steps[-1] = sentences(steps[-1], tr("It twists into place."))
    numbered = [joined(". ", (str(number), step)) for number, step in enumerate(steps, 1)]
    return numbered if steps[1:] else steps


def way_back(moves: int) -> str:
    if not moves:
        return ""
    return trn(
        "Undo {count} move to get back on course.",
        "Undo {count} moves to get back on course.",
        moves,
    )
