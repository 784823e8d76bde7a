"""Counts the solutions of each level that it reads, one on a line, with the tree in which it is
started. That may be an earlier release, where the counter has another name."""

import json
import sys
from time import process_time

import numpy  # noqa: F401 - loading it is no part of a search

from game.formats.building import to_level
from game.formats.documents import read_data

try:
    from game.search.prover.solution_count import SolutionCounter
except ImportError:
    from game.search.survey import Survey as SolutionCounter


def count(data: dict, most_seconds: float) -> tuple[float, int, bool]:
    level, start = to_level(read_data(data).document), process_time()
    found = SolutionCounter(level).run(lambda: process_time() < start + most_seconds).findings
    return process_time() - start, found.solutions, found.complete


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(count(json.loads(line), float(sys.argv[1]))), flush=True)
