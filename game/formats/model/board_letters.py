"""A saved board says which cells form a piece by their characters. This finds them."""

from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import chain, count
from string import ascii_letters, digits
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.board.grid import Grid
from game.formats.model.board import INERT_CHARS, BoardDoc, CellKind, named_pieces, to_rows

LETTERS = "IOTSZJLiotszjl" + INERT_CHARS
"""They need no entry in the legend."""
_PLAIN = CellKind.model_construct()


class Look(NamedTuple):
    color: str
    anchored: bool = False
    inert: bool = False
    tough: bool = False
    wall: bool = False
    special: str = ""


WALL = Look("", wall=True)


def look_of(kind: CellKind) -> Look:
    if kind.wall:
        return WALL
    return Look(kind.color or "", kind.anchored, kind.inert, kind.tough, special=kind.special)


def free_chars(taken: Container[str]) -> Iterator[str]:
    plenty = map(chr, range(0x4E00, 0x9FA0))
    return (char for char in chain(ascii_letters, digits, plenty) if char not in taken)


class Lettering:
    """A board's characters, as cells are added to it."""

    def __init__(self, grid: Grid, marks: dict[str, int], kinds: Mapping[str, CellKind]) -> None:
        self._grid, self.marks, self._kinds = grid, marks, dict(kinds)
        self._chars_for: dict[tuple[Look, str, str], list[str]] = {}
        for char in sorted(kinds, key=lambda char: (char not in LETTERS, char not in "IOTSZJLX")):
            kind = kinds[char]
            self._chars_for.setdefault((look_of(kind), kind.bond, kind.piece), []).append(char)
        self._fresh = free_chars(self._kinds)
        taken = named_pieces(marks, kinds)
        self._names = (name for name in map(str, count(1)) if name not in taken)

    def _mark(self, cells: int, look: Look, bond: str, in_the_way: int, piece: str = "") -> None:
        """With a character that has no cell `in_the_way`, which these would join."""
        marks, kinds = self.marks, self._kinds
        chars = self._chars_for.setdefault((look, bond, piece), [])
        char = next((char for char in chars if not marks.get(char, 0) & in_the_way), "")
        if not char:
            chars.append(char := "=" if look.wall and "=" not in kinds else next(self._fresh))
            fields = look._asdict() | {"color": look.color or None}
            kinds[char] = _PLAIN.changed(**fields, bond=bond, piece=piece)
        marks[char] = marks.get(char, 0) | cells

    def add(self, cells: int, look: Look, joined: bool) -> None:
        """One piece; or, if not `joined`, cells that are each a piece."""
        if not cells:
            return
        if look.wall:  # All walls are alike, and none is a piece.
            self._mark(cells, WALL, "touching", 0)
        elif not joined:
            self._mark(cells, look, "none", 0)
        elif self._grid.flood(cells & -cells, cells) == cells:
            self._mark(cells, look, "touching", self._grid.around(cells))
        else:
            self._mark(cells, look, "all", -1)

    def add_piece(self, parts: Iterable[tuple[int, Look]]) -> None:
        """A piece of one look is told by its character, so only one of several needs a name."""
        by_look: dict[Look, int] = {}
        for cells, look in parts:
            if cells:
                by_look[look] = by_look.get(look, 0) | cells
        name = next(self._names) if len(by_look) > 1 else ""
        for look, cells in by_look.items():
            if name:
                self._mark(cells, look, "touching", 0, name)
            else:
                self.add(cells, look, joined=True)

    def written_over(self, old: BoardDoc) -> BoardDoc:
        # Automatic colours are written down, so that no later edit can change them.
        legend = {
            char: kind
            for char, kind in self._kinds.items()
            if kind.model_extra
            or (char in self.marks and (char in old.legend or char not in LETTERS))
        }
        height = self._grid.top(sum(self.marks.values()))
        rows = tuple(to_rows(Board(self._grid, marks=self.marks), height))
        return old.changed(rows=rows, legend=legend)
