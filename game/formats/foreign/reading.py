"""From what was found to one document: a page of it, or a pack of all."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from game.formats import limits
from game.formats.documents import Loaded, read_data
from game.formats.foreign.finding import Find, explained, find_marked, find_unmarked
from game.formats.foreign.imported import (
    BOARD,
    FORM,
    PACK,
    Doubt,
    Doubts,
    Imported,
    Reader,
    Reading,
    Sheet,
    UnreadableError,
    Wishes,
)
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.problems import MOST_PROBLEMS, BadInputError, Problem, in_a_list, warning
from game.formats.staging import entries_in_stages

_FULL = 0.9
_LEVEL_WEIGHT, _STAGE_WEIGHT = 20, 25


class _Page(NamedTuple):
    find: Find
    sheet: Sheet


def _load(page: _Page, doubts: Doubts) -> Loaded:
    try:
        data, left_out, cautions = page.sheet(doubts) if callable(page.sheet) else page.sheet
    except UnreadableError as error:
        raise BadInputError(explained(page.find.importer, error)) from None
    try:
        document, warnings, _ = read_data(data)
    except BadInputError as error:
        faults = [one for one in error.problems if one.is_error]
        if any(fault.place[:1] != ("goal",) for fault in faults):
            raise
        lost = [*left_out, f"the goal, because {faults[0].cause}"]
        return _load(page._replace(sheet=Imported(data | {"goal": None}, lost, cautions)), doubts)
    notes = [*cautions, *(f"left out: {what}" for what in left_out)]
    return Loaded(document, [*(warning((), note) for note in notes), *warnings])


def _weight(level: LevelDoc) -> int:
    """Its share of the limits of a document, so that a pack can be saved and read again."""
    staged = _STAGE_WEIGHT * len(level.stages) + entries_in_stages(level) // 4
    shapes = 0 if isinstance(level.shapes, str) else len(level.shapes.shapes)
    return _LEVEL_WEIGHT + staged + shapes + len(level.queue or ()) + len(level.board.legend)


def _form_first(met: Sequence[Doubt]) -> list[Doubt]:
    """A page that does not ask for its form is a board."""
    form = next((one for one in met if one.topic == FORM), Doubt(FORM, {BOARD: "Board"}, BOARD))
    return [form, *(one for one in met if one is not form)]


def _titles(pages: Sequence[_Page]) -> list[str]:
    """The words before each link, if they tell all apart."""
    titles = [page.find.title for page in pages]
    return titles if all(titles) and len(set(titles)) == len(titles) else [""] * len(pages)


class _Finds:
    """Found once, and then read in whichever way is wished."""

    def __init__(self, finds: Sequence[Find]) -> None:
        self._good = [find for find in finds if find.sheets]
        self._pages = [_Page(find, sheet) for find in finds for sheet in find.sheets]
        self._faults = [
            Problem((), f"line {find.line}: {fault}") if finds[1:] else fault
            for find in finds
            for fault in find.faults
        ]
        if not self._pages:
            raise BadInputError(self._faults[:MOST_PROBLEMS])

    @property
    def _format(self) -> str:
        counts = Counter(find.importer.name for find in self._good)
        names = [one if n == 1 else f"{n:,} {one.partition(' ')[2]}s" for one, n in counts.items()]
        return in_a_list(names, "and")

    def _pack(self, wishes: Wishes) -> tuple[Loaded, int]:
        """Also gives how many pages it went through."""
        pages = self._pages[wishes.page - 1 :]
        levels: list[LevelDoc] = []
        notes, weight, used = [], 0, 0
        for number, (page, title) in enumerate(
            zip(pages, _titles(pages), strict=True), wishes.page
        ):
            try:
                level, warnings, _ = _load(page, Doubts(Wishes(answers=(BOARD, *wishes.answers))))
            except BadInputError as error:
                notes.append(warning((), f"left out: page {number}: {error.problems[0]}"))
                used += 1
                continue
            assert isinstance(level, LevelDoc)
            weight += _weight(level)
            if levels and (len(levels) == limits.PACK_LEVELS or weight > limits.OBJECTS * _FULL):
                rest = f"left out: pages {number:,} to {len(self._pages):,}, as the pack is full"
                notes.insert(0, warning((), f"{rest}; start another from page {number}"))
                break
            name = title or (f"{level.name} {number}" if self._good[1:] else level.name)
            levels.append(level.changed(name=name))
            notes += (one._replace(cause=f"{name}: {one.cause}") for one in warnings)
            used += 1
        if not levels:
            raise BadInputError([note._replace(is_error=True) for note in notes[:MOST_PROBLEMS]])
        return Loaded(
            PackDoc(name=wishes.name or "Imported pack", levels=tuple(levels)), notes
        ), used

    def _is_pack(self, wishes: Wishes) -> bool:
        if PACK in wishes.answers:
            return True
        is_usual = wishes.may_guess or any(find.importer.packs for find in self._good)
        return is_usual and len(self._good) > wishes.page == 1 and BOARD not in wishes.answers

    def read(self, wishes: Wishes) -> Reading:
        count, doubts, used = len(self._pages), Doubts(wishes), 1
        if not 1 <= wishes.page <= count:
            what = "text" if self._good[1:] else self._format.partition(" ")[2]
            raise BadInputError(f"there is no page {wishes.page}: the {what} has {count}")
        page = self._pages[wishes.page - 1]
        if self._is_pack(wishes):
            loaded, used = self._pack(wishes)
            with suppress(BadInputError):  # Only to learn what else it could be read as.
                _load(page, doubts := Doubts(Wishes(answers=(BOARD, *wishes.answers))))
            form, *others = _form_first(doubts.met)
            form, others = form._replace(chosen=PACK), [] if self._good[1:] else others
        else:
            loaded = _load(page, doubts)
            form, *others = _form_first(doubts.met)
        if count > 1:
            form = form._replace(options={**form.options, PACK: "Pack"})
        met = [form, *others]
        skipped = [warning((), f"left out: {fault}") for fault in self._faults]
        pages = count if isinstance(loaded.document, LevelDoc | PackDoc) else 1
        return Reading(
            Loaded(loaded.document, [*skipped, *loaded.warnings][:MOST_PROBLEMS], pages),
            self._format,
            [one for one in met if len(one.options) > 1],
            frozenset(one.chosen for one in met),
            used,
        )


def reader_of_marked(text: str) -> Reader | None:
    return _Finds(finds).read if (finds := find_marked(text)) else None


def reader_of_unmarked(given: str | bytes) -> Reader | None:
    return _Finds(finds).read if (finds := find_unmarked(given)) else None
