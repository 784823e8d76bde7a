"""The tactic where colours clear and cells fall singly: build one long chain, and fire it."""

from collections.abc import Sequence

from game.engine.pieces.placement import Piece, Spot
from game.engine.pieces.shapes import Shape
from game.engine.rules.level import Level
from game.search.bot.board_evaluator import BoardEvaluator
from game.search.bot.color_evaluator import ColorEvaluator
from game.search.bot.lookahead.beam import Branch, Fork, Scene
from game.search.bot.lookahead.chain_timing import ChainTiming
from game.search.bot.lookahead.weights import FOR_CHAINS

_EFFORT_OF_A_BOARD = 3
_EFFORT_OF_A_PHASE = 1
_MOST_PLACEMENTS = 40
_ROWS_NEAR_ENTRY = 3


def builds_chains(level: Level) -> bool:
    rules = level.rules
    is_loose = rules.gravity_traits.packs_columns and rules.falls_after_lock
    return is_loose and rules.clear_traits.matches is not None


class ChainBuilding:
    def __init__(self, level: Level, dealt: Sequence[Shape], goal: int) -> None:
        self._likes = FOR_CHAINS
        self._timing = ChainTiming(level, self._likes, goal)
        self._glance = ColorEvaluator(level, BoardEvaluator(level), dealt)
        self._grid = grid = level.board.grid
        self._side_by_side = grid.cells & grid.cells >> 1
        widest, tallest = level.shape_extent
        rows = min(grid.height, max(_ROWS_NEAR_ENTRY, tallest))
        left = max(0, (grid.width - widest) // 2)
        self._entry = grid.box(left, grid.height - rows, min(widest, grid.width), rows)
        self._effort = 0

    def suits(self, scene: Scene, depth: int) -> bool:
        self._glance.look_at(scene.board, True, [])
        return self._glance.plays_chains

    def branches(self, fork: Fork, piece: Piece, start: Spot | None) -> tuple[list[Branch], int]:
        scene, glance, grid = fork.scene, self._glance, self._grid
        glance.look_at(scene.board, True, [(piece, start)])
        found, self._effort = [], 0
        for _, state, at, added in glance.sifted(_MOST_PLACEMENTS):
            cells = added % glance.planes.whole
            if cells & ~grid.well:
                continue
            paint, filled, clears, phases = glance.set_off(
                glance.paint | added, scene.board.filled | cells
            )
            gain = fork.gain + (phases and self._timing.worth(fork, clears, phases))
            garbage = scene.landed + (0 if phases else scene.waiting)
            value: float = self._for_stack(paint, filled, garbage)
            # Garbage is likely to cover the place where a chain would start.
            value += self._for_promise(paint, filled) * grid.width / (grid.width + garbage)
            self._effort += _EFFORT_OF_A_BOARD + _EFFORT_OF_A_PHASE * phases
            found.append(Branch(gain + value, gain, fork, piece, state, at, False))
        return found, self._effort

    def _for_stack(self, paint: int, filled: int, garbage: int) -> int:
        likes, stride, count = self._likes, self._grid.stride, filled.bit_count()
        upright, flat = paint & paint >> stride, paint & paint >> 1
        above, beside = upright << stride, flat << 1
        triples = upright & above | flat & beside | (upright | above) & (flat | beside)
        steps = (filled ^ filled >> 1) & self._side_by_side
        return (
            likes.upright_pair * upright.bit_count()
            + likes.flat_pair * flat.bit_count()
            + likes.triple * triples.bit_count()
            + likes.step * steps.bit_count()
            + likes.cliff * (steps & steps >> 2 * stride).bit_count()
            + likes.inert_cell * (count - paint.bit_count() + garbage)
            + likes.cell_near_entry * (filled & self._entry).bit_count()
            + likes.crowding_cell * max(0, count + garbage - self._timing.room)
        )

    def _for_promise(self, paint: int, filled: int) -> int:
        """For the best chain that one or two cells of a colour, dropped in one column, set off."""
        glance, likes, grid = self._glance, self._likes, self._grid
        stride, whole, best = grid.stride, glance.planes.whole, 0
        surface = (filled << stride | grid.floor) & ~filled & grid.well
        for cells, spots in enumerate(glance.triggers(paint, surface)):
            while spots:
                spot = spots & -spots
                spots ^= spot
                probe = spot | spot << stride * cells
                phases = glance.set_off(paint | probe, filled | probe % whole)[3]
                self._effort += _EFFORT_OF_A_PHASE * max(1, phases)
                if phases > 1:
                    row = (spot % whole).bit_length() // stride
                    value = likes.promised_phase * (phases - 1) + likes.trigger_height * row
                    best = max(best, value + likes.second_cell_needed * cells)
        return best
