"""Rows of controls for the fields of one part of a document."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from game.formats.model.base import Model
from game.render import theme
from game.ui.toolkit.box import Stack
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import choice, labelled, toggle

M = TypeVar("M", bound=Model)


class Fields(Generic[M]):
    """Each control's id is the name of its field."""

    def __init__(self, ui: Ui, model: M, change: Callable[[M], object]) -> None:
        self._ui, self._model, self._change = ui, model, change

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
    ) -> None:
        """`zero` is shown in place of a 0."""
        value, store = getattr(self._model, field) or 0, self.setter(field)

        def change(number: int) -> None:
            store(None if zero_is_none and not number else number)

        place, shown = labelled(self._ui.p, column.top(theme.ROW), label), "" if value else zero
        number_field(
            self._ui, place, field, label, value, change, least, most, by=by, shown=shown, tip=tip
        )

    def switch(self, column: Stack, label: str, field: str, tip: str = "") -> None:
        value = getattr(self._model, field)
        toggle(self._ui, column.top(theme.ROW), field, label, value, self.setter(field), tip)

    def options(
        self, column: Stack, label: str, field: str, options: Mapping[Any, str], tip: str = ""
    ) -> None:
        place = labelled(self._ui.p, column.top(theme.ROW), label, theme.FIELD_L)
        choice(
            self._ui, place, field, options, getattr(self._model, field), self.setter(field), tip
        )
