"""What happens after a lock: fall, clear, and again until nothing clears."""

from typing import NamedTuple

from game.engine.board.board import Board, Slide
from game.engine.rules.clears import CLEARS, without_hidden
from game.engine.rules.gravity import GRAVITIES
from game.engine.rules.rules import Rules
from game.engine.slots import from_fields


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
    cracked: int = 0
    """The tough cells that it makes ordinary."""

    @property
    def matched(self) -> dict[str, int]:
        """The cleared cells of each colour, without the inert ones."""
        live = self.cells & ~self.board.inert
        return {color: part for color, cells in self.board.colors.items() if (part := cells & live)}

    def group_sizes(self, among: int = -1) -> list[int]:
        """Of the touching matched cells of one colour."""
        regions = self.board.grid.regions
        return [
            one.bit_count() for cells in self.matched.values() for one in regions(cells & among)
        ]


class Interlude(NamedTuple):
    """A moment to see how a stage ended, before another board takes its place."""

    board: Board
    won: bool


Step = Fall | Clear | Interlude


class Chain(NamedTuple):
    board: Board
    """After the last step."""
    steps: list[Step]
    clears: list[int]
    """The number of clears in each phase."""

    @property
    def phases(self) -> list[Clear]:
        return [step for step in self.steps if isinstance(step, Clear)]

    @property
    def is_all_clear(self) -> bool:
        return bool(self.clears) and not self.board.filled


def resolve(board: Board, rules: Rules, *, at_rest: bool = False) -> Chain:
    """Run the after-lock loop. `at_rest` promises that the first fall would move nothing."""
    find_clears, hidden_rows = CLEARS[rules.clear].find, rules.hidden_rows
    steps: list[Step] = []
    clears: list[int] = []
    falls = not at_rest and rules.fall == "after-lock"
    while True:
        if falls:
            for movement in GRAVITIES[rules.gravity].movements:
                if slides := movement(board):
                    steps.append(from_fields(Fall, (board, slides)))
                    board = board.after(slides)
        if rules.overflow == "vanish" and (above := board.filled & ~board.grid.well):
            board = board.without(above)
            falls = falls or rules.falls_after_lock  # They may have held others up.
            continue
        seen = without_hidden(board, hidden_rows) if hidden_rows else board
        cells, count = find_clears(seen, rules)
        if not count:
            return from_fields(Chain, (board, steps, clears))
        cells &= seen.filled
        clears.append(count)
        touched = 0
        if seen.tough and rules.matches_colors:
            touched = seen.tough & board.grid.around(cells & ~board.inert)
        steps.append(Clear(board, cells, count, len(clears), touched & ~cells))
        if touched:
            board = board._replace(tough=board.tough ^ touched)
        board = board.without(cells)
        falls = True
