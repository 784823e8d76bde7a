"""Looking for changes that leave a level only its intended solution."""

from collections.abc import Generator, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from editor.model.board.sketch import loose_cells
from editor.model.drafts import playable_level
from editor.model.puzzle.offers import MOST_SHOWN, Offer, OfferSearch
from editor.model.puzzle.small_changes import SmallChange, Tact, small_changes
from game.engine.match import Match
from game.engine.play.stages import play_of
from game.engine.rules.level import Level
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.building import to_level
from game.formats.codecs.input_text import length_of
from game.formats.model.level import LevelDoc
from game.formats.play.solutions import to_solution, why_unproven
from game.language import joined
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


def _is_loose(part: Level) -> bool:
    return bool(loose_cells(part.board, part.rules.gravity))


def _changed(version: _Version, change: SmallChange) -> _Version | None:
    """None unless the intended solution still wins, and nothing is left to fall."""
    if not (level := playable_level(doc := change.make())):
        return None
    pairs = zip(level.parts, version.level.parts, strict=True)
    if any(_is_loose(new) and not _is_loose(old) for new, old in pairs):
        return None
    moves = [move for number, move in enumerate(version.intended) if number != change.skips]
    start = play_of(level)
    path = following(start, moves) or following(start, moves, any_order=True)
    return _Version(doc, level, placements_in(path[-1][1])) if path else None


def _still_winning(version: _Version, rivals: Sequence[_Moves]) -> int:
    start = play_of(version.level).lean_copy()
    return sum(bool(following(start, moves, any_order=True)) for moves in rivals)


def _rivals(found: Findings, intended: _Moves) -> list[_Moves]:
    others = [moves for moves in found.listed if key_of(moves) != key_of(intended)]
    return others[:: 1 + len(others) // _RIVALS_REPLAYED]


def _tact_of(offer: Offer) -> int:
    return offer.rank[2]


class UniquenessSearch(OfferSearch):
    """Each task tries one change, or combines several. Gentle changes are tried first."""

    def __init__(
        self, doc: LevelDoc, intended: _Moves, found: Findings, first_stage: int = 0
    ) -> None:
        super().__init__()
        self._given = doc, intended, found, first_stage
        self._now, self._found = _Version(doc, to_level(doc), intended), found
        self._rivals, self._first_stage = _rivals(found, intended), first_stage

    def __reduce__(self) -> tuple[Any, ...]:
        return UniquenessSearch, self._given

    def _changes_to(self, version: _Version) -> list[SmallChange]:
        doc, level, intended = version
        start = play_of(level)
        path = following(start, intended) or following(start, intended, any_order=True)
        return small_changes(doc, level, path, self._first_stage) if path else []

    @cached_property
    def _plan(self) -> list[SmallChange | Tact]:
        """A `Tact` stands for combining the changes up to it."""
        changes, plan = self._changes_to(self._now), list[SmallChange | Tact]()
        for tact in Tact:
            if own := [change for change in changes if change.tact == tact]:
                plan += [*own, tact]
        return plan

    @property
    def tasks(self) -> int:
        return len(self._plan)

    @property
    def _unique(self) -> list[Offer]:
        return [offer for offer in self._best.values() if offer.findings.is_unique]

    def wants(self, task: int) -> bool:
        step, unique = self._plan[task], self._unique
        if isinstance(step, Tact):
            return all(_tact_of(one) > step for one in unique)
        if step.tact == Tact.SPOILING and any(_tact_of(one) == Tact.GENTLE for one in unique):
            return False
        return all((step.kind, step.tact) != one.kind for one in unique)

    @property
    def is_settled(self) -> bool:
        return sum(_tact_of(one) == Tact.GENTLE for one in self._unique) >= _ENOUGH

    @property
    def offers(self) -> list[Offer]:
        """Those that a player can see come first. One is left out if another is as gentle and
        leaves a single solution where it does not, or if a gentler one does as well as one that
        spoils or combines."""
        offers = sorted(self._best.values(), key=lambda offer: offer.rank)

        def is_outdone(one: Offer, by: Offer) -> bool:
            left, other = one.findings.solutions, by.findings.solutions
            if left > other == 1:
                return _tact_of(one) == Tact.UNSEEN or _tact_of(by) != Tact.UNSEEN
            if other > left or one is by:
                return False
            if _tact_of(one) == Tact.SPOILING and _tact_of(by) == Tact.GENTLE:
                return True
            return isinstance(one.kind, Tact) and by.rank < one.rank

        return [one for one in offers if not any(is_outdone(one, by) for by in offers)][:MOST_SHOWN]

    def _counted(self, version: _Version) -> Generator[None, None, Findings]:
        return self.count_solutions(version.level, _MOST_COUNTED, _STEPS_TO_COUNT)

    def _offer(
        self, changes: Sequence[SmallChange], version: _Version, found: Findings, task: int
    ) -> Iterator[Offer | None]:
        doc, level, intended = version
        before = self._found
        if not found.complete or (before.complete and found.solutions >= before.solutions):
            return
        old = doc.solution
        if not old or length_of(old.inputs) > _LONGEST_RECHECK or why_unproven(level, old):
            if not (recording := inputs_for(Match(level), intended, watchable=True)):
                return
            doc = doc.changed(solution=to_solution(recording))
        first, *more = changes
        label = joined(" · ", (change.label for change in changes))
        tact = max(change.tact for change in changes)
        rank = tact == Tact.UNSEEN, found.solutions, tact, len(changes), task
        kind = tact if more else (first.kind, tact)
        yield from self.rated(Offer(label, doc, found, intended, rank, kind), level)

    def do(self, task: int) -> Iterator[Offer | None]:
        if isinstance(change := self._plan[task], Tact):
            yield from self._joined(change, task)
            return
        version = _changed(self._now, change)
        if version and 2 * _still_winning(version, self._rivals) <= len(self._rivals):
            found = yield from self._counted(version)
            yield from self._offer([change], version, found, task)
        yield None

    def _joined(self, worst: Tact, task: int) -> Iterator[Offer | None]:
        """Adds one change after another, each time the one that shuts out most solutions."""
        version, rivals, made = self._now, self._rivals, list[SmallChange]()
        while rivals and len(made) < _MOST_CHANGES:
            best, fewest = None, len(rivals)
            for change in self._changes_to(version):
                yield None
                # Laying a piece shuts out every rival, and is the largest change.
                is_too_large = change.tact > worst or (bool(best) and change.skips is not None)
                if is_too_large or not (changed := _changed(version, change)):
                    continue
                if (left := _still_winning(changed, rivals)) < fewest:
                    best, fewest = (change, changed), left
                if not fewest:
                    break
            if not best:
                return
            change, version = best
            made.append(change)
            found = yield from self._counted(version)
            yield from self._offer(made, version, found, task)
            rivals = _rivals(found, version.intended)
