"""Random play without a window, against two Python engines from PyPI.

Every engine gets the same moves, one call for each: 0 to 3 turns, 0 to 5 steps to one side, a
hard drop, and a new game after a loss. In the ticking game each is a press and a release, a
piece's inputs share one tick, and the ticks of every clear and fall are played as well.

The well is 10 by 20. "Untimed" is `Play`, and "ticking" is `Game`. Times are processor time, best
of 40.
"""

import json
import subprocess
from functools import partial
from pathlib import Path
from random import Random

from game.engine.inputs import Action, taps
from game.engine.pieces.kicks import CLOCKWISE
from game.engine.play.play import Play
from game.engine.timing.game import Game
from tests.benchmarks.baselines import baseline_python
from tests.benchmarks.rows import Row
from tests.benchmarks.stopwatch import best_of, cpu_seconds
from tests.support.boards import level

BASELINES = {"botris-interface": "0.1.21", "tetris": "1.0.0a0"}
PIECES = 1000
PIECES_FOR_TETRIS = 100
ROUNDS = 40


def random_moves(count: int = PIECES, reach: int = 5) -> list[tuple[int, int, int]]:
    random = Random(0)
    return [
        (random.randint(0, 3), random.randint(0, reach), random.choice((-1, 1)))
        for _ in range(count)
    ]


def play_untimed(mode, moves, start=Play) -> None:
    play = start(mode)
    for turns, steps, side in moves:
        for _ in range(turns):
            play.turn(CLOCKWISE)
        for _ in range(steps):
            play.move(side)
        play.hard_drop()
        if play.end:
            play = start(mode, play.seed + 1)


def inputs_for(turns: int, steps: int, side: int):
    step = Action.LEFT if side < 0 else Action.RIGHT
    return taps(*[Action.CLOCKWISE] * turns, *[step] * steps, Action.DROP)


def play_ticking(mode, inputs_of_each_piece) -> None:
    game = Game(mode)
    for inputs in inputs_of_each_piece:
        game.tick(inputs)
        while game.step:
            game.tick()
        if game.end:
            game = Game(mode, game.play.seed + 1)


def speeds() -> dict[str, float]:
    """Pieces a second."""
    moves = random_moves()
    inputs = [inputs_for(*move) for move in moves]
    command = [baseline_python(BASELINES), "-I", Path(__file__).with_name("other_engines.py")]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as others:
        print(json.dumps(moves), file=others.stdin, flush=True)

        def theirs(name: str, pieces: int) -> float:
            print(name, pieces, file=others.stdin, flush=True)
            return float(others.stdout.readline()) / pieces

        def ours(play, mode, script) -> float:
            return cpu_seconds(play, mode, script) / len(script)

        trials = {
            "botris-interface": partial(theirs, "botris-interface", PIECES),
            "tetris": partial(theirs, "tetris", PIECES_FOR_TETRIS),
        }
        for gravity in ("row", "piece"):
            mode = level(gravity=gravity)
            trials[f"untimed {gravity}"] = partial(ours, play_untimed, mode, moves)
            trials[f"ticking {gravity}"] = partial(ours, play_ticking, mode, inputs)
        seconds = best_of(ROUNDS, *trials.values())
    return {name: 1 / each for name, each in zip(trials, seconds, strict=True)}


def report() -> list[Row]:
    speed = speeds()
    table = []
    for layer in ("untimed", "ticking"):
        row, piece = speed[f"{layer} row"], speed[f"{layer} piece"]
        table += [
            Row(
                f"Random play, {layer}, row gravity",
                f"{row:,.0f} pieces/s",
                f"{speed[name]:,.0f} in {name} {version}",
                f"{row / speed[name]:.2f} times",
                "ahead",
                row > speed[name],
            )
            for name, version in BASELINES.items()
        ]
        table.append(
            Row(
                f"Random play, {layer}, piece gravity",
                f"{piece:,.0f} pieces/s",
                f"{row:,.0f} under row gravity",
                f"{piece / row:.2f} times",
                "at least half",
                2 * piece >= row,
            )
        )
    return table
