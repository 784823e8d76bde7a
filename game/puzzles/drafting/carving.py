"""Drafts for rules that clear lines. They are made backwards from the win: full lines are put in,
and pieces are carved out of them. The engine has the last word, since cells may fall otherwise."""

from collections.abc import Iterator

from game.engine.board.board import Board
from game.engine.board.grid import few_indices
from game.engine.pieces.placement import Piece
from game.engine.pieces.shapes import Shape
from game.puzzles.briefs import Brief, Tier
from game.puzzles.drafting.draft import Draft, Move, arrival, is_covered
from game.puzzles.drafting.packing import built
from game.puzzles.drafting.tool import DraftingTool
from game.puzzles.seeded_random import SeededRandom
from game.puzzles.setting import PuzzleSetting
from game.search.difficulty.glance import SPUN, way_in
from game.search.ideas import Motif

_TRIES_FOR_A_MOVE, _TRIES_FOR_A_TRICK, _PLACES_TRIED = 8, 30, 4
_MOST_AT_ONCE = 5


class Carver(DraftingTool):
    """The clay is a board without colours. Its pieces are lumps that must fall by themselves."""

    def _prepare(self, setting: PuzzleSetting, brief: Brief, rng: SeededRandom) -> None:
        # Now and then it asks for less, in case the brief cannot be met.
        self._due = [setting.shapes[number] for number in brief.shapes if rng.chance(92)]
        self._used: list[Shape] = []
        pieces, motif = brief.pieces, brief.motif
        has_trick = setting.wants_spins or (motif in (Motif.TUCK, Motif.SPIN) and rng.chance(95))
        self._trick = rng.below(pieces) if has_trick else -1
        """How many moves follow the one that goes under cover."""
        lumps = 1 + (brief.tier is Tier.HARD and rng.chance(50))
        self._lumps = lumps * (motif is Motif.CHAIN and not self._rules.gravity_traits.keeps_rows)
        self._is_untidy = rng.chance(60 if brief.reacts else 25)
        """Pieces may stick out of the lines."""
        self._width = max(1, (self._grid.floor & ~setting.level.board.walls).bit_count())
        carved = pieces * setting.piece_size
        rows = -(-carved * rng.between(13, 21 if pieces < 5 else 17) // (10 * self._width))
        self._rows = min(
            setting.highest, max(rng.between(2, 3), rows, min(setting.at_once, _MOST_AT_ONCE))
        )
        """How many it should have in all."""
        self._must_combo = motif is Motif.COMBO or setting.wants_a_combo

    def draft(self) -> Draft | None:
        setting, moves = self._setting, tuple[Move, ...]()
        clay = setting.level.board
        picture = next((aim.picture for aim in setting.aims if aim.picture), 0)
        clay = clay._replace(filled=self._grid.well & ~clay.walls if setting.fills else picture)
        for _ in range(self._brief.pieces):
            tries = _TRIES_FOR_A_TRICK if len(moves) == self._trick else _TRIES_FOR_A_MOVE
            found = next(
                filter(None, (self._earlier(clay, len(moves)) for _ in range(tries))), None
            )
            if not found:
                return None
            clay, moves = found[0], (found[1], *moves)
            self._used.append(shape := found[1].piece.form.shape)
            if shape in self._due:
                self._due.remove(shape)
        areas = [*clay.pieces, clay.filled & ~sum(clay.pieces)]
        return Draft(built(setting, areas, self._palette, self._rng, self._effort), moves)

    def _shape(self, later: int) -> Shape:
        """Those that are due come sooner or later, and the others tend to be new."""
        rng, left = self._rng, self._brief.pieces - later
        if rng.below(left) < len(self._due):
            return rng.one_of(self._due)
        two = rng.one_of(self._setting.shapes), rng.one_of(self._setting.shapes)
        return min(two, key=(self._used + self._due).count)

    def _row_count(self, clay: Board, later: int, tallest: int) -> int:
        """That this lock clears at first."""
        rng, missing = self._rng, self._rows - self._grid.rows_used(clay.filled)
        if self._rules.clear_traits.never or self._setting.fills:
            return 0
        if self._must_combo:
            return 1 + (not later and tallest > 1 and rng.chance(50))
        if not later and self._setting.at_once and rng.chance(70):
            return min(tallest, self._rows, self._setting.at_once)
        if not later:
            return rng.between(rng.between(1, min(tallest, self._rows)), min(tallest, self._rows))
        if self._brief.motif is Motif.ALL_AT_ONCE or missing <= 0:
            return int(self._brief.motif is not Motif.ALL_AT_ONCE and rng.chance(10))
        wants = rng.below(self._brief.pieces - later) < missing
        return rng.between(1, min(tallest, missing)) * (wants or later == self._trick)

    def _earlier(self, clay: Board, later: int) -> tuple[Board, Move] | None:
        """The clay before one more move."""
        piece = self._setting.piece(self._shape(later), self._rng, self._palette)
        count = self._row_count(clay, later, max(pose.height for pose in piece.form.poses))
        clay, lines = self._with_lines(clay, count)
        has_lump = bool(lines and self._lumps and self._rng.chance(60) and self._is_flat(clay))
        if has_lump:
            clay, lines = self._with_a_lump(clay, piece)
        self._effort.add(12)
        if (count and not lines) or clay.filled & (clay.walls | ~self._grid.well):
            return None
        if found := next(self._carvings(clay, piece, lines, later), None):
            self._lumps -= has_lump
        return found

    def _with_lines(self, clay: Board, count: int) -> tuple[Board, list[int]]:
        grid, rng = self._grid, self._rng
        top = grid.top(clay.filled)
        if not count:
            return clay, []
        y = top if rng.chance(60 if self._lumps else 35) else rng.between(0, top)
        if self._rules.gravity_traits.movements:
            clay = self._raised(clay, clay.filled & ~grid.below(y), count)
        elif self._rules.hovers and not (top and rng.chance(50)):
            lowest = grid.top(clay.filled & -clay.filled) - 1
            y = max(0, lowest - count if top else rng.between(1, grid.height - count - 1))
        else:
            y = top
        lines = [grid.box(0, y + row, grid.width, 1) for row in range(count)]
        if not self._rules.clear_traits.takes_only_rows and self._rules.hovers and rng.chance(40):
            lines[: rng.below(2)] = [grid.box(rng.below(grid.width), 0, 1, grid.height)]
        filled = clay.filled
        for line in lines:
            filled |= line & ~clay.walls
        is_free = not any(line & clay.filled for line in lines)
        return clay._replace(filled=filled), lines * is_free

    def _raised(self, clay: Board, cells: int, rows: int) -> Board:
        def raised(mask: int) -> int:
            return mask & ~cells | (mask & cells) << rows * self._grid.stride

        return clay._replace(filled=raised(clay.filled), pieces=tuple(map(raised, clay.pieces)))

    def _is_flat(self, clay: Board) -> bool:
        top_row = self._grid.box(0, self._grid.top(clay.filled) - 1, self._grid.width, 1)
        return not top_row & ~clay.solid

    def _with_a_lump(self, clay: Board, piece: Piece) -> tuple[Board, list[int]]:
        """Its top rows are the second clear of a chain. Part of them lies on new rows, and falls
        back when those clear."""
        grid, rng, top = self._grid, self._rng, self._grid.top(clay.filled)
        other = self._setting.piece(rng.one_of(self._setting.shapes), rng, self._palette)
        form = (piece if rng.chance(40) else other).form
        state = rng.below(len(form.poses))
        height = form.poses[state].height
        rows = min(height, top, rng.between(1, 3))
        tip = form.masks[state] >> (height - rows) * grid.stride
        x = rng.between(0, form.last_columns[state])
        lump = tip << (top - rows) * grid.stride + x
        rest = clay.filled & ~lump
        if lump & ~clay.filled or grid.at_or_over(lump) & rest or lump & sum(clay.pieces):
            return clay, []
        count = max(1, min(height - rows, 2)) if form is piece.form else rng.between(1, 2)
        lines = [grid.box(0, top + row, grid.width, 1) & ~clay.walls for row in range(count)]
        lump <<= (rows + count) * grid.stride
        return clay._replace(filled=rest | sum(lines) | lump, pieces=(*clay.pieces, lump)), lines

    def _places(self, clay: Board, piece: Piece, lines: list[int], later: int) -> Iterator[Move]:
        """Where it lies in the clay, and in each of the lines."""
        grid, form, hovers = self._grid, piece.form, self._rules.hovers
        room = clay.filled
        if self._is_untidy and self._rng.chance(30 if later else 70):
            room |= grid.well & ~grid.at_or_under(clay.solid * (not hovers)) & ~clay.walls
        for state, mask in enumerate(form.masks):
            corners = form.corners_inside(grid.cells & ~room, state)
            for wanted in lines or [clay.filled]:
                corners &= form.blocked_corners(wanted, state)
            if corners and not any(piece.is_alike(state, twin) for twin in range(state)):
                self._effort.add(corners.bit_count())
                for corner in few_indices(corners):
                    cells = mask << corner
                    rest = clay.solid & ~cells
                    rests = hovers or cells & grid.floor or cells >> grid.stride & rest
                    if rests and not any(0 != lump & cells != lump for lump in clay.pieces):
                        yield Move(piece, state, corner)

    def _carvings(
        self, clay: Board, piece: Piece, lines: list[int], later: int
    ) -> Iterator[tuple[Board, Move]]:
        grid, rng, hovers = self._grid, self._rng, self._rules.hovers
        hollow = grid.below(grid.top(clay.filled)) & ~clay.solid
        if hovers and hollow:
            hollow &= ~grid.below(grid.top(clay.filled & -clay.filled) - 1)
        beside, ranked = grid.around(hollow), []
        # Gaps that lie apart are easy to read, and one that has several pieces in it is not.
        pull = (-1, 2, 3)[self._brief.tier]
        for move in self._places(clay, piece, lines, later):
            cells = piece.form.masks[move.state] << move.corner
            rest = Board(grid, clay.filled & ~cells)
            way = 0 if hovers else way_in(rest, piece, move.state, move.corner)
            is_trick = later == self._trick
            if bool(way) != is_trick:
                continue
            if (
                is_trick
                and not self._setting.wants_spins
                and (way == SPUN) != (self._brief.motif is Motif.SPIN)
            ):
                continue
            outside = (cells & ~clay.filled).bit_count()
            ranked.append((rng.below(5) - pull * bool(cells & beside) + outside, cells, move))
        for _, cells, move in sorted(ranked, key=lambda one: one[0])[:_PLACES_TRIED]:
            lumps = tuple(lump for lump in clay.pieces if not lump & cells)
            rest = clay._replace(filled=clay.filled & ~cells, pieces=lumps)
            if hovers or not is_covered(rest, cells):
                yield rest, move._replace(is_dropped=not hovers)
                continue
            self._effort.add(20)
            must_spin = self._setting.wants_spins and later == self._trick
            spin = arrival(move, rest.solid, self._rules, must_spin)
            if spin or (spin is not None and not must_spin):
                yield rest, move
