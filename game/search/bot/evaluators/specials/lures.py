"""Where one more cell of a colour and a special would add to a picture, or complete it."""

from collections.abc import Callable
from functools import cache

from game.engine.board.board import Board
from game.engine.board.specials import PLAIN, Special
from game.engine.rules.reactions.reaction import CELL, Test
from game.search.bot.evaluators.specials.motifs import Motif, meeting

Kind = tuple[str, Special | None]
"""A cell's colour and special."""


def _meets(kind: Kind, test: Test) -> bool:
    color, special = kind
    name, is_inert = (special.name, special.inert) if special else (PLAIN, False)
    return (
        test.kind == CELL
        and name in (test.specials or (name,))
        and test.color in ("", color)
        and test.inert in (None, is_inert)
        and not (test.same_color and is_inert)
    )


def _beside(kind: Kind, own: Test, other: Test) -> Test:
    """What the other place must be when a cell of that kind meets `own`."""
    color, special = kind
    if own.same_color and other.same_color:
        other = other._replace(color=color)
    if own.same_special and other.same_special:
        other = other._replace(specials=(special.name if special else PLAIN,))
    return other


class Lures:
    def __init__(self, worths: dict[Motif, float], stride: int) -> None:
        self._worths, self._stride = worths, stride
        self._needs: Callable[[Kind], list[tuple[float, list[tuple[Test, int]]]]]
        self._needs = cache(self._needs_of)

    def _needs_of(self, kind: Kind) -> list[tuple[float, list[tuple[Test, int]]]]:
        """For each place of a motif that it could take: the other tests, and their shifts."""
        needs = []
        for motif, worth in self._worths.items():
            for (x, y), own in motif:
                if _meets(kind, own):
                    rest = [
                        (_beside(kind, own, test), (to_y - y) * self._stride + to_x - x)
                        for (to_x, to_y), test in motif
                        if (to_x, to_y) != (x, y)
                    ]
                    needs.append((worth, rest))
        return needs

    def on(self, board: Board, kind: Kind) -> list[tuple[float, int]]:
        """Sets of places, each with what a cell there gains."""
        met: dict[Test, int] = {}
        found, empty = [], ~board.solid
        for worth, rest in self._needs(kind):
            places = empty
            for test, shift in rest:
                if (cells := met.get(test)) is None:
                    cells = met[test] = meeting(board, test)
                places &= cells >> shift if shift > 0 else cells << -shift
            if places:
                found.append((worth, places))
        return found
