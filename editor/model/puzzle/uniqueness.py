"""Looking for changes that leave a level only its intended solution."""

from collections.abc import Generator, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from editor.model.board.sketch import loose_cells
from editor.model.drafts import playable_level
from editor.model.puzzle.offers import Offer, OfferSearch
from editor.model.puzzle.small_changes import SmallChange, small_changes
from game.engine.match import Match
from game.engine.play.play import Play
from game.engine.rules.level import Level
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.building import to_level
from game.formats.codecs.input_text import length_of
from game.formats.model.level import LevelDoc
from game.formats.play.solutions import to_solution, why_unproven
from game.search.movegen.line_inputs import Placement, inputs_for
from game.search.prover.solution_count import Findings
from game.search.prover.solutions import following, key_of
from game.search.prover.successors import placements_in

_Moves = list[Placement]
_STEPS_TO_COUNT = 400
_MOST_COUNTED = 50
_RIVALS_REPLAYED = 16
_MOST_CHANGES = 4
_ENOUGH = 4
_LONGEST_RECHECK = 5 * 60 * TICKS_PER_SECOND
"""A longer solution takes too long to replay for each change that a search tries."""


class _Version(NamedTuple):
    doc: LevelDoc
    level: Level
    intended: _Moves


def _changes_to(version: _Version) -> list[SmallChange]:
    doc, level, intended = version
    path = following(Play(level), intended, any_order=True)
    return small_changes(doc, level, intended, path) if path else []


def _changed(version: _Version, change: SmallChange) -> _Version | None:
    """None unless the intended solution still wins, and nothing is left to fall."""
    if not (level := playable_level(doc := change.make())):
        return None
    gravity = level.rules.gravity
    if loose_cells(level.board, gravity) and not loose_cells(version.level.board, gravity):
        return None
    moves = [move for number, move in enumerate(version.intended) if number != change.skips]
    start = Play(level)
    path = following(start, moves) or following(start, moves, any_order=True)
    return _Version(doc, level, placements_in(path[-1][1])) if path else None


def _still_winning(version: _Version, rivals: Sequence[_Moves]) -> int:
    start = Play(version.level).lean_copy()
    return sum(bool(following(start, moves, any_order=True)) for moves in rivals)


def _rivals(found: Findings, intended: _Moves) -> list[_Moves]:
    others = [moves for moves in found.listed if key_of(moves) != key_of(intended)]
    return others[:: 1 + len(others) // _RIVALS_REPLAYED]


class UniquenessSearch(OfferSearch):
    """Each task tries one change. The last task combines several."""

    def __init__(self, doc: LevelDoc, intended: _Moves, found: Findings) -> None:
        super().__init__()
        self._given = doc, intended, found
        self._now, self._found = _Version(doc, to_level(doc), intended), found
        self._rivals = _rivals(found, intended)

    def __reduce__(self) -> tuple[Any, ...]:
        return UniquenessSearch, self._given

    @cached_property
    def _changes(self) -> list[SmallChange]:
        return _changes_to(self._now)

    @property
    def tasks(self) -> int:
        return len(self._changes) + 1

    @property
    def _unique(self) -> list[Offer]:
        return [offer for offer in super().offers if offer.findings.is_unique]

    def wants(self, task: int) -> bool:
        if task == len(self._changes):
            return not any(one.kind for one in self._unique)
        return all(self._changes[task].kind != one.kind for one in self._unique)

    @property
    def is_settled(self) -> bool:
        return len(self._unique) >= _ENOUGH

    @property
    def offers(self) -> list[Offer]:
        """Changes that leave several solutions are shown only until one leaves a single one."""
        offers = self._unique or super().offers
        # They come with the fewest solutions first, and among equals a single change does.
        return [one for one in offers if one.kind or one is offers[0]]

    def _counted(self, version: _Version) -> Generator[None, None, Findings]:
        return self.count_solutions(version.level, _MOST_COUNTED, _STEPS_TO_COUNT)

    def _offer(
        self, label: str, version: _Version, found: Findings, kind: str, task: int
    ) -> Iterator[Offer]:
        doc, level, intended = version
        before = self._found
        if not found.complete or (before.complete and found.solutions >= before.solutions):
            return
        old = doc.solution
        if not old or length_of(old.inputs) > _LONGEST_RECHECK or why_unproven(level, old):
            if not (recording := inputs_for(Match(level), intended, watchable=True)):
                return
            doc = doc.changed(solution=to_solution(recording))
        yield Offer(label, doc, found, intended, (found.solutions, not kind, task), kind)

    def do(self, task: int) -> Iterator[Offer | None]:
        if task == len(self._changes):
            yield from self._joined()
            return
        change = self._changes[task]
        version = _changed(self._now, change)
        if version and 2 * _still_winning(version, self._rivals) <= len(self._rivals):
            found = yield from self._counted(version)
            yield from self._offer(change.label, version, found, change.kind, task)
        yield None

    def _joined(self) -> Iterator[Offer | None]:
        """Adds one change after another, each time the one that shuts out most solutions."""
        version, rivals, labels = self._now, self._rivals, list[str]()
        while rivals and len(labels) < _MOST_CHANGES:
            best, fewest = None, len(rivals)
            for change in _changes_to(version):
                yield None
                # Laying a piece shuts out every rival, and is the largest change.
                is_too_large = bool(best) and change.skips is not None
                if is_too_large or not (changed := _changed(version, change)):
                    continue
                if (left := _still_winning(changed, rivals)) < fewest:
                    best, fewest = (change.label, changed), left
                if not fewest:
                    break
            if not best:
                return
            label, version = best
            labels.append(label[0].lower() + label[1:] if labels else label)
            found = yield from self._counted(version)
            if len(labels) > 1:
                yield from self._offer("; ".join(labels), version, found, "", 0)
            rivals = _rivals(found, version.intended)
