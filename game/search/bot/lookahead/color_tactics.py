"""The tactics where colours clear: build one long chain, and fire it."""

from game.engine.board.grid import few_indices
from game.engine.pieces.placement import Piece, Spot
from game.engine.pieces.spins import NO_SPIN
from game.engine.rules.level import Level
from game.search.accelerators.colors import can_paint
from game.search.accelerators.colors.painted_board import PaintedBoard
from game.search.bot.evaluators.board import BoardEvaluator
from game.search.bot.evaluators.entry import entry_cells
from game.search.bot.evaluators.shortlist import Shortlist
from game.search.bot.lookahead.tree import Branch, Expansion, GameState, Node, Tactic
from game.search.bot.lookahead.weights import FOR_BODY_CHAINS, FOR_CHAINS, ChainWeights
from game.search.movegen.placements import landings

_EFFORT_OF_A_LOCK, _EFFORT_OF_PROBING_A_COLUMN = 8, 12
_EFFORT_OF_A_BOARD, _EFFORT_OF_A_PHASE = 3, 1
"""On paint."""
_MOST_PLACEMENTS = 40
_ROWS_NEAR_ENTRY = 3


class _ChainTactic(Tactic):
    def __init__(self, level: Level, weights: ChainWeights, goal: int) -> None:
        """It waits for a chain of `goal` phases while it has room and no garbage is coming."""
        grid, rules = level.board.grid, level.rules
        places = (grid.below(grid.height - rules.hidden_rows) & ~level.board.walls).bit_count()
        self.level, self._weights, self._grid = level, weights, grid
        # About half of the cells that are dealt can be made part of one chain.
        self._goal = min(goal, max(2, places // (2 * rules.match)))
        self._room = places * weights.percent_of_well // 100
        """Cells that it can stack in comfort."""

    def _for_firing(self, node: Node, clears: int, phases: int) -> float:
        weights, game, width = self._weights, node.game, self._grid.width
        is_crowded = game.board.filled.bit_count() > self._room
        if phases >= self._goal:
            worth = weights.awaited_chain + weights.fired_sooner * node.to_go
        elif is_crowded or game.waiting + game.landed >= width:
            worth = 0
        else:
            return weights.early_match * clears
        return (worth + weights.fired_phase * phases) * width / (width + game.landed)


class ChainsByEngine(_ChainTactic):
    """For any colour rule under any gravity."""

    def __init__(self, level: Level, goal: int) -> None:
        super().__init__(level, FOR_BODY_CHAINS, goal if level.rules.can_chain else 1)
        self._evaluator = BoardEvaluator(level)

    def expand(self, node: Node, piece: Piece, start: Spot | None) -> Expansion:
        game, level, evaluator = node.game, self.level, self._evaluator
        # Probing each placement would cost too much. The next layer sees which ones spoil it.
        promised = self._weights.promised_phase * max(0, evaluator.promise(game.board) - 1)
        found, effort = [], _EFFORT_OF_PROBING_A_COLUMN * self._grid.width
        by_state = landings(piece, game.board.solid, level.rules, start, game.instant)
        for state, corners in enumerate(by_state):
            for at in few_indices(corners):
                lock = game.lock(level, piece, state, at, NO_SPIN)
                clears = lock.chain.clears
                effort += _EFFORT_OF_A_LOCK * (1 + len(clears))
                if lock.end:
                    continue
                gain, value = node.gain, evaluator.value(lock.chain.board)
                if clears:
                    gain += self._for_firing(node, sum(clears), len(clears))
                else:
                    value += promised
                found.append(Branch(piece, state, at, NO_SPIN, gain + value, gain, node))
        return Expansion(found, effort)


class ChainsOnPaint(_ChainTactic):
    """Quicker and stronger, where every cell falls by itself."""

    def __init__(self, level: Level, stage: int, goal: int) -> None:
        part = level.parts[stage]
        super().__init__(part, FOR_CHAINS, goal)
        self._applies = part.rules.falls_after_lock and can_paint(level, stage)
        self._shortlist, grid = Shortlist(level, part.rules), self._grid
        self._side_by_side = grid.cells & grid.cells >> 1
        widest, tallest = part.shape_extent
        rows = min(grid.height, max(_ROWS_NEAR_ENTRY, tallest))
        left = max(0, (grid.width - widest) // 2)
        self._entry = grid.box(left, grid.height - rows, min(widest, grid.width), rows)
        self._must_stay_empty = entry = entry_cells(part)
        if entry:
            self._entry = entry | entry >> grid.stride | entry >> 2 * grid.stride

    def suits(self, game: GameState, depth: int) -> bool:
        return self._applies and PaintedBoard(self.level.rules, game.board, {}).plays_chains

    def expand(self, node: Node, piece: Piece, start: Spot | None) -> Expansion:
        game, grid, found, effort = node.game, self._grid, [], 0
        painted = PaintedBoard(self.level.rules, game.board, {piece: start}, game.instant)
        for _, state, at, added in self._shortlist.best(painted, _MOST_PLACEMENTS):
            if added % painted.planes.whole & ~grid.well:
                continue
            paint, filled, clears, phases, _ = painted.lock(painted.paint, game.board.filled, added)
            if filled & self._must_stay_empty:
                continue
            gain = node.gain + (phases and self._for_firing(node, clears, phases))
            garbage = game.landed + (0 if phases else game.waiting)
            promise, probed = self._for_promise(painted, paint, filled)
            # Garbage is likely to cover the place where a chain would start.
            value = promise * grid.width / (grid.width + garbage)
            value += self._for_stack(paint, filled, garbage)
            effort += _EFFORT_OF_A_BOARD + _EFFORT_OF_A_PHASE * (phases + probed)
            found.append(Branch(piece, state, at, NO_SPIN, gain + value, gain, node))
        return Expansion(found, effort)

    def _for_stack(self, paint: int, filled: int, garbage: int) -> int:
        weights, stride, count = self._weights, self._grid.stride, filled.bit_count()
        upright, flat = paint & paint >> stride, paint & paint >> 1
        above, beside = upright << stride, flat << 1
        triples = upright & above | flat & beside | (upright | above) & (flat | beside)
        steps = (filled ^ filled >> 1) & self._side_by_side
        return (
            weights.upright_pair * upright.bit_count()
            + weights.flat_pair * flat.bit_count()
            + weights.triple * triples.bit_count()
            + weights.step * steps.bit_count()
            + weights.cliff * (steps & steps >> 2 * stride).bit_count()
            + weights.inert_cell * (count - paint.bit_count() + garbage)
            + weights.cell_near_entry * (filled & self._entry).bit_count()
            + weights.crowding_cell * max(0, count + garbage - self._room)
        )

    def _for_promise(self, painted: PaintedBoard, paint: int, filled: int) -> tuple[int, int]:
        """The worth of the best chain that one or two cells of a colour set off when dropped in one
        column, and the number of phases that were played to find it."""
        weights, grid, planes, best, probed = self._weights, self._grid, painted.planes, 0, 0
        stride, whole, contacts = grid.stride, planes.whole, self._shortlist.contacts
        # A plane's top row must stay empty, or it would touch the floor of the next.
        surface = (filled << stride | grid.floor) & ~filled & grid.well & whole >> 2 * stride
        by_one, by_two = contacts.nearly_matched(paint), contacts.half_matched(paint)
        for extra, spots in enumerate((by_one, by_two & ~by_one)):
            spots &= surface * planes.copies
            while spots:
                spot = spots & -spots
                spots ^= spot
                phases = painted.lock(paint, filled, spot | spot << stride * extra).phases
                probed += phases or 1
                if phases > 1:
                    row = (spot % whole).bit_length() // stride
                    value = weights.promised_phase * (phases - 1) + weights.trigger_height * row
                    best = max(best, value + weights.second_cell_needed * extra)
        return best, probed
