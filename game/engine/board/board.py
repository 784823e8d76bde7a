"""The settled cells of a well. A board never changes; each change makes a new one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from game.engine.board.grid import Grid, grid_of
from game.engine.slots import from_fields


class Slide(NamedTuple):
    """Cells that travel the same way in a fall."""

    cells: int
    down: int
    left: int = 0


class Board(NamedTuple):
    """Every field but `grid` holds sets of cells, as laid out by `Grid`.

    The fields after `walls` are flags: each is the set of cells that have some quality. The
    methods treat them all alike, so a new flag needs only its line.
    """

    grid: Grid
    filled: int = 0
    pieces: tuple[int, ...] = ()
    """The pieces of two cells or more. A cell in none of them is a piece by itself."""
    colors: Mapping[str, int] = {}
    marks: Mapping[str, int] = {}
    """Labels that travel with their cells, such as the characters a board was written in."""
    walls: int = 0
    """Places that nothing enters. They are not cells, and never move."""
    inert: int = 0
    anchored: int = 0
    tough: int = 0

    @property
    def solid(self) -> int:
        """All that a piece cannot enter."""
        return self.filled | self.walls

    @classmethod
    def empty(cls, width: int, height: int) -> "Board":
        return cls(grid_of(width, height))

    def with_piece(self, parts: Iterable[tuple[str, int]], shift: int = 0) -> "Board":
        """Add one piece, given as cells for each colour, moved up by `shift` bits."""
        grid, filled, pieces, colors = self[:4]
        colors, piece = {**colors}, 0
        for color, cells in parts:
            cells <<= shift
            colors[color] = colors.get(color, 0) | cells
            piece |= cells
        if piece & (piece - 1):
            pieces += (piece,)
        return from_fields(Board, (grid, filled | piece, pieces, colors) + self[4:])  # noqa: RUF005

    def without(self, cells: int) -> "Board":
        """Remove cells. Each piece that loses one breaks into its touching parts."""
        grid, filled, before, colors, marks, walls, *flags = self
        keep = ~cells
        pieces = []
        for piece in before:
            if piece & cells:
                pieces += [part for part in grid.regions(piece & keep) if part & (part - 1)]
            else:
                pieces.append(piece)
        colors = {color: left for color, mask in colors.items() if (left := mask & keep)}
        marks = marks and {mark: left for mark, mask in marks.items() if (left := mask & keep)}
        flags = [flag & keep for flag in flags]
        return from_fields(
            Board, (grid, filled & keep, tuple(pieces), colors, marks, walls, *flags)
        )

    def lifted(self, rows: int) -> "Board":
        return self._mapped(lambda cells: cells << rows * self.grid.stride)

    def pushed(self, cells: int, shift: int) -> "Board":
        """With those cells so many bits higher. A piece that is torn breaks into its parts."""
        board = self._mapped(lambda mask: mask & ~cells | (mask & cells) << shift)
        parts = (part for piece in board.pieces for part in self.grid.regions(piece))
        return board._replace(pieces=tuple(part for part in parts if part & (part - 1)))

    def after(self, slides: Sequence[Slide]) -> "Board":
        """The board once every slide has been made."""
        stride = self.grid.stride
        shifts = [(cells, down * stride + left) for cells, down, left in slides]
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
        grid, filled, pieces, colors, marks, walls, *flags = self
        pieces = tuple(map(moved, pieces))
        colors = {color: moved(mask) for color, mask in colors.items()}
        marks = marks and {mark: moved(mask) for mark, mask in marks.items()}
        flags = [flag and moved(flag) for flag in flags]
        return from_fields(Board, (grid, moved(filled), pieces, colors, marks, walls, *flags))
