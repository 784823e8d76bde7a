"""Random play in each bundled mode that has reactions, against the same mode without them.

The moves are those of `random_play`, with as many steps to a side as the well needs, in the untimed
`Play`. Times are processor time, best of 7.

The last rows time one lock in a full well of 40 by 80, whose reactions never rest. In a loop,
its passes repeat after a while. Without one, they go on until their effort is spent.
"""

from dataclasses import replace
from functools import partial
from random import Random

from game.engine.play.stages import play_of
from game.engine.rules.reactions.reaction_set import NO_REACTIONS
from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.formats.model import bundled
from game.formats.settle import answer
from tests.benchmarks.random_play import play_untimed, random_moves
from tests.benchmarks.rows import Row
from tests.benchmarks.stopwatch import best_of, cpu_seconds

PIECES = 400
ROUNDS = 7


def without_reactions(level):
    stages = tuple(one._replace(level=without_reactions(one.level)) for one in level.stages)
    return replace(level, rules=replace(level.rules, reactions=NO_REACTIONS), stages=stages)


def modes_with_reactions():
    levels = {name: to_level(bundled_mode(name)) for name in bundled.names("modes")}
    return {
        bundled_mode(name).name: level
        for name, level in levels.items()
        if any(part.rules.reactions for part in level.parts)
    }


def restless(kinds, has_loop):
    random, chars = Random(0), "abcdefgh"
    ring = [{"name": str(n), "next": str((n + 1) % kinds)} for n in range(kinds)]
    reactions = [{"when": "rest", "find": ["#"], "make": ["+"]}]
    if not has_loop:
        tests = {"N": {"same": "special"}}
        reactions[:0] = [{"when": "rest", "find": ["NN"], "make": ["o?"], "tests": tests}]
        reactions[0] |= {"turns": "all", "changes": {"o": {"special": "3"}}}
    return {
        "clear": "none",
        "specials": ring,
        "reactions": reactions,
        "legend": {char: {"special": str(n)} for n, char in enumerate(chars)},
        "rows": ["".join(random.choices(chars, k=40)) for _ in range(80)],
    }


def report() -> list[Row]:
    table = []
    for name, level in modes_with_reactions().items():
        moves = random_moves(PIECES, level.board.grid.width // 2)
        trials = (
            partial(cpu_seconds, play_untimed, one, moves, play_of)
            for one in (level, without_reactions(level))
        )
        own, plain = best_of(ROUNDS, *trials)
        table.append(
            Row(
                f"Random play, {name}",
                f"{PIECES / own:,.0f} pieces/s",
                f"{PIECES / plain:,.0f} without its reactions",
                f"{plain / own:.2f} times",
                "at least a third",
                3 * plain >= own,
            )
        )
    for name, request in (("in a loop", restless(8, True)), ("without one", restless(31, False))):
        table.append(Row(f"A restless lock, {name}", f"{cpu_seconds(answer, request):.2f} s"))
    return table
