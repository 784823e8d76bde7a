"""Locks under a colour rule, played on paint without building a board for each.

Where a board `plays_chains`, the result is the engine's. On any other board nothing falls here, so
the result is the engine's if nothing falls there either, and otherwise an estimate.
"""

from collections.abc import Mapping
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.board.grid import few_indices
from game.engine.pieces.placement import Piece, Spot
from game.engine.rules.rules import Rules
from game.engine.slots import from_fields
from game.search.accelerators.colors.planes import planes_for
from game.search.accelerators.colors.straight_drops import straight_drops
from game.search.accelerators.quiet_locks import stays_at_rest
from game.search.movegen.placements import landings

LaidPiece = tuple[Piece, int, int, int]
"""A piece, its state, its corner and the paint that it adds. A named tuple costs 3% of a game."""


class PaintedLock(NamedTuple):
    paint: int
    filled: int
    clears: int
    phases: int
    first_match: int
    """The paint that goes in the first phase."""


class PaintedBoard:
    def __init__(
        self,
        rules: Rules,
        board: Board,
        in_hand: Mapping[Piece, Spot | None],
        instant: bool = False,
    ) -> None:
        """`in_hand` has each piece that may be laid, and where it is if it is in play."""
        matches = rules.clear_traits.matches
        assert matches
        self._rules, self._matches, self._in_hand = rules, matches, in_hand
        self.board, self._grid, self._instant = board, board.grid, instant
        hovers, falls = rules.hovers, rules.falls_after_lock
        grid, solid, colors, tallest = board.grid, board.solid, {**board.colors}, 0
        for piece in in_hand:
            tallest = max(tallest, *piece.form.shape.size)
            for color in piece.colors:
                colors.setdefault(color, 0)
        # A dropped piece needs room on the stack, and a probe one more row on the piece.
        rows = grid.top(solid | grid.well) if hovers else grid.top(solid) + tallest + 1
        self.planes = planes = planes_for(grid, rows, len(colors))
        self._plane_of = dict(zip(colors, planes.starts, strict=True))
        self.paint = planes.paint(colors.values())
        if board.inert:
            self.paint &= ~(board.inert * planes.copies)
        hidden = rules.hidden_rows
        self._visible = grid.below(grid.height - hidden) if hidden else grid.cells
        self._visible_paint = (self._visible & planes.whole) * planes.copies
        has_overhang = solid >> grid.stride & ~solid
        self._shadow = grid.at_or_under(solid) if has_overhang and not hovers else solid
        is_irregular = board.walls or board.anchored or board.tough or (has_overhang and falls)
        self.plays_chains = rules.gravity_traits.packs_columns and not (hovers or is_irregular)
        """Whether every cell falls by itself on to a packed column, which paint can show."""

    def keeps_neighbours(self, at_rest: bool) -> bool:
        """Whether each piece ends up beside the cells that it is laid beside here."""
        rules = self._rules
        if self.plays_chains or rules.gravity_traits.keeps_rows or not rules.falls_after_lock:
            return True
        spared = (stays_at_rest(rules, self.board, piece) for piece in self._in_hand)
        return at_rest and not rules.hovers and all(spared)

    def landings(self) -> list[tuple[LaidPiece, int]]:
        """Each state of each piece, laid at corner 0, with the corners at which it can lock.
        Placements that give the same cells in the same colours come once."""
        rules, solid, plane_of, found = self._rules, self.board.solid, self._plane_of, []
        for piece, start in self._in_hand.items():
            form = piece.form
            if rules.hovers:
                by_state = [form.corners_inside(solid, state) for state in range(len(form.poses))]
            elif not (start := start or form.entry(solid)):
                continue
            elif not self._instant and (drops := straight_drops(form, rules, start)).pass_over(
                solid
            ):
                by_state = drops.landings(self._shadow)
            else:
                by_state = landings(piece, solid, rules, start, self._instant)
            taken: dict[int, int] = {}
            for state, corners in enumerate(by_state):
                paint = 0
                for color, cells in piece.parts(state):
                    paint |= cells << plane_of[color]
                before = taken.get(paint, 0)
                if new := corners ^ corners & before:
                    taken[paint] = before | new
                    found.append(((piece, state, 0, paint), new))
        return found

    def drops(self) -> list[LaidPiece]:
        """Every placement. Where it `plays_chains`, the piece's cells have had their first fall."""
        grid, stride, tops, found = self._grid, self._grid.stride, {}, []
        if self.plays_chains and self._rules.falls_after_lock:
            surface = (self._shadow << stride | grid.floor) & ~self._shadow
            tops = {bit % stride: bit for bit in few_indices(surface)}
        for (piece, state, _, paint), corners in self.landings():
            columns = self.planes.columns(paint) if tops else ()
            while corners:
                at = corners.bit_length() - 1
                corners ^= 1 << at
                if columns:
                    added, x = 0, at % stride
                    for right, column in columns:
                        added |= column << tops[x + right]
                else:
                    added = paint << at
                found.append((piece, state, at, added))
        return found

    def lock(self, paint: int, filled: int, added: int) -> PaintedLock:
        """Lays `added` on this board's paint and cells, or on those that an earlier lock left."""
        rules, planes, grid = self._rules, self.planes, self._grid
        paint, filled = paint | added, filled | added % planes.whole
        if filled > grid.well and rules.loses_overflow:
            paint, filled = paint & ~((filled & ~grid.well) * planes.copies), filled & grid.well
        clears = phases = first_match = 0
        while True:
            matched, count = self._matches(paint & self._visible_paint, grid, rules)
            if not count:
                break
            cells = matched % planes.whole
            if inert := self.board.inert and filled ^ paint % planes.whole:
                cells |= inert & self._broken_by(cells)
            paint, filled = paint ^ matched, filled ^ cells
            clears, phases, first_match = clears + count, phases + 1, first_match or matched
            if not (self.plays_chains and filled >> grid.stride & ~filled):
                break
            paint, filled = planes.packed(paint, filled)
        return from_fields(PaintedLock, (paint, filled, clears, phases, first_match))

    def _broken_by(self, matched: int) -> int:
        """Where an inert cell goes with a match. A tough one must touch two of its cells."""
        grid, tough = self._grid, self.board.tough
        touched = grid.around(matched) & self._visible
        return touched & (~tough | grid.around_twice(matched)) if tough else touched
