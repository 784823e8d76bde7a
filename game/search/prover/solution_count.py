"""Counting a level's solutions, and what follows from them."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from game.engine.match import Match
from game.engine.rules.level import Level
from game.language import tr, trn
from game.search.accelerators.sieves import numpy_loads
from game.search.movegen.line_inputs import Placement
from game.search.prover import OUT_OF_TIME, ProofSearch, Verdict, Win, is_timed
from game.search.prover.round import Lines, Round
from game.search.prover.rounds import CoverRound
from game.search.prover.successors import Line, placements_in

MOST_SOLUTIONS = 100_000
LISTED = 100
_LAST_GENTLE_LEVEL = 8
"""Up to this speed, a piece takes several ticks over each row."""


class Findings(NamedTuple):
    verdict: Verdict
    """With the shortest win found."""
    solutions: int
    complete: bool
    shortest: int | None
    is_shortest: bool
    """Whether every shorter win has been ruled out."""
    listed: list[list[Placement]]
    """Some of the solutions, the shortest first."""
    note: str
    """Why the count is not complete."""

    @property
    def is_unique(self) -> bool:
        return self.complete and self.solutions == 1


class _Tilings(NamedTuple):
    by_length: dict[int, int]


class _Unplayed(NamedTuple):
    """Solutions that are only counted."""

    keys: list[int]
    length: int


def _wins_to_replay(level: Level) -> float:
    """Of each length. A time limit or a high speed can spoil any single win."""
    if not is_timed(level):
        return 0
    is_pressing = any(
        part.time_limit or part.rules.speeds or part.rules.start_level > _LAST_GENTLE_LEVEL
        for part in (level, *level.parts)
    )
    return float("inf") if is_pressing else LISTED


class SolutionCounter(ProofSearch):
    """It stops counting past `most` solutions, and keeps the moves of up to `listed`."""

    short_first = True

    def __init__(
        self,
        subject: Level | Match,
        shares: int = 1,
        watchable: bool = True,
        most: int = MOST_SOLUTIONS,
        listed: int = LISTED,
    ) -> None:
        super().__init__(subject, shares, watchable)
        self._most, self._listed = most, listed
        self._lengths: dict[int, int] = {}
        """Of each solution, by its key."""
        self._moves: dict[int, list[Placement]] = {}
        self._tilings: dict[int, int] | None = None
        self._told: Counter[int] = Counter()
        self._to_replay = _wins_to_replay(self.level)

    def __reduce__(self) -> tuple[Any, ...]:
        kind, arguments = super().__reduce__()
        return kind, (*arguments, self._most, self._listed)

    @property
    def _large_cover_round(self) -> CoverRound | None:
        last = self.rounds[-1] if self.rounds else None
        return last if isinstance(last, CoverRound) and last.is_large else None

    @property
    def may_be_shared(self) -> bool:
        """Helpers would list the tilings that are being counted, and reach `most` before that."""
        return not self._large_cover_round or self._tilings is not None or 0 in self.finished

    def do(self, task: int) -> Iterator[Any]:
        if not task and (cover_round := self._large_cover_round):
            yield from self._counted_tilings(cover_round)
        yield from super().do(task)

    def _counted_tilings(self, last: CoverRound) -> Iterator[_Tilings | None]:
        if not numpy_loads():
            return
        from game.search.accelerators.sieves.tilings import tilings_by_length

        by_length = yield from tilings_by_length(last.cover, last.start.board.grid, self.memory)
        if by_length is not None:
            yield _Tilings(by_length)

    def _wants_moves(self, length: int) -> bool:
        told = self._told[length]
        is_listed = sum(n for own, n in self._told.items() if own <= length) < self._listed
        return not told or is_listed or told < self._to_replay

    def _each_of(self, lines: Lines, found_by: Round) -> Iterator[Any]:
        keys, first = lines.keys, 0
        while first < len(keys) and self._wants_moves(lines.length):
            if keys[first] not in self._given:
                yield self._checked(lines.line_of(first), keys[first], found_by, False)
                yield from self._movegen.meter.pauses()
            first += 1
        rest = [*{*keys[first:]} - self._given]
        enough = max(0, self._most + 1 - len(self._given))  # The count may stop there.
        for part in filter(None, (rest[:enough], rest[enough:])):
            self._given.update(part)
            self._told[lines.length] += len(part)
            yield _Unplayed(part, lines.length)

    def _checked(self, line: Line, key: int, found_by: Round, has_most_points: bool) -> Win:
        """Wins are replayed only as far as that can matter."""
        length = len(line.steps())
        told = self._told[length]
        if has_most_points or not told or told < self._to_replay:
            win = super()._checked(line, key, found_by, has_most_points)
        else:
            self._given.add(key)
            moves = placements_in(found_by.in_order(line)) if told < self._listed else None
            win = Win(key, length, moves)
        self._told[length] += not win.doubt
        return win

    def take(self, finding: Any) -> None:
        if isinstance(finding, _Tilings):
            self._tilings = finding.by_length
            return
        if isinstance(finding, _Unplayed):
            self._lengths |= dict.fromkeys(finding.keys, finding.length)
            for key in self.doubts.keys() & finding.keys if self.doubts else ():
                del self.doubts[key]
            return
        super().take(finding)
        if not isinstance(finding, Win) or (finding.doubt and finding.key not in self._lengths):
            return
        self.doubts.pop(finding.key, None)
        self._lengths[finding.key] = finding.length
        if finding.moves:
            self._moves.setdefault(finding.key, finding.moves)

    def wants(self, task: int) -> bool:
        """Past the most solutions, only a shorter win is of interest."""
        if not self.best or len(self._lengths) <= self._most:
            return True
        return self.rounds[self.plan[task].round].fewest < self.best.length

    @property
    def is_settled(self) -> bool:
        if (tilings := self._tilings) is None:
            return False
        has_shortest = not tilings or bool(self.best and self.best.length == min(tilings))
        return has_shortest and len(self._moves) >= min(self._listed, sum(tilings.values()))

    def has_searched(self, fewer_than: float = float("inf")) -> bool:
        if self._tilings is not None and all(length >= fewer_than for length in self._tilings):
            return True
        return super().has_searched(fewer_than)

    @property
    def found(self) -> int:
        return len(self._lengths)

    @property
    def findings(self) -> Findings:
        by_length = self._tilings or Counter(self._lengths.values())
        note = self.refusal or self.doubt
        if self._tilings is None and not self.has_searched():
            note = note or OUT_OF_TIME
            if self.found > self._most:
                note = trn(
                    "counting stops after {count} solution",
                    "counting stops after {count} solutions",
                    self._most,
                )
        elif note and self.best:
            note = tr("some wins depend on the level's speed, its clock or the points for dropping")
        shortest = self.best and self.best.length
        listed = sorted(self._moves.values(), key=lambda one: (len(one), [m.cells for m in one]))
        return Findings(
            self.verdict,
            sum(by_length.values()),
            not note,
            shortest,
            bool(shortest and self.has_searched(shortest) and not self.doubt),
            listed[: self._listed],
            note,
        )
