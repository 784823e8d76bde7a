"""Mending the slips of any kind of document in one click."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from game.formats.building import complete_level, to_level
from game.formats.checks.level import written_problems
from game.formats.checks.slips import Slip, color_slips, drawing_slips, set_slips
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.problems import Problem, has_error


def slips_of(design: ShapeSetDoc | LevelDoc) -> list[Slip[Any]]:
    if isinstance(design, ShapeSetDoc):
        return list(set_slips(design))
    design = design.changed(stages=())
    slips = list(drawing_slips(design))
    if not has_error(written_problems(design)):
        slips += color_slips(design, to_level(complete_level(design)))
    return slips


def _mended_pack(pack: PackDoc, cause: str) -> PackDoc:
    def mended(level: LevelDoc) -> LevelDoc:
        for slip in slips_of(level):
            level = slip.mend(level) if slip.problem.cause == cause else level
        return level

    return pack.changed(levels=tuple(map(mended, pack.levels)))


def first_slip(doc: Document, warnings: Sequence[Problem]) -> Slip[Any] | None:
    """In a pack, its mend goes through every level. A replay has none: it would no longer
    give its result."""
    if isinstance(doc, ShapeSetDoc | LevelDoc):
        return next(iter(slips_of(doc)), None) if warnings else None
    if not isinstance(doc, PackDoc):
        return None
    warned = (place[1] for place, *_ in warnings if place[1:] and place[0] == "levels")
    for index in dict.fromkeys(step for step in warned if isinstance(step, int)):
        if slip := next(iter(slips_of(doc.levels[index])), None):
            problem = slip.problem.within("levels", index)
            return Slip(problem, slip.label, partial(_mended_pack, cause=problem.cause))
    return None
