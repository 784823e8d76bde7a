"""A pack's new levels, and giving one set of shapes to all its levels."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from editor.model.drafts import EditError, queued_pieces, queues_in, unused_name
from editor.model.rules.goals import GoalMemory
from editor.model.shapes.inks import Paint, chars_of
from editor.model.shapes.set_edits import gained_specials, with_only
from game.formats import limits
from game.formats.building import to_level
from game.formats.completion import complete_level
from game.formats.documents import levels_in, problems_of
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.level_parts import set_of
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.play.record_keys import play_key
from game.formats.play.solutions import why_unproven
from game.formats.problems import BadInputError, Problem, quoted, warning
from game.formats.sources import read_all
from game.jobs.task import report
from game.language import all_of, any_of, joined, shown, tr, trc, trn, with_label
from game.storage.files import explain
from game.storage.versioned import read_versioned


def _names_in(pack: PackDoc) -> set[str]:
    return {name for level in pack.levels for name in (level.name, shown(level.name))}


def next_level(pack: PackDoc, before: Sequence[LevelDoc]) -> LevelDoc:
    """An empty board, with the shapes, well and rules of the last level `before` it."""
    level = LevelDoc()
    for last in before[-1:]:
        level = level.changed(shapes=last.shapes, well=last.well, rules=last.rules)
        level = GoalMemory().with_mode(level, last.mode).changed(author=last.author)
    name = shown(tr("Level {number}", number=str(len(pack.levels) + 1)))
    return level.changed(name=unused_name(name, _names_in(pack)))


def duplicate(pack: PackDoc, index: int) -> LevelDoc:
    level = pack.levels[index]
    return level.changed(
        name=unused_name(level.name or shown(trc("name of a duplicate", "Copy")), _names_in(pack))
    )


def as_pack(doc: Document) -> PackDoc:
    return doc if isinstance(doc, PackDoc) else PackDoc.model_construct(levels=levels_in(doc))


def packs_of_files(paths: Sequence[Path]) -> tuple[list[PackDoc], list[Problem]]:
    """One that cannot be read is named, and does not keep the others out."""
    packs: list[PackDoc] = []
    problems, count = [], 0
    for number, path in enumerate(paths):
        if count > limits.PACK_LEVELS:  # No pack takes them, so the rest is not read.
            break
        report(number / len(paths))
        try:
            found = read_all(read_versioned(path)[0])
        except BadInputError as error:
            cause = tr("{file} was not added: {cause}", file=path.name, cause=explain(error))
            problems.append(Problem((), cause))
            continue
        for doc, warnings, _ in found:
            pack = as_pack(doc)
            named = tuple(one.changed(name=one.name or path.stem) for one in pack.levels)
            packs.append(pack.changed(levels=named))
            count += len(named)
            problems += [warning((), with_label(path.name, str(first))) for first in warnings[:1]]
    return packs, problems


class ShapeSwap(NamedTuple):
    """What becomes of a level that is given other shapes."""

    level: LevelDoc | None = None
    """None if it stays as it is."""
    loss: str = ""
    obstacle: str = ""


def _specials_on(shapes: ShapeSetDoc) -> set[str]:
    return {Paint.of(char, shapes.legend).special for char in chars_of(shapes)} - {""}


def swap_shapes(old: LevelDoc, shapes: str | ShapeSetDoc) -> ShapeSwap:
    """`shapes` may be a bundled set's name."""
    if old.shapes == shapes:
        return ShapeSwap()
    offer = set_of(old.changed(shapes=shapes))
    try:
        new = with_only(old, offer, shapes if isinstance(shapes, str) else "")
    except EditError:
        return ShapeSwap(obstacle=tr("it has no room for their specials"))
    assert isinstance(new, LevelDoc)
    if not all(queues_in(new)):
        return ShapeSwap(obstacle=tr("the set has none of the shapes in its list of pieces"))
    if error := next((one for one in problems_of(new, is_stored=True) if one.is_error), None):
        return ShapeSwap(obstacle=error.cause)
    new, losses = complete_level(new), []
    if lost := queued_pieces(old) - queued_pieces(new):
        losses.append(trn("its list loses {count} piece", "its list loses {count} pieces", lost))
    if gained := gained_specials(old, new):
        losses.append(
            trn(
                "it gains the special {names}, without reactions",
                "it gains the specials {names}, without reactions",
                len(gained),
                names=all_of(gained),
            )
        )
    if left := _specials_on(set_of(old)) - _specials_on(offer):
        losses.append(
            tr("its shapes no longer carry {names}", names=any_of(sorted(map(quoted, left))))
        )
    if old.solution:
        level = to_level(new)
        if play_key(level) != play_key(to_level(old)) and why_unproven(level, old.solution):
            new = new.changed(solution=None)
            losses.append(tr("its solution no longer holds, and is dropped"))
    return ShapeSwap(new, joined(trc("between clauses", "; "), losses))


def swap_shapes_in_all(levels: Sequence[LevelDoc], shapes: str | ShapeSetDoc) -> list[ShapeSwap]:
    swaps = []
    for number, old in enumerate(levels):
        report(number / len(levels))
        swaps.append(swap_shapes(old, shapes))
    return swaps
