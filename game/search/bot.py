"""Choosing a placement, for any level."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from game.engine.attack import attack_by_phase
from game.engine.board import Board
from game.engine.chain import resolve
from game.engine.grid import few_indices
from game.engine.level import Level
from game.engine.lock import Lock, lock_piece
from game.engine.placement import Piece, Spot
from game.engine.play import Play
from game.engine.records import slotted
from game.engine.relevance import Relevance
from game.engine.rng import Rng
from game.engine.tally import Tally
from game.search.judging import Judge
from game.search.reach import arrivals, landings
from game.search.routes import Leg, route
from game.search.weights import WEIGHTS, Weights

_DECISIVE = 1e9


class Skill(NamedTuple):
    shortlist: int
    """How many of the best placements get a closer look."""
    looks_ahead: bool
    chain_goal: int
    """The length of colour chain that it waits for while it is safe."""
    slips: int
    """Noise in its judgement."""
    pace: int
    """Ticks between its inputs, where it plays in real time."""


SKILLS = {
    "easy": Skill(shortlist=1, looks_ahead=False, chain_goal=1, slips=60, pace=28),
    "medium": Skill(shortlist=4, looks_ahead=False, chain_goal=3, slips=10, pace=15),
    "hard": Skill(shortlist=6, looks_ahead=True, chain_goal=5, slips=0, pace=6),
}
QUICK = Skill(shortlist=4, looks_ahead=False, chain_goal=4, slips=0, pace=0)


class Position(NamedTuple):
    """What a player can see."""

    board: Board
    at_rest: bool
    piece: Piece
    spot: Spot
    spares: tuple[Piece, ...]
    """What one press of hold would bring in, then two, and so on."""
    following: Piece | None
    tally: Tally
    threatened: bool = False
    stage: int = 0
    outline: int = 0
    """Where the stage says that the piece should go."""

    @classmethod
    def of(cls, play: Play, threatened: bool = False) -> "Position":
        assert play.piece
        rules, hand = play.rules, play.hand
        sees_next = rules.previews or (play.level.queue and not rules.hide_queue)
        following = hand.ahead() if sees_next else None
        sees_spare = sees_next or hand.spares or (play.hovers and not play.has_room(play.piece))
        spares = (*play.offers(),) if sees_spare else ()
        return cls(
            play.board,
            play.at_rest,
            play.piece,
            play.spot,
            spares,
            spares[0] if spares and rules.tray else following,
            play.tally,
            threatened,
            play.stage_number,
            play.outline,
        )


class Plan(NamedTuple):
    hold: int
    """Presses of that key."""
    start: Spot
    """Where the piece is once any hold is done."""
    legs: list[Leg]
    target: Spot


@slotted
class _Option:
    value: float
    gain: float
    """The part of the value that is not the board's."""
    piece: Piece
    state: int
    corner: int
    spin: bool | None


_VALUE = attrgetter("value")


class Bot:
    def __init__(
        self, level: Level, skill: Skill = QUICK, seed: int = 0, weights: Weights = WEIGHTS
    ) -> None:
        self._parts, self.skill, self.weights = level.parts, skill, weights
        self._relevance = Relevance.of(level)
        self._rng = Rng(seed, stream=2)
        self._take_up(0)

    def _take_up(self, stage: int) -> None:
        self._stage, self.level = stage, self._parts[stage]
        level, skill, weights = self.level, self.skill, self.weights
        self.rules = rules = level.rules
        self.judge = Judge(level, weights)
        self._hovers = rules.hovers
        self._looks_ahead = skill.looks_ahead or (rules.matches_colors and not skill.slips)
        aim = level.aim
        by_rows = self.judge.by_shape_alone and not self._hovers
        self._attacks = by_rows and aim[0].traits.needs_opponent and skill.chain_goal > 1
        self._saves_up = False
        """Single rows send no garbage, so it is stacking up beside an open column."""
        chains = (goal.target for goal in aim if goal.traits.counts_phases)
        self._chain_goal = next(chains, skill.chain_goal)
        self._scores = not aim.is_about_board
        tables = rules.score_table, rules.attack_table if self._attacks else None
        self._minds_spins = "spins" in aim.reads or any(table and table.spins for table in tables)
        is_plain = self._scores and not (aim.counts_every_lock or rules.loses_overflow)
        self._judges_outline = by_rows and is_plain and rules.clear_traits.takes_only_rows
        """Whether a placement that moves and clears nothing can be judged without a new board."""
        climb = weights.landing_height if by_rows else weights.landing_height_in_colors
        self._climb = 0 if self._hovers else climb

    def plan(self, position: Position) -> Plan:
        if position.stage != self._stage:
            self._take_up(position.stage)
        board = self._relevance.lean(position.board)
        position = position._replace(board=board)
        patient = self._scores and not position.threatened and not self.judge.in_danger(board)
        self._saves_up = self._attacks and not position.threatened and self.judge.is_tidy(board)
        options = self._options(position, position.piece, position.spot, patient)
        for spare in dict.fromkeys(position.spares):
            if spare is not position.piece:
                options += self._options(position, spare, None, patient)
        for option in options if position.outline else ():
            if option.piece.form.masks[option.state] << option.corner == position.outline:
                option.value += _DECISIVE
        for option in options if self.skill.slips else ():
            option.value += self._rng.below(self.skill.slips)
        shortlist = sorted(options, key=_VALUE, reverse=True)[: self.skill.shortlist]
        best = max(shortlist, key=lambda option: self._closer_look(position, option, patient))
        piece, (y, x) = best.piece, divmod(best.corner, board.grid.stride)
        target = Spot(best.state, x, y)
        hold = 0 if piece is position.piece else position.spares.index(piece) + 1
        start = piece.form.start(board.solid, self._hovers) if hold else position.spot
        assert start
        legs = route(piece, board.solid, self.rules, start, target, best.spin or None)
        return Plan(hold, start, legs, target)

    def _options(
        self, position: Position, piece: Piece, start: Spot | None, patient: bool
    ) -> list[_Option]:
        board, rules, judge = position.board, self.rules, self.judge
        grid, filled = board.grid, board.solid
        stride, well, climb = grid.stride, grid.well, -self._climb
        # Adding 1 to a full row carries into its guard bit.
        plus_one, guard = filled + grid.left_edge, grid.guard
        at_rest = self._stays_at_rest(position, piece)
        simple = self._judges_outline and (at_rest or not rules.falls_after_lock)
        shape_of = judge.stack_with_slot if self._saves_up else judge.shape_of
        options = []
        counted = judge.progress(position.tally, board) if judge.counted else 0
        ways: Iterable[tuple[bool | None, list[int]]]
        if self._minds_spins:
            ways = zip((False, True), arrivals(piece, filled, rules, start), strict=True)
        else:
            ways = ((None, landings(piece, filled, rules, start)),)
        for spin, by_state in ways:
            for state, corners in enumerate(by_state):
                mask, middle = piece.form.masks[state], piece.form.poses[state].height / 2
                for at in few_indices(corners):
                    cells = mask << at
                    gain = climb * (at // stride + middle)
                    if simple and not spin and cells & well and not (plus_one + cells) & guard:
                        value = shape_of(filled | cells)
                    else:
                        lock = lock_piece(
                            self.level,
                            board,
                            position.tally,
                            piece,
                            state,
                            at,
                            at_rest,
                            spin is True,
                        )
                        after = lock.chain.board
                        if lock.end or lock.chain.clears:
                            gain += self._reward(lock, patient)
                        if judge.counted:
                            gain += judge.progress(lock.tally, after) - counted
                        value = shape_of(after.solid) if self._saves_up else judge.value(after)
                    options.append(_Option(gain + value, gain, piece, state, at, spin))
        return options

    def _stays_at_rest(self, position: Position, piece: Piece) -> bool:
        is_spared = self.rules.gravity_traits.spares(
            piece.form.shape.is_connected, position.board.walls > 0
        )
        return position.at_rest and is_spared and not self._hovers

    def _reward(self, lock: Lock, patient: bool) -> float:
        if lock.end:
            return _DECISIVE if lock.end.won else -_DECISIVE
        weights, phases, clears = self.weights, len(lock.chain.clears), sum(lock.chain.clears)
        if self._saves_up:
            sent = sum(attack_by_phase(lock, self.rules))
            return weights.row_sent * sent - weights.row_wasted * clears * (sent < clears)
        if self.judge.by_shape_alone:
            for_rows = weights.row * clears + weights.rows_squared * clears * clears
            for_spin = weights.spin_clear * clears * lock.is_spin
            return for_rows + for_spin + weights.later_phase * (phases - 1)
        if patient and phases < self._chain_goal:
            return -weights.early_match * clears
        for_phases = weights.color_phase_pair * phases * (phases - 1)
        return weights.match * clears + for_phases + weights.awaited_chain * patient

    def _closer_look(self, position: Position, option: _Option, patient: bool) -> float:
        value, piece, weights = option.value, option.piece, self.weights
        wants_promise = patient and self._chain_goal > 1
        if abs(value) > _DECISIVE / 2 or not (self._looks_ahead or wants_promise or self._hovers):
            return value
        placed = position.board.with_piece(piece.parts(option.state), option.corner)
        board = resolve(placed, self.rules, at_rest=self._stays_at_rest(position, piece)).board
        swapped_next = piece is position.following and piece is not position.piece
        following = position.piece if swapped_next else position.following
        if self._looks_ahead and following:
            after = position._replace(board=board, at_rest=self.rules.falls_after_lock)
            values = map(_VALUE, self._options(after, following, None, patient))
            value = (value + option.gain + max(values, default=-_DECISIVE / 2)) / 2
        if self._hovers:
            value += self.judge.room(board)
        if wants_promise:
            by_rows = self.judge.by_shape_alone
            worth = weights.promised_phase if by_rows else weights.promised_color_phase
            value += worth * max(0, self.judge.promise(board) - 1)
        return value
