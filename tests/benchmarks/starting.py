"""From starting the process to the first picture shown, against a bare Arcade window.

Times are the best of 9. A first start has an empty data folder.
"""

import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from time import perf_counter

from tests.benchmarks.rows import Row
from tests.benchmarks.stopwatch import best_of
from tests.support.desktop import virtual_display

ROOT = Path(__file__).parents[2]
ROUNDS = 9
# The process ends at its first swap. Nothing is imported early for that.
_WATCH = """
import os, sys
def watch(event, arguments):
    if event == "import" and hasattr(sys.modules.get("arcade"), "Window"):
        sys.modules["arcade"].Window.flip = lambda window: (window.ctx.finish(), os._exit(0))
sys.addaudithook(watch)
"""
BARE = _WATCH + "import arcade; arcade.Window(1280, 720, antialiasing=False); arcade.run()"
OURS = _WATCH + "from game.cli.main import main; main([]); sys.exit(1)"


def seconds(code: str, display: str, source: Path, home, **environment) -> float:
    environment |= {"DISPLAY": display, "BLOCKFALL_HOME": str(home())}
    command = [sys.executable, "-c", code]
    start = perf_counter()
    subprocess.run(
        command, env=os.environ | environment, cwd=source, check=True, stderr=subprocess.DEVNULL
    )
    return perf_counter() - start


def copy_of_source(folder: Path) -> Path:
    for package in ("game", "editor", "levels"):
        shutil.copytree(ROOT / package, folder / package, ignore=lambda *_: ["__pycache__"])
    return folder


def report() -> list[Row]:
    with virtual_display() as display, TemporaryDirectory() as folder:
        warm, cold = (copy_of_source(Path(folder, name)) for name in ("warm", "cold"))
        new_home = partial(mkdtemp, dir=folder)
        used_home = partial(str, new_home())
        compiled = partial(seconds, OURS, display, warm, PYTHONDONTWRITEBYTECODE="")
        trials = {
            "Start to menu": partial(compiled, used_home),
            "The same in Japanese": partial(compiled, used_home, LANGUAGE="ja"),
            "First start of an installed copy": partial(compiled, new_home),
            "First start of a checkout, which has no bytecode": partial(
                seconds, OURS, display, cold, new_home, PYTHONDONTWRITEBYTECODE="1"
            ),
        }
        bare, *ours = best_of(
            ROUNDS, partial(seconds, BARE, display, warm, used_home), *trials.values()
        )
    return [
        Row(
            work,
            f"{time:.2f} s",
            f"{bare:.2f} s for a bare window",
            f"{time / bare:.2f} times",
            "at most 2 times",
            time <= 2 * bare,
        )
        for work, time in zip(trials, ours, strict=True)
    ]
