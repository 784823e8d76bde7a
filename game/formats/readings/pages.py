"""Loading the pages that were found: one by itself, or many as a pack."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from game.formats import limits
from game.formats.documents import Loaded, read_data
from game.formats.importers.finding import Find, explained
from game.formats.importers.imported import BOARD, Doubts, Imported, Sheet, UnreadableError, Wishes
from game.formats.model.fields import VERSION
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.stages import entries_in_stages
from game.formats.problems import MOST_PROBLEMS, BadInputError, Problem, warning
from game.language import Text, shown, tr, trc, with_label

_FULL = 0.9
_LEVEL_WEIGHT, _STAGE_WEIGHT = 20, 25


class FoundPage(NamedTuple):
    find: Find
    sheet: Sheet


def note_of_loss(what: str) -> Problem:
    # Translators: {what} is a thing, such as "the queue", or a whole clause.
    return warning((), tr("left out: {what}", what=what))


def _written(data: Any) -> Any:
    """With the words that an importer made up as plain text, which is now the user's own.
    Only the window speaks another language than English."""
    if isinstance(data, dict):
        return {key: _written(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_written(value) for value in data]
    return shown(data) if isinstance(data, Text) else data


def load_page(page: FoundPage, doubts: Doubts) -> Loaded:
    try:
        data, left_out, cautions = page.sheet(doubts) if callable(page.sheet) else page.sheet
    except UnreadableError as error:
        raise BadInputError(explained(page.find.importer, error)) from None
    data = _written(data)
    try:
        document, warnings, _ = read_data({"version": VERSION} | data, is_literal=True)
    except BadInputError as error:
        faults = [one for one in error.problems if one.is_error]
        if any(fault.place[:1] != ("goal",) for fault in faults):
            raise
        lost = [*left_out, tr("the goal, because {cause}", cause=faults[0].cause)]
        without_goal = Imported(data | {"goal": None}, lost, cautions)
        return load_page(page._replace(sheet=without_goal), doubts)
    notes = [*(warning((), caution) for caution in cautions), *map(note_of_loss, left_out)]
    return Loaded(document, [*notes, *warnings])


def as_a_board(wishes: Wishes) -> Doubts:
    return Doubts(Wishes(answers=(BOARD, *wishes.answers)))


def _weight(level: LevelDoc) -> int:
    """Its share of the limits of a document, so that a pack can be saved and read again."""
    staged = _STAGE_WEIGHT * len(level.stages) + entries_in_stages(level) // 4
    shapes = 0 if isinstance(level.shapes, str) else len(level.shapes.shapes)
    return _LEVEL_WEIGHT + staged + shapes + len(level.queue or ()) + len(level.board.legend)


def _titles(pages: Sequence[FoundPage]) -> list[str]:
    """The words before each link, if they tell all apart."""
    titles = [page.find.title for page in pages]
    return titles if all(titles) and len(set(titles)) == len(titles) else [""] * len(pages)


def _note_of_the_rest(first: int, last: int) -> Problem:
    return note_of_loss(
        tr(
            "pages {first} to {last}, as the pack is full; start another from page {page}",
            first=first,
            last=last,
            page=str(first),
        )
    )


def load_pack(pages: Sequence[FoundPage], wishes: Wishes) -> tuple[Loaded, int]:
    """From the page that is wished. Also gives how many pages it went through."""
    are_numbered = pages[0].find is not pages[-1].find
    rest = pages[wishes.page - 1 :]
    levels: list[LevelDoc] = []
    notes: list[Problem] = []
    weight, used = 0, len(rest)
    for number, (page, title) in enumerate(zip(rest, _titles(rest), strict=True), wishes.page):
        try:
            level, warnings, _ = load_page(page, as_a_board(wishes))
        except BadInputError as error:
            cause = str(error.problems[0])
            notes.append(note_of_loss(tr("page {page}: {cause}", page=str(number), cause=cause)))
            continue
        assert isinstance(level, LevelDoc)
        weight += _weight(level)
        if levels and (len(levels) == limits.PACK_LEVELS or weight > limits.OBJECTS * _FULL):
            notes.insert(0, _note_of_the_rest(number, len(pages)))
            used = number - wishes.page
            break
        numbered = trc("an imported level", "{name} {number}", name=level.name, number=str(number))
        name = title or (shown(numbered) if are_numbered else level.name)
        levels.append(level.changed(name=name))
        notes += (one._replace(cause=with_label(name, one.cause)) for one in warnings)
    if not levels:
        raise BadInputError([note._replace(is_error=True) for note in notes[:MOST_PROBLEMS]])
    name = wishes.name or shown(tr("Imported pack"))
    return Loaded(PackDoc(name=name, levels=tuple(levels)), notes), used
