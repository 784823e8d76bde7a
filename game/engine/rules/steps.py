"""The steps that follow a lock, as they are scored and shown."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.board.board import Board, Slide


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
    struck: int = 0
    """Those of its cells that a reaction marked."""

    @property
    def matched(self) -> dict[str, int]:
        """The cleared cells of each colour, without the inert ones."""
        return self.by_color(~self.board.inert)

    def by_color(self, among: int) -> dict[str, int]:
        among &= self.cells
        return {
            color: part for color, cells in self.board.colors.items() if (part := cells & among)
        }

    def group_sizes(self, among: int) -> list[int]:
        """Of the touching cleared cells of one colour."""
        regions = self.board.grid.regions
        return [
            one.bit_count() for cells in self.by_color(among).values() for one in regions(cells)
        ]


class Firing(NamedTuple):
    """All that one reaction did in one round of a pass."""

    reaction: int
    """Its place in the level's list."""
    times: int
    """The matches that newly marked a cell or altered a place. Others only took marks off."""
    found: int
    """The places that its matches tested; below, those that they marked or altered."""
    changed: int


class Reacted(NamedTuple):
    """A pass in which reactions did something. If it left cells marked, their `Clear` follows."""

    board: Board
    after: Board
    when: str
    """lock, rest or turn."""
    firings: list[Firing]
    altered: int
    spared: int
    """The cells that the clear rule found, and that do not clear."""
    points: int


class Wait(NamedTuple):
    """The entry delay before the next piece."""

    board: Board


class Interlude(NamedTuple):
    """A moment to see how a stage ended, before another board takes its place."""

    board: Board
    won: bool


Step = Fall | Clear | Reacted | Wait | Interlude


class Chain(NamedTuple):
    board: Board
    """After the last step."""
    steps: list[Step]
    clears: list[int]
    """The number of clears in each phase."""
    reacted: Sequence[Reacted] = ()
    is_restless: bool = False
    """Its reactions had not come to rest when their passes ran out."""
    effort: int = 0
    """What its reactions spent."""

    @property
    def reaction_points(self) -> int:
        return sum(step.points for step in self.reacted)

    @property
    def phases(self) -> list[Clear]:
        return [step for step in self.steps if isinstance(step, Clear)]

    @property
    def is_all_clear(self) -> bool:
        return bool(self.clears) and not self.board.filled
