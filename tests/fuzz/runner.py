"""Feeding a reader, and collecting what goes wrong."""

import re
import signal
import traceback
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from time import monotonic, process_time

from game.formats.importers.imported import Wishes
from tests.fuzz.inputs import READERS

_HANG_SECONDS = 5
_ANSWERS = [
    "board",
    "shapes",
    "tiling",
    "pack",
    "puyo",
    "pieces",
    "gaps",
    "colors",
    "white",
    "solid",
    "x1",
    "yx",
    "8",
    "20",
]


@dataclass
class Outcome:
    inputs: int = 0
    accepted: int = 0
    processor_seconds: float = 0
    findings: dict = field(default_factory=dict)
    """For each place that failed, the shortest input and its traceback."""


@contextmanager
def _watchdog():
    def give_up(*_):
        raise TimeoutError(f"no answer in {_HANG_SECONDS} s")

    if not hasattr(signal, "setitimer"):
        yield
        return
    signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, _HANG_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def fuzz(reader, seed, seconds=float("inf"), inputs=float("inf")):
    """The same seed gives the same inputs, in the same order."""
    outcome, start, deadline = Outcome(), process_time(), monotonic() + seconds
    make, check = READERS[reader]
    while outcome.inputs < inputs and monotonic() < deadline:
        rng = Random(f"{reader} {seed} {outcome.inputs}")
        data = make(rng)
        page = rng.choice((1, 1, 1, 1, 1, 2, 3, 20))
        wishes = Wishes(page, rng.sample(_ANSWERS, rng.randrange(3)), rng.random() < 0.5)
        try:
            with _watchdog():
                outcome.accepted += check(data, wishes, rng.random() < 0.01)
        except Exception as error:
            last = traceback.extract_tb(error.__traceback__)[-1]
            place = f"{type(error).__name__} in {last.name}, line {last.lineno}"
            if isinstance(error, AssertionError):  # One check finds faults of many sentences.
                place += re.sub(r'"[^"]*"|\d', "", str(error))[:40]
            if place not in outcome.findings or len(data) < len(outcome.findings[place][0]):
                report = f"input {outcome.inputs}, {wishes}\n{traceback.format_exc()}"
                outcome.findings[place] = data, report
        outcome.inputs += 1
    outcome.processor_seconds = process_time() - start
    return outcome
