"""From starting what scripts/bundle made to the menu on the screen, seen from outside.

It starts nine times, with an empty data folder, no Python on the path, and its files in the cache
of the system.
"""

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from time import perf_counter, sleep

from PIL import ImageGrab

from tests.benchmarks.rows import Row
from tests.support.desktop import COMMAND, virtual_display

BUILT = Path(__file__).parents[2] / "dist/BlockFall/blockfall"
ROUNDS, TARGET = 9, 2.0


def _is_drawn(display) -> bool:
    return len(ImageGrab.grab((0, 0, 640, 200), xdisplay=display).getcolors(1 << 20)) > 100


def _seconds(program, display, home) -> float:
    while _is_drawn(display):
        sleep(0.05)
    # No Python is on that path.
    environment = os.environ | {"DISPLAY": display, "BLOCKFALL_HOME": home, "PATH": home}
    start = perf_counter()
    with subprocess.Popen([program], env=environment, stderr=subprocess.DEVNULL) as process:
        while not _is_drawn(display):
            assert process.poll() is None, "the program stopped"
            sleep(0.03)
        process.kill()
        return perf_counter() - start


def report() -> list[Row]:
    if not BUILT.exists():
        return []
    with virtual_display() as display, TemporaryDirectory() as folder:
        rounds = [
            [_seconds(program, display, mkdtemp(dir=folder)) for program in (BUILT, COMMAND)]
            for _ in range(ROUNDS)
        ]
    built, installed = (sorted(times) for times in zip(*rounds, strict=True))
    middle = ROUNDS // 2
    return [
        Row(
            "The Linux download, to the menu",
            f"median {built[middle]:.2f} s, longest {built[-1]:.2f} s",
            f"{installed[middle]:.2f} s from a venv",
            f"{built[middle] / installed[middle]:.2f} times",
            f"{TARGET:.0f} s",
            built[-1] <= TARGET,
        )
    ]
