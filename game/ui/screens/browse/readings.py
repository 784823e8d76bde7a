"""The part of a preview that says which format was seen, and offers its other readings."""

from collections.abc import Callable
from functools import partial

from game.formats.foreign.imported import FORM, SHAPES
from game.formats.foreign.reading import Reading
from game.render import theme
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import choice, segments

_FORM_WIDTH = 92
_IN_A_ROW = 3


def room_for(reading: Reading) -> float:
    """Its height with the gap above. It suits all readings, so that no button moves."""
    if not reading.format:
        return 0
    has_second_row = any(doubt.topic != FORM or SHAPES in doubt.options for doubt in reading.doubts)
    return theme.M + theme.CONTROL + has_second_row * (theme.S + theme.CONTROL)


def build_reading(ui: Ui, box: Box, reading: Reading, settle: Callable[[str, str], object]) -> None:
    column = Stack(box, theme.S)
    first = Stack(column.top(theme.CONTROL), theme.M)
    others = [doubt for doubt in reading.doubts if doubt.topic != FORM]
    for topic, options, chosen in reading.doubts:
        if topic == FORM:
            place = first.right(_FORM_WIDTH * len(options))
            segments(ui, place, "read-as", options, chosen, partial(settle, topic))
    ask = " Read it as:" * (len(others) < len(reading.doubts))
    ui.p.text(f"This is {reading.format}.{ask}", first.rest, theme.MUTED, theme.LABEL)
    slots = column.rest.columns(max(_IN_A_ROW, len(others)), theme.S)
    for (topic, options, chosen), slot in zip(
        others, slots[len(slots) - len(others) :], strict=True
    ):
        choice(ui, slot, topic, options, chosen, partial(settle, topic))
