"""What happens after a lock: fall, clear, and again until nothing clears."""

from typing import NamedTuple

from game.engine.board import Board, Move
from game.engine.clears import CLEARS
from game.engine.gravity import GRAVITIES
from game.engine.level import Rules


class Fall(NamedTuple):
    board: Board
    """Before anything has moved."""
    moves: list[Move]

    @property
    def distance(self) -> int:
        return max(move.down + move.left for move in self.moves)


class Clear(NamedTuple):
    board: Board
    """With the cleared cells still in it."""
    cells: int
    clears: int
    phase: int
    points: int
    """The chain's worth up to and including this phase."""


Step = Fall | Clear


class Chain(NamedTuple):
    board: Board
    """After the last step."""
    steps: list[Step]
    clears: list[int]
    """The number of clears in each phase."""
    points: int


def resolve(board: Board, rules: Rules, *, at_rest: bool = False) -> Chain:
    """Run the after-lock loop. `at_rest` promises that the first fall would move nothing."""
    stages = GRAVITIES[rules.gravity].stages
    find_clears = CLEARS[rules.clear]
    steps: list[Step] = []
    clears: list[int] = []
    points = 0
    falls = not at_rest and rules.fall == "after-lock"
    while True:
        if falls:
            for stage in stages:
                if moves := stage(board):
                    steps.append(Fall(board, moves))
                    board = board.after(moves)
        cells, count = find_clears(board, rules)
        if not count:
            return Chain(board, steps, clears, points)
        clears.append(count)
        points = (points + 10 * count * count) * len(clears)
        steps.append(Clear(board, cells, count, len(clears), points))
        board = board.without(cells)
        falls = True


def colors_matter(rules: Rules) -> bool:
    return rules.matches_colors or GRAVITIES[rules.gravity].uses_colors


def can_chain(rules: Rules) -> bool:
    """Whether a lock on a settled board can have a second phase."""
    gravity = GRAVITIES[rules.gravity]
    if rules.matches_colors:
        return gravity.chains_by_color
    # Packed columns stay packed when a row is taken out of them.
    return gravity.chains_by_rows and (rules.gravity, rules.fall) != ("block", "after-lock")
