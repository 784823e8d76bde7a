"""A scrolling list or grid that draws only what is in view."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from operator import setitem

from game.render import theme
from game.systems.keys import ARROWS, Key
from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Control, Drag, Pointer
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import card_ground

_BAR = 12


@dataclass
class _ScrollState:
    offset: float = 0
    followed: int = -1
    """The selection that was last brought into view."""
    dragged_to: int | None = None


@dataclass
class ItemList:
    id: str
    count: int
    selected: int
    select: Callable[[int], object]
    draw: Callable[[int, Box], object]
    height: float
    columns: int = 1
    open: Callable[[int], object] | None = None
    """On Enter or a double click."""
    move: Callable[[int, int], object] | None = None
    """Makes items draggable to another place."""
    click_opens: bool = False
    gap: float = theme.XS
    tip: str = ""
    clicked: Callable[[int], object] | None = None
    """After a single click has selected an item."""

    def build(self, ui: Ui, box: Box) -> None:
        p = ui.p
        self._state = state = ui.screen.memory.setdefault(f"{self.id}:scroll", _ScrollState())
        if p.is_rehearsing:
            self._state = state = replace(state)
        self._pitch = self.height + self.gap
        self._overflow = max(0.0, ceil(self.count / self.columns) * self._pitch - self.gap - box.h)
        self._box = box.cut_right(_BAR)[1] if self._overflow else box
        if state.followed != self.selected and self.selected >= 0:
            state.followed = self.selected
            top = self.selected // self.columns * self._pitch
            state.offset = max(min(state.offset, top), top + self.height - box.h)
        self._scroll_to(state.offset)
        first = int(state.offset // self._pitch) * self.columns
        last = ceil((state.offset + box.h) / self._pitch) * self.columns
        slots = {index: self.slot(index) for index in range(first, min(self.count, last))}
        ui.add(
            Control(
                self.id,
                box,
                self._open_selected,
                self._press,
                self._key,
                lambda amount: self._scroll_to(state.offset - amount * min(60, self._pitch)),
                glides=True,
                tip=self.tip if self.count > 1 or not self.move else "",
                parts=[slot.within(box) for slot in slots.values()],
            )
        )
        hovered = self._index_at(*ui.mouse) if ui.hovered(self.id) else -1
        with p.clipped(box):
            for index, slot in slots.items():
                card_ground(p, slot, index == self.selected, index == hovered)
                self.draw(index, slot)
                if index == state.dragged_to != self.selected:
                    p.rect(slot, theme.TEXT, theme.RADIUS, theme.OUTLINE)
        if self._overflow:
            self._build_bar(ui, box.cut_right(_BAR)[0])

    def slot(self, index: int) -> Box:
        row, column = divmod(index, self.columns)
        width = (self._box.w + self.gap) / self.columns
        top = self._box.y + row * self._pitch - self._state.offset
        return Box(self._box.x + column * width, top, width - self.gap, self.height)

    def _index_at(self, x: float, y: float) -> int:
        column = max(0, min(self.columns - 1, int((x - self._box.x) / self._box.w * self.columns)))
        return int((y - self._box.y + self._state.offset) // self._pitch) * self.columns + column

    def _scroll_to(self, offset: float) -> None:
        self._state.offset = max(0.0, min(self._overflow, offset))

    def _open_selected(self) -> None:
        if self.open and 0 <= self.selected < self.count:
            self.open(self.selected)

    def _press(self, pointer: Pointer) -> Drag | None:
        index, state = self._index_at(pointer.x, pointer.y), self._state
        if not 0 <= index < self.count or pointer.button != "left":
            return None
        self.select(index)
        if self.open and (pointer.double or self.click_opens):
            self.open(index)
            return None
        if self.clicked:
            self.clicked(index)

        def drag(to: Pointer) -> None:
            y = max(self._box.y, min(self._box.bottom - 1, to.y))
            self._scroll_to(state.offset + (to.y - y) / 2)
            state.dragged_to = max(0, min(self.count - 1, self._index_at(to.x, y)))

        def release() -> None:
            target, state.dragged_to = state.dragged_to, None
            if self.move and target is not None and target != index:
                self.move(index, target)

        return Drag(drag, release) if self.move else None

    def _key(self, key: Key) -> bool:
        if not self.count:
            return False
        page = max(1, int(self._box.h // self._pitch)) * self.columns
        jumps = {
            "PageUp": -page,
            "PageDown": page,
            "Home": -self.count,
            "End": self.count,
        }  # not shown
        if key.chord in ARROWS:
            dx, dy = ARROWS[key.chord]
            row, column = divmod(self.selected, self.columns)
            rows = ceil(self.count / self.columns)
            at_end = dx > 0 and self.selected == self.count - 1
            if self.selected >= 0 and (
                at_end or not (0 <= column + dx < self.columns and 0 <= row + dy < rows)
            ):
                return False
            jumps[key.chord] = dx + dy * self.columns
        if key.chord not in jumps:
            return False
        self.select(max(0, min(self.count - 1, self.selected + jumps[key.chord])))
        return True

    def _build_bar(self, ui: Ui, track: Box) -> None:
        length = max(28, track.h * track.h / (track.h + self._overflow))
        travel = max(1, track.h - length)

        def move(pointer: Pointer) -> None:
            self._scroll_to((pointer.y - track.y - length / 2) / travel * self._overflow)

        def press(pointer: Pointer) -> Drag:
            move(pointer)
            return Drag(move)

        id = f"{self.id}:bar"
        top = track.y + travel * self._state.offset / self._overflow
        color = theme.MUTED if ui.hovered(id) else theme.LINE
        ui.p.rect(Box(track.right - 6, top, 6, length), color, theme.WALL)
        ui.add(Control(id, track, press=press, focusable=False))


def plain_list(
    ui: Ui, id: str, count: int, draw: Callable[[int, Box], object], height: float, columns: int = 1
) -> ItemList:
    """A list whose selection matters to nothing else, and so is kept by the toolkit."""
    memory, key = ui.screen.memory, f"{id}:selected"
    selected, select = min(memory.get(key, 0), count - 1), partial(setitem, memory, key)
    return ItemList(id, count, selected, select, draw, height, columns)
