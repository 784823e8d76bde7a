"""Beams of the positions that the bot likes. They win long, easy levels that a complete search
would never finish, and prove nothing when they fail."""

from collections.abc import Callable, Hashable
from functools import cache
from heapq import nlargest
from itertools import count
from operator import attrgetter
from typing import NamedTuple

from game.engine.play.play import Play
from game.engine.rules.level import Level
from game.search.accelerators.bounds.base import Bounds
from game.search.bot.board_evaluator import BoardEvaluator
from game.search.prover.depth_first import POSITIONS_A_STEP
from game.search.prover.successors import Line, Mover, Search, Successors
from game.search.prover.transposition import identity_for

Worth = Callable[[Play], float]


class _Guess(NamedTuple):
    worth: float
    play: Play
    line: Line | None


def worth_in(level: Level) -> Worth:
    judge_of = cache(lambda stage: BoardEvaluator(level.parts[stage]))

    def worth(play: Play) -> float:
        judge = judge_of(play.stage_number)
        value, weights = judge.value(play.board), judge.weights
        if judge.favours_chains:
            value += weights.beam_promised_phase * judge.promise(play.board)
        value += weights.beam_clear * judge.counts_clears * play.tally.rows
        if judge.counted:
            value += judge.progress(play.tally, play.board)
        return value + weights.stage * play.stage_number

    return worth


def beam(start: Play, mover: Mover, worth: Worth, width: int) -> Successors:
    """Every position that it meets."""
    identity, no_bounds = identity_for(start.whole), Bounds()
    best = [_Guess(0, start, None)]
    while best:
        found: dict[Hashable, _Guess] = {}
        for guess in best:
            for play, line in mover.successors(guess.play, guess.line, no_bounds):
                yield play, line
                if not play.end:
                    found[identity(play)] = _Guess(worth(play), play, line)
                    if len(found) > 8 * width + 200:
                        found = dict(nlargest(width, found.items(), lambda one: one[1].worth))
        best = nlargest(width, found.values(), attrgetter("worth"))


def guesses(start: Play, mover: Mover) -> Search:
    """From ever wider beams, without end."""
    worth, positions = worth_in(start.whole), count(1)
    for attempt in count():
        yield None
        for play, line in beam(start, mover, worth, 3 ** min(attempt, 7)):
            if play.end and play.end.won:
                yield line
            if not next(positions) % (POSITIONS_A_STEP // 4):
                yield None
