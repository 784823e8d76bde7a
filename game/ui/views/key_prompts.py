"""Keycaps beside a well, with what each does."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from game.engine.inputs import Action
from game.language import trc
from game.render import theme
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.keycaps import draw_keycap, keycap_width
from game.ui.toolkit.painter import Painter


class Prompt(NamedTuple):
    id: str
    """Under which the settings remember that the player knows it."""
    label: str
    shown: tuple[Action, ...]
    """The actions whose keys are drawn."""
    also: tuple[Action, ...] = ()
    """Others that do the same job."""

    def is_among(self, actions: Collection[Action]) -> bool:
        return any(action in actions for action in (*self.shown, *self.also))


MOVE = Prompt("move", trc("what a key does", "Move"), (Action.LEFT, Action.RIGHT))
TURN = Prompt(
    "turn",
    trc("what a key does", "Turn"),
    (Action.CLOCKWISE,),
    (Action.ANTICLOCKWISE, Action.HALF_TURN),
)
DROP = Prompt("drop", trc("what a key does", "Drop"), (Action.DROP,))
LOWER = Prompt("lower", trc("what a key does", "Lower"), (Action.DOWN,))
HOLD = Prompt("hold", trc("what a key does", "Hold"), (Action.HOLD,))
FLIP = Prompt("flip", trc("what a key does", "Flip"), (Action.FLIP,))
PROMPTS = MOVE, TURN, DROP, LOWER, HOLD, FLIP


def prompts_height(count: int, row: float) -> float:
    return count * (row + theme.S) - theme.S + 2 * theme.ROOMY


def draw_key_prompts(
    p: Painter,
    box: Box,
    prompts: Sequence[Prompt],
    key_for: Callable[[Action], str],
    used: Collection[Action],
) -> None:
    """One to a row, on a panel. Those that have been `used` turn green."""
    p.panel(box, theme.GROUND, theme.LARGE_RADIUS)
    for prompt, row in zip(
        prompts, box.inset(theme.ROOMY).rows(len(prompts), theme.S), strict=True
    ):
        line, is_used = Stack(row, theme.XS), prompt.is_among(used)
        size = theme.SUBTITLE if row.h > theme.BAR else theme.LABEL
        label = line.left(max(p.width_of(one.label, size, True) for one in prompts) + theme.S)
        p.text(prompt.label, label, theme.ACCENT if is_used else theme.TEXT, size, bold=True)
        room = line.rest.w / len(prompt.shown) - theme.XS
        for action in prompt.shown:
            name = key_for(action)
            cap = line.left(min(room, keycap_width(p, name, row.h)))
            draw_keycap(p, cap, name, theme.ACCENT if is_used else "")
