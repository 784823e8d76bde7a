"""Beam search: of each layer of nodes, only the best few are expanded.

A search brings its own nodes, expands them and gives each a `value`. Higher is better, and equal
nodes keep their order, so a search goes the same way every time.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from operator import attrgetter
from typing import Any, TypeVar

N = TypeVar("N")

by_value: Callable[[Any], float] = attrgetter("value")


def ranked(nodes: Iterable[N]) -> list[N]:
    return sorted(nodes, key=by_value, reverse=True)


def distinct(nodes: Iterable[N], key: Callable[[N], Hashable]) -> Iterator[N]:
    """Skips transpositions after ranking, for a search whose keys each cost a lock."""
    seen = set()
    for node in nodes:
        if (found := key(node)) not in seen:
            seen.add(found)
            yield node


def cut(
    nodes: Iterable[N],
    width: int,
    cost: Callable[[N], int] = lambda node: 1,
    is_alive: Callable[[N], object] = lambda node: True,
) -> list[N]:
    """The first nodes, until their costs use up the width and one of them is alive."""
    beam = []
    for node in nodes:
        beam.append(node)
        if (width := width - cost(node)) <= 0 and any(map(is_alive, beam)):
            break
    return beam


class Frontier(dict[Hashable, N]):
    """The next layer by transposition key, so that a node replaces an earlier one like it."""

    def beam(self, width: int, is_viable: Callable[[N], bool] | None = None) -> list[N]:
        return cut(filter(is_viable, ranked(self.values())), width)

    def pruned(self, width: int) -> "Frontier[N]":
        return Frontier(sorted(self.items(), key=lambda item: -by_value(item[1]))[:width])
