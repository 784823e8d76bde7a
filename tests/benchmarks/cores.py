"""Long work with 1, 2, 8 and 32 cores reported by the system, whatever it really has. Times are
of the whole program by the clock, as ratios to the time with one core.

Each must give the same result for every number of cores. Times are the best of two.
"""

import json
import resource
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.designing import Timed, timed
from tests.benchmarks.rows import Row
from tests.benchmarks.solving import Workbench
from tests.support.outside_levels import pentomino_tiling, perfect_clear

REPORTED = 1, 2, 8, 32
ROUNDS, NOISE = 2, 1.1
SQUARE = Path(__file__).parents[1] / "cases" / "faults" / "square-no-corners.txt"
FOUR_ROWS = {"hold": True, "rows": ["XXXX......"] * 4}

_REPORTING = """
import os, sys
cores = int(sys.argv.pop(1))
os.sched_getaffinity, os.cpu_count = lambda _: range(cores), lambda: cores
"""
COMMAND = _REPORTING + "from game.cli.main import main; main()"
EDITOR = (
    _REPORTING
    + """
import json, pathlib, time
from editor.model.pack.proofs import PackProof
from game.formats.building import to_level
from game.formats.documents import levels_in
from game.formats.sources import read_file
from game.jobs.job import Job
from game.search.prover.solution_count import SolutionCounter
from game.search.shared_work import SHARES

levels = levels_in(read_file(pathlib.Path(sys.argv[1])).document)
work = PackProof(levels) if levels[1:] else SolutionCounter(to_level(levels[0]), SHARES, most=2000)
job = Job(work)
while job.is_running:
    time.sleep(1 / 60)
    job.poll()
found = [one.findings for one in (sorted(job.work.proofs.values()) if levels[1:] else [job.work])]
print(json.dumps([[one.solutions, one.complete] for one in found]))
"""
)


def _processor_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def _run(bench: Workbench, program: str, cores: int, arguments: tuple) -> tuple[Timed, float]:
    before = _processor_seconds()
    run = timed(bench, "-c", program, cores, *arguments)
    assert run.output, arguments
    return run, _processor_seconds() - before


def _result(run: Timed) -> object:
    """Of equally short wins, any may be found first."""
    answer = json.loads(run.output)
    return answer | {"moves": None, "difficulty": None} if isinstance(answer, dict) else answer


def row(bench: Workbench, work: str, program: str, *arguments) -> Row:
    rounds = [[_run(bench, program, n, arguments) for n in REPORTED] for _ in range(ROUNDS)]
    (one, alone), *more = (min(runs) for runs in zip(*rounds, strict=True))
    is_same = all(_result(run) == _result(one) for runs in rounds for run, _ in runs)
    ratios = [run.seconds / one.seconds for run, _ in more]
    return Row(
        f"With 2, 8 and 32 cores reported: {work}",
        f"{', '.join(f'{run.seconds:.1f}' for run, _ in more)} s; "
        f"{max(run.mebibytes for run, _ in more):.0f} MiB",
        f"{one.seconds:.1f} s and {one.mebibytes:.0f} MiB with one",
        f"{', '.join(f'{ratio:.2f}' for ratio in ratios)} times; "
        f"processor {', '.join(f'{spent / alone:.2f}' for _, spent in more)}"
        + "; results differ"
        * (not is_same),
        f"the same result, in {NOISE} times at most",
        is_same and max(ratios) <= NOISE,
    )


def report() -> list[Row]:
    with TemporaryDirectory() as folder:
        bench = Workbench(Path(folder))
        solve, count = (COMMAND, "solve", "--json"), (COMMAND, "solve", "--json", "--count")
        rectangle = bench.write(pentomino_tiling(["." * 10] * 6))
        free = {"rules": {"start_level": 0, "hold": False}, "queue": list("TSZO")}
        free["goal"] = {"kind": "rows", "count": 2}
        never = bench.write(free)
        short = [
            perfect_clear(FOUR_ROWS, ("IOTSZJL" * 2)[n : n + 7]) | {"name": str(n)}
            for n in range(7)
        ]
        pack = bench.write({"format": "blockfall-pack", "levels": short})
        many = free | {"well": {"width": 6, "height": 8}, "queue": list("TSLOJ")}
        ten = bench.write(perfect_clear({"hold": True}, "SZOSZOSZOT"))
        _run(bench, COMMAND, 2, ("playtest", "pairs", "--pieces", 1))  # It writes the bytecode.
        jobs = {
            "count the square without corners": (*count, SQUARE, "--as", "tiling,pentominoes"),
            "count 6 by 10": (*count, rectangle),
            "count 6 by 10 as the editor does": (EDITOR, rectangle),
            "count five free pieces": (*count, bench.write(many)),
            "decide a ten-piece perfect clear": (*solve, ten),
            "decide a level at once": (*solve, never),
            "try 720 queues": (*solve, bench.write(short[0]), "--queues", "T,[^T]!"),
            "prove a pack as the editor does": (EDITOR, pack),
            "generate ten puzzles": (COMMAND, "generate", "tetrominoes"),
            "playtest ten games": (COMMAND, "playtest", "tetrominoes", "--json"),
        }
        return [row(bench, work, *job) for work, job in jobs.items()]
