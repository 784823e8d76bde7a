"""Edits to a level's board, in terms of pieces and how they look."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.board.grid import Grid, grid_of
from game.engine.rules.gravity import GRAVITIES
from game.formats.model.board import cell_kinds, marks_of, named_pieces
from game.formats.model.board_letters import LETTERS, Lettering, Look, look_of
from game.formats.model.level import LevelDoc
from game.formats.model.level_parts import other_colors


class Chunk(NamedTuple):
    """Cells of one look: one piece; or, if not `joined`, cells that are each a piece."""

    cells: int
    look: Look
    joined: bool = True
    part_of: int = 0
    """Chunks that are put together with the same number here, other than 0, are one piece."""


class Sketch:
    """A level's board, ready to be read and to give changed levels."""

    def __init__(self, level: LevelDoc) -> None:
        self.level = level
        self.grid = grid_of(level.well.width, level.well.height)
        self.marks = marks_of(level.board.rows, self.grid)
        self.filled = sum(self.marks.values())
        self._kinds = cell_kinds([*self.marks, *LETTERS], level.board.legend, other_colors(level))
        self._named = named_pieces(self.marks, self._kinds)

    def chunks(self, area: int = -1) -> list[Chunk]:
        """The `part_of` of a piece with several looks is all its cells."""
        found = []
        for char, all_cells in self.marks.items():
            if not (cells := all_cells & area):
                continue
            kind = self._kinds[char]
            if kind.piece and not kind.wall:
                found.append(Chunk(cells, look_of(kind), part_of=self._named[kind.piece]))
            else:
                parts = self.grid.regions(cells) if kind.bond == "touching" else [cells]
                found += [Chunk(part, look_of(kind), kind.bond != "none") for part in parts]
        return found

    def piece_at(self, cell: int) -> int:
        for char, cells in self.marks.items():
            if cells & cell:
                kind = self._kinds[char]
                if kind.piece and not kind.wall:
                    return self._named[kind.piece]
                if kind.bond == "touching":
                    return self.grid.flood(cell, cells)
                return cells if kind.bond == "all" else cell
        return 0

    def fill_area(self, cell: int) -> int:
        """What a paint bucket covers: touching empty cells, or touching cells that look alike."""
        look = next((chunk.look for chunk in self.chunks(cell)), None)
        alike = sum(
            cells for char, cells in self.marks.items() if look_of(self._kinds[char]) == look
        )
        return self.grid.flood(cell, alike if look else self.grid.well & ~self.filled)

    def put(self, chunks: Iterable[Chunk], erase: int = 0) -> LevelDoc:
        """The level without `erase`, and with `chunks` over whatever lay under them."""
        grid = self.grid
        chunks = [chunk._replace(cells=chunk.cells & grid.well) for chunk in chunks]
        for chunk in chunks:
            erase |= chunk.cells
        remains = self._remains_of_named_pieces(erase)
        erase |= sum(remains)
        marks = {char: left for char, cells in self.marks.items() if (left := cells & ~erase)}
        lettering = Lettering(grid, marks, self._kinds)
        pieces: dict[int, list[Chunk]] = {}
        for chunk in chunks:
            if chunk.part_of and not chunk.look.wall:
                pieces.setdefault(chunk.part_of, []).append(chunk)
            else:
                lettering.add(chunk.cells, chunk.look, chunk.joined)
        for parts in (*pieces.values(), *map(self.chunks, remains)):
            lettering.add_piece((part.cells, part.look) for part in parts)
        if lettering.marks == self.marks:
            return self.level
        return self.level.changed(board=lettering.written_over(self.level.board))

    def _remains_of_named_pieces(self, erase: int) -> list[int]:
        """A named piece that was connected breaks into parts where it is cut, like any other."""
        remains: list[int] = []
        for cells in self._named.values():
            if cells & erase and (left := cells & ~erase):
                was_connected = self.grid.flood(cells & -cells, cells) == cells
                remains += self.grid.regions(left) if was_connected else [left]
        return remains

    def restyled(self, area: int, change: Callable[[Look], Look]) -> LevelDoc:
        """A piece that reaches beyond `area` stays one piece, unless a wall now cuts it."""
        chunks = []
        for cells, look, joined, part_of in self.chunks():
            if (piece := part_of or cells) & area:
                new, part_of = change(look), piece * joined
                chunks.append(Chunk(cells & area, new, joined, part_of))
                if not new.wall:
                    chunks.append(Chunk(cells & ~area, look, joined, part_of))
        return self.put(chunks)

    def joined(self, area: int) -> LevelDoc:
        """Each cell keeps its look."""
        return self.put(chunk._replace(part_of=1) for chunk in self.chunks(area))

    def split(self, area: int) -> LevelDoc:
        """Cut `area` free of the pieces that it crosses; if it crosses none, into single cells."""
        chunks = self.chunks(area)
        if any(self.piece_at(c.cells & -c.cells) & ~area for c in chunks):
            return self.put(chunks)
        return self.put(Chunk(chunk.cells, chunk.look, joined=False) for chunk in chunks)

    def mapped(self, area: int, move: Callable[[int], int]) -> LevelDoc:
        return self.put([c._replace(cells=move(c.cells)) for c in self.chunks(area)], erase=area)

    def settled(self, board: Board) -> LevelDoc:
        """With every body at rest. `board` is this board as the engine has it."""
        chunks = self.chunks()
        board = board._replace(marks={str(n): chunk.cells for n, chunk in enumerate(chunks)})
        for stage in GRAVITIES[self.level.rules.gravity].movements:
            board = board.after(stage(board))
        moved = (chunk._replace(cells=board.marks[str(n)]) for n, chunk in enumerate(chunks))
        return self.put(moved, erase=self.filled)


def loose_cells(board: Board, gravity: str) -> int:
    """The cells that are not at rest, where they are now."""
    loose = 0
    for stage in GRAVITIES[gravity].movements:
        loose |= sum(slide.cells for slide in stage(board))
    return loose


def extent(grid: Grid, cells: int) -> tuple[int, int, int, int]:
    """Left, bottom, right and top, inclusive."""
    xs, ys = zip(*grid.points(cells), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def shifted(grid: Grid, cells: int, dx: int, dy: int) -> int:
    """The cells must stay in the well."""
    shift = dy * grid.stride + dx
    return cells << shift if shift > 0 else cells >> -shift


def mirror_in(grid: Grid, area: int, upside_down: bool) -> Callable[[int], int]:
    left, bottom, right, top = extent(grid, area)

    def mirror(cells: int) -> int:
        points = grid.points(cells)
        return grid.mask(
            (x, bottom + top - y) if upside_down else (left + right - x, y) for x, y in points
        )

    return mirror
