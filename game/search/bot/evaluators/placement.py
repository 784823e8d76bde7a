"""What a placement is worth under any rules, by the engine's own lock."""

from collections.abc import Iterable
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.board.grid import few_indices
from game.engine.pieces.placement import Piece, Spot
from game.engine.pieces.spins import NO_SPIN
from game.engine.rules.attack import attack_by_phase
from game.engine.rules.level import Level
from game.engine.rules.lock import Lock, lock_piece
from game.engine.rules.rules import Rules
from game.engine.rules.tally import Tally
from game.engine.slots import slotted
from game.search.accelerators.quiet_locks import only_full_rows_clear, stays_at_rest
from game.search.bot.evaluators.board import BoardEvaluator
from game.search.bot.evaluators.weights import WEIGHTS, Weights
from game.search.bot.interface import Candidate, Position
from game.search.movegen.placements import landings, landings_by_spin

DECISIVE = 1e9
"""The value of a win. A loss has its negative."""


class Strategy(NamedTuple):
    """What a bot can afford to save up for while it is safe."""

    waits_for_chain: bool = False
    saves_rows: bool = False
    """Single rows send no garbage, so it stacks up beside an open column."""


PLAIN = Strategy()


def can_spin(piece: Piece, rules: Rules) -> bool:
    return rules.spin != "corners" or any(piece.form.t_corners)


@slotted
class Evaluation(Candidate):
    gain: float
    """The part of the value that is not the board's."""
    board: Board | None
    """What the lock leaves. A quiet lock is not played, and has None."""
    tally: Tally | None = None
    """After the lock, where the next one can depend on it."""

    def board_after(self, before: Position) -> Board:
        return self.board or self.piece.laid_on(before.board, self.state, self.corner)


class PlacementEvaluator:
    def __init__(
        self, level: Level, stage: int, chain_goal: int, weights: Weights = WEIGHTS
    ) -> None:
        self._level = part = level.parts[stage]
        rules, goals = part.rules, part.goals
        self.weights, self.boards = weights, BoardEvaluator(part, weights)
        chains = (goal.target for goal in goals if goal.traits.counts_phases)
        self.chain_goal = next(chains, chain_goal)
        self.probes = self.chain_goal > 1
        """Whether a closer look pays for finding the chain that a board has ready."""
        by_rows = not (rules.matches_colors or rules.hovers)
        self._attacks = by_rows and goals[0].traits.needs_opponent and chain_goal > 1
        tables = rules.score_table, rules.attack_table if self._attacks else None
        self.minds_spins = "spins" in goals.reads | part.fails.reads or any(
            table and (table.spins or table.minis) for table in tables
        )
        is_plain = not (goals.is_about_board or goals.counts_every_lock or rules.loses_overflow)
        self._skips_quiet_locks = by_rows and is_plain and only_full_rows_clear(level, stage)
        climb = weights.landing_height if by_rows else weights.landing_height_in_colors
        self.climb = 0 if rules.hovers else -climb
        """The worth of each row that a piece lands above the floor."""

    def strategy(self, position: Position) -> Strategy:
        board, is_safe = position.board, not position.garbage
        can_wait = is_safe and not self._level.goals.is_about_board
        saves_rows = is_safe and self._attacks and self.boards.is_tidy(board)
        return Strategy(can_wait and self.boards.can_wait_for_chain(board), saves_rows)

    def reachable(
        self, position: Position, strategy: Strategy, piece: Piece, start: Spot | None
    ) -> list[Evaluation]:
        solid, rules, instant = position.board.solid, self._level.rules, position.instant
        if not (self.minds_spins and can_spin(piece, rules)):
            by_state = landings(piece, solid, rules, start, instant)
            return self.evaluate(position, strategy, piece, by_state)
        found = []
        for spin, by_state in enumerate(
            landings_by_spin(piece, solid, rules, start, instant=instant)
        ):
            if any(by_state):
                found += self.evaluate(position, strategy, piece, by_state, spin)
        return found

    def of_one(self, position: Position, strategy: Strategy, one: Candidate) -> Evaluation:
        return self.evaluate(position, strategy, one.piece, [*[0] * one.state, 1 << one.corner])[0]

    def evaluate(
        self,
        position: Position,
        strategy: Strategy,
        piece: Piece,
        by_state: Iterable[int],
        spin: int | None = None,
    ) -> list[Evaluation]:
        """`by_state` has the corners of each state."""
        level, rules, boards, climb = self._level, self._level.rules, self.boards, self.climb
        board, tally, solid = position.board, position.tally, position.board.solid
        stride, well = board.grid.stride, board.grid.well
        # Adding 1 to a full row carries into its guard bit.
        plus_one, guard = solid + board.grid.left_edge, board.grid.guard
        at_rest = position.at_rest and not rules.hovers and stays_at_rest(rules, board, piece)
        can_skip = self._skips_quiet_locks and not spin and (at_rest or not rules.falls_after_lock)
        of_outline = boards.of_outline_with_slot if strategy.saves_rows else boards.of_outline
        counted = boards.progress(tally, board) if boards.counts else 0
        found = []
        for state, corners in enumerate(by_state):
            mask, middle = piece.form.masks[state], piece.form.poses[state].height / 2
            for at in few_indices(corners):
                cells, gain = mask << at, climb * (at // stride + middle)
                if can_skip and cells & well and not (plus_one + cells) & guard:
                    value, after = of_outline(solid | cells), None
                else:
                    lock = lock_piece(
                        level, board, tally, piece, state, at, at_rest, spin or NO_SPIN
                    )
                    after = lock.chain.board
                    if lock.end or lock.chain.clears:
                        gain += self._reward(strategy, lock)
                    if boards.counts:
                        gain += boards.progress(lock.tally, after) - counted
                    value = of_outline(after.solid) if strategy.saves_rows else boards.value(after)
                found.append(Evaluation(piece, state, at, spin, gain + value, gain, after))
        return found

    def _reward(self, strategy: Strategy, lock: Lock) -> float:
        if lock.end:
            return DECISIVE if lock.end.won else -DECISIVE
        weights, phases, clears = self.weights, len(lock.chain.clears), sum(lock.chain.clears)
        if strategy.saves_rows:
            sent = sum(attack_by_phase(lock, self._level.rules))
            return weights.row_sent * sent - weights.row_wasted * clears * (sent < clears)
        return self._for_clears(strategy, clears, phases, lock)

    def _for_clears(self, strategy: Strategy, clears: int, phases: int, lock: Lock) -> float:
        weights = self.weights
        if self.boards.by_color:
            return self.for_matches(strategy, clears, phases)
        for_rows = weights.row * clears + weights.rows_squared * clears * clears
        for_spin = weights.spin_clear * clears * (lock.is_spin and not lock.is_mini)
        return for_rows + for_spin + weights.later_phase * (phases - 1)

    def for_matches(self, strategy: Strategy, clears: int, phases: int) -> float:
        weights, waits = self.weights, strategy.waits_for_chain
        if waits and phases < self.chain_goal:
            return -weights.early_match * clears
        for_phases = weights.color_phase_pair * phases * (phases - 1)
        return weights.match * clears + for_phases + weights.awaited_chain * waits
