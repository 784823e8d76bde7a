"""Counting solutions against release `f1e97bf`, which is taken from Git, and under reactions.

Times are processor time in one process that has started and has loaded NumPy. Each level is
counted once by each tree in turn, and the counts must be the same. The puzzles are drawn from
seeds; every other one of four pieces has hold. Rows of several puzzles give their sum, and the
worst ratio among those that take the release half a second or more. A puzzle that the release has
not counted in 30 s is left out. The rows for reactions add them to eight such puzzles.

Memory is the most that a command's processes hold together, with as many helpers as eight cores
would get.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.baselines import earlier_tree
from tests.benchmarks.counted_levels import KINDS, pairs, puzzle, with_reactions
from tests.benchmarks.designing import timed
from tests.benchmarks.rows import Row
from tests.benchmarks.solving import OWN_SIX_PIECES, Workbench
from tests.support.batch_levels import bundled_reactions
from tests.support.outside_levels import pentomino_tiling, perfect_clear

RELEASE, ROOT = "f1e97bf", Path(__file__).parents[2]
CAPSULES = ROOT / "tests" / "cases" / "faults" / "slow-capsules.json"
MOST_SECONDS, NOTABLE, NOISE = 30, 0.5, 1.1
GRAVITIES = "piece", "sticky"
_ON_EIGHT_CORES = """
import game.jobs.pool
game.jobs.pool.real_cores = lambda most: min(most, 8)
from game.cli.main import main
main()
"""


@contextmanager
def counter(tree: Path, bench: Workbench) -> Iterator:
    """Gives a function from a level to its seconds, its count and whether that is complete."""
    command = [sys.executable, "-P", Path(__file__).with_name("counter.py"), str(MOST_SECONDS)]
    environment = os.environ | bench.environment | {"PYTHONPATH": str(tree)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment, **pipes) as process:

        def count(level: dict) -> list:
            print(json.dumps(level), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        for level in (puzzle("anchors", "piece", 3, 0), pairs(3, 0)):  # They load the modules.
            count(level)
        yield count


def compared(work: str, levels: list[dict], ours, theirs, target: float) -> Row:
    runs = [(ours(level), theirs(level)) for level in levels]
    runs = [(new, old) for new, old in runs if old[0] < MOST_SECONDS]
    assert all(new[1:] == old[1:] for new, old in runs), (work, runs)
    now, before = (sum(run[0] for run in side) for side in zip(*runs, strict=True))
    notable = (old[0] / new[0] for new, old in runs if old[0] >= NOTABLE)
    worst = min(notable, default=before / now)
    return Row(
        work if len(levels) == 1 else f"{work}, {len(runs)} puzzles",
        f"{now:.2f} s",
        f"{before:.2f} s",
        f"{before / now:.1f} times as fast" + f", at worst {worst:.1f}" * (len(levels) > 1),
        f"{target} times" if target > 1 else "no slower",
        min(worst, before / now) >= (target if target > 1 else 1 / NOISE),
    )


def against_the_release(ours, theirs) -> Iterator[Row]:
    yield compared("Four capsules", [json.loads(CAPSULES.read_text())], ours, theirs, 10)
    for pieces, gravity in product((4, 5), GRAVITIES):
        levels = [
            puzzle(kind, gravity, pieces, seed, hold=pieces == 4 and seed == 1)
            for kind, seed in product(KINDS, range(2))
        ]
        yield compared(f"{pieces} tetrominoes, {gravity} gravity", levels, ours, theirs, 10)
    queues = OWN_SIX_PIECES["solvable"] + OWN_SIX_PIECES["unsolvable"]
    unchanged = {
        "Perfect clears of six": [perfect_clear(OWN_SIX_PIECES, queue) for queue in queues],
        "A perfect clear of ten": [perfect_clear({"hold": False}, "TIOLJSZTIL")],
        "Five pairs": [pairs(5, seed) for seed in range(6)],
        "Tilings of 4 by 15": [pentomino_tiling(["." * 15] * 4)],
    }
    for work, levels in unchanged.items():
        yield compared(work, levels, ours, theirs, 1)


def under_reactions(ours) -> Iterator[Row]:
    levels = [puzzle(kind, gravity, 5, 0) for kind, gravity in product(KINDS, GRAVITIES)]
    plain = [min(ours(level)[0] for _ in range(2)) for level in levels]
    for source in bundled_reactions():
        times = [ours(with_reactions(level, source))[0] for level in levels]
        ratios = [seconds / without for seconds, without in zip(times, plain, strict=True)]
        yield Row(
            f"With the reactions of {source}",
            f"{sum(times):.2f} s",
            f"{sum(plain):.2f} s without",
            f"{sum(times) / sum(plain):.1f} times; median {median(ratios):.1f}, "
            f"at worst {max(ratios):.1f}",
            "within 3 times",
            max(ratios) <= 3,
        )


def memory_rows(bench: Workbench) -> Iterator[Row]:
    long = puzzle("anchors", "sticky", 7, 0, hold=True) | {"goal": {"kind": "chain", "count": 6}}
    searches = {
        "seven pieces with reactions": with_reactions(long, "nest-egg"),
        "a perfect clear of ten with hold": perfect_clear({"hold": True}, "TIOLJSZTIOL"),
    }
    for work, level in searches.items():
        options = "solve", "--json", "--count", "--seconds", 20, bench.write(level)
        peak = timed(bench, "-c", _ON_EIGHT_CORES, *options).mebibytes
        yield Row(f"Memory for 20 s of {work}", f"{peak:.0f} MiB", target="1 GiB", met=peak < 1024)


def report() -> list[Row]:
    with TemporaryDirectory() as folder:
        bench, release = Workbench(Path(folder)), earlier_tree(RELEASE, Path(folder) / RELEASE)
        with counter(ROOT, bench) as ours, counter(release, bench) as theirs:
            table = [*against_the_release(ours, theirs), *under_reactions(ours)]
        return [*table, *memory_rows(bench)]
