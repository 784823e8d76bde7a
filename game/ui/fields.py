"""Fields for text and numbers."""

from collections.abc import Callable

from game.render import theme
from game.ui.box import Box
from game.ui.controls import Control, Do, Drag, Pointer, Shortcut
from game.ui.painter import CENTRE
from game.ui.typing_state import Typing
from game.ui.ui import Ui
from game.ui.widgets import sideways, stepper

_SIZE = theme.SMALL + 1
_BLINKS, _BLINK_ON = 4, 0.65
"""The caret blinks so many times, a second each, and then stays lit."""


def _draw_typing(ui: Ui, typing: Typing, box: Box) -> None:
    p = ui.p
    typing.first_shown = max(min(typing.first_shown, typing.caret), typing.caret - int(box.w) // 3)
    while p.width_of(typing.text[typing.first_shown : typing.caret], _SIZE) > box.w - 18:
        if typing.first_shown == typing.caret:
            break
        typing.first_shown += 1
    first = typing.first_shown

    def x_of(index: int) -> float:
        before = typing.text[first : min(max(first, index), first + 400)]
        return box.x + min(box.w, p.width_of(before, _SIZE))

    start, end = map(x_of, typing.selection)
    p.rect(Box(start, box.cy - 11, end - start, 22), theme.faded(theme.ACCENT, 0.3))
    p.text(typing.text[first:], box, size=_SIZE)
    idle = ui.time - ui.last_input
    if idle < _BLINKS:
        ui.animate(_BLINK_ON - idle % 1 if idle % 1 < _BLINK_ON else 1 - idle % 1)
    if idle >= _BLINKS or idle % 1 < _BLINK_ON:
        p.rect(Box(x_of(typing.caret), box.cy - 10, 1.5, 20), theme.ACCENT)


def text_field(
    ui: Ui,
    box: Box,
    name: str,
    value: str,
    commit: Callable[[str], object],
    hint: str = "",
    *,
    submit: Do | None = None,
    live: bool = False,
    longest: int = 200,
    shortcut: str = "",
    start_typing: bool = False,
) -> None:
    p, inner, screen = ui.p, box.inset(10, 0), ui.screen

    def begin() -> None:
        screen.focus = name
        ui.typing = Typing(name, value, commit, submit, live, max(longest, len(value)))

    def index_at(typing: Typing, x: float) -> int:
        first = typing.first_shown
        shown = range(first, min(len(typing.text), first + 150) + 1)
        return min(shown, key=lambda n: abs(inner.x + p.width_of(typing.text[first:n], _SIZE) - x))

    def press(pointer: Pointer) -> Drag | None:
        typing = ui.typing
        if not typing or pointer.double:
            if typing:
                typing.anchor, typing.caret = 0, len(typing.text)
            else:
                begin()
            return None
        typing.anchor = typing.caret = index_at(typing, pointer.x)
        return Drag(lambda to: setattr(typing, "caret", index_at(typing, to.x)))

    if start_typing and name not in screen.memory and screen is screen.app.top:
        screen.memory[name] = True
        begin()
    typing = ui.typing if ui.typing and ui.typing.name == name and ui.focused(name) else None
    p.rect(box, theme.WELL, theme.RADIUS)
    rim = theme.ACCENT if typing else theme.FAINT if ui.hovered(name) else theme.HOVER
    p.rect(box, rim, theme.RADIUS, 1)
    if typing:
        _draw_typing(ui, typing, inner)
    else:
        p.text(value or hint, inner, theme.TEXT if value else theme.FAINT, _SIZE)
    tip = f"{name} ({shortcut})" if shortcut else ""
    ui.add(Control(name, box, begin, press, on_tab=begin, tip=tip))
    if shortcut:
        ui.shortcuts[shortcut] = Shortcut(name, begin)


def number_field(
    ui: Ui,
    box: Box,
    name: str,
    value: int,
    change: Callable[[int], object],
    least: int,
    most: int,
    *,
    by: int = 1,
    shown: str = "",
    tip: str = "",
) -> None:
    """Stepped by its buttons, the arrows or the wheel, or typed. `shown` replaces the digits."""

    def settle(number: int) -> None:
        if (number := max(least, min(most, number))) != value:
            change(number)

    def step(amount: int) -> None:
        settle(value + amount * by)

    def commit(text: str) -> None:
        try:
            settle(int(text.replace(",", "")))
        except ValueError:
            ui.screen.app.warn(f"{name} takes a whole number from {least} to {most:,}.")

    def begin() -> None:
        ui.typing = Typing(name, str(value), commit, longest=24)

    def wheel(amount: float) -> None:
        step(1 if amount > 0 else -1)

    ui.add(Control(name, box, begin, key=sideways(step), scroll=wheel, tip=tip))
    middle = stepper(ui, box, name, step, ("minus", "plus"))
    if ui.typing and ui.typing.name == name and ui.focused(name):
        ui.p.rect(middle.inset(0, 3), theme.WELL, 4)
        _draw_typing(ui, ui.typing, middle.inset(6, 0))
    else:
        ui.p.text(shown or f"{value:,}", middle, size=_SIZE, align=CENTRE)
