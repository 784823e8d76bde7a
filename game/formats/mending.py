"""Mending the slips of any kind of document in one click."""

from collections.abc import Sequence
from typing import Any

from game.formats.building import to_level
from game.formats.checks.built_level import level_slips
from game.formats.checks.level import written_problems
from game.formats.checks.lookalikes import Slip
from game.formats.completion import complete_level
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.problems import Problem, has_error

_MOST_ROUNDS = 4
"""A merge can bring a colour into play that has a twin of its own."""


def slips_of(design: ShapeSetDoc | LevelDoc, is_stored: bool = False) -> list[Slip[Any]]:
    if isinstance(design, ShapeSetDoc) or has_error(written_problems(design)):
        return []
    return level_slips(design, to_level(complete_level(design)), is_stored)


def _mended_level(level: LevelDoc, only_errors: bool) -> LevelDoc:
    for _ in range(_MOST_ROUNDS):
        slips = [one for one in slips_of(level) if one.problem.is_error or not only_errors]
        for slip in {one.problem.cause: one for one in slips}.values():
            level = slip.mend(level)
        if not slips:
            break
    return level


def mended(doc: Document, only_errors: bool = False) -> Document:
    """A replay stays as it is: it would no longer give its result."""
    if isinstance(doc, PackDoc):
        return doc.changed(levels=tuple(_mended_level(one, only_errors) for one in doc.levels))
    return _mended_level(doc, only_errors) if isinstance(doc, LevelDoc) else doc


def first_slip(doc: Document, warnings: Sequence[Problem]) -> Slip[Any] | None:
    """Among the warnings of a document that was opened. Its mend is that of all of them."""
    if isinstance(doc, LevelDoc):
        slip = next(iter(slips_of(doc, is_stored=True)), None) if warnings else None
        return slip and slip._replace(mend=mended)
    if not isinstance(doc, PackDoc):
        return None
    warned = (place[1] for place, *_ in warnings if place[1:] and place[0] == "levels")
    for index in dict.fromkeys(step for step in warned if isinstance(step, int)):
        if slip := next(iter(slips_of(doc.levels[index], is_stored=True)), None):
            return Slip(slip.problem.within("levels", index), slip.label, mended)
    return None
