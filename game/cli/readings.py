"""Telling how a source was read, and refusing a way in which it cannot be."""

import sys

from game.formats.importers.imported import BOARD, PACK, SHAPES, WIDTH, Wishes
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.problems import BadInputError, plain, quoted
from game.formats.readings.reading import Reading

_FORMS: dict[type, str] = {LevelDoc: BOARD, ShapeSetDoc: SHAPES, PackDoc: PACK}


def _other_ways(reading: Reading) -> str:
    words = [
        word
        for doubt in reading.doubts
        for word in doubt.options
        if doubt.topic != WIDTH and word != doubt.chosen
    ]
    flags = [f"--as {'|'.join(words)}"] * bool(words)
    for widths in ([*doubt.options] for doubt in reading.doubts if doubt.topic == WIDTH):
        is_a_range = int(widths[-1]) - int(widths[0]) < len(widths)
        flags.append(
            f"--width {widths[0]} to {widths[-1]}" if is_a_range else f"--width {'|'.join(widths)}"
        )
    return ", ".join(flags + ["--page N"] * (reading.loaded.pages > reading.pages_used))


def state_reading(reading: Reading, page: int, name: str) -> None:
    """Says which reading was taken, where there are others."""
    how = [doubt.options[doubt.chosen] for doubt in reading.doubts]
    if reading.loaded.pages > reading.pages_used == 1:
        how.append(f"page {page} of {reading.loaded.pages}")
    if how:
        said = f"{reading.format}, read as: {'; '.join(how).lower()}"
        print(plain(f"{name}: {said}. Otherwise: {_other_ways(reading)}"), file=sys.stderr)


def check_wishes(reading: Reading, wishes: Wishes) -> None:
    if wishes.page > reading.loaded.pages:
        raise BadInputError("it has no pages; a fumen or a text with many links has")
    own = () if reading.format else (_FORMS.get(type(reading.loaded.document)),)
    for word in wishes.answers:
        is_width_of_a_pack = word.isdigit() and PACK in reading.answers
        if word not in (*reading.answers, *own) and not is_width_of_a_pack:
            what = f"{word} wide" if word.isdigit() else f"as {quoted(word)}"
            others = _other_ways(reading)
            raise BadInputError(f"it cannot be read {what}" + f"; there is {others}" * bool(others))
