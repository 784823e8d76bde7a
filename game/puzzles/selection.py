"""Finding one puzzle for a brief. Drafts wait in the order of their flaws so far, and the best is
tested further whenever it may be good enough. What is good enough falls as work is spent."""

from collections import Counter
from collections.abc import Container, Generator, Hashable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from game.puzzles.briefs import Brief
from game.puzzles.candidates import Puzzle, PuzzleCandidate, Rejection, Verdicts
from game.puzzles.drafting.annealing import Drafter
from game.puzzles.drafting.draft import Draft
from game.puzzles.fitted_goals import goals_for
from game.puzzles.seeded_random import SeededRandom
from game.puzzles.setting import PuzzleSetting

_FIRST_TOLERANCE, _LAST_TOLERANCE = 2, 16
_WORTH_WHEN_LATE, _WORTH_AT_THE_END = 6, 200
"""The flaws that a draft is forgiven for each test that it has been through."""
_STEPS_A_PIECE = 300
_PATIENCE = 3
"""Without any puzzle, it works so many times as long."""


def steps_for(brief: Brief) -> int:
    return _STEPS_A_PIECE * (max(3, brief.pieces) + 3 * (brief.pieces > 4))


def _key_of(draft: Draft) -> Hashable:
    board, pieces = draft.board, [move.piece for move in draft.moves]
    queue = [(one.form.shape, one.colors, one.specials) for one in pieces]
    return board.grid, board.walls, *board.colors.items(), *board.specials.items(), *queue


class _Waiting(NamedTuple):
    rank: int
    number: int
    flaws: int
    tests: int
    """How many it has been through."""
    verdicts: Verdicts


class _Selection:
    def __init__(self, setting: PuzzleSetting, brief: Brief, rng: SeededRandom) -> None:
        self._setting, self._brief, self._rng = setting, brief, rng
        self._sketches, self._numbers = Drafter(setting, brief, rng).sketches(), count()
        self._waiting: list[_Waiting] = []
        self._seen: set[Hashable] = set()
        self._worth_of_a_test = 0
        self.best: Puzzle | None = None
        self.rejections = Counter[Rejection]()

    def _wait(self, flaws: int, tests: int, verdicts: Verdicts) -> None:
        rank = flaws - self._worth_of_a_test * tests
        heappush(self._waiting, _Waiting(rank, next(self._numbers), flaws, tests, verdicts))

    def hurry(self, worth_of_a_test: int) -> None:
        """From now on it finishes what it has, and the drafts that are furthest come first."""
        if worth_of_a_test != self._worth_of_a_test:
            self._worth_of_a_test, waiting, self._waiting = worth_of_a_test, self._waiting, []
            for one in waiting:
                self._wait(one.flaws, one.tests, one.verdicts)

    def advance(self, tolerance: int, taken: Container[Hashable]) -> Iterator[None]:
        if not self._waiting or (self._waiting[0].flaws > tolerance and not self._worth_of_a_test):
            yield from self._draft()
            return
        _, _, flaws, tests, verdicts = heappop(self._waiting)
        if self.best and flaws >= self.best.flaws:
            return
        while (verdict := next(verdicts)) is None:
            yield None
        if isinstance(verdict, int):
            self._wait(verdict, tests + 1, verdicts)
        elif isinstance(verdict, Rejection):
            self.rejections[verdict] += 1
        elif verdict.canonical_form in taken:
            self.rejections[Rejection.COPY] += 1
        elif not self.best or verdict.flaws < self.best.flaws:
            self.best = verdict

    def _draft(self) -> Iterator[None]:
        # A repeat counts as a step, so that work ends soon where there are few drafts.
        if not (sketch := next(self._sketches)) or (key := _key_of(sketch.draft)) in self._seen:
            yield None
            return
        self._seen.add(key)
        for extra, goals in enumerate(goals_for(self._setting, sketch.draft.board, sketch.locks)):
            candidate = PuzzleCandidate(self._setting, self._brief, sketch, goals, self._rng)
            self._wait(sketch.blemishes + extra, 0, candidate.verdicts())


def best_puzzle(
    setting: PuzzleSetting, brief: Brief, rng: SeededRandom, taken: Container[Hashable] = ()
) -> Generator[None, None, Puzzle | Rejection]:
    """`taken` are the canonical forms that it must not have."""
    selection, steps, most = _Selection(setting, brief, rng), 0, steps_for(brief)
    while steps < most * (1 if selection.best else _PATIENCE):
        tolerance = _FIRST_TOLERANCE + _LAST_TOLERANCE * steps * steps // (most * most)
        if selection.best and selection.best.flaws <= tolerance:
            break
        if steps > most * 2 // 3:
            selection.hurry(_WORTH_WHEN_LATE if steps < most * 7 // 8 else _WORTH_AT_THE_END)
        for _ in selection.advance(tolerance, taken):
            steps += 1
            yield None
    return selection.best or max(Rejection, key=selection.rejections.__getitem__)
