"""The settled cells of a well. A board never changes; each change makes a new one."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from game.engine.board.grid import Grid, grid_of
from game.engine.board.specials import PLAIN, Special, by_name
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
    specials: Mapping[Special, int] = {}
    walls: int = 0
    """Places that nothing enters. They are not cells, and never move."""
    inert: int = 0
    anchored: int = 0
    tough: int = 0
    lent_inert: int = 0
    """The cells that are inert only while they are their special; below, likewise anchored."""
    lent_anchored: int = 0

    @property
    def solid(self) -> int:
        """All that a piece cannot enter."""
        return self.filled | self.walls

    @classmethod
    def empty(cls, width: int, height: int) -> "Board":
        return cls(grid_of(width, height))

    def with_piece(self, parts: Iterable[tuple[str, int]], shift: int = 0) -> "Board":
        """Add one piece, given as cells for each colour, moved up by `shift` bits."""
        colors, pieces, piece = {**self.colors}, self.pieces, 0
        for color, cells in parts:
            cells <<= shift
            colors[color] = colors.get(color, 0) | cells
            piece |= cells
        if piece & (piece - 1):
            pieces += (piece,)
        fields = list(self)
        fields[1:4] = self.filled | piece, pieces, colors
        return from_fields(Board, fields)

    def cells_of(self, names: Container[str]) -> int:
        """Those that are one of the named specials."""
        cells = self.filled ^ sum(self.specials.values()) if PLAIN in names else 0
        for special, own in self.specials.items():
            if special.name in names:
                cells |= own
        return cells

    def painted(self, parts: Mapping[str, int]) -> "Board":
        """With those places in each colour. One that was empty gets a cell, a piece by itself."""
        grid, filled, pieces, before = self[:4]
        places = sum(parts.values())
        colors = {**before}
        if places & filled:
            colors = {color: left for color, cells in before.items() if (left := cells & ~places)}
        for color, cells in parts.items():
            colors[color] = colors.get(color, 0) | cells
        return from_fields(Board, (grid, filled | places, pieces, colors) + self[4:])  # noqa: RUF005

    def with_special(self, cells: int, special: Special | None) -> "Board":
        """With those cells as that special, or as plain ones."""
        keep = ~cells
        specials = {one: left for one, mask in self.specials.items() if (left := mask & keep)}
        if special and cells:
            specials[special] = specials.get(special, 0) | cells
        board = from_fields(Board, (*self[:5], specials, *self[6:]))
        is_inert, is_anchored = (special.inert, special.anchored) if special else (False, False)
        if not (is_inert or is_anchored or (self.lent_inert | self.lent_anchored) & cells):
            return board
        inert, anchored = self.inert ^ self.lent_inert, self.anchored ^ self.lent_anchored
        lent_inert = self.lent_inert & keep | (cells & ~inert) * is_inert
        lent_anchored = self.lent_anchored & keep | (cells & ~anchored) * is_anchored
        return board._replace(
            inert=inert | lent_inert,
            anchored=anchored | lent_anchored,
            lent_inert=lent_inert,
            lent_anchored=lent_anchored,
        )

    def under(self, specials: Iterable[Special]) -> "Board":
        """With each special as these rules have it. One that they lack becomes plain."""
        board, named = self, by_name(specials)
        for special, cells in self.specials.items():
            if named.get(special.name) != special:
                board = board.with_special(cells, named.get(special.name))
        return board

    def without(self, cells: int) -> "Board":
        """Remove cells. Each piece that loses one breaks into its touching parts."""
        grid, filled, before, colors, marks, specials, walls, *flags = self
        keep = ~cells
        pieces = []
        for piece in before:
            if piece & cells:
                pieces += [part for part in grid.regions(piece & keep) if part & (part - 1)]
            else:
                pieces.append(piece)
        colors = {color: left for color, mask in colors.items() if (left := mask & keep)}
        marks = marks and {mark: left for mark, mask in marks.items() if (left := mask & keep)}
        if specials:
            specials = {one: left for one, mask in specials.items() if (left := mask & keep)}
        if any(flags):
            flags = [flag & keep for flag in flags]
        return from_fields(
            Board, (grid, filled & keep, tuple(pieces), colors, marks, specials, walls, *flags)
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
        grid, filled, pieces, colors, marks, specials, walls, *flags = self
        pieces = tuple(map(moved, pieces))
        colors = {color: moved(mask) for color, mask in colors.items()}
        marks = marks and {mark: moved(mask) for mark, mask in marks.items()}
        specials = specials and {one: moved(mask) for one, mask in specials.items()}
        if any(flags):
            flags = [flag and moved(flag) for flag in flags]
        return from_fields(
            Board, (grid, moved(filled), pieces, colors, marks, specials, walls, *flags)
        )
