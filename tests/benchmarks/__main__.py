"""Prints the method and the figures of each benchmark: `python -m tests.benchmarks [NAME ...]`."""

import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from tests.benchmarks.rows import method_and_rows

NAMES = (
    "gravity",
    "random_play",
    "reactions",
    "frames",
    "tower_races",
    "pacing",
    "keys",
    "waste",
    "records",
    "editing",
    "starting",
    "download",
    "solving",
    "proving",
    "counting",
    "designing",
    "difficulty",
    "generating",
    "cores",
    "bot",
    "ladder",
    "agreement",
    "room",
    "challenges",
    "cards",
    "limits",
    "growth",
    "typed_rows",
    "arrivals",
    "memory",
    "trials",
)
HEADING = "| Work | Ours | Baseline | Result | Target | Met |\n|---|---|---|---|---|---|"
VERDICTS = {True: "yes", False: "**no**", None: ""}


def main(names: list[str]) -> None:
    if unknown := set(names) - set(NAMES):
        sys.exit(f"{', '.join(unknown)}: the benchmarks are {', '.join(NAMES)}")
    for name in names or NAMES:
        # A process for each, so that none inherits another's caches, garbage or window.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            method, rows = process.submit(method_and_rows, name).result()
        print(f"\n## {name}\n\n{method}\n\n{HEADING}")
        for *texts, met in rows:
            print("|", " | ".join([*texts, VERDICTS[met]]), "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
