"""`blockfall solve` as a whole process, start-up included, against Python importing pydantic.

Times are the CPU time of the process. Every process reads compiled bytecode, as it would in an
installed copy.

The perfect clears are questions that solution-finder has answered, and each verdict is checked.
Without the outside cases, six queues of our own stand in and the batch is left out. A cascade
puzzle asks for a chain of three on a random board.
"""

import json
import sys
from collections import Counter
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.rows import CASES, Row
from tests.benchmarks.stopwatch import best_of
from tests.support.command import Run, measured
from tests.support.outside_levels import perfect_clear

ROUNDS = 7
SOLVE = ("-m", "game.cli.main", "solve", "--json")
# pydantic loads lazily: the bare import brings in almost none of it, and can validate nothing.
BASELINES = {
    "pydantic with one model": "from pydantic import BaseModel\nclass Model(BaseModel): n: int",
    "a bare `import pydantic`": "import pydantic",
}
OWN_SIX_PIECES = {
    "rows": ["XX.......X", "XXX.....XX", "XX......XX", "XX......XX"],
    "hold": True,
    "solvable": ["LSJIOT", "STLJZI", "JITSZL"],
    "unsolvable": ["ZOTJIS", "ZJLOSI", "OZLJIS"],
}
"""Stands in for the outside cases where they are missing. The verdicts are our prover's."""
CASCADE_SHAPES = ("## #. ##", "### .#. .#.", "#. ##", "#.#", "###", "##. .## .#.")
CASCADES_OF_A_LENGTH = 3
CASCADE_SECONDS = 5


def results(run: Run) -> list[str]:
    return [json.loads(line)["result"] for line in run.output.splitlines()]


class Workbench:
    """A temporary folder for level files and bytecode."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._written = 0
        self.environment = {
            "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
            "PYTHONDONTWRITEBYTECODE": "",
        }

    def write(self, level: dict) -> Path:
        self._written += 1
        path = self._folder / f"{self._written}.json"
        path.write_text(json.dumps(level))
        return path

    def python(self, *arguments) -> Run:
        run = measured([sys.executable, *arguments], **self.environment)
        assert run.status == 0, run.messages
        return run

    def seconds(self, *arguments) -> float:
        return self.python(*arguments).seconds


def cascade(pieces: int, seed: int) -> dict:
    """A chain of three under piece gravity, on a random board. Nobody picked easy ones."""
    random = Random(f"{pieces} {seed}")
    rows = []
    for char in "ABCD":
        gap = random.randrange(6)
        rows.append((char * gap + ".").ljust(6, char))
    shapes = [{"name": str(n), "rows": text.split()} for n, text in enumerate(CASCADE_SHAPES)]
    return {
        "shapes": {"shapes": shapes},
        "well": {"width": 6, "height": 12},
        "rules": {"gravity": "piece", "start_level": 0},
        "board": {"rows": rows},
        "queue": [random.choice(shapes)["name"] for _ in range(pieces)],
        "goal": {"kind": "chain", "count": 3},
    }


def write_queues(bench: Workbench, board: dict) -> dict[Path, str]:
    """A file for each queue, and the verdict that it must get."""
    return {
        bench.write(perfect_clear(board, queue)): verdict
        for verdict, kind in (("solved", "solvable"), ("impossible", "unsolvable"))
        for queue in board[kind]
    }


def six_piece_rows(bench: Workbench, board: dict) -> list[Row]:
    verdicts = write_queues(bench, board)
    runs = {path: bench.python(*SOLVE, path) for path in verdicts}
    assert all(results(runs[path]) == [verdict] for path, verdict in verdicts.items())
    # The first queue of each kind stands for it, so that the choice does not depend on noise.
    first = {verdict: path for path, verdict in reversed(verdicts.items())}
    commands = [("-c", code) for code in BASELINES.values()]
    commands += [(*SOLVE, first["solved"]), (*SOLVE, first["impossible"])]
    *baselines, solved, impossible = best_of(
        ROUNDS, *(partial(bench.seconds, *command) for command in commands)
    )
    table = [
        Row(
            f"Solve a six-piece perfect clear, {kind}",
            f"{ours:.2f} s",
            f"{baseline:.2f} s for {name}",
            f"{ours / baseline:.1f} times",
            "at most 3 times",
            ours <= 3 * baseline,
        )
        for name, baseline in zip(BASELINES, baselines, strict=True)
        for kind, ours in (("solvable", solved), ("impossible", impossible))
    ]
    slowest = max(run.seconds for run in runs.values())
    memory = max(run.mebibytes for run in runs.values())
    return [
        *table,
        Row(
            f"Solve the slowest of {len(runs)} six-piece perfect clears",
            f"{slowest:.2f} s, {memory:.0f} MiB",
            target="1 s, 1 GiB",
            met=slowest <= 1 and memory < 1024,
        ),
    ]


def batch_row(bench: Workbench, board: dict) -> Row:
    verdicts = write_queues(bench, board)
    run = min((bench.python(*SOLVE, *verdicts) for _ in range(3)), key=lambda run: run.seconds)
    assert results(run) == list(verdicts.values())
    return Row(
        f"Solve {len(verdicts)} perfect clears in one command",
        f"{run.seconds:.1f} s, {run.mebibytes:.0f} MiB",
        target="5 s",
        met=run.seconds <= 5,
    )


def cascade_row(bench: Workbench, pieces: int) -> Row:
    paths = [bench.write(cascade(pieces, seed)) for seed in range(CASCADES_OF_A_LENGTH)]
    runs = [bench.python(*SOLVE, "--seconds", str(CASCADE_SECONDS), path) for path in paths]
    verdicts = Counter(results(run)[0] for run in runs)
    seconds = [run.seconds for run in runs]
    return Row(
        f"Solve a cascade puzzle of {pieces} custom pieces, given {CASCADE_SECONDS} s",
        f"median {median(seconds):.2f} s, longest {max(seconds):.2f} s",
        result=", ".join(f"{count} {result}" for result, count in sorted(verdicts.items())),
    )


def report() -> list[Row]:
    table = []
    with TemporaryDirectory() as folder:
        bench = Workbench(Path(folder))
        bench.python(*SOLVE, "--seconds", "0", bench.write(cascade(4, 0)))  # Compiles bytecode.
        if (cases := CASES / "perfect_clears.json").exists():
            four_pieces, six_pieces = json.loads(cases.read_text())["boards"]
            table += [*six_piece_rows(bench, six_pieces), batch_row(bench, four_pieces)]
        else:
            table += six_piece_rows(bench, OWN_SIX_PIECES)
        return table + [cascade_row(bench, pieces) for pieces in range(4, 9)]
