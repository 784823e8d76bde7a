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
