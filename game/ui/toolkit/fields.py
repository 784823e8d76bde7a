"""Fields for text and numbers."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from game.language import number_in, shown, tr, whole, with_details
from game.language.breaks import character_starts
from game.render import theme
from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Control, Do, Drag, Pointer, Shortcut
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.toolkit.text_editing import TextEdit
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import sideways, stepper

_BLINKS, _BLINK_ON = 4, 0.65
"""The caret blinks so many times, a second each, and then stays lit."""


class NumberEdit(TextEdit):
    """Not backed up while it is typed: the "1" of "12" as a well's width would cut the board."""


def _size_of(p: Painter, typing: TextEdit, box: Box) -> float:
    """The player's size while all of the text is in view at it."""
    size = p.grown(theme.LABEL)
    return size if p.width_of(typing.text, size, exact=True) <= box.w - 18 else theme.LABEL


def _draw_typing(ui: Ui, typing: TextEdit, box: Box) -> None:
    p, size = ui.p, _size_of(ui.p, typing, box)
    width_of = partial(p.width_of, size=size, exact=True)
    most_shown = max(0, int(box.w) // 3)  # In a tiny window a field has less than no room.
    typing.first_shown = max(min(typing.first_shown, typing.caret), typing.caret - most_shown)
    if len(typing.text) <= most_shown and width_of(typing.text) <= box.w - 18:
        typing.first_shown = 0
    while width_of(typing.text[typing.first_shown : typing.caret]) > box.w - 18:
        if typing.first_shown >= typing.caret:
            break
        typing.first_shown += 1
    first = typing.first_shown = min(
        start for start in character_starts(typing.text) if start >= typing.first_shown
    )

    def x_of(index: int) -> float:
        before = typing.text[first : min(max(first, index), first + 400)]
        return box.x + min(box.w, width_of(before))

    start, end = map(x_of, typing.selection)
    p.rect(Box(start, box.cy - 11, end - start, 22), theme.faded(theme.ACCENT, 0.3))
    p.text(typing.text[first:], box, size=size, exact=True)
    draw_caret(ui, x_of(typing.caret), box.cy)


def draw_caret(ui: Ui, x: float, middle: float) -> None:
    ui.caret = x, middle + theme.TEXT_LINE / 2
    idle = ui.time - ui.last_input
    if idle < _BLINKS:
        ui.animate(_BLINK_ON - idle % 1 if idle % 1 < _BLINK_ON else 1 - idle % 1)
    if idle >= _BLINKS or idle % 1 < _BLINK_ON:
        ui.p.rect(Box(x, middle - 10, 1.5, 20), theme.ACCENT)


def field_ground(ui: Ui, box: Box, id: str, is_typing: bool) -> None:
    ui.p.rect(box, theme.WELL, theme.RADIUS)
    rim = theme.ACCENT if is_typing else theme.FAINT if ui.hovered(id) else theme.HOVER
    ui.p.rect(box, rim, theme.RADIUS, 1)


def text_field(
    ui: Ui,
    box: Box,
    id: str,
    value: str,
    commit: Callable[[str], object],
    hint: str = "",
    *,
    submit: Do | None = None,
    live: bool = False,
    longest: int = 200,
    shortcut: str = "",
    label: str = "",
    start_typing: bool = False,
) -> None:
    """`label` names it beside its `shortcut`, in the tooltip and the help. A text that is too long
    for the field is the tooltip instead."""
    p, inner, screen = ui.p, box.inset(theme.S, 0), ui.screen

    def begin() -> None:
        screen.focus = id
        text = shown(value)
        ui.typing = TextEdit(id, text, commit, submit, live, max(longest, len(text)))

    def index_at(typing: TextEdit, x: float) -> int:
        first = typing.first_shown
        width_of = partial(p.width_of, size=_size_of(p, typing, inner), exact=True)
        places = [n for n in character_starts(typing.text) if n >= first][:151] or [0]
        return min(places, key=lambda n: abs(inner.x + width_of(typing.text[first:n]) - x))

    def press(pointer: Pointer) -> Drag | None:
        if not (typing := ui.typing):
            begin()
        elif pointer.double:
            typing.anchor, typing.caret = 0, len(typing.text)
        else:
            typing.anchor = typing.caret = index_at(typing, pointer.x)
            return Drag(lambda to: setattr(typing, "caret", index_at(typing, to.x)))
        return None

    if start_typing and id not in screen.memory and ui.on_top:
        screen.memory[id] = True
        begin()
    typing = ui.typing if ui.typing and ui.typing.id == id and ui.focused(id) else None
    field_ground(ui, box, id, typing is not None)
    if typing:
        _draw_typing(ui, typing, inner)
    else:
        p.text(value or hint, inner, theme.TEXT if value else theme.FAINT, theme.LABEL)
    tip = with_details(label, shortcut) if shortcut else ""
    if p.width_of(value or hint, theme.LABEL, exact=True) > inner.w:
        tip = value or hint
    ui.add(Control(id, box, begin, press, on_tab=begin, tip=tip))
    if shortcut:
        ui.shortcuts[shortcut] = Shortcut(label, begin)


def _whole_number(text: str, unit: str) -> int | None:
    digits = text.strip().removesuffix(shown(unit)).removesuffix(unit)
    with suppress(ValueError):  # A seed has more digits than a float.
        return int(digits)
    number = number_in(digits)
    return int(number) if number is not None and number.is_integer() else None


def number_field(
    ui: Ui,
    box: Box,
    id: str,
    label: str,
    value: int,
    change: Callable[[int], object],
    least: int,
    most: int,
    *,
    by: int = 1,
    shown: str = "",
    tip: str = "",
    icons: tuple[str, str] = ("minus", "plus"),
    unit: str = "",
) -> None:
    """Stepped by its buttons, the arrows or the wheel, or typed. `shown` replaces the digits.
    The `unit` may be typed after them."""

    def settle(number: int) -> None:
        if (number := max(least, min(most, number))) != value:
            change(number)

    def step(amount: int) -> None:
        settle(value + amount * by)

    def commit(text: str) -> None:
        number = _whole_number(text, unit)
        if number is None:
            refusal = tr(
                "{label} takes a whole number from {least} to {most}.",
                label=label,
                least=least,
                most=most,
            )
            ui.tell(refusal, bad=True)
        else:
            settle(number)

    def begin() -> None:
        ui.typing = NumberEdit(id, str(value), commit, longest=24)

    def wheel(amount: float) -> None:
        step(1 if amount > 0 else -1)

    ui.add(Control(id, box, begin, key=sideways(step), scroll=wheel, tip=tip))
    middle = stepper(ui, box, id, step, icons)
    if ui.typing and ui.typing.id == id and ui.focused(id):
        ui.p.rect(middle.inset(0, theme.WALL), theme.WELL, theme.SMALL_RADIUS)
        _draw_typing(ui, ui.typing, middle.inset(theme.SNUG, 0))
    else:
        ui.p.text(shown or whole(value), middle, size=theme.LABEL, align=CENTRE)
