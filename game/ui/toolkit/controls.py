"""What a screen offers to the mouse and the keyboard, declared afresh as it is drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.systems.keys import Key
from game.ui.toolkit.box import Box

Do = Callable[[], object]


class Shortcut(NamedTuple):
    label: str
    do: Do | None
    """None while it is disabled."""

    def run(self) -> None:
        if self.do:
            self.do()


class Command(NamedTuple):
    """A button as data, for rows and columns of them."""

    id: str
    label: str
    do: Do | None
    icon: str = ""
    shortcut: str = ""
    tip: str = ""
    primary: bool = False
    chosen: bool = False


class Pointer(NamedTuple):
    x: float
    y: float
    button: str = "left"
    double: bool = False


class Drag(NamedTuple):
    """What a press turns into while the button stays down."""

    move: Callable[[Pointer], object]
    release: Do = lambda: None
    drop: Callable[[Pointer], object] | None = None
    """After `release`, if the button was let go, and not if the drag was interrupted."""
    press: Callable[[Pointer], object] | None = None
    """Takes the other buttons, which otherwise end it."""
    scroll: Callable[[float], object] | None = None


@dataclass(slots=True)
class Control:
    id: str
    """Lower case, and unique on its screen. Code refers to this, and never to a label."""
    box: Box
    activate: Do | None = None
    """On a click, Enter or Space."""
    press: Callable[[Pointer], Drag | None] | None = None
    key: Callable[[Key], bool] | None = None
    """While focused. Returns whether the key was used."""
    scroll: Callable[[float], object] | None = None
    hover: Callable[[Pointer], object] | None = None
    on_tab: Do | None = None
    tip: str = ""
    focusable: bool = True
    glides: bool = False
    """Whether `scroll` takes parts of a notch, and not only 1 and -1."""
    parts: Sequence[Box] | None = None
    """Where it shows something, if that is not all of its box: the items of a list, say."""


def neighbour(controls: Sequence[Control], start: Control, dx: int, dy: int) -> Control | None:
    """The control that an arrow key leads to."""
    here = start.box

    def cost(control: Control) -> float | None:
        box = control.box
        gap_x = max(box.x - here.right, here.x - box.right)
        gap_y = max(box.y - here.bottom, here.y - box.bottom)
        ahead = (box.cx - here.cx) * dx + (box.cy - here.cy) * dy
        along, aside = (gap_x, gap_y) if dx else (gap_y, gap_x)
        if ahead <= 0 or along < -2:
            return None
        drift = abs(box.y - here.y) if dx else abs(box.x - here.x)
        return along + 4 * max(0, aside + 4) + drift / 100

    costs = [(found, n) for n, other in enumerate(controls) if (found := cost(other)) is not None]
    return controls[min(costs)[1]] if costs else None
