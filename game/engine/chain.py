"""What happens after a lock: fall, clear, and again until nothing clears."""

from typing import NamedTuple

from game.engine.board import Board, Slide
from game.engine.clears import CLEARS
from game.engine.gravity import GRAVITIES
from game.engine.records import from_fields
from game.engine.rules import Rules


class Fall(NamedTuple):
    board: Board
    """Before anything has moved."""
    slides: list[Slide]

    @property
    def distance(self) -> int:
        return max(slide.down + slide.left for slide in self.slides)


class Clear(NamedTuple):
    board: Board
    """With the cleared cells still in it."""
    cells: int
    clears: int
    phase: int


Step = Fall | Clear


class Chain(NamedTuple):
    board: Board
    """After the last step."""
    steps: list[Step]
    clears: list[int]
    """The number of clears in each phase."""


def resolve(board: Board, rules: Rules, *, at_rest: bool = False) -> Chain:
    """Run the after-lock loop. `at_rest` promises that the first fall would move nothing."""
    find_clears = CLEARS[rules.clear].find
    steps: list[Step] = []
    clears: list[int] = []
    falls = not at_rest and rules.fall == "after-lock"
    while True:
        if falls:
            for stage in GRAVITIES[rules.gravity].stages:
                if slides := stage(board):
                    steps.append(from_fields(Fall, (board, slides)))
                    board = board.after(slides)
        cells, count = find_clears(board, rules)
        if not count:
            return from_fields(Chain, (board, steps, clears))
        clears.append(count)
        steps.append(Clear(board, cells, count, len(clears)))
        board = board.without(cells)
        falls = True
