"""Parts of the pictures that are worth completing, and how often a board shows them."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from game.engine.board.board import Board
from game.engine.board.grid import Grid, Point
from game.engine.rules.reactions.passes import sharing
from game.engine.rules.reactions.reaction import CELL, EMPTY, TURN, Picture, Reaction, Test
from game.search.bot.evaluators.specials.roles import needs_marks
from game.search.bot.evaluators.weights import Weights

Motif = frozenset[tuple[Point, Test]]
"""Tests by their places, from the bottom left corner of their box."""

_MOST_MOTIFS, _MOST_PLACES = 16, 9
_GAP = Test(EMPTY)


def _motif(places: Iterable[tuple[Point, Test]]) -> Motif:
    places = list(places)
    left, bottom = (min(at[axis] for at, _ in places) for axis in (0, 1))
    return frozenset(((x - left, y - bottom), test) for (x, y), test in places)


def _cells(picture: Picture[Test]) -> list[tuple[Point, Test]]:
    return [
        ((x, y), test._replace(clearing=None))
        for y, row in enumerate(reversed(picture))
        for x, test in enumerate(row)
        if test and test.kind == CELL
    ]


def _belong_together(one: Test, other: Test) -> bool:
    """Whether it takes care, and not just any two cells, to meet both."""
    shares = (one.same_color and other.same_color) or (one.same_special and other.same_special)
    return shares or all(test.color or test.specials for test in (one, other))


def motifs_of(reaction: Reaction, weights: Weights) -> Iterator[tuple[Motif, float]]:
    """Two of its cells, and all but one with a gap for the last; each with its worth."""
    for find, _ in reaction.turned():
        cells = _cells(find)
        # A whole picture stays on the board only while it waits for a clear or a beat.
        waits = needs_marks(reaction) or reaction.when == TURN
        if len(cells) > 2 or waits:
            for pair in combinations(cells[:_MOST_PLACES], 2):
                ((x, y), one), ((to_x, to_y), other) = pair
                if _belong_together(one, other):
                    yield (
                        _motif(pair),
                        weights.two_of_picture / (abs(x - to_x) + abs(y - to_y)) ** 2,
                    )
        if 2 < len(cells) <= _MOST_PLACES:
            for last, _ in cells:
                nearly = ((at, _GAP if at == last else test) for at, test in cells)
                yield _motif(nearly), weights.picture_but_one


def wholes_of(reaction: Reaction) -> Iterator[Motif]:
    """The cells of its picture, in each way that it is turned."""
    pictures = (_cells(find) for find, _ in reaction.turned())
    return (_motif(cells) for cells in pictures if 1 < len(cells) <= _MOST_PLACES)


def pairs_of(one: Test, other: Test) -> list[Motif]:
    """Side by side and one above the other, either way round."""
    return [_motif([((0, 0), one), (at, other)]) for at in ((0, 1), (1, 0), (0, -1), (-1, 0))]


PAIRS_OF_A_COLOR = frozenset(pairs_of(Test(same_color=True), Test(same_color=True)))


def meeting(board: Board, test: Test) -> int:
    if test.kind == EMPTY:
        return ~board.solid
    cells = board.cells_of(test.specials) if test.specials else board.filled
    if test.color:
        cells &= board.colors.get(test.color, 0)
    if test.inert:
        return cells & board.inert
    return cells & ~board.inert if test.same_color or test.inert is not None else cells


class MotifCounter:
    def __init__(self, worths: dict[Motif, float], grid: Grid) -> None:
        """Of many motifs, it keeps those that are worth most."""
        self._tests: list[Test] = []
        self._motifs = []
        for motif in sorted(worths, key=lambda one: -worths[one])[:_MOST_MOTIFS]:
            width, height = (max(at[axis] for at, _ in motif) + 1 for axis in (0, 1))
            if width > grid.width or height > grid.height:
                continue
            shifts = [(test, y * grid.stride + x) for (x, y), test in motif]
            self._tests += {test for test, _ in shifts}.difference(self._tests)
            self._motifs.append((
                worths[motif],
                grid.box(0, 0, grid.width - width + 1, grid.height - height + 1),
                [(self._tests.index(test), shift) for test, shift in shifts],
                [shift for test, shift in shifts if test.same_color],
                [shift for test, shift in shifts if test.same_special],
            ))  # fmt: skip

    def value(self, board: Board) -> float:
        met, value = [meeting(board, test) for test in self._tests], 0.0
        for worth, found, shifts, same_color, same_special in self._motifs:
            for test, shift in shifts:
                found &= met[test] >> shift
            if found and same_color:
                found = sharing(found, board.colors.values(), same_color)
            if found and same_special:
                found = sharing(found, board.specials.values(), same_special)
            value += worth * found.bit_count()
        return value
