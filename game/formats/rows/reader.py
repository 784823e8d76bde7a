"""Typed rows as their author meant them. Only the drawing is judged, never the text around it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from game.formats.rows.characters import (
    DOUBTFUL,
    as_seen,
    chars_in,
    noughts_in,
    signs_in,
    whole_characters,
)
from game.formats.rows.choices import Choice, Chooser, RowsError, Setting
from game.formats.rows.columns import in_columns
from game.formats.rows.gaps import gaps_in

_SIGNS = DOUBTFUL | {" ", ":", "\u3000"}


class DrawnRows(NamedTuple):
    rows: Sequence[str]
    """One character for each place. A gap is a dot, or a space if it was typed as one."""
    shows_width: bool = False
    """Its gaps or its frame are drawn, so that its right edge is known."""
    choices: Sequence[Choice] = ()
    fault: str = ""
    """Why no reading fits."""

    @property
    def objection(self) -> str:
        """Why it must be refused where nobody can be asked."""
        guessed = (one.ambiguity.reason for one in self.choices if one.is_guess)
        return self.fault or next(guessed, "")


def _read(lines: Sequence[str], setting: Setting, chooser: Chooser) -> DrawnRows:
    lines = whole_characters(lines, setting.legend)
    chars = chars_in(lines)
    if chars.isdisjoint(_SIGNS) and not (noughts_in(chars) or signs_in(lines)):
        chooser.shown.update(["unspaced"] * any(line[1:] for line in lines))
        return DrawnRows(lines, "." in chars)
    try:
        rows, is_bounded = in_columns(
            [as_seen(one, setting.legend) for one in lines], setting, chooser
        )
    except RowsError as error:
        return DrawnRows(lines, fault=str(error))
    gaps = gaps_in(rows, setting, chooser)
    dotted = str.maketrans(dict.fromkeys(gaps, "."))
    return DrawnRows(
        [row.translate(dotted) for row in rows], is_bounded or bool(gaps), chooser.choices
    )


def read_drawings(
    drawings: Sequence[Sequence[str]], setting: Setting, answers: Collection[str] = ()
) -> list[DrawnRows]:
    """Of one list, such as a set's shapes. What one leaves open, the others may settle."""
    read, habits = [], set()
    for lines in drawings:
        read.append(_read(lines, setting, chooser := Chooser(answers)))
        habits |= chooser.shown
    return [
        _read(lines, setting, Chooser(answers, habits)) if habits and one.choices else one
        for lines, one in zip(drawings, read, strict=True)
    ]


def read_rows(lines: Sequence[str], setting: Setting) -> DrawnRows:
    return _read(lines, setting, Chooser())
