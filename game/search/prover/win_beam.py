"""Beam searches by the bot's evaluator. They win long, easy levels that a complete search
would never finish, and prove nothing when they fail."""

from collections.abc import Callable
from functools import cache
from itertools import count
from typing import NamedTuple

from game.engine.play.play import Play
from game.engine.rules.level import Level
from game.search.accelerators.bounds.base import Bounds
from game.search.beam import Frontier
from game.search.bot.evaluators.board import BoardEvaluator
from game.search.prover.successors import Line, MoveGenerator, Search, Successors
from game.search.prover.transposition import transposition_key_for

Worth = Callable[[Play], float]
_JUDGING = 35
"""The work of evaluating one position."""


class _Node(NamedTuple):
    value: float
    play: Play
    line: Line | None


def evaluator_for(level: Level) -> Worth:
    of_stage = cache(lambda stage: BoardEvaluator(level.parts[stage]))

    def worth(play: Play) -> float:
        evaluator = of_stage(play.stage_number)
        value, weights = evaluator.value(play.board), evaluator.weights
        if evaluator.favours_chains:
            value += weights.beam_promised_phase * evaluator.promise(play.board)
        value += weights.beam_clear * evaluator.counts_clears * play.tally.rows
        if evaluator.counted:
            value += evaluator.progress(play.tally, play.board)
        return value + weights.stage * play.stage_number

    return worth


def beam(start: Play, movegen: MoveGenerator, worth: Worth, width: int) -> Successors:
    """Every position that it meets."""
    position_key, no_bounds = transposition_key_for(start.whole), Bounds()
    nodes = [_Node(0, start, None)]
    while nodes:
        frontier: Frontier[_Node] = Frontier()
        for node in nodes:
            for play, line in movegen.successors(node.play, node.line, no_bounds):
                yield play, line
                if not play.end:
                    movegen.meter.work += _JUDGING
                    frontier[position_key(play)] = _Node(worth(play), play, line)
                    if len(frontier) > 8 * width + 200:  # To save memory.
                        frontier = frontier.pruned(width)
        nodes = frontier.beam(width)


def guesses(start: Play, movegen: MoveGenerator) -> Search:
    """From ever wider beams, without end."""
    worth = evaluator_for(start.whole)
    for attempt in count():
        yield None
        for play, line in beam(start, movegen, worth, 3 ** min(attempt, 7)):
            if play.end and play.end.won:
                yield line
            yield from movegen.meter.pauses()
