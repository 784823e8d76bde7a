"""Edits to a level's board.

A saved board says which cells form a piece by their characters. Here the designer speaks of
pieces, and characters are found for them.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from editor.model.drafts import free_chars
from game.engine.board import Board
from game.engine.gravity import GRAVITIES
from game.engine.grid import Grid, Point, grid_of
from game.formats.building import other_colors
from game.formats.model.board import INERT_CHARS, CellKind, cell_kinds, marks_of, to_rows
from game.formats.model.level import LevelDoc

_LETTERS = "IOTSZJLiotszjl" + INERT_CHARS


_PLAIN = CellKind.model_construct()


class Look(NamedTuple):
    color: str
    anchored: bool = False
    inert: bool = False
    tough: bool = False
    wall: bool = False


WALL = Look("", wall=True)


class Chunk(NamedTuple):
    """One piece; or, if not `joined`, cells that are each a piece."""

    cells: int
    look: Look
    joined: bool = True


class Sketch:
    """A level's board, ready to be read and to give changed levels."""

    def __init__(self, level: LevelDoc) -> None:
        self.level = level
        self.grid = grid_of(level.well.width, level.well.height)
        self.marks = marks_of(level.board.rows, self.grid)
        self.filled = sum(self.marks.values())
        self._kinds = cell_kinds([*self.marks, *_LETTERS], level.board.legend, other_colors(level))

    def chunks(self, area: int = -1) -> list[Chunk]:
        found = []
        for char, all_cells in self.marks.items():
            if cells := all_cells & area:
                kind = self._kinds[char]
                parts = self.grid.regions(cells) if kind.bond == "touching" else [cells]
                found += [Chunk(part, _look(kind), kind.bond != "none") for part in parts]
        return found

    def piece_at(self, cell: int) -> int:
        for char, cells in self.marks.items():
            if cells & cell:
                bond = self._kinds[char].bond
                return (
                    cells
                    if bond == "all"
                    else cell
                    if bond == "none"
                    else self.grid.flood(cell, cells)
                )
        return 0

    def fill_area(self, cell: int) -> int:
        """What a paint bucket covers: touching empty cells, or touching cells that look alike."""
        look = next((chunk.look for chunk in self.chunks(cell)), None)
        alike = sum(cells for char, cells in self.marks.items() if _look(self._kinds[char]) == look)
        return self.grid.flood(cell, alike if look else self.grid.well & ~self.filled)

    def put(self, chunks: Iterable[Chunk], erase: int = 0) -> LevelDoc:
        """The level without `erase`, and with `chunks` over whatever lay under them."""
        grid = self.grid
        chunks = [chunk._replace(cells=chunk.cells & grid.well) for chunk in chunks]
        for chunk in chunks:
            erase |= chunk.cells
        marks = {char: left for char, cells in self.marks.items() if (left := cells & ~erase)}
        kinds = dict(self._kinds)
        chars_for: dict[tuple[Look, str], list[str]] = {}
        for char in sorted(kinds, key=lambda char: (char not in _LETTERS, char not in "IOTSZJLX")):
            chars_for.setdefault((_look(kinds[char]), kinds[char].bond), []).append(char)
        fresh = free_chars(kinds)
        for cells, look, joined in chunks:
            if not cells:
                continue
            connected = joined and grid.flood(cells & -cells, cells) == cells
            bond = "touching" if connected else "all" if joined else "none"
            in_the_way = {"touching": grid.around(cells), "all": -1, "none": 0}[bond]
            if look.wall:  # All walls are alike, and none is a piece.
                look, bond, in_the_way = WALL, "touching", 0
            chars = chars_for.setdefault((look, bond), [])
            char = next((char for char in chars if not marks.get(char, 0) & in_the_way), "")
            if not char:
                chars.append(char := "=" if look.wall and "=" not in kinds else next(fresh))
                kinds[char] = _PLAIN.changed(
                    **look._asdict() | {"color": look.color or None}, bond=bond
                )
            marks[char] = marks.get(char, 0) | cells
        if marks == self.marks:
            return self.level
        own = self.level.board.legend
        # Automatic colours are written down, so that no later edit can change them.
        legend = {
            char: kind
            for char, kind in kinds.items()
            if kind.model_extra or (char in marks and (char in own or char not in _LETTERS))
        }
        filled = sum(marks.values())
        rows = tuple(to_rows(Board(grid, marks=marks), grid.top(filled)))
        return self.level.changed(board=self.level.board.changed(rows=rows, legend=legend))

    def restyled(self, area: int, change: Callable[[Look], Look]) -> LevelDoc:
        return self.put(chunk._replace(look=change(chunk.look)) for chunk in self.chunks(area))

    def joined(self, area: int) -> LevelDoc:
        """A piece has one look, so it takes that of its largest part."""
        chunks = [chunk for chunk in self.chunks(area) if not chunk.look.wall]
        if not chunks:
            return self.level
        largest = max(chunks, key=lambda chunk: chunk.cells.bit_count())
        return self.put([Chunk(sum(chunk.cells for chunk in chunks), largest.look)])

    def split(self, area: int) -> LevelDoc:
        """Cut `area` free of the pieces that it crosses; if it crosses none, into single cells."""
        chunks = self.chunks(area)
        crosses = any(self.piece_at(c.cells & -c.cells) & ~area for c in chunks)
        return self.put(chunk._replace(joined=chunk.joined and crosses) for chunk in chunks)

    def mapped(self, area: int, move: Callable[[int], int]) -> LevelDoc:
        return self.put([c._replace(cells=move(c.cells)) for c in self.chunks(area)], erase=area)

    def settled(self, board: Board) -> LevelDoc:
        """With every body at rest. `board` is this board as the engine has it."""
        chunks = self.chunks()
        board = board._replace(marks={str(n): chunk.cells for n, chunk in enumerate(chunks)})
        for stage in GRAVITIES[self.level.rules.gravity].stages:
            board = board.after(stage(board))
        moved = (chunk._replace(cells=board.marks[str(n)]) for n, chunk in enumerate(chunks))
        return self.put(moved, erase=self.filled)


def _look(kind: CellKind) -> Look:
    return WALL if kind.wall else Look(kind.color or "", kind.anchored, kind.inert, kind.tough)


def loose_cells(board: Board, gravity: str) -> int:
    """The cells that are not at rest, where they are now."""
    loose = 0
    for stage in GRAVITIES[gravity].stages:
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


class Stamp(NamedTuple):
    """Pieces apart from any board: a shape of the set, or a copy."""

    parts: Sequence[tuple[Sequence[Point], Look, bool]]

    @property
    def size(self) -> Point:
        xs, ys = zip(*(point for points, _, _ in self.parts for point in points), strict=True)
        return max(xs) + 1, max(ys) + 1

    @classmethod
    def copy_of(cls, sketch: Sketch, area: int) -> "Stamp":
        grid = sketch.grid
        left, bottom, _, _ = extent(grid, area & sketch.filled)
        chunks = sketch.chunks(area)
        return cls(
            [
                (grid.points(shifted(grid, c.cells, -left, -bottom)), c.look, c.joined)
                for c in chunks
            ]
        )

    def turned(self) -> "Stamp":
        last = self.size[0] - 1
        return Stamp(
            [
                ([(y, last - x) for x, y in points], look, joined)
                for points, look, joined in self.parts
            ]
        )

    def at(self, grid: Grid, centre: Point) -> list[Chunk]:
        """Pushed inside the well. Nothing, if it is too large for it."""
        width, height = self.size
        if width > grid.width or height > grid.height:
            return []
        left = max(0, min(grid.width - width, centre[0] - (width - 1) // 2))
        bottom = max(0, min(grid.height - height, centre[1] - (height - 1) // 2))
        return [
            Chunk(shifted(grid, grid.mask(points), left, bottom), look, joined)
            for points, look, joined in self.parts
        ]
