"""The real window, stepped and timed one frame at a time."""

import gc
from collections.abc import Callable
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from game.engine.board.palette import LETTER_COLORS
from game.jobs.task import Task
from tests.support.boards import level_doc
from tests.support.desktop import own_window

FRAME = 1 / 60
PATIENCE = Task.patience
COLORS = tuple(LETTER_COLORS[letter] for letter in "ZSIOT")
SLIDE = {
    "name": "Slide",
    "when": "rest",
    "find": ["G.", "S."],
    "make": [".?", "?n"],
    "turns": "mirror",
    "tests": {"G": {"same": "color", "clearing": False}, "S": {"is": "solid"}},
    "changes": {"n": {"new": True, "color": "same"}},
}


class Times(NamedTuple):
    own: float
    """Input, ticks and building the picture: all but OpenGL."""
    whole: float


@contextmanager
def user_at_the_menu():
    with own_window() as window, TemporaryDirectory() as home:
        from tests.support.user import User

        window.set_vsync(False)
        user = User(window, Path(home))
        # As the command does before its first frame.
        gc.freeze()
        try:
            yield user
        finally:
            user.app.shut_down()


def show(window) -> None:
    window.ctx.finish()
    window.flip()


def frame(user, act: Callable[[], object] = lambda: None) -> Times:
    window, app = user.window, user.app
    Task.patience = PATIENCE  # A test's user would wait for every task within its frame.
    start = perf_counter()
    act()
    window.on_update(FRAME)
    app.build()
    own = perf_counter() - start
    window.renderer.draw(app.ui.p.batches, *app.size)
    show(window)
    return Times(own, perf_counter() - start)


def percentile(values, share: float) -> float:
    ordered = sorted(values)
    return ordered[min(len(ordered) - 1, int(len(ordered) * share))]


def ms(seconds: float) -> str:
    return f"{seconds * 1e3:.1f} ms"


def sand_level(width: int, height: int, seed: int = 0):
    """Half full of drifts in four colours, none of which reaches both sides, and with pieces of
    64 grains."""
    random, rows = Random(seed), []
    row = [x * 8 // width % 4 for x in range(width)]
    for _ in range(height // 2):
        row = [row[max(0, min(width - 1, x + random.choice((-1, 0, 0, 1))))] for x in range(width)]
        row[: width // 8], row[-width // 8 :] = [0] * (width // 8), [3] * (width // 8)
        rows.append("".join("abcd"[color] for color in row))
    legend = {char: {"color": color} for char, color in zip("abcd", COLORS, strict=False)}
    drawings = ("### ..#", "## ##", "### .#.", "### #..", ".## ##.")
    shapes = [
        {
            "rows": ["".join(char * 4 for char in line) for line in one.split() for _ in range(4)],
            "color": COLORS[number % 4],
        }
        for number, one in enumerate(drawings)
    ]
    rules = {"gravity": "block", "clear": "bridges", "reactions": [SLIDE], "seed": seed}
    return level_doc(shapes, " ".join(rows), (width, height), legend, **rules)


def crowded_level(width: int, height: int, rows: int, seed: int = 0, **rules):
    """Small pieces in five colours fill `rows` rows, but for the last column."""
    random, letters = Random(seed), "ABCDEFGHKM"
    grid = [["."] * width for _ in range(rows)]
    for y in range(rows):
        for x in range(width - 1):
            neighbours = [grid[y][x - 1]] * (x > 0) + [grid[y - 1][x]] * (y > 0)
            joins = neighbours and random.random() < 0.6
            grid[y][x] = random.choice(neighbours if joins else letters)
    legend = {letter: {"color": COLORS[n % len(COLORS)]} for n, letter in enumerate(letters)}
    board = " ".join(map("".join, grid))
    return level_doc("tetrominoes", board, (width, height), legend, gravity="piece", **rules)
