"""Buttons, switches and the frames of pages."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from game.language import altered, tr, with_details
from game.render import theme
from game.systems.key_labels import chord_label
from game.systems.keys import Key, spelled
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Control, Do, Drag, Pointer, Shortcut
from game.ui.toolkit.keycaps import draw_keycaps
from game.ui.toolkit.painter import CENTRE, RIGHT, Painter
from game.ui.toolkit.surfaces import glow, key_face, page_ground
from game.ui.toolkit.ui import Ui

T = TypeVar("T")
_STEP_KEYS = {"Left": -1, "Right": 1}  # not shown
_UNLIT, _LIT = (
    theme.mixed(theme.RAISED, theme.HOVER, 0.5),
    theme.mixed(theme.LINE, theme.STONE, 0.5),
)


def button(
    ui: Ui,
    box: Box,
    id: str,
    label: str,
    do: Do | None,
    icon: str = "",
    *,
    shortcut: str = "",
    tip: str = "",
    primary: bool = False,
    chosen: bool = False,
) -> None:
    """Without `do` it is disabled. With an icon and no room, the label becomes its tooltip."""
    p = ui.p
    hovered = do is not None and ui.hovered(id)
    if do is None:
        face, ink = box, theme.FAINT
        p.rect(box, theme.faded(theme.RAISED, 0.45), theme.RADIUS)
    elif primary:
        glow(p, box, theme.ACCENT, theme.RADIUS, 0.11 if hovered else 0.06)
        fill, ink = theme.ACCENT_HOVER if hovered else theme.ACCENT, theme.GROUND
        face = key_face(p, box, fill, ui.pressed(id), shine=0.45)
    elif chosen:
        face, ink = box, theme.ACCENT_HOVER
        p.rect(box, theme.mixed(theme.ACCENT_DIM, theme.ACCENT, 0.12 * hovered), theme.RADIUS)
        p.rect(box, theme.ACCENT, theme.RADIUS, theme.OUTLINE)
    else:
        fill, ink = _LIT if hovered else _UNLIT, theme.TEXT
        face = key_face(p, box, fill, ui.pressed(id))
    size = theme.BODY if box.h > theme.CONTROL else theme.SMALL
    icon_only = bool(icon) and (box.w < 64 or not label)
    if icon_only:
        p.icon(icon, face.cx, face.cy, ink, min(20, box.h - 8))
    else:
        room = face.inset(theme.SNUG if icon else theme.XS, 0)
        p.text(label, room, ink, size, CENTRE, primary, icon=icon)
    tip = tip or (label if icon_only or shortcut else "")
    ui.add(Control(id, box, do, tip=with_details(tip, chord_label(shortcut))))
    if shortcut and (do or shortcut not in ui.shortcuts):
        ui.shortcuts[shortcut] = Shortcut(label, do)


def key_on_button(p: Painter, box: Box, chord: str) -> None:
    """At the right end of a wide button."""
    end = box.inset(theme.S, 0).cut_right(box.w / 4)[0]
    draw_keycaps(p, end.centred(end.w, theme.TEXT_LINE), [spelled(chord)], RIGHT)


def command_button(ui: Ui, box: Box, command: Command) -> None:
    id, label, do, icon, shortcut, tip, primary, chosen = command
    button(ui, box, id, label, do, icon, shortcut=shortcut, tip=tip, primary=primary, chosen=chosen)


def command_row(ui: Ui, row: Box, commands: Sequence[Command], gap: float = theme.S) -> None:
    for command, box in zip(commands, row.columns(len(commands) or 1, gap), strict=False):
        command_button(ui, box, command)


def fitted_row(ui: Ui, row: Box, commands: Sequence[Command], gap: float) -> None:
    """Of small buttons. They are equally wide, unless a label needs more than its share."""
    needs = [
        ui.p.width_of(one.label, theme.SMALL) + theme.M + (theme.ICON + theme.S) * bool(one.icon)
        for one in commands
    ]
    room, slots = row.w - gap * (len(needs) - 1), Stack(row, gap)
    if max(needs, default=0) * len(needs) <= room:
        needs = [1] * len(needs)
    for command, need in zip(commands, needs, strict=True):
        command_button(ui, slots.left(room * need / sum(needs)), command)


def card(ui: Ui, box: Box, id: str, do: Do | None, chosen: bool = False, tip: str = "") -> None:
    """The ground of a large button whose content the caller draws."""
    card_ground(ui.p, box, chosen, ui.hovered(id))
    ui.add(Control(id, box, do, tip=tip))


def card_ground(p: Painter, box: Box, chosen: bool, hovered: bool) -> None:
    fill = theme.RAISED if hovered or chosen else theme.PANEL
    p.panel(box, theme.mixed(fill, theme.ACCENT, 0.07 * chosen))
    if chosen:
        p.rect(box, theme.ACCENT, theme.RADIUS, theme.OUTLINE)
    elif hovered:
        p.rect(box, theme.FAINT, theme.RADIUS, 1)


def caption(p: Painter, box: Box, text: str, align: float = 0) -> None:
    p.text(altered(text, str.upper), box, theme.MUTED, theme.FINE, align, bold=True)


def remark(p: Painter, box: Box, text: str, color: str = theme.MUTED) -> Box:
    """Small, at the right end and in at most half of the box. Gives the rest."""
    if not text:
        return box
    end, rest = box.cut_right(min(p.width_of(text, theme.FINE) + theme.XXS, box.w / 2), theme.XS)
    p.text(text, end, color, theme.FINE, RIGHT)
    return rest


def labelled(p: Painter, box: Box, label: str, width: float = theme.FIELD_M) -> Box:
    """Write a label, and give the place for its control on the right."""
    control, text = box.cut_right(width, theme.XS)
    p.text(label, text, theme.MUTED, theme.LABEL)
    return control


def toggle(
    ui: Ui,
    box: Box,
    id: str,
    label: str,
    value: bool,
    change: Callable[[bool], object],
    tip: str = "",
) -> None:
    p = ui.p
    track = labelled(p, box, label, theme.BUTTON).centred(theme.BUTTON, theme.TEXT_LINE)
    off = theme.LINE if ui.hovered(id) else theme.HOVER
    p.rect(track, theme.mixed(theme.ACCENT, theme.ACCENT_DIM, 0.25) if value else off, theme.ROUND)
    knob = Box(track.right - 21 if value else track.x + 3, track.y + 3, 18, 18)
    p.rect(knob._replace(y=knob.y + 1), theme.faded(theme.WELL, 0.45), theme.ROUND)
    p.rect(knob, theme.TEXT if value else theme.MUTED, theme.ROUND)
    ui.add(Control(id, box, lambda: change(not value), tip=tip))


def segments(
    ui: Ui,
    box: Box,
    id: str,
    options: Mapping[T, str],
    value: T,
    change: Callable[[T], object],
    tips: Mapping[T, str] | None = None,
) -> None:
    """One of a few options, all in view."""
    for (option, label), slot in zip(
        options.items(), box.columns(len(options), theme.XS), strict=True
    ):
        do, tip = partial(change, option), tips[option] if tips else ""
        button(ui, slot, f"{id}:{option}".lower(), label, do, chosen=option == value, tip=tip)


def stepper(
    ui: Ui, box: Box, id: str, step: Callable[[int], object], icons: tuple[str, str]
) -> Box:
    """A ground with a button at each end. Gives the room between them."""
    p = ui.p
    p.rect(box, theme.RAISED, theme.RADIUS)
    p.rect(box, theme.STONE if ui.hovered(id) else theme.HOVER, theme.RADIUS, 1)
    less, rest = box.cut_left(theme.COMPACT)
    more, middle = rest.cut_right(theme.COMPACT)
    for end, icon, amount in ((less, icons[0], -1), (more, icons[1], 1)):
        part = f"{id}:{'less' if amount < 0 else 'more'}"
        if ui.hovered(part):
            p.rect(end, _LIT, theme.RADIUS)
        p.icon(icon, end.cx, end.cy, theme.ACCENT, theme.ICON_S)
        ui.add(Control(part, end, partial(step, amount), focusable=False))
    return middle


def sideways(step: Callable[[int], object]) -> Callable[[Key], bool]:
    def on_key(key: Key) -> bool:
        if key.name in _STEP_KEYS and not key.ctrl:
            step(_STEP_KEYS[key.name] * (10 if key.shift else 1))
            return True
        return False

    return on_key


def choice(
    ui: Ui,
    box: Box,
    id: str,
    options: Mapping[T, str],
    value: T,
    change: Callable[[T], object],
    tip: str = "",
    sample: Callable[[Box], object] | None = None,
) -> None:
    """One of several options, stepped through. `sample` draws the chosen one before its name."""
    order = list(options)

    def step(amount: int) -> None:
        change(order[(order.index(value) + amount) % len(order)])

    ui.add(Control(id, box, partial(step, 1), key=sideways(step), tip=tip))
    middle = stepper(ui, box, id, step, ("left", "right"))
    if sample:
        square, middle = middle.cut_left(theme.ICON_L, theme.XS)
        sample(square.centred(square.w, square.w))
    ui.p.text(options[value], middle, size=theme.SMALL, align=CENTRE)


def _draw_gradient(p: Painter, box: Box, color_at: Callable[[float], str]) -> None:
    for share in (0, 1):
        end = Box(box.x + box.w * share - box.h / 2, box.y, box.h, box.h)
        p.rect(end, color_at(share), theme.ROUND)
    bands = box.columns(max(2, int(box.w // theme.OUTLINE)))
    for number, band in enumerate(bands):
        p.rect(band, color_at(number / (len(bands) - 1)))


def slider(
    ui: Ui,
    box: Box,
    id: str,
    value: float,
    change: Callable[[float], object],
    step: float,
    color_at: Callable[[float], str] | None = None,
) -> None:
    """`value` runs from 0 to 1; an arrow key moves it by `step`. `color_at` paints the track."""
    track = box.inset(theme.S, 0).centred(box.w - 18, theme.SNUG)

    def move(pointer: Pointer) -> None:
        change(max(0.0, min(1.0, (pointer.x - track.x) / track.w)))

    def press(pointer: Pointer) -> Drag:
        move(pointer)
        return Drag(move)

    p = ui.p
    knob = Box(track.x + track.w * value - 9, track.cy - 9, 18, 18)
    if color_at:
        _draw_gradient(p, track.centred(track.w, theme.M), color_at)
        p.rect(knob.inset(-theme.WALL), theme.TEXT, theme.ROUND)
        p.rect(knob, color_at(value), theme.ROUND)
    else:
        p.rect(track, theme.HOVER, theme.WALL)
        p.rect(track._replace(w=track.w * value), theme.ACCENT, theme.WALL)
        if ui.hovered(id):
            p.rect(knob.inset(-theme.XS), theme.faded(theme.ACCENT, 0.3), theme.ROUND)
        p.rect(knob, theme.TEXT, theme.ROUND)
    nudge = sideways(lambda amount: change(max(0.0, min(1.0, value + amount * step))))
    ui.add(Control(id, box, press=press, key=nudge))


def page(ui: Ui, title: str) -> tuple[Box, Box]:
    """A title with a back button. Gives the free part of that bar, and the body."""
    canvas = ui.p.canvas
    page_ground(ui.p)
    bar, body = (
        canvas.centred(min(canvas.w, 1440), canvas.h).inset(theme.L).cut_top(theme.BUTTON, theme.M)
    )
    back, bar = bar.cut_left(theme.BUTTON, theme.M)
    button(
        ui, back, "back", tr("Back"), ui.screen.back, "back", tip=with_details(tr("Back"), "Esc")
    )
    heading, bar = bar.cut_left(min(520, ui.p.width_of(title, theme.TITLE, True) + 4), theme.L)
    ui.p.text(title, heading, size=theme.TITLE, bold=True)
    return bar, body


def dialog_ground(p: Painter, panel: Box, tint: str = theme.ACCENT) -> None:
    """Its head is lit in the tint."""
    radius = theme.LARGE_RADIUS
    edge = panel.cut_bottom(2 * radius)[0]
    p.rect(edge._replace(y=edge.y + theme.SNUG), theme.mixed(theme.WELL, theme.LINE, 0.4), radius)
    p.rect(panel, theme.GROUND, radius)
    light = theme.mixed(theme.mixed(theme.GROUND, theme.STONE, 0.3), tint, 0.05)
    p.rect(panel._replace(h=2 * radius), light, radius)
    p.rect(panel._replace(y=panel.y + radius, h=radius), theme.GROUND)
    p.fade(panel._replace(y=panel.y + radius, h=min(panel.h - 2 * radius, 110)), light, "down")
    p.rim(panel, theme.LINE, radius, 1)
    p.rect(panel._replace(h=0).centred(theme.BUTTON_S, theme.XS), tint, theme.ROUND)


def dialog(ui: Ui, title: str, width: float, height: float) -> Box:
    """A panel over the dimmed screen. Gives the room under its title."""
    p = ui.p
    p.rect(p.canvas, theme.VEIL)
    panel = p.canvas.centred(width, height)
    dialog_ground(p, panel)
    heading, body = panel.inset(theme.L).cut_top(theme.ROW, theme.M)
    close, heading = heading.cut_right(theme.ROW, theme.S)
    p.text(title, heading, size=theme.LARGE, bold=True)
    button(
        ui,
        close,
        "close",
        tr("Close"),
        ui.screen.back,
        "close",
        tip=with_details(tr("Close"), "Esc"),
    )
    return body


def empty_state(p: Painter, box: Box, text: str, icon: str = "") -> Box:
    """Gives a place under it, for a button."""
    words = box.centred(min(460, box.w - 24), 100)
    if icon:
        disc = words._replace(y=words.y - theme.ITEM, h=0).centred(84, 84)
        p.rect(disc, theme.ACCENT_DIM, theme.ROUND)
        p.icon(icon, disc.cx, disc.cy, theme.ACCENT, theme.BUTTON)
    used = p.paragraph(text, words, theme.MUTED, theme.BODY, CENTRE)
    return words._replace(y=words.y + used + theme.M, h=theme.TALL)


def problem_line(p: Painter, box: Box, text: str, is_error: bool) -> None:
    color = theme.ERROR if is_error else theme.WARNING
    sign, rest = box.cut_left(theme.L, theme.S)
    p.icon("error" if is_error else "warning", sign.cx, sign.cy, color, theme.ICON)
    p.note(text, rest, color, max(1, int(box.h // theme.lines(1))))


def work_bar(ui: Ui, box: Box, share: float | None) -> None:
    """The progress of work that is going on. Where that is not known, a light goes to and fro."""
    bar = box.centred(box.w, theme.S)
    progress_bar(ui.p, bar, share or 0)
    if share is None:
        light, along = bar.w / 4, abs(ui.time % 2 - 1)
        ui.p.rect(bar._replace(x=bar.x + (bar.w - light) * along, w=light), theme.ACCENT, bar.h / 2)
    ui.add(Control("work-bar", box, focusable=False))
    ui.animate(0.1)


def progress_bar(p: Painter, box: Box, share: float) -> None:
    p.rect(box, theme.HOVER, box.h / 2)
    p.rect(box._replace(w=box.w * share), theme.ACCENT, box.h / 2)
