"""Choices by the project's own random numbers, so that a seed means the same everywhere."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from game.engine.rng import Rng

T = TypeVar("T")
_STREAM = 7


class SeededRandom:
    def __init__(self, seed: int, number: int = 0) -> None:
        self.below = Rng(Rng(seed, _STREAM).below(1 << 64) ^ Rng(number).below(1 << 64)).below

    def chance(self, percent: int) -> bool:
        return self.below(100) < percent

    def between(self, least: int, most: int) -> int:
        return least + self.below(max(0, most - least) + 1)

    def one_of(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.below(1 << 32))
