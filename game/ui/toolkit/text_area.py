"""A field for a few lines of text."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass

from game.formats.problems import plain
from game.language import shown, trc, trn
from game.language.breaks import character_starts, end_of_line, whole_characters
from game.render import theme
from game.systems.clipboard import Clipboard
from game.systems.keys import Key
from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Control, Drag, Pointer
from game.ui.toolkit.fields import draw_caret, field_ground
from game.ui.toolkit.painter import RIGHT, Painter
from game.ui.toolkit.text_editing import TextEdit
from game.ui.toolkit.ui import Ui

_LEADING = 1.3
_LEAST = theme.SMALL
_NEARLY_FULL = 60
"""With so few characters left, they are counted down."""


@dataclass
class TextLayout:
    """Text wrapped to a width, with every character keeping its index."""

    p: Painter
    width: float
    size: float

    def _width(self, text: str) -> float:
        return self.p.width_of(text, self.size, exact=True)

    def _end_of_line(self, text: str, start: int, end: int) -> int:
        fit = bisect_right(
            range(start + 1, end + 1), self.width, key=lambda n: self._width(text[start:n])
        )
        if (stop := start + max(1, fit)) >= end:
            return end
        return start + end_of_line(text[start:end], stop - start)

    def _wrap(self, text: str) -> list[range]:
        lines, start = [], 0
        for paragraph in text.split("\n"):
            end = start + len(paragraph)
            while (stop := self._end_of_line(text, start, end)) < end:
                lines.append(range(start, stop))
                start = stop
            lines.append(range(start, end + 1))
            start = end + 1
        return lines

    def lines(self, text: str) -> list[range]:
        """For each, the places that the caret can have in it."""
        return self.p.kept((text, self.width, self.size), lambda: self._wrap(text))

    def x_of(self, text: str, line: range, index: int) -> float:
        return min(self.width, self._width(text[line.start : max(line.start, index)]))

    def row_of(self, text: str, index: int) -> int:
        return next(row for row, line in enumerate(self.lines(text)) if index in line)

    def index_at(self, text: str, row: int, x: float) -> int:
        lines = self.lines(text)
        if not 0 <= row < len(lines):
            return 0 if row < 0 else len(text)
        places = [index for index in character_starts(text) if index in lines[row]] or lines[row]
        return min(places, key=lambda index: abs(self.x_of(text, lines[row], index) - x))


class LinesEdit(TextEdit):
    """Enter starts a line. Its `submit` ends the editing, which Esc does too, with nothing lost."""

    layout: TextLayout
    followed: tuple[str, int] | None = None
    """The text and the caret that were last brought into view."""

    def cleaned(self, text: str) -> str:
        lines = text.replace("\r\n", "\n").split("\n")
        return "\n".join(map(plain, lines))  # not shown

    def _target(self, key: Key) -> int:
        layout, text = self.layout, self.text
        row = layout.row_of(text, self.caret)
        line = layout.lines(text)[row]
        if key.name in ("Home", "End"):
            return (
                layout.index_at(text, row, 0)
                if key.name == "Home"
                else whole_characters(text, line[-1])
            )
        x = layout.x_of(text, line, self.caret)
        return layout.index_at(text, row + (1 if key.name == "Down" else -1), x)

    def key(self, key: Key, clipboard: Clipboard) -> bool:
        if key.chord in ("Esc", "Ctrl+Enter") and self.submit:
            self.submit()
        elif key.name == "Enter":
            self.insert("\n")
        elif key.name in ("Up", "Down", "Home", "End") and not key.ctrl:
            self.caret = self._target(key)
            self.anchor = self.anchor if key.shift else self.caret
        else:
            return super().key(key, clipboard)
        return True


def _draw_typing(ui: Ui, typing: LinesEdit, rows: list[Box]) -> None:
    p, layout, text = ui.p, typing.layout, typing.text
    lines, at = layout.lines(text), layout.row_of(text, typing.caret)
    first = typing.first_shown
    if typing.followed != (text, typing.caret):
        typing.followed, first = (text, typing.caret), max(min(first, at), at + 1 - len(rows))
    typing.first_shown = first = max(0, min(first, len(lines) - len(rows)))
    for line, row in zip(lines[first:], rows, strict=False):
        left, right = (layout.x_of(text, line, min(n, line.stop)) for n in typing.selection)
        p.rect(row._replace(x=row.x + left, w=right - left), theme.faded(theme.ACCENT, 0.3))
        p.text(text[line.start : line.stop].rstrip(), row, size=layout.size, exact=True)
        if typing.caret in line:
            draw_caret(ui, row.x + layout.x_of(text, line, typing.caret), row.cy)


def _fitted(p: Painter, box: Box, text: str) -> tuple[TextLayout, list[Box]]:
    """As near to the player's size of text as leaves all of it in view."""
    for size in range(round(p.grown(theme.SMALL)), _LEAST - 1, -1):
        layout, count = TextLayout(p, box.w, size), max(1, int(box.h / (size * _LEADING)))
        if len(layout.lines(text)) <= count:
            break
    return layout, box.rows(count)


def text_area(
    ui: Ui,
    box: Box,
    id: str,
    label: str,
    value: str,
    commit: Callable[[str], object],
    hint: str,
    longest: int,
) -> None:
    p, screen, value, hint = ui.p, ui.screen, shown(value), shown(hint)
    heading, ground = box.cut_top(theme.CAPTION, theme.SNUG)
    inner = ground.inset(theme.S, theme.XS)
    typing = ui.typing if isinstance(ui.typing, LinesEdit) and ui.typing.id == id else None
    layout, rows = _fitted(p, inner, typing.text if typing else value or hint)

    def begin() -> LinesEdit:
        screen.focus = id
        ui.typing = new = LinesEdit(id, value, commit, ui.finish_gestures, longest=longest)
        new.layout, new.anchor = layout, new.caret
        return new

    def index_at(edit: LinesEdit, pointer: Pointer) -> int:
        row = edit.first_shown + int((pointer.y - inner.y) // rows[0].h)
        return layout.index_at(edit.text, row, pointer.x - inner.x)

    def press(pointer: Pointer) -> Drag | None:
        edit = typing or begin()
        edit.anchor = edit.caret = index_at(edit, pointer)
        if pointer.double:
            edit.select_word()
            return None
        return Drag(lambda to: setattr(edit, "caret", index_at(edit, to)))

    def scroll(amount: float) -> None:
        if typing:
            typing.first_shown -= int(amount)

    p.text(label, heading, theme.MUTED, theme.SMALL)
    field_ground(ui, ground, id, typing is not None)
    if typing:
        typing.layout = layout
        _draw_typing(ui, typing, rows)
        if (left := longest - len(typing.text)) <= _NEARLY_FULL:
            p.text(
                trn("Room for {count} more", "Room for {count} more", left)
                if left
                else trc("a text field", "Full"),
                heading,
                theme.WARNING,
                theme.FINE,
                RIGHT,
            )
    else:
        words = value or hint
        texts = [words[line.start : line.stop].rstrip() for line in layout.lines(words)]
        if texts[len(rows) :]:
            texts[len(rows) - 1] += "…"
        for text, row in zip(texts, rows, strict=False):
            p.text(text, row, theme.TEXT if value else theme.FAINT, layout.size, exact=True)
    ui.add(Control(id, ground, begin, press, scroll=scroll, on_tab=begin))
