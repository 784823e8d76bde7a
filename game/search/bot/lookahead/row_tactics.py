"""The tactics where rows clear: send all that the level's attack table gives."""

from game.engine.board.grid import few_indices
from game.engine.pieces.placement import Piece, Spot
from game.engine.pieces.spins import MINI, NO_SPIN, SPIN, corners_of
from game.engine.rules.attack import attack_by_phase
from game.engine.rules.level import Level
from game.engine.rules.lock import Lock
from game.search.accelerators.quiet_locks import only_full_rows_clear, stays_at_rest
from game.search.bot.evaluators.board import BoardEvaluator, rows_by_bit_length
from game.search.bot.evaluators.placement import can_spin
from game.search.bot.lookahead.tree import Branch, Expansion, GameState, Node, Tactic
from game.search.bot.lookahead.weights import (
    FOR_CASCADES,
    FOR_FOURS,
    FOR_SLOTS,
    FOR_SPINS,
    StackWeights,
)
from game.search.movegen.placements import landings, landings_by_spin

_EFFORT_OF_A_LOCK = 5
_EFFORT_OF_A_STATE = 3
"""Of finding where a piece can go."""


def row_tactics(level: Level, stage: int) -> list[Tactic]:
    """First a bold one, if the attack table pays for spins or cascades, and then a safe one."""
    rules = level.parts[stage].rules
    table, safe = rules.attack_table, RowAttack(level, stage, FOR_FOURS)
    if safe.spins_pay and rules.spin == "corners":
        has_a_t = any(corners_of(shape.poses[0]) for shape in level.parts[stage].dealt_shapes)
        if has_a_t:
            return [SlotAttack(level, stage, FOR_SLOTS), safe]
    elif safe.spins_pay:
        return [RowAttack(level, stage, FOR_SPINS), safe]
    if rules.can_chain and (table is None or any(table.phases) or table.points):
        return [RowAttack(level, stage, FOR_CASCADES), safe]
    return [safe]


class RowAttack(Tactic):
    def __init__(self, level: Level, stage: int, weights: StackWeights) -> None:
        self.level = part = level.parts[stage]
        self._weights, table = weights, part.rules.attack_table
        self.spins_pay = bool(table and (table.spins or table.minis or table.back_to_back))
        self._skips_quiet_locks = only_full_rows_clear(level, stage)
        self._grid = grid = part.board.grid
        self._rows_up_to = rows_by_bit_length(grid)
        self._side_by_side = grid.cells & grid.cells >> 1
        self._promise = BoardEvaluator(part).promise

    def suits(self, game: GameState, depth: int) -> bool:
        rows = self._grid.top(game.board.filled) + game.waiting
        return 100 * rows <= self._weights.daring * depth * self._grid.height

    def expand(self, node: Node, piece: Piece, start: Spot | None) -> Expansion:
        game, level, weights, value_of = node.game, self.level, self._weights, self._stack_value
        board, rules, form = game.board, level.rules, piece.form
        grid, filled, walls = board.grid, board.filled, board.walls
        # Adding 1 to a full row carries into its guard bit.
        plus_one = board.solid + (grid.left_edge & grid.well)
        open_rows = grid.guard & ~plus_one
        stride, well = grid.stride, grid.well
        lies_still = stays_at_rest(rules, board, piece) or not rules.falls_after_lock
        can_skip = lies_still and self._skips_quiet_locks
        garbage, kept = game.waiting + game.landed, weights.streak_kept * bool(game.tally.streak)
        found, effort = [], _EFFORT_OF_A_STATE * len(form.poses)
        if weights.promised_phase:
            # Probing each placement would cost too much. The next layer sees which ones spoil it.
            phases = self._promise(board)
            kept += weights.promised_phase * phases * (phases - 1) // 2
            effort += _EFFORT_OF_A_LOCK * phases
        for spin, state, corners in self._places(game, piece, start):
            mask = form.masks[state]
            for at in few_indices(corners):
                cells, gain = mask << at, node.gain + weights.landing_height * (at // stride)
                if can_skip and not (plus_one + cells & open_rows or cells > well):
                    effort += 1
                    value = value_of(filled | cells, walls, garbage) + kept
                else:
                    effort += _EFFORT_OF_A_LOCK
                    lock = game.lock(level, piece, state, at, spin)
                    if lock.end:
                        continue
                    reward, value = self._evaluate(game, lock)
                    gain += reward
                found.append(Branch(piece, state, at, spin, gain + value, gain, node))
        return Expansion(found, effort)

    def _places(
        self, game: GameState, piece: Piece, start: Spot | None
    ) -> list[tuple[int, int, int]]:
        """A kind of spin, a state, and its corners. Each place comes once, by its best kind."""
        solid, rules, instant = game.board.solid, self.level.rules, game.instant
        if not (self.spins_pay and can_spin(piece, rules)):
            return [
                (NO_SPIN, *one) for one in enumerate(landings(piece, solid, rules, start, instant))
            ]
        plain, spun, mini = landings_by_spin(piece, solid, rules, start, instant=instant)
        places = [(NO_SPIN, n, corners & ~(spun[n] | mini[n])) for n, corners in enumerate(plain)]
        places += [(SPIN, *one) for one in enumerate(spun) if one[1]]
        return places + [(MINI, n, corners & ~spun[n]) for n, corners in enumerate(mini) if corners]

    def _evaluate(self, game: GameState, lock: Lock) -> tuple[int, int]:
        """The worth of what it does, and of what it leaves."""
        weights, tally, board = self._weights, lock.tally, lock.chain.board
        reward = sent = 0
        if rows := sum(lock.chain.clears):
            sent = sum(attack_by_phase(lock, self.level.rules))
            reward = weights.row_sent * sent
            reward += weights.feat if tally.streak else weights.row_wasted * rows
        garbage = sum(game.garbage_after(rows > 0, sent))
        value = self._stack_value(board.filled, board.walls, garbage)
        value += weights.streak_kept * bool(tally.streak) + weights.combo * tally.combo
        return reward, value

    def _stack_value(self, filled: int, walls: int, garbage: int) -> int:
        """How good it is to attack from, with so many rows of `garbage` to come under it."""
        grid, weights = self._grid, self._weights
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
            weights.run_of_gaps * runs.bit_count()
            + weights.step * steps.bit_count()
            + weights.shaft * shafts.bit_count()
            + weights.deep_shaft * (shafts & shafts >> 2 * stride).bit_count()
            + weights.cell * solid.bit_count()
            + weights.split_row * split.bit_count()
            + weights.nearly_full_row * nearly_full.bit_count()
        )
        if holes := shadow ^ solid:
            eaves = holes & (sky << 1 | sky >> 1)
            eaves |= holes & (eaves << 1 | eaves >> 1)
            if sealed := holes ^ eaves:
                sealed_rows = sealed + cells & guard
                nearly_full &= ~sealed_rows
                over = sealed << stride | sealed << 2 * stride
                cover = (over | over << 2 * stride) & solid
                value += (
                    weights.sealed_gap * sealed.bit_count()
                    + weights.row_with_sealed_gap * sealed_rows.bit_count()
                    + weights.cell_over_sealed_gap * cover.bit_count()
                )
            if eaves:
                slots = gaps & nearly_full - (nearly_full >> width)
                mouths = sky & (eaves << 1 | eaves >> 1)
                value += (
                    weights.gap_under_eave * eaves.bit_count()
                    + weights.row_with_eave * (eaves + cells & guard).bit_count()
                    + weights.slot_beside_eave * (slots & mouths >> stride).bit_count()
                )
        top = guard.bit_count() + garbage
        if (over_half := top - grid.height // 2) > 0:
            near_top = max(0, top - grid.height * 3 // 4)
            value += weights.row_over_half * over_half + weights.rows_near_top_squared * near_top**2
        return value


class SlotAttack(RowAttack):
    """Where only a T spins: it builds slots for one, and values a stack as if the T had come."""

    def expand(self, node: Node, piece: Piece, start: Spot | None) -> Expansion:
        found = super().expand(node, piece, start)
        for one in found.branches if piece.form.t_corners[0] else ():
            if one.spin != SPIN:
                one.value += self._weights.t_wasted
                one.gain += self._weights.t_wasted
        return found

    def _stack_value(self, filled: int, walls: int, garbage: int) -> int:
        grid, weights, solid = self._grid, self._weights, filled | walls
        stride, empty = grid.stride, grid.well & ~solid
        left, right = solid << 1, solid >> 1
        hubs = (empty & left & right) << stride & empty & empty << 1 & empty >> 1
        value = 0
        for at in few_indices(hubs):
            if solid & grid.left_edge << at:
                continue
            t = 0b111 << at - 1 | 1 << at - stride
            full = (solid | t) + grid.left_edge & grid.guard & t + grid.cells
            if not (left ^ right) >> at + stride & 1:
                value = max(value, weights.row_of_open_slot * full.bit_count())
                continue
            filled |= t
            for end in reversed(few_indices(full)):
                filled = (
                    filled >> end + 1 << end + 1 - stride | filled & (1 << end + 1 - stride) - 1
                )
            worths = weights.empty_slot, weights.slot_for_one, weights.slot_for_two
            value = worths[full.bit_count()]
            break
        return value + super()._stack_value(filled, walls, garbage)
