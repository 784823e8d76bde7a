"""Finding one puzzle for a brief. Drafts wait in the order of their flaws so far, and the best is
tested further whenever it may be good enough. What is good enough falls as work is spent."""

from collections import Counter
from collections.abc import Container, Generator, Hashable
from heapq import heappop, heappush
from itertools import count

from game.puzzles.briefs import Brief
from game.puzzles.candidates import Puzzle, PuzzleCandidate, Rejection, Verdicts
from game.puzzles.drafting.annealing import Drafter
from game.puzzles.fitted_goals import goals_for
from game.puzzles.seeded_random import SeededRandom
from game.puzzles.setting import PuzzleSetting

_FIRST_TOLERANCE, _LAST_TOLERANCE = 2, 16
_STEPS_A_PIECE = 300
_PATIENCE = 3
"""Without any puzzle, it works so many times as long."""


def steps_for(brief: Brief) -> int:
    return _STEPS_A_PIECE * max(3, brief.pieces)


def best_puzzle(
    setting: PuzzleSetting, brief: Brief, rng: SeededRandom, taken: Container[Hashable] = ()
) -> Generator[None, None, Puzzle | Rejection]:
    """`taken` are the canonical forms that it must not have."""
    sketches, numbers = Drafter(setting, brief, rng).sketches(), count()
    waiting: list[tuple[int, int, Verdicts]] = []
    best: Puzzle | None = None
    rejections, steps, most = Counter[Rejection](), 0, steps_for(brief)
    while steps < most * (1 if best else _PATIENCE):
        tolerance = _FIRST_TOLERANCE + _LAST_TOLERANCE * steps * steps // (most * most)
        if best and best.flaws <= tolerance:
            break
        is_late = steps > most * 3 // 4
        if is_late and best and not (waiting and waiting[0][0] < best.flaws):
            break
        if not waiting or (waiting[0][0] > tolerance and not is_late):
            if sketch := next(sketches):
                for extra, goals in enumerate(goals_for(setting, sketch.draft.board, sketch.locks)):
                    verdicts = PuzzleCandidate(setting, brief, sketch, goals, rng).verdicts()
                    heappush(waiting, (sketch.blemishes + extra, next(numbers), verdicts))
            else:
                steps += 1
                yield None
            continue
        _, number, verdicts = heappop(waiting)
        is_hurried = steps > most * 7 // 8
        while (verdict := next(verdicts)) is None or (is_hurried and isinstance(verdict, int)):
            if verdict is None:
                steps += 1
                yield None
        if isinstance(verdict, int):
            heappush(waiting, (verdict, number, verdicts))
        elif isinstance(verdict, Rejection) or verdict.canonical_form in taken:
            rejections[verdict if isinstance(verdict, Rejection) else Rejection.COPY] += 1
        elif not best or verdict.flaws < best.flaws:
            best = verdict
    return best or max(Rejection, key=rejections.__getitem__)
