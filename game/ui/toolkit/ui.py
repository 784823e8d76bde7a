"""One frame's controls, and the routing of mouse and keyboard to them."""

import re
from math import inf
from typing import Any, Protocol

from game.render import theme
from game.systems.clipboard import Clipboard, ClipboardError
from game.systems.keys import ARROWS, Key, spelled
from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Control, Drag, Pointer, Shortcut, neighbour
from game.ui.toolkit.notices import Notice, draw_notices
from game.ui.toolkit.painter import Flow, Painter
from game.ui.toolkit.text_editing import TextEdit
from game.ui.toolkit.text_flow import Rehearsed, assess, best_flow
from game.ui.toolkit.tooltips import draw_tooltip

_TIP_DELAY = 0.45
_SCROLL_GESTURE = 1.0
"""Seconds after which a part of a notch is forgotten."""
_TALL = 170
"""The height from which a tooltip goes by the mouse, and not beside its control."""
_ATTENTION = 0.6
"""Seconds of frames after an input, for what follows it: a hover, a tooltip, a check."""
_LONGEST_REST = 2.0
"""Seconds between looks at a screen where nothing is expected to change."""
_JUST_SAID, _TO_READ_A_WARNING = 0.3, 3.0
"""Seconds for which news, and a warning, outlast the screen on which they were told."""


def _clear_of_its_words(p: Painter, box: Box) -> Box:
    """A switch's label, say, begins at the very edge of its control."""
    if box.h > theme.ITEM:
        return box
    words = (text for text in p.text_boxes() if box.holds(text.cx, text.cy))
    gap = min((min(text.x - box.x, box.right - text.right) for text in words), default=inf)
    return box.inset(-theme.SNUG, 0) if gap < theme.XXS else box


def _draw_focus(p: Painter, box: Box) -> None:
    """A bright ring in a halo, so that it shows on any ground."""
    box = _clear_of_its_words(p, box)
    rings = (theme.SNUG, theme.faded(theme.ACCENT, 0.3)), (theme.XS, theme.TEXT)
    for reach, color in rings:
        p.rect(box.inset(-reach), color, theme.RADIUS + reach, theme.OUTLINE)


class Surface(Protocol):
    """What the toolkit needs of a screen."""

    focus: str
    memory: dict[str, Any]

    def build(self, ui: "Ui") -> None: ...

    def back(self) -> None: ...


class Ui:
    screen: Surface

    def __init__(self, painter: Painter, clipboard: Clipboard) -> None:
        self.p = painter
        self.clipboard = clipboard
        self.controls: dict[str, Control] = {}
        self.shortcuts: dict[str, Shortcut] = {}
        self.mouse = (-1.0, -1.0)
        self.time = 0.0
        self.by_keyboard = False
        """The keyboard was used last, so the focus is shown."""
        self.typing: TextEdit | None = None
        self.caret = (0.0, 0.0)
        """Where its foot was last drawn."""
        self.drag: Drag | None = None
        self.last_input = 0.0
        self.next_frame = 0.0
        """When the picture may next differ."""
        self.on_top = False
        """Whether the screen being built is the top one."""
        self.notices: list[Notice] = []
        self.floating: list[Box] = []
        """Where this frame's tooltip and notices are."""
        self.must_rebuild = False
        """Whether this frame was laid out for another flow of text than it should have."""
        self._hovered = self._pressed = ""
        self._still_since = 0.0
        self._scrolled = 0.0, 0.0

    def note_input(self) -> None:
        self.last_input = self.next_frame = self.time

    def begin_frame(self) -> None:
        is_attentive = self.time - self.last_input < _ATTENTION
        self.next_frame = self.time + (0 if is_attentive else _LONGEST_REST)
        self.must_rebuild = False

    def animate(self, after: float = 0) -> None:
        """Ask for another frame. Whatever changes without an input does so as it is drawn."""
        self.next_frame = min(self.next_frame, self.time + after)

    def _lay_out(self) -> None:
        self.controls, self.shortcuts, self.floating = {}, {}, []
        self.p.begin_screen()
        self.screen.build(self)

    def _rehearse(self, flow: Flow) -> Rehearsed:
        with self.p.rehearsal(flow):
            self._lay_out()
            return assess(self.p, self.controls)

    def _content(self) -> object:
        """While this stays the same, so does the flow that suits the screen."""
        p = self.p
        lines = sum(not line.clip for line in p.written)
        return p.canvas, p.scale, p.growth, p.paragraphs, lines, [*self.controls]

    def build(self, screen: Surface, on_top: bool, may_rehearse: bool = True) -> None:
        p = self.p
        self.screen, self.on_top = screen, on_top
        p.flow, content = screen.memory.get("text-flow", (Flow(), None))
        self._lay_out()
        if p.growth > 1 and content != (content := self._content()):
            screen.memory["text-flow"] = (
                best_flow(self._rehearse) if may_rehearse else p.flow,
                content,
            )
            if may_rehearse:
                self.must_rebuild = True
                return
        p.settle(control.box for control in self.controls.values())
        p.flow = Flow()
        if on_top:
            under = self._control_at(*self.mouse)
            self._hovered = under.id if under and not self.by_keyboard else ""
            if self.by_keyboard and (focused := self.controls.get(screen.focus)):
                _draw_focus(p, focused.box)

    def tell(self, text: str, bad: bool = False) -> None:
        text = spelled(text)
        others = [notice for notice in self.notices[-2:] if notice.text != text]
        until = self.time + 2 + len(text) / 20 + 3 * bad
        self.notices = [*others, Notice(text, bad, until, self.time)]
        self.animate()

    def drop_good_news(self) -> None:
        self.notices = [notice for notice in self.notices if notice.bad]

    def drop_old_news(self) -> None:
        """On a change of screen. What was said with that change is meant for the new screen."""
        self.notices = [
            notice
            for notice in self.notices
            if self.time - notice.since < (_TO_READ_A_WARNING if notice.bad else _JUST_SAID)
        ]

    def build_floating(self, at_top: bool) -> None:
        """The notices, and then the tooltip, so that a notice never has to move for it."""
        self.notices = [notice for notice in self.notices if notice.until > self.time]
        for notice in self.notices:
            self.animate(notice.until - self.time)
        controls = self.controls.values()
        self.floating += draw_notices(self.p, self.notices, controls, at_top)
        for box in self.floating:
            self.p.keep_clear(box)
        self._draw_tip()
        self.p.settle()

    def add(self, control: Control) -> None:
        if self.p.clip:
            control.box = control.box.within(self.p.clip)
        self.controls[control.id] = control

    def hovered(self, id: str) -> bool:
        return self.on_top and id == (self._pressed or self._hovered)

    def pressed(self, id: str) -> bool:
        return self.on_top and id == self._pressed

    def focused(self, id: str) -> bool:
        return self.on_top and id == self.screen.focus

    def _draw_tip(self) -> None:
        target = self.controls.get(self.screen.focus if self.by_keyboard else self._hovered)
        if not target or not target.tip or self.drag or self.typing or self._pressed:
            return
        age, lasts = self.time - self._still_since, 3 if self.by_keyboard else 30
        if age < lasts:
            self.animate((_TIP_DELAY if age <= _TIP_DELAY else lasts) - age)
        if _TIP_DELAY < age < lasts and (near := self._subject_of_tip(target)):
            self.floating += draw_tooltip(self.p, target.tip, near, self.controls.values())

    def _subject_of_tip(self, target: Control) -> Box | None:
        if target.parts is not None:  # A list's tip says what the mouse can do with an item.
            under = (part for part in target.parts if part.holds(*self.mouse))
            return None if self.by_keyboard else next(under, None)
        if target.box.h <= _TALL:
            return target.box
        return target.box.centred(0, 0) if self.by_keyboard else Box(*self.mouse, 0, theme.M)

    def hide_tip(self) -> None:
        """Until the mouse or the focus comes to another control."""
        self._still_since = -inf

    def _control_at(self, x: float, y: float) -> Control | None:
        return next((c for c in reversed(self.controls.values()) if c.box.holds(x, y)), None)

    def finish_gestures(self) -> None:
        """Commit typed text and end any drag, as before a save or a change of screen."""
        typing, self.typing = self.typing, None
        drag, self.drag, self._pressed = self.drag, None, ""
        if typing and typing.text != typing.original:
            typing.commit(typing.text)
        if drag:
            drag.release()

    def mouse_move(self, pointer: Pointer) -> None:
        self.mouse = pointer.x, pointer.y
        self.by_keyboard = False
        under = self._control_at(*self.mouse)
        if not under or under.id != self._hovered:
            self._still_since = self.time
        if self.drag:
            self.drag.move(pointer)
        elif under and under.hover:
            under.hover(pointer)

    def leaves_gesture(self, pointer: Pointer) -> bool:
        """Whether a press there must first end what is being typed or dragged."""
        control = self._control_at(pointer.x, pointer.y)
        return not (self.typing and control and control.id == self.typing.id)

    def mouse_down(self, pointer: Pointer) -> None:
        self.mouse, self.by_keyboard = (pointer.x, pointer.y), False
        self.hide_tip()  # It would cover what the click brings.
        if control := self._control_at(*self.mouse):
            if control.focusable:
                self.screen.focus = control.id
            if control.press:
                self.drag = control.press(pointer)
            elif pointer.button == "left":
                self._pressed = control.id

    def mouse_up(self, pointer: Pointer) -> None:
        drag, pressed = self.drag, self.controls.get(self._pressed)
        if drag and drag.press and pointer.button != "left":
            return
        self.drag, self._pressed = None, ""
        if drag:
            drag.release()
            if drag.drop:
                drag.drop(pointer)
        elif pressed and pressed.activate and pressed.box.holds(pointer.x, pointer.y):
            pressed.activate()

    def scroll(self, amount: float) -> None:
        if self.drag:
            if self.drag.scroll and (notch := self._whole_notch(amount)):
                self.drag.scroll(notch)
            return
        for control in reversed(self.controls.values()):
            if control.scroll and control.box.holds(*self.mouse):
                if step := amount if control.glides else self._whole_notch(amount):
                    control.scroll(step)
                return

    def _whole_notch(self, amount: float) -> int:
        """A trackpad sends fractions, which count once they add up."""
        so_far, when = self._scrolled
        if so_far * amount > 0 and self.time - when < _SCROLL_GESTURE:
            amount += so_far
        notches = int(round(amount, 6))
        self._scrolled = amount - notches, self.time
        return (notches > 0) - (notches < 0)

    def type_key(self, key: Key) -> bool:
        """Offer a key to the field being edited. If it is not used, editing has ended."""
        typing = self.typing
        if not typing:
            return False
        try:
            if typing.key(key, self.clipboard):
                return True
        except ClipboardError as error:
            self.tell(str(error), bad=True)
            return True
        if re.fullmatch(r"F\d+", key.name) and key.chord not in self.shortcuts:
            return True  # It does nothing here, and what is typed next is meant for the field.
        if key.name == "Esc":
            self.typing = None
            return not (typing.submit and typing.text == typing.original)
        self.finish_gestures()
        if key.name == "Enter" and typing.submit:
            typing.submit()
        return key.name == "Enter"

    def key(self, key: Key, repeated: bool) -> None:
        focused = self.controls.get(self.screen.focus)
        if focused and focused.key and focused.key(key):
            self.by_keyboard = True
            self.hide_tip()
        elif key.chord in self.shortcuts:
            self.hide_tip()
            self.shortcuts[key.chord].run()
        elif key.name == "Tab" or key.chord in ARROWS:
            self._move_focus(focused, key)
        elif repeated:
            return
        elif (as_delete := key.chord.replace("Backspace", "Delete")) in self.shortcuts:
            self.shortcuts[as_delete].run()  # On a Mac this is the key named delete.
        elif key.chord in ("Enter", "Space") and focused and focused.activate:
            self.hide_tip()
            focused.activate()
        elif key.name == "Esc":
            self.screen.back()

    def _move_focus(self, focused: Control | None, key: Key) -> None:
        order = [control for control in self.controls.values() if control.focusable]
        if not order:
            return
        self.by_keyboard, self._still_since = True, self.time
        if focused is None or not focused.focusable:
            target = order[0]
        elif key.name == "Tab":
            target = order[(order.index(focused) + (-1 if key.shift else 1)) % len(order)]
        else:
            target = neighbour(order, focused, *ARROWS[key.name]) or focused
        self.screen.focus = target.id
        if key.name == "Tab" and target.on_tab:
            target.on_tab()
