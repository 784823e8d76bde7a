"""Which reading of a source is taken, and which others are offered."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from game.formats.documents import Loaded
from game.formats.importers.finding import Find, find_marked, find_unmarked
from game.formats.importers.imported import BOARD, FORM, PACK, Doubt, Doubts, Wishes
from game.formats.importers.registry import FUMEN
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.problems import MOST_PROBLEMS, BadInputError, Problem
from game.formats.readings.pages import FoundPage, as_a_board, load_pack, load_page, note_of_loss
from game.formats.readings.reading import Reader, Reading
from game.language import all_of, tr


def _form_first(met: Sequence[Doubt]) -> list[Doubt]:
    """A page that does not ask for its form is a board."""
    form = next((one for one in met if one.topic == FORM), Doubt(FORM, {BOARD: tr("Board")}, BOARD))
    return [form, *(one for one in met if one is not form)]


def _in_line(line: int, fault: Problem) -> Problem:
    return Problem((), tr("line {line}: {cause}", line=str(line), cause=str(fault)))


class _Finds:
    """Found once, and then read in whichever way is wished."""

    def __init__(self, finds: Sequence[Find]) -> None:
        self._good = [find for find in finds if find.sheets]
        self._pages = [FoundPage(find, sheet) for find in finds for sheet in find.sheets]
        self._faults = [
            _in_line(find.line, fault) if finds[1:] else fault
            for find in finds
            for fault in find.faults
        ]
        if not self._pages:
            raise BadInputError(self._faults[:MOST_PROBLEMS])

    @property
    def _format(self) -> str:
        counts = Counter(find.importer for find in self._good)
        return all_of(
            one.several(n) if one.several and n > 1 else one.name for one, n in counts.items()
        )

    def _no_page(self, page: int) -> str:
        count, asked = len(self._pages), str(page)
        if self._good[0].importer is FUMEN and not self._good[1:]:
            return tr(
                "there is no page {page}: the fumen has {count}", page=asked, count=str(count)
            )
        if self._good[1:]:
            return tr("there is no page {page}: the text has {count}", page=asked, count=str(count))
        return tr("there is no page {page}: it has {count}", page=asked, count=str(count))

    def _is_pack(self, wishes: Wishes) -> bool:
        if PACK in wishes.answers:
            return True
        is_usual = wishes.may_guess or any(find.importer.packs for find in self._good)
        return is_usual and len(self._good) > wishes.page == 1 and BOARD not in wishes.answers

    def read(self, wishes: Wishes) -> Reading:
        count, doubts, used = len(self._pages), Doubts(wishes), 1
        if not 1 <= wishes.page <= count:
            raise BadInputError(self._no_page(wishes.page))
        page = self._pages[wishes.page - 1]
        if self._is_pack(wishes):
            loaded, used = load_pack(self._pages, wishes)
            with suppress(BadInputError):  # Only to learn what else it could be read as.
                load_page(page, doubts := as_a_board(wishes))
            form, *others = _form_first(doubts.met)
            form, others = form._replace(chosen=PACK), [] if self._good[1:] else others
        else:
            loaded = load_page(page, doubts)
            form, *others = _form_first(doubts.met)
        if count > 1:
            form = form._replace(options={**form.options, PACK: tr("Pack")})
        met = [form, *others]
        skipped = [note_of_loss(str(fault)) for fault in self._faults]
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
