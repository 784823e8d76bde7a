"""The part of a preview that says which format was seen, and offers its other readings."""

from collections.abc import Callable
from functools import partial

from game.formats.importers.imported import FORM, SHAPES
from game.formats.readings.reading import Reading
from game.language import sentences, tr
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
    has_second_row = reading.doubts[1:] or any(SHAPES in one.options for one in reading.doubts)
    return theme.M + theme.CONTROL + bool(has_second_row) * (theme.S + theme.CONTROL)


def build_reading(ui: Ui, box: Box, reading: Reading, settle: Callable[[str, str], object]) -> None:
    column = Stack(box, theme.S)
    first, doubts = Stack(column.top(theme.CONTROL), theme.M), reading.doubts
    count = max(_IN_A_ROW, len(doubts) - 1)
    slots = column.rest.columns(count, theme.S)
    for number, (topic, options, chosen) in enumerate(doubts):
        change = partial(settle, topic)
        if topic == FORM:
            segments(
                ui, first.right(_FORM_WIDTH * len(options)), "read-as", options, chosen, change
            )
        else:
            slot = slots[number - len(doubts)] if number else first.right(slots[0].w)
            choice(ui, slot, topic, options, chosen, change)
    # Translators: {formats} is a list, such as "a fumen and 2 puyop links".
    found = tr("Found {formats}.", formats=reading.format)
    ui.p.text(
        sentences(found, tr("Read it as:") if doubts else ""), first.rest, theme.MUTED, theme.LABEL
    )
