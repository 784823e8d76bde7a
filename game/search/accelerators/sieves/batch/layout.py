"""Which planes the boards of one game have. What cannot affect play gets none."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate, pairwise

import numpy as np

from game.engine.board.board import Board
from game.engine.board.specials import PLAIN, Special
from game.engine.play.play import Play
from game.engine.rules.goals import COLORED, INERT, Goal
from game.engine.rules.reactions.reaction import SAME
from game.engine.rules.relevance import colors_matter
from game.search.accelerators.sieves.batch.admission import (
    SMALL_PIECE,
    needs_a_plane,
    planes_for_pieces,
)
from game.search.accelerators.sieves.batch.lanes import (
    Lane,
    Plane,
    PlaneMeter,
    Planes,
    UndecidedError,
    counted,
    filling,
    has_any,
    is_empty,
    moved,
    plane_of,
    regions,
    rows_under,
    rows_used,
)
from game.search.accelerators.sieves.batch.reactions_in_play import ReactionsInPlay
from game.search.movegen.queue_orders import pieces_left

FILLED = 0


class Well:
    """What all boards share, for one size of lane."""

    def __init__(self, board: Board, hidden_rows: int, lane: Lane) -> None:
        grid = board.grid
        self.walls = plane_of([board.walls], grid, lane)
        self.has_walls = bool(board.walls)
        self.every_row = int(np.iinfo(lane).max)
        self.inside = rows_under(grid.height, lane)
        self.visible = rows_under(grid.height - hidden_rows, lane)
        """To reactions. The clear rule also sees above the well, unless rows are hidden."""
        self.shown = self.visible if hidden_rows else self.every_row

    def solid(self, filled: Plane) -> Plane:
        return filled | self.walls if self.has_walls else filled


def _bits_for(labels: int) -> int:
    return max(0, labels - 1).bit_length()


class PlaneLayout:
    """After `FILLED`, each kind of plane is a slice, which may be empty. Colours and specials are
    numbered, with a plane for each bit of the number."""

    def __init__(self, start: Play, takes_shortcuts: bool = True) -> None:
        board, rules, pieces = start.board, start.rules, pieces_left(start)
        self.takes_shortcuts = takes_shortcuts
        """Past reactions that cannot matter. They change how far a number of steps gets."""
        self.grid, self.rules, self.meter = board.grid, rules, PlaneMeter()
        self.well: Callable[[Lane], Well] = cache(lambda lane: Well(board, rules.hidden_rows, lane))
        self.reactions = reactions = ReactionsInPlay(start)
        colors = {*board.colors, *(color for piece in pieces for color in piece.colors)}
        colors |= {change.color for change in reactions.changes} - {"", SAME}
        self.color_names = sorted(colors) if colors_matter(start.level) else []
        self.special_kinds: list[Special | None] = [None, *reactions.specials]
        self.special_names = [PLAIN, *(one.name for one in reactions.specials)]
        sizes = (
            1,
            bool(board.anchored ^ board.lent_anchored),
            bool(board.inert ^ board.lent_inert),
            bool(board.tough),
            _bits_for(len(self.special_names)),
            _bits_for(len(self.color_names)),
            {"piece": 2, "slab": 1}.get(rules.gravity, 0),
            planes_for_pieces(start),
        )
        self.count = sum(sizes)
        slices = [slice(*ends) for ends in pairwise(accumulate(sizes))]
        self._anchored, self._inert, self.tough, self.specials, self.colors = slices[:5]
        self.bonds, self.wholes = slices[5:]
        """The cells that are joined to the right and upwards; each piece that needs a plane."""
        self._lenders = {
            "anchored": [one.name for one in reactions.specials if one.anchored],
            "inert": [one.name for one in reactions.specials if one.inert],
        }
        self.has_anchors = bool(sizes[1] or self._lenders["anchored"])
        self.has_inert = bool(sizes[2] or self._lenders["inert"])
        self.has_tough = bool(board.tough)

    def _masks(self, board: Board) -> list[int]:
        masks = [board.filled, *[0] * (self.count - 1)]
        specials = {one.name: cells for one, cells in board.specials.items()}
        bonds = self.rules.gravity_traits.bonds(board) if masks[self.bonds] else (0, 0)
        wholes = [one for one in board.pieces if needs_a_plane(one, self.grid, self.rules)]
        if len(wholes) > len(masks[self.wholes]):
            raise UndecidedError
        for planes, own in (
            (self._anchored, [board.anchored ^ board.lent_anchored]),
            (self._inert, [board.inert ^ board.lent_inert]),
            (self.tough, [board.tough]),
            (self.bonds, bonds[:2]),
            (self.wholes, wholes),
        ):
            for at, mask in zip(range(planes.start, planes.stop), own, strict=False):
                masks[at] = mask
        for planes, names, named in (
            (self.colors, self.color_names, board.colors),
            (self.specials, self.special_names, specials),
        ):
            for bit, at in enumerate(range(planes.start, planes.stop)):
                masks[at] = sum(named.get(one, 0) for n, one in enumerate(names) if n >> bit & 1)
        return masks

    def packed(self, boards: Sequence[Board], lane: Lane) -> Planes:
        masks = [mask for board in boards for mask in self._masks(board)]
        planes = plane_of(masks, self.grid, lane).reshape(self.grid.width, len(boards), self.count)
        self.meter.work += 20 + 2 * len(masks)
        return np.ascontiguousarray(planes.transpose(2, 0, 1))

    def labelled(self, planes: Planes, labels: slice, number: int) -> Plane:
        cells = planes[FILLED]
        for bit, plane in enumerate(planes[labels]):
            cells = cells & (plane if number >> bit & 1 else ~plane)
        self.meter.spend(1.5 * (labels.stop - labels.start), cells)
        return cells

    def of_color(self, planes: Planes, color: str) -> Plane:
        if color not in self.color_names:
            return np.zeros_like(planes[FILLED])
        return self.labelled(planes, self.colors, self.color_names.index(color))

    def of_specials(self, planes: Planes, names: Sequence[str]) -> Plane:
        """The cells that are one of them."""
        own = [number for number, name in enumerate(self.special_names) if name in names]
        others = [number for number in range(len(self.special_names)) if number not in own]
        is_inverse = len(others) < len(own)
        cells = planes[FILLED].copy() if is_inverse else np.zeros_like(planes[FILLED])
        for number in others if is_inverse else own:
            cells ^= self.labelled(planes, self.specials, number)
        return cells

    def specials_in(self, planes: Planes) -> list[str]:
        """The first of `special_names`, up to the last that a cell may be."""
        labels = planes[self.specials]
        bits = len(labels)
        while self.takes_shortcuts and bits > 1:
            self.meter.spend(0.5, labels[0])
            if not is_empty(labels[bits - 1]):
                break
            bits -= 1
        return self.special_names[: 1 << bits]

    def _flagged(self, planes: Planes, own: slice, lenders: list[str]) -> Plane:
        if not lenders:
            return planes[own.start] if own.stop > own.start else np.zeros_like(planes[FILLED])
        lent = self.of_specials(planes, lenders)
        return lent | planes[own.start] if own.stop > own.start else lent

    def anchored(self, planes: Planes) -> Plane:
        return self._flagged(planes, self._anchored, self._lenders["anchored"])

    def inert(self, planes: Planes) -> Plane:
        return self._flagged(planes, self._inert, self._lenders["inert"])

    def live(self, planes: Planes) -> Plane:
        """The cells that are not inert."""
        cells = planes[FILLED]
        return cells ^ self.inert(planes) if self.has_inert else cells

    def chosen(self, planes: Planes, goal: Goal) -> Plane:
        """The cells that it is about."""
        cells = self.of_specials(planes, [goal.special]) if goal.special else planes[FILLED]
        if goal.color not in ("", INERT, COLORED):
            cells = cells & self.of_color(planes, goal.color)
        if goal.color:
            cells = cells & (self.inert(planes) if goal.color == INERT else self.live(planes))
        return cells

    def add_piece(self, planes: Planes, cells: Plane) -> None:
        """To the first of the planes for pieces that is free."""
        for whole in planes[self.wholes]:
            own = cells & filling(~has_any(whole), cells.dtype)
            whole |= own
            cells = cells ^ own
            self.meter.spend(6, cells)
        if not is_empty(cells):
            raise UndecidedError

    def _add_large_parts(self, planes: Planes, cells: Plane) -> None:
        for which, part in regions(cells, cells & moved(cells, -1), cells & cells >> 1, self.meter):
            large = np.zeros_like(cells)
            large[:, which] = part * ((counted(part) > SMALL_PIECE) & (rows_used(part) > 1))
            self.add_piece(planes, large)

    def without(self, planes: Planes, cells: Plane) -> Planes:
        """As `Board.without`."""
        keep = ~cells
        left = planes & keep
        bonds: Planes = left[self.bonds]
        if len(bonds):
            bonds[0, :-1] &= keep[1:]
            bonds[1:] &= keep >> 1
        if len(wholes := left[self.wholes]):
            is_hit = np.bitwise_or.reduce(planes[self.wholes] & cells, 1, keepdims=True) != 0
            broken = wholes & filling(is_hit, cells.dtype)
            wholes ^= broken
            for rest in broken if self.rules.gravity_traits.flattens_pieces else ():
                self._add_large_parts(left, rest)
            self.meter.spend(5, wholes)
        self.meter.spend(len(planes) + 4, cells)
        return left
