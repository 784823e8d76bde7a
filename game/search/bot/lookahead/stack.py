"""How good a stack of rows is to attack from. Nothing here knows any particular shape."""

from game.engine.board.grid import Grid
from game.search.bot.board_evaluator import rows_by_bit_length
from game.search.bot.lookahead.weights import StackWeights


class StackEvaluator:
    def __init__(self, grid: Grid, likes: StackWeights) -> None:
        self._grid, self._likes = grid, likes
        self._rows_up_to = rows_by_bit_length(grid)
        self._side_by_side = grid.cells & grid.cells >> 1

    def value(self, filled: int, walls: int, garbage: int) -> int:
        """Higher is better. So many rows of `garbage` are to come under it."""
        grid, likes = self._grid, self._likes
        stride, width = grid.stride, grid.width
        rows = self._rows_up_to[filled.bit_length()]
        cells, guard = rows.cells, rows.walls
        shadow = solid = filled | walls & cells
        for shift in rows.doublings:
            shadow |= shadow >> shift
        gaps, sky = cells ^ solid, cells ^ shadow
        runs, shafts = gaps & ~(gaps << 1), sky & ~(gaps << 1 | gaps >> 1)
        steps = (shadow ^ shadow >> 1) & self._side_by_side
        # A row is marked by its guard bit, which adding a full row to any cell of it carries into.
        split = (runs & (runs | guard) - (guard >> width)) + cells & guard
        nearly_full = guard & ~(split | (gaps & gaps >> 1 & gaps >> 2) + cells)
        value = (
            likes.run_of_gaps * runs.bit_count()
            + likes.step * steps.bit_count()
            + likes.shaft * shafts.bit_count()
            + likes.deep_shaft * (shafts & shafts >> 2 * stride).bit_count()
            + likes.cell * solid.bit_count()
            + likes.split_row * split.bit_count()
            + likes.nearly_full_row * nearly_full.bit_count()
        )
        if holes := shadow ^ solid:
            eaves = holes & (sky << 1 | sky >> 1)
            eaves |= holes & (eaves << 1 | eaves >> 1)
            if sealed := holes ^ eaves:
                sealed_rows = sealed + cells & guard
                nearly_full &= ~sealed_rows
                over = sealed << stride | sealed << 2 * stride
                value += (
                    likes.sealed_gap * sealed.bit_count()
                    + likes.row_with_sealed_gap * sealed_rows.bit_count()
                    + likes.cell_over_sealed_gap * ((over | over << 2 * stride) & solid).bit_count()
                )
            if eaves:
                slots = gaps & nearly_full - (nearly_full >> width)
                mouths = sky & (eaves << 1 | eaves >> 1)
                value += (
                    likes.gap_under_eave * eaves.bit_count()
                    + likes.row_with_eave * (eaves + cells & guard).bit_count()
                    + likes.slot_beside_eave * (slots & mouths >> stride).bit_count()
                )
        top = guard.bit_count() + garbage
        if (over_half := top - grid.height // 2) > 0:
            near_top = max(0, top - grid.height * 3 // 4)
            value += likes.row_over_half * over_half + likes.rows_near_top_squared * near_top**2
        return value
