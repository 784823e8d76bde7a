"""Rows of controls for the fields of one part of a document."""

from collections.abc import Callable, Container, Mapping
from typing import Any, Generic, TypeVar

from game.formats.model.base import Model
from game.language import joined, whole
from game.render import theme
from game.ui.toolkit.box import Stack
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import choice, labelled, toggle

M = TypeVar("M", bound=Model)


def has_been_used(ui: Ui, id: str, is_used: bool) -> bool:
    """On this screen. A control must not vanish as it is stepped through its usual value."""
    used: set[str] = ui.screen.memory.setdefault("controls in use", set())  # not shown
    if is_used:
        used.add(id)
    return id in used


class Fields(Generic[M]):
    """Each control's id is the name of its field. With `usual`, any other field is left out
    unless the document sets it."""

    def __init__(
        self, ui: Ui, model: M, change: Callable[[M], object], usual: Container[str] | None = None
    ) -> None:
        self._ui, self._model, self._change, self._usual = ui, model, change, usual

    def shows(self, field: str) -> bool:
        if self._usual is None or field in self._usual:
            return True
        return has_been_used(self._ui, field, field in self._model.given_fields())

    def setter(self, field: str) -> Callable[[Any], object]:
        return lambda value: self._change(self._model.changed(**{field: value}))

    def number(
        self,
        column: Stack,
        label: str,
        field: str,
        least: int,
        most: int,
        zero: str = "",
        by: int = 1,
        tip: str = "",
        zero_is_none: bool = False,
        counted: Callable[[int], str] | None = None,
        unit: str = "",
    ) -> None:
        """`zero` is shown in place of a 0. Any other is `counted`, or followed by its `unit`."""
        if not self.shows(field):
            return
        value, store = getattr(self._model, field) or 0, self.setter(field)

        def change(number: int) -> None:
            store(None if zero_is_none and not number else number)

        place = labelled(self._ui.p, column.top(theme.ROW), label)
        shown = counted(value) if counted else joined(" ", (whole(value), unit)) if unit else ""
        shown = shown if value else zero or shown
        number_field(
            self._ui,
            place,
            field,
            label,
            value,
            change,
            least,
            most,
            by=by,
            shown=shown,
            tip=tip,
            unit=unit,
        )

    def switch(self, column: Stack, label: str, field: str, tip: str = "") -> None:
        if self.shows(field):
            value = getattr(self._model, field)
            toggle(self._ui, column.top(theme.ROW), field, label, value, self.setter(field), tip)

    def options(
        self, column: Stack, label: str, field: str, options: Mapping[Any, str], tip: str = ""
    ) -> None:
        if not self.shows(field):
            return
        p, room = self._ui.p, theme.FIELD_M - 2 * theme.COMPACT
        # As wide as the number fields around it, if its words allow.
        is_narrow = all(p.width_of(text, theme.SMALL) <= room for text in options.values())
        width = theme.FIELD_M if is_narrow else theme.FIELD_L
        place = labelled(p, column.top(theme.ROW), label, width)
        choice(
            self._ui, place, field, options, getattr(self._model, field), self.setter(field), tip
        )
