"""Timing that holds up on a busy machine."""

from collections.abc import Callable
from time import process_time


def cpu_seconds(work: Callable[..., object], *arguments: object) -> float:
    start = process_time()
    work(*arguments)
    return process_time() - start


def best_of(rounds: int, *trials: Callable[[], float]) -> list[float]:
    """The least that each trial gives. They take turns, so a slow spell hits them alike."""
    results = [[trial() for trial in trials] for _ in range(rounds)]
    return [min(column) for column in zip(*results, strict=True)]
