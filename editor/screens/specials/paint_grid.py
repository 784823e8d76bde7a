"""A small grid that is painted by mouse or keyboard."""

from collections.abc import Callable
from typing import NamedTuple

from game.engine.board.grid import Point
from game.render import theme
from game.systems.keys import ARROWS, Key
from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Control, Drag, Pointer
from game.ui.toolkit.ui import Ui
from game.ui.views.cells import Frame

Stroke = Callable[[Point], object]


def _between(start: Point, end: Point) -> list[Point]:
    """Without the start. A quick drag skips places."""
    (x, y), steps = start, max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    shares = (step / steps for step in range(1, steps + 1))
    return [(round(x + (end[0] - x) * one), round(y + (end[1] - y) * one)) for one in shares]


class PaintGrid(NamedTuple):
    """Its places are a column, and a row from the top."""

    id: str
    frame: Frame
    width: int
    height: int
    begin: Callable[[Point, bool], Stroke | None]
    """Is told whether the stroke erases. With no stroke, the press was all."""

    def _inside(self, x: int, y: int) -> Point:
        return max(0, min(self.width - 1, x)), max(0, min(self.height - 1, y))

    def _place_at(self, x: float, y: float) -> Point:
        column, row = self.frame.cell_at(x, y)
        return self._inside(column, self.height - 1 - row)

    def box(self, at: Point) -> Box:
        return self.frame.box(at[0], self.height - 1 - at[1])

    def pointed_at(self, ui: Ui) -> Point | None:
        """By the mouse, or by the keyboard's cursor."""
        if ui.by_keyboard:
            return self._cursor(ui) if ui.focused(self.id) else None
        return self._place_at(*ui.mouse) if ui.hovered(self.id) else None

    def _cursor(self, ui: Ui) -> Point:
        middle = self.width // 2, self.height // 2
        return self._inside(*ui.screen.memory.get(f"{self.id}-cursor", middle))

    def build(self, ui: Ui, shows_cursor: bool = True) -> None:
        memory = ui.screen.memory

        def go(at: Point) -> Point:
            memory[f"{self.id}-cursor"] = at
            return at

        def dab(at: Point, erases: bool) -> Stroke | None:
            if stroke := self.begin(at, erases):
                stroke(at)
            return stroke

        def press(pointer: Pointer) -> Drag | None:
            stroke = dab(go(self._place_at(pointer.x, pointer.y)), pointer.button == "right")
            if not stroke:
                return None

            def move(to: Pointer) -> None:
                for at in _between(self._cursor(ui), self._place_at(to.x, to.y)):
                    stroke(go(at))

            return Drag(move)

        def key(key: Key) -> bool:
            x, y = here = self._cursor(ui)
            if key.ctrl or key.alt:
                return False
            if key.name in ARROWS:
                dx, dy = ARROWS[key.name]
                to = go(self._inside(x + dx, y + dy))
                if key.shift and (stroke := dab(here, False)):
                    stroke(to)
                return to != here or key.shift  # At its edge the focus moves on.
            if key.name in ("Space", "Enter", "Delete", "Backspace"):
                dab(here, key.shift or key.name in ("Delete", "Backspace"))
                return True
            return False

        whole = self.frame.box(0, 0, self.width, self.height)
        ui.add(Control(self.id, whole, press=press, key=key))
        if shows_cursor and (at := self.pointed_at(ui)):
            ui.p.rect(self.box(at), theme.TEXT, theme.SMALL_RADIUS, theme.OUTLINE)
