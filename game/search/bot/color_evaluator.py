"""Judging placements under a colour rule without building a board for each.

A glance lays the piece's paint on the board's. That is all that a lock does when nothing falls or
matches, and where every cell falls by itself the whole chain is played out on the paint too. Any
other glance is a guess: it takes a match away, and lets nothing fall.
"""

from collections.abc import Callable, Sequence

from game.engine.board.board import Board
from game.engine.board.grid import few_indices
from game.engine.pieces.placement import Piece, Spot
from game.engine.pieces.shapes import Shape
from game.engine.rules.level import Level
from game.search.bot.board_evaluator import BoardEvaluator
from game.search.bot.planes import planes_for
from game.search.bot.position import InHand
from game.search.bot.shortlist import Choice, Laid, Shortlist
from game.search.bot.straight_drops import straight_drops
from game.search.movegen.placements import landings

Reward = Callable[[int, int], float]
"""For so many clears in so many phases."""
Glimpse = tuple[float, Piece, int, int, int, int]
"""A placement's value; its piece, state and corner; and the paint and
the filled cells that it leaves. It is a plain tuple because there are so many."""


def can_glance(level: Level, judge: BoardEvaluator) -> bool:
    """Not at a puzzle, where each move counts, nor for a goal that paint says nothing of."""
    rules = level.rules
    lands_packed = rules.gravity_traits.packs_columns and not rules.hovers
    if not rules.clear_traits.matches or level.queue or judge.counted or level.aim.has_exact:
        return False
    if judge.favours_chains and not lands_packed:
        return False
    on_board = (goal for goal in level.aim if goal.traits.is_about_board)
    return all(goal.traits.to_clear and not goal.color for goal in on_board)


class ColorEvaluator:
    """`look_at` a position first."""

    def __init__(self, level: Level, judge: BoardEvaluator, dealt: Sequence[Shape]) -> None:
        """`dealt` has the shapes of every stage, as a held piece can outlast its own."""
        self._judge, self._rules, self._grid = judge, level.rules, level.board.grid
        rules, grid = self._rules, self._grid
        assert rules.clear_traits.matches
        self._matches = rules.clear_traits.matches
        self._hovers, self._falls = rules.hovers, rules.falls_after_lock
        self._gravity = rules.gravity_traits
        most_cells = max(len(shape.cells) for shape in dealt)
        self._sieve = Shortlist(rules, judge.weights, grid.stride, most_cells)
        self._to_clear = [goal for goal in level.aim if goal.traits.to_clear]
        hidden = rules.hidden_rows
        self._seen_cells = grid.below(grid.height - hidden) if hidden else grid.cells

    def look_at(self, board: Board, at_rest: bool, pieces: InHand) -> None:
        grid, solid, colors = self._grid, board.solid, {**board.colors}
        self._board, self._at_rest, self._pieces = board, at_rest, pieces
        tallest = 0
        for piece, _ in pieces:
            tallest = max(tallest, *piece.form.shape.size)
            for color in piece.colors:
                colors.setdefault(color, 0)
        # A dropped piece needs room on the stack, and a probe one more row on the piece.
        rows = grid.top(solid | grid.well) if self._hovers else grid.top(solid) + tallest + 1
        self.planes = planes = planes_for(grid, rows, len(colors))
        self._plane_of = dict(zip(colors, planes.starts, strict=True))
        self.paint = planes.paint(colors.values())
        if board.inert:
            self.paint &= ~(board.inert * planes.copies)
        self._seen = (self._seen_cells & planes.whole) * planes.copies
        has_overhang = solid >> grid.stride & ~solid
        self._shadow = planes.shadow(solid) if has_overhang and not self._hovers else solid
        is_held_up = board.walls or board.anchored or (has_overhang and self._falls)
        self.plays_chains = self._gravity.packs_columns and not (
            self._hovers or is_held_up or board.tough
        )
        """Whether all that follows a lock can be worked out on the paint."""
        is_foreseen = self.plays_chains or self._gravity.keeps_rows or not self._falls
        self.guesses_well = is_foreseen or all(self._lies_still(piece) for piece, _ in pieces)
        """Whether pieces end up beside the cells that they were laid beside."""
        self._targets = [(goal.empties_board, goal.left_to_do(board)) for goal in self._to_clear]

    def sifted(self, count: int, waits: bool = False) -> list[Laid]:
        """Up to so many placements: those whose cells fit in best."""
        choices = [one for piece, start in self._pieces for one in self._choices(piece, start)]
        planes, paint = self.planes, self.paint
        if self._hovers:
            return self._sieve.from_overhead(planes, paint, choices, count)
        tops = []
        if self.plays_chains and self._falls:
            stride = self._grid.stride
            tops = few_indices((self._shadow << stride | self._grid.floor) & ~self._shadow)
            tops.sort(key=lambda bit: bit % stride)
        return self._sieve.dropped(planes, paint, choices, count, tops, waits)

    def _choices(self, piece: Piece, start: Spot | None) -> list[Choice]:
        """Placements that give the same cells in the same colours come once."""
        form, solid, plane_of = piece.form, self._board.solid, self._plane_of
        if self._hovers:
            by_state = [form.corners_inside(solid, state) for state in range(len(form.poses))]
        elif not (start := start or form.entry(solid)):
            return []
        elif (drops := straight_drops(form, self._rules, start)).pass_over(solid):
            by_state = drops.landings(self._shadow)
        else:
            by_state = landings(piece, solid, self._rules, start)
        choices = []
        taken: dict[int, int] = {}
        for state, corners in enumerate(by_state):
            paint = 0
            for color, cells in piece.parts(state):
                paint |= cells << plane_of[color]
            before = taken.get(paint, 0)
            if new := corners & ~before:
                taken[paint] = before | new
                choices.append((piece, state, paint, new))
        return choices

    def glimpses(self, placements: list[Laid], climb: float, reward: Reward) -> list[Glimpse]:
        """`climb` is the worth of each row that a piece lands above the floor."""
        rules, planes, board, grid = self._rules, self.planes, self._board, self._grid
        walls, anchored, filled_before = board.walls, board.anchored, board.filled
        stride, whole, seen = grid.stride, planes.whole, self._seen
        before, matches, value_of = self.paint, self._matches, self._judge.colors.value
        found: list[Glimpse] = []
        for piece, state, at, added in placements:
            paint, filled = before | added, filled_before | added % whole
            value = climb * (at // stride + piece.form.poses[state].height / 2)
            matched, clears = matches(paint & seen, grid, rules)
            if clears and self.plays_chains:
                paint, filled, clears, phases = self._chain(paint, filled, matched, clears)
                value += reward(clears, phases)
            elif clears:
                paint, filled = self._without(paint, filled, matched)
                value += reward(clears, 1)
            value += value_of(planes, paint, filled, walls, anchored and anchored & filled)
            if self._targets:
                value += self._towards_targets(filled)
            found.append((value, piece, state, at, paint, filled))
        return found

    def _lies_still(self, piece: Piece) -> bool:
        """Whether it lies where it is laid, and moves nothing else, unless it makes a match."""
        is_spared = self._gravity.spares(piece.form.shape.is_connected, self._board.walls > 0)
        return self._at_rest and is_spared and not self._hovers

    def _towards_targets(self, filled: int) -> float:
        judge, value = self._judge, 0.0
        for is_every_cell, cells in self._targets:
            if is_every_cell:
                value -= judge.weights.cell_left * filled.bit_count()
            else:
                value += judge.uncovering(cells & filled, filled)
        return value

    def _without(self, paint: int, filled: int, matched: int) -> tuple[int, int]:
        """A match takes the inert cells beside it along."""
        whole = self.planes.whole
        cells = matched % whole
        if self._board.inert:
            cells |= self._grid.around(cells) & self._seen_cells & (filled ^ paint % whole)
        return paint ^ matched, filled ^ cells

    def _chain(
        self, paint: int, filled: int, matched: int, count: int
    ) -> tuple[int, int, int, int]:
        """From its first match. Gives the paint and the cells left, the clears and the phases."""
        grid, clears, phases = self._grid, 0, 0
        while count:
            clears, phases = clears + count, phases + 1
            paint, filled = self._without(paint, filled, matched)
            if not filled >> grid.stride & ~filled:
                break
            paint, filled = self.planes.packed(paint, filled)
            matched, count = self._matches(paint & self._seen, grid, self._rules)
        return paint, filled, clears, phases

    def set_off(self, paint: int, filled: int) -> tuple[int, int, int, int]:
        """As `_chain`, for paint that may have no match. Only where it `plays_chains`."""
        matched, count = self._matches(paint & self._seen, self._grid, self._rules)
        return self._chain(paint, filled, matched, count)

    def triggers(self, paint: int, surface: int) -> tuple[int, int]:
        """As paint, the places on the surface where one cell may make a match, and the others
        where two on top of each other may."""
        planes, stride = self.planes, self._grid.stride
        # A plane's top row must stay empty, or it would touch the floor of the next.
        spots = (surface & planes.whole >> 2 * stride) * planes.copies
        by_one, by_two = self._sieve.nearly_matched(paint), self._sieve.half_matched(paint)
        return spots & by_one, spots & by_two & ~by_one

    def promise(self, paint: int, filled: int) -> int:
        """The longest chain that one more cell would set off, where it `plays_chains`."""
        planes, grid, longest = self.planes, self._grid, 0
        shadow = filled if self._falls else planes.shadow(filled)
        surface = (shadow << grid.stride | grid.floor) & ~shadow & grid.well
        spots = surface * planes.copies & self._sieve.nearly_matched(paint)
        while spots:
            probe = spots & -spots
            spots ^= probe
            matched, count = self._matches((paint | probe) & self._seen, grid, self._rules)
            if count:
                chain = self._chain(paint | probe, filled | probe % planes.whole, matched, count)
                longest = max(longest, chain[3])
                # Other places beside that match would only make it again.
                spots &= ~(matched << 1 | matched >> 1 | matched << grid.stride)
        return longest
