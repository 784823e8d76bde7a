"""Piece gravity on the largest wells, against the tests' row-by-row simulation.

Both sides start from their own form of the board, with the pieces known, and end with every
cell in its new place; reading the text is not timed. Ours is the game's own `resolve`: it forms
the bodies, solves for the drops, and moves the cells of every piece and colour.

The boards are those of `tests/cases/timing_boards.json`. Times are processor time, best of 25.
"""

import json
from functools import partial
from pathlib import Path

from game.engine.rules.chain import resolve
from game.engine.rules.rules import Rules
from game.formats.model.board import to_rows
from tests.benchmarks.rows import Row
from tests.benchmarks.stopwatch import best_of, cpu_seconds
from tests.support.boards import board
from tests.support.simulation import bodies_of, fall_row_by_row, rows_of

BOARDS = Path(__file__).parents[1] / "cases" / "timing_boards.json"
LARGE = {"large_40x80": "40 by 80", "large_40x80_interlocked": "40 by 80 interlocked"}
RULES = Rules("piece", clear="none")
ROUNDS = 25
REPEATS = 20


def cells_in(rows: list[str]) -> int:
    return sum(len(row) - row.count(".") for row in rows)


def fullness(boards: list[list[str]]) -> float:
    return sum(map(cells_in, boards)) / sum(len(rows) * len(rows[0]) for rows in boards)


def solver_trial(boards):
    # Marks only let a board be written back as text; the game's boards have none.
    prepared = [board(" ".join(rows))._replace(marks={}) for rows in boards] * REPEATS
    return lambda: cpu_seconds(lambda: [resolve(b, RULES) for b in prepared]) / len(prepared)


def simulation_trial(boards):
    falls = [partial(fall_row_by_row, bodies_of(rows), len(rows)) for rows in boards]
    for rows, fall in zip(boards, falls, strict=True):
        ours = to_rows(resolve(board(" ".join(rows)), RULES).board)
        assert ours == rows_of(fall(), len(rows[0]), len(rows))
    return lambda: cpu_seconds(lambda: [fall() for fall in falls]) / len(falls)


def report() -> list[Row]:
    boards = json.loads(BOARDS.read_text())
    table = []
    for kind, name in LARGE.items():
        large = boards[kind]
        small = [b for b in boards["typical_10x20"] if abs(fullness([b]) - fullness(large)) < 0.05]
        ours, simulated, ours_small = best_of(
            ROUNDS, solver_trial(large), simulation_trial(large), solver_trial(small)
        )
        cell = ours * len(large) / sum(map(cells_in, large))
        small_cell = ours_small * len(small) / sum(map(cells_in, small))
        table += [
            Row(
                f"Piece gravity, {name}",
                f"{ours * 1e3:.2f} ms",
                f"{simulated * 1e3:.1f} ms row by row",
                f"{simulated / ours:.0f} times as fast",
                "15 times",
                simulated >= 15 * ours,
            ),
            Row(
                f"Piece gravity for each cell, {name}",
                f"{cell * 1e9:.0f} ns",
                f"{small_cell * 1e9:.0f} ns on 10 by 20",
                f"{cell / small_cell:.2f} times",
                "at most 1.5 times",
                cell <= 1.5 * small_cell,
            ),
        ]
    return table
