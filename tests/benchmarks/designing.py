"""Counting and patterns. Unless a row says otherwise, a time is that of the whole
command by the clock, and memory is the most that all its processes held together.

Short commands take the best of three. The pair puzzles are spread evenly over the outside cases of
their length. Counts of tilings are processor time in a running process, without the compiling that
xcover does.
"""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from game.engine.board.grid import few_indices
from game.engine.play.play import Play
from game.formats.building import to_level
from game.formats.documents import read_data
from game.search.accelerators.exact_cover import ExactCover
from game.search.prover.solution_count import SolutionCounter
from tests.benchmarks.baselines import baseline_python
from tests.benchmarks.rows import CASES, Row
from tests.benchmarks.solving import SOLVE, Workbench
from tests.benchmarks.stopwatch import best_of, cpu_seconds
from tests.support.outside_levels import pentomino_tiling, perfect_clear

TILINGS = Path(__file__).parents[1] / "cases" / "tilings.jsonl"
PAIR_PUZZLES = 20


class Timed(NamedTuple):
    seconds: float
    mebibytes: float
    output: str

    @property
    def answer(self) -> dict:
        return json.loads(self.output)


def _resident(pid: int) -> float:
    """MiB, with all that it has started."""
    with suppress(OSError):
        own = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        return own / 2**20 + sum(
            _resident(int(n)) for one in lists for n in one.read_text().split()
        )
    return 0


def timed(bench: Workbench, *arguments) -> Timed:
    start, peak = time.monotonic(), 0.0
    command, environment = [sys.executable, *map(str, arguments)], os.environ | bench.environment
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment
    ) as run:
        while run.poll() is None:
            peak = max(peak, _resident(run.pid))
            time.sleep(0.01)
        return Timed(time.monotonic() - start, peak, run.stdout.read().decode())


def quickest(bench: Workbench, *arguments) -> Timed:
    return min(timed(bench, *arguments) for _ in range(3))


def lines_of(path: Path) -> list[dict]:
    return [*map(json.loads, path.read_text().splitlines())]


def ten_piece_row(bench: Workbench) -> Row:
    times, ratios = [], []
    for case in lines_of(CASES / "ten_pieces.jsonl"):
        path = bench.write(perfect_clear(case, case["queue"]))
        run = quickest(bench, *SOLVE, path)
        assert run.answer["result"] == ("solved" if case["solvable"] else "impossible")
        times.append(run.seconds)
        ratios.append(run.seconds / case["solution_finder_seconds"])
    return Row(
        f"Decide each of {len(times)} ten-piece perfect clears",
        f"median {median(times):.2f} s, longest {max(times):.2f} s",
        "solution-finder's recorded times",
        f"median {median(ratios):.2f} times, worst {max(ratios):.2f}; "
        f"{sum(ratio > 1 for ratio in ratios)} slower",
        "none slower",
        max(ratios) <= 1,
    )


def pair_rows(bench: Workbench) -> list[Row]:
    cases, table = lines_of(CASES / "imports" / "puyo_puzzles.jsonl"), []

    def spread(pairs: int, count: int) -> list[str]:
        own = [case for case in cases if len(case.get("queue", ())) == pairs]
        return [case["link"] for case in own[:: len(own) // count][:count]]

    for pairs, target in ((4, 1), (5, 5)):
        runs = [timed(bench, *SOLVE, "--count", path) for path in spread(pairs, PAIR_PUZZLES)]
        assert all(run.answer["complete"] for run in runs)
        longest = max(runs).seconds
        table.append(
            Row(
                f"Count the solutions of {len(runs)} puzzles of {pairs} pairs",
                f"median {median(run.seconds for run in runs):.2f} s, longest {longest:.2f} s",
                target=f"{target} s",
                met=longest <= target,
            )
        )
    runs = [timed(bench, *SOLVE, path) for path in spread(6, PAIR_PUZZLES)]
    won = sum(run.answer["result"] == "solved" for run in runs)
    return [
        *table,
        Row(
            f"Win {len(runs)} puzzles of 6 pairs, given 30 s",
            f"median {median(run.seconds for run in runs):.1f} s",
            result=f"{won} won; {max(run.mebibytes for run in runs):.0f} MiB",
            target="8 of 10",
            met=won >= 0.8 * len(runs),
        ),
    ]


def tiling_rows(bench: Workbench) -> list[Row]:
    """The counts are processor time in a process that has started, for both."""
    command = [
        baseline_python({"xcover": "0.2.6"}),
        "-I",
        "-Wignore",
        Path(__file__).with_name("other_cover.py"),
    ]
    table, firsts = [], []
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as other:

        def theirs(level, solutions: int) -> float:
            tiles = ExactCover(Play(level)).tiles
            options = [
                [one.piece.form.shape.name, *map(str, few_indices(one.cells))] for one in tiles
            ]
            print(json.dumps(options), file=other.stdin, flush=True)
            count, seconds = other.stdout.readline().split()
            assert int(count) == solutions
            return float(seconds)

        def count(level, solutions: int) -> None:
            assert SolutionCounter(level, listed=1).run().findings.solutions == solutions

        for case in lines_of(TILINGS):
            data = pentomino_tiling(case["rows"])
            given = to_level(read_data(data).document), case["solutions"]
            ours, baseline = best_of(
                2, partial(cpu_seconds, count, *given), partial(theirs, *given)
            )
            table.append(
                Row(
                    f"Count the {case['solutions']:,} tilings of {case['name']}",
                    f"{ours:.2f} s",
                    f"{baseline:.2f} s for xcover 0.2.6",
                    f"{baseline / ours:.1f} times as fast",
                    "ahead",
                    ours < baseline,
                )
            )
            firsts.append(quickest(bench, *SOLVE, bench.write(data)).seconds)
    first = Row("A first tiling, the slowest of those", f"{max(firsts):.2f} s", target="0.5 s")
    return [*table, first._replace(met=max(firsts) <= 0.5)]


def queue_rows(bench: Workbench) -> list[Row]:
    boards = json.loads((CASES / "perfect_clears.json").read_text())["boards"]
    four, six = (bench.write(perfect_clear(board, "I")) for board in boards)
    run, longer = (
        quickest(bench, *SOLVE, four, "--queues", "*p4"),
        timed(bench, *SOLVE, six, "--queues", "*p7"),
    )
    assert run.answer["solved"] == len(boards[0]["solvable"])
    return [
        Row(
            "`--queues '*p4'`, 840 queues",
            f"{run.seconds:.2f} s",
            target="1 s",
            met=run.seconds <= 1,
        ),
        Row("`--queues '*p7'`, 5,040 queues of a six-piece clear", f"{longer.seconds:.1f} s"),
    ]


def memory_row(bench: Workbench) -> Row:
    endless = {"queue": list("IOTSZJL" * 2), "goal": {"kind": "chain", "count": 9}}
    wide = perfect_clear({"hold": True}, "IOTSZJL" * 2 + "IO")
    runs = [
        timed(bench, *SOLVE, "--count", "--seconds", 60, bench.write(one))
        for one in (endless, wide)
    ]
    most = max(run.mebibytes for run in runs)
    return Row(
        "Count for a minute without an end", f"{most:.0f} MiB", target="1 GiB", met=most < 1024
    )


def report() -> list[Row]:
    with TemporaryDirectory() as folder:
        bench = Workbench(Path(folder))
        start = quickest(bench, *SOLVE, bench.write(perfect_clear({"hold": False}, "I")))
        table = [Row("`solve` with nothing to search", f"{start.seconds:.2f} s")]
        if CASES.exists():
            table += [ten_piece_row(bench), *pair_rows(bench), *queue_rows(bench)]
        table += tiling_rows(bench)
        return [*table, memory_row(bench)]
