"""What a placement is worth, by all that the rules make of it."""

from collections.abc import Iterable

from game.engine.board.board import Board
from game.engine.board.grid import few_indices
from game.engine.pieces.placement import Piece, Spot
from game.engine.rules.attack import attack_by_phase
from game.engine.rules.chain import resolve
from game.engine.rules.level import Level
from game.engine.rules.lock import Lock, lock_piece
from game.engine.slots import slotted
from game.search.bot.board_evaluator import BoardEvaluator
from game.search.bot.position import Position
from game.search.bot.weights import Weights
from game.search.movegen.placements import arrivals, landings

DECISIVE = 1e9
"""A win, or below zero a loss."""


@slotted
class Option:
    value: float
    gain: float
    """The part of the value that is not the board's."""
    piece: Piece
    state: int
    corner: int
    spin: bool | None
    board: Board | None = None
    """What it leaves, if that had to be worked out."""


class LockEvaluator:
    """For one stage. `adopt` each position before weighing its placements."""

    def __init__(self, level: Level, weights: Weights, chain_goal: int) -> None:
        self.level, self.weights = level, weights
        self.rules = rules = level.rules
        self.judge = BoardEvaluator(level, weights)
        self._hovers = rules.hovers
        aim = level.aim
        by_rows = self.judge.by_shape_alone and not self._hovers
        self._attacks = by_rows and aim[0].traits.needs_opponent and chain_goal > 1
        self._saves_up = False
        """Single rows send no garbage, so it is stacking up beside an open column."""
        self.patient = False
        """It is safe enough to wait for a long chain."""
        chains = (goal.target for goal in aim if goal.traits.counts_phases)
        self.chain_goal = next(chains, chain_goal)
        self._scores = not aim.is_about_board
        tables = rules.score_table, rules.attack_table if self._attacks else None
        self.minds_spins = "spins" in aim.reads or any(table and table.spins for table in tables)
        is_plain = self._scores and not (aim.counts_every_lock or rules.loses_overflow)
        self._judges_outline = by_rows and is_plain and rules.clear_traits.takes_only_rows
        """Whether a placement that moves and clears nothing can be judged without a new board."""
        climb = weights.landing_height if by_rows else weights.landing_height_in_colors
        self.climb = 0 if self._hovers else -climb
        """The worth of each row that a piece lands above the floor."""

    def adopt(self, position: Position) -> None:
        board, is_safe = position.board, not position.garbage
        self.patient = self._scores and is_safe and not self.judge.in_danger(board)
        self._saves_up = self._attacks and is_safe and self.judge.is_tidy(board)

    def options(self, position: Position, piece: Piece, start: Spot | None) -> list[Option]:
        """Every placement that can be reached."""
        solid, rules = position.board.solid, self.rules
        if self.minds_spins:
            ways = zip((False, True), arrivals(piece, solid, rules, start), strict=True)
            return [one for spin, found in ways for one in self.weigh(position, piece, found, spin)]
        return self.weigh(position, piece, landings(piece, solid, rules, start))

    def weigh(
        self, position: Position, piece: Piece, by_state: Iterable[int], spin: bool | None = None
    ) -> list[Option]:
        """`by_state` has the corners of each state."""
        board, tally, judge = position.board, position.tally, self.judge
        grid, filled = board.grid, board.solid
        stride, well, climb = grid.stride, grid.well, self.climb
        # Adding 1 to a full row carries into its guard bit.
        plus_one, guard = filled + grid.left_edge, grid.guard
        at_rest = self._stays_at_rest(position, piece)
        simple = self._judges_outline and not spin and (at_rest or not self.rules.falls_after_lock)
        shape_of = judge.stack_with_slot if self._saves_up else judge.shape_of
        counted = judge.progress(tally, board) if judge.counted else 0
        options = []
        for state, corners in enumerate(by_state):
            mask, middle = piece.form.masks[state], piece.form.poses[state].height / 2
            for at in few_indices(corners):
                cells, gain = mask << at, climb * (at // stride + middle)
                if simple and cells & well and not (plus_one + cells) & guard:
                    value, after = shape_of(filled | cells), None
                else:
                    lock = lock_piece(
                        self.level, board, tally, piece, state, at, at_rest, bool(spin)
                    )
                    after = lock.chain.board
                    if lock.end or lock.chain.clears:
                        gain += self._reward(lock)
                    if judge.counted:
                        gain += judge.progress(lock.tally, after) - counted
                    value = shape_of(after.solid) if self._saves_up else judge.value(after)
                options.append(Option(gain + value, gain, piece, state, at, spin, after))
        return options

    def weigh_one(self, position: Position, piece: Piece, state: int, corner: int) -> Option:
        return self.weigh(position, piece, [*[0] * state, 1 << corner])[0]

    def board_after(self, position: Position, option: Option) -> Board:
        if option.board:
            return option.board
        placed = position.board.with_piece(option.piece.parts(option.state), option.corner)
        at_rest = self._stays_at_rest(position, option.piece)
        return resolve(placed, self.rules, at_rest=at_rest).board

    def _stays_at_rest(self, position: Position, piece: Piece) -> bool:
        is_spared = self.rules.gravity_traits.spares(
            piece.form.shape.is_connected, position.board.walls > 0
        )
        return position.at_rest and is_spared and not self._hovers

    def _reward(self, lock: Lock) -> float:
        if lock.end:
            return DECISIVE if lock.end.won else -DECISIVE
        weights, phases, clears = self.weights, len(lock.chain.clears), sum(lock.chain.clears)
        if self._saves_up:
            sent = sum(attack_by_phase(lock, self.rules))
            return weights.row_sent * sent - weights.row_wasted * clears * (sent < clears)
        if self.judge.by_shape_alone:
            for_rows = weights.row * clears + weights.rows_squared * clears * clears
            for_spin = weights.spin_clear * clears * lock.is_spin
            return for_rows + for_spin + weights.later_phase * (phases - 1)
        return self.for_matches(clears, phases)

    def for_matches(self, clears: int, phases: int) -> float:
        weights = self.weights
        if self.patient and phases < self.chain_goal:
            return -weights.early_match * clears
        for_phases = weights.color_phase_pair * phases * (phases - 1)
        return weights.match * clears + for_phases + weights.awaited_chain * self.patient
