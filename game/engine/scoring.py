"""What a chain is worth. Stored games depend on every number here."""

from collections.abc import Sequence
from functools import cache

_MOST_CLEARS_WORKED_OUT = 12


def _after_phase(points: int, clears: int, phase: int) -> int:
    return (points + 10 * clears * clears) * phase


def points_by_phase(clears: Sequence[int]) -> list[int]:
    """The chain's worth up to and including each phase."""
    worth = [0]
    for phase, count in enumerate(clears, 1):
        worth.append(_after_phase(worth[-1], count, phase))
    return worth[1:]


def chain_points(clears: Sequence[int]) -> int:
    return points_by_phase(clears)[-1] if clears else 0


@cache
def _most_points(clears: int, phase: int = 1, points: int = 0) -> int:
    """The most that so many clears can score in one chain, which beats several."""
    splits = range(1, clears + 1)
    return max(
        (_most_points(clears - n, phase + 1, _after_phase(points, n, phase)) for n in splits),
        default=points,
    )


def clears_for(points: int) -> int:
    """Fewer clears cannot score so much."""
    enough = (n for n in range(_MOST_CLEARS_WORKED_OUT) if _most_points(n) >= points)
    return next(enough, _MOST_CLEARS_WORKED_OUT)
