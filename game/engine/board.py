"""The settled cells of a well. A board never changes; each change makes a new one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from game.engine.grid import Grid, grid_of


class Move(NamedTuple):
    """Cells that travel the same way in a fall."""

    cells: int
    down: int
    left: int = 0


class Board(NamedTuple):
    """Every field but `grid` holds sets of cells, as laid out by `Grid`."""

    grid: Grid
    filled: int = 0
    pieces: tuple[int, ...] = ()
    """The pieces of two cells or more. A cell in none of them is a piece by itself."""
    colors: Mapping[str, int] = {}
    inert: int = 0
    anchored: int = 0
    marks: Mapping[str, int] = {}
    """Labels that travel with their cells, such as the characters a board was written in."""

    @classmethod
    def empty(cls, width: int, height: int) -> "Board":
        return cls(grid_of(width, height))

    def with_piece(self, parts: Iterable[tuple[str, int]], shift: int = 0) -> "Board":
        """Add one piece, given as cells for each colour, moved up by `shift` bits."""
        grid, filled, pieces, colors, inert, anchored, marks = self
        colors = dict(colors)
        piece = 0
        for color, cells in parts:
            cells <<= shift
            colors[color] = colors.get(color, 0) | cells
            piece |= cells
        if piece & (piece - 1):
            pieces = (*pieces, piece)
        return Board(grid, filled | piece, pieces, colors, inert, anchored, marks)

    def without(self, cells: int) -> "Board":
        """Remove cells. Each piece that loses one breaks into its touching parts."""
        keep = ~cells
        pieces = []
        for piece in self.pieces:
            if piece & cells:
                pieces += [part for part in self.grid.regions(piece & keep) if part & (part - 1)]
            else:
                pieces.append(piece)
        return Board(
            self.grid,
            self.filled & keep,
            tuple(pieces),
            {color: left for color, mask in self.colors.items() if (left := mask & keep)},
            self.inert & keep,
            self.anchored & keep,
            {mark: left for mark, mask in self.marks.items() if (left := mask & keep)},
        )

    def lifted(self, rows: int) -> "Board":
        return self._mapped(lambda cells: cells << rows * self.grid.stride)

    def after(self, moves: Sequence[Move]) -> "Board":
        """The board once every move has been made."""
        stride = self.grid.stride
        shifts = [(cells, down * stride + left) for cells, down, left in moves]
        moving = 0
        for cells, _ in shifts:
            moving |= cells

        def moved(mask: int) -> int:
            waiting = mask & moving
            if not waiting:
                return mask
            mask ^= waiting
            for cells, shift in shifts:
                if part := waiting & cells:
                    mask |= part >> shift
                    waiting ^= part
                    if not waiting:
                        break
            return mask

        return self._mapped(moved)

    def _mapped(self, moved: Callable[[int], int]) -> "Board":
        return Board(
            self.grid,
            moved(self.filled),
            tuple(map(moved, self.pieces)),
            {color: moved(mask) for color, mask in self.colors.items()},
            moved(self.inert),
            moved(self.anchored),
            {mark: moved(mask) for mark, mask in self.marks.items()},
        )
