"""The difficulty of a pack's levels, measured as the generator measures its own."""

from collections.abc import Generator, Sequence
from time import thread_time
from typing import NamedTuple

from game.formats.building import to_level
from game.formats.model.level import LevelDoc
from game.replays.stored_moves import stored_moves
from game.search.difficulty import Rating, rater_for, survey, within_a_survey

_SECONDS_FOR_EACH = 15
"""Of processor time. A level that takes longer gets no figure, and never a different one."""


class PuzzleMeasure(NamedTuple):
    rating: Rating
    solutions: int
    is_counted: bool
    """Whether those are all."""


def _measuring(doc: LevelDoc) -> Generator[None, None, PuzzleMeasure | None]:
    """As `rating_of` does it, but the survey's count is kept too."""
    level = to_level(doc)
    if not (moves := stored_moves(level, doc.solution)):
        return None
    counter = yield from within_a_survey(survey(level))
    found = counter.findings
    if counter.refusal:
        return None
    rating = yield from rater_for(level, found, moves).rating()
    return PuzzleMeasure(rating, max(1, found.solutions), found.complete)


def _measure_of(doc: LevelDoc) -> PuzzleMeasure | None:
    steps, deadline = _measuring(doc), thread_time() + _SECONDS_FOR_EACH
    try:
        while thread_time() < deadline:
            next(steps)
    except StopIteration as end:
        measure: PuzzleMeasure | None = end.value
        return measure
    return None


def measures_of(docs: Sequence[LevelDoc]) -> list[PuzzleMeasure | None]:
    return [*map(_measure_of, docs)]
