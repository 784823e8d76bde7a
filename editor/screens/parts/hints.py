"""Hints for a first visit. Each goes for good once it has been followed or closed."""

from functools import partial
from math import pi
from typing import NamedTuple

from editor.model.edit_session import Tab
from editor.screens.parts.part import Part, Workbench
from game.render import theme
from game.ui.toolkit.box import Box
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button


class _Hint(NamedTuple):
    tab: Tab
    control: str
    """The id of the one that it points at, if any."""
    text: str


_HINTS = {
    "draw": _Hint(Tab.SHAPES, "canvas", "Drag over the squares to draw. The right button erases."),
    "play": _Hint(Tab.SHAPES, "play", "F5 plays your shapes, and F5 brings you back."),
    "board": _Hint(Tab.BOARD, "board", "Paint what the well starts with. One stroke is one piece."),
    "goal": _Hint(Tab.GOAL, "", "For a puzzle, queue shapes and prove it."),
}


class Hints(Part):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._draft = self.session.draft

    def _due(self) -> str | None:
        seen, tab = self.host.settings.hints_seen, self.session.place.tab
        if tab is Tab.GOAL and (self.level.queue or self.session.stages):
            return None  # It would cover the solutions, and has nothing left to say.
        return next((id for id, hint in _HINTS.items() if hint.tab is tab and id not in seen), None)

    def dismiss(self, hint: str) -> None:
        if hint not in self.host.settings.hints_seen:
            self.host.library.settings.change(lambda s: s.changed(hints_seen=(*s.hints_seen, hint)))

    def keep_up(self) -> None:
        if self._draft is not self.session.draft and not self.host.ui.drag:
            self._draft, hint = self.session.draft, self._due()
            if hint and hint != "play":
                self.dismiss(hint)

    def build(self, ui: Ui, box: Box) -> None:
        hint, p = self._due(), ui.p
        if not hint:
            return
        _, target, text = _HINTS[hint]
        width = p.width_of(text, theme.SMALL) + 64
        bubble = box.cut_bottom(2 * theme.CONTROL)[0].centred(width, theme.COMPACT)
        if control := ui.controls.get(target):
            near, within = control.box, control.box.h > 300
            left = max(box.x, min(near.cx - width / 2, box.right - width))
            bubble = bubble._replace(
                x=left, y=near.y + theme.M if within else near.bottom + theme.S
            )
            p.chip(near.cx, bubble.bottom if within else bubble.y, 10, pi / 4, theme.ACCENT)
        p.rect(bubble, theme.ACCENT, theme.RADIUS)
        close, line = bubble.inset(theme.XXS).cut_right(theme.COMPACT)
        p.text(text, line.cut_left(theme.ROOMY)[1], theme.GROUND, theme.SMALL)
        dismiss = partial(self.dismiss, hint)
        button(ui, close, "close-the-hint", "Close the hint", dismiss, "close", primary=True)
