"""Rooms of real processes, played by bots with `blockfall host` and `blockfall join`.

Each trial has network namespaces of its own, with no way out of the machine, and four run at a
time. The relay is a stand-in. The slow wire has 100 ms of delay and 5% of loss in each direction.
"""

import re
import traceback

from tests.benchmarks.rows import Row
from tests.support.lab.networks import missing_reason
from tests.support.lab.trials import TRIALS, side_by_side


def report() -> list[Row]:
    if reason := missing_reason():
        return [Row("Every trial", f"Left out: {reason}")]
    rows = []
    for trial, run in zip(TRIALS, side_by_side(TRIALS), strict=True):
        if error := run.exception():
            traceback.print_exception(error)
        work = trial.__name__.replace("_", " ").capitalize()
        seen = "It failed" if error else run.result()
        rows.append(Row(re.sub("(?i)nats", "NATs", work), seen, met=not error))
    return rows
