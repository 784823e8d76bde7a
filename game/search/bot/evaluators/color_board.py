"""How good a board is where colours clear."""

from functools import lru_cache

from game.engine.board.board import Board
from game.engine.board.grid import Grid
from game.engine.rules.rules import Rules
from game.search.accelerators.colors.planes import Planes, planes_for
from game.search.bot.evaluators.weights import Weights

at_or_over = lru_cache(maxsize=256)(Grid.at_or_over)
"""It is asked about cells that most placements leave as they are."""


def spans(weights: Weights, board: Board) -> float:
    """Where a colour must reach across the well: wide stretches that can still be added to."""
    grid, live, total = board.grid, ~board.inert, 0
    exposed = grid.around(grid.well & ~board.solid)
    for cells in board.colors.values():
        seeds = (cells := cells & live) & exposed
        while seeds:
            region = grid.flood(seeds & -seeds, cells)
            seeds &= ~region
            total += grid.columns_used(region).bit_count() ** 2
    return weights.span * total / grid.width


class ColorBoardEvaluator:
    """`value` takes a board as planes, paint, filled cells, walls and anchors."""

    def __init__(
        self, rules: Rules, grid: Grid, weights: Weights, high: int, middle: int, entry: int
    ) -> None:
        """A stack is too tall in `high`, and most of all in `middle`. A cell in `entry` loses."""
        self._grid, self._weights, self._high, self._middle = grid, weights, high, middle
        self._entry, self._by_color = entry, rules.matches_colors
        self._is_straight, self._slants = rules.clear_traits.is_straight, rules.diagonals
        self._side_by_side = grid.cells & grid.cells >> 1
        self.value = self._from_overhead if rules.hovers else self._stack

    def of_board(self, board: Board) -> float:
        grid, live = board.grid, board.filled & ~board.inert if self._by_color else 0
        planes = planes_for(grid, max(grid.height, grid.top(board.solid)), len(board.colors))
        paint = planes.paint([cells & live for cells in board.colors.values()])
        return self.value(planes, paint, board.filled, board.walls, board.anchored)

    def _stack(self, planes: Planes, paint: int, filled: int, walls: int, anchored: int) -> float:
        weights, stride = self._weights, self._grid.stride
        upright, count = paint & paint >> stride, filled.bit_count()
        if not self._is_straight:
            value = weights.pair_in_group * (upright.bit_count() + (paint & paint >> 1).bit_count())
        else:
            value = self._in_line(paint, upright)
            if not self._slants:
                changes = filled ^ upright % planes.whole << stride
                value -= weights.color_change * (changes ^ changes & anchored).bit_count()
                if anchored:
                    covering = changes & at_or_over(self._grid, anchored)
                    value -= weights.color_change_over_anchor * covering.bit_count()
        shadow = solid = filled | walls
        if (solid | solid >> stride) != solid:
            shadow = self._grid.at_or_under(solid)
            value -= weights.hole_in_colors * (shadow ^ solid).bit_count()
        if high := shadow & self._high:
            value -= weights.high_color * high.bit_count()
            value -= weights.high_color_under_entry * (high & self._middle).bit_count()
            value -= weights.blocked_entry * bool(filled & self._entry)
        steps = (shadow ^ shadow >> 1) & self._side_by_side
        return (
            value
            - weights.colored_cell * count
            - weights.inert_cell * (count - paint.bit_count())
            - weights.step * steps.bit_count()
            - weights.cliff * (steps & steps >> stride * 2).bit_count()
        )

    def _in_line(self, paint: int, upright: int) -> int:
        weights, stride = self._weights, self._grid.stride
        flat = paint & paint >> 1
        value = weights.upright_pair * upright.bit_count() + weights.flat_pair * flat.bit_count()
        if triples := upright & upright >> stride:
            value += weights.upright_triple * triples.bit_count()
        if triples := flat & flat >> 1:
            value += weights.flat_triple * triples.bit_count()
        if self._slants:
            rising, falling = paint & paint >> stride + 1, paint & paint >> stride - 1
            value += weights.slanting_pair * (rising.bit_count() + falling.bit_count())
        return value

    def _from_overhead(
        self, planes: Planes, paint: int, filled: int, walls: int, anchored: int
    ) -> float:
        """Few groups, each with room to grow, around one smooth open space."""
        weights, stride = self._weights, self._grid.stride
        empty, copies = self._grid.well & ~(filled | walls), planes.copies
        beside, stacked = empty & empty >> 1, empty & empty >> stride
        edges = 2 * empty.bit_count() - beside.bit_count() - stacked.bit_count()
        # A gap that touches no other takes no piece of two cells or more.
        usable = beside | beside << 1 | stacked | stacked << stride
        value = (
            -weights.edge_in_colors * edges
            - weights.lonely_gap_in_colors * (empty ^ usable).bit_count()
            - weights.placed_color * filled.bit_count()
        )
        left, right, below, above = paint << 1, paint >> 1, paint << stride, paint >> stride
        across, along = left | right, below | above
        near = across | along
        growing = paint & (usable << 1 | usable >> 1 | usable << stride | usable >> stride) * copies
        growing |= paint & (growing << 1 | growing >> 1 | growing << stride | growing >> stride)
        if self._is_straight:
            value += self._in_line(paint, paint & above)
        else:
            pairs = (paint & left).bit_count() + (paint & below).bit_count()
            inner = paint & (left & right | below & above | across & along)
            value += weights.placed_pair * pairs + weights.placed_triple * inner.bit_count()
        return (
            value
            - weights.placed_single * (paint ^ paint & near).bit_count()
            - weights.walled_in_color * (paint ^ growing).bit_count()
            + weights.gap_by_color * (near & usable * copies).bit_count()
        )
