"""Choosing a placement, for any level."""

from collections.abc import Iterator
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

from game.engine.board import Board
from game.engine.chain import Chain, Clear, resolve
from game.engine.garbage import attack
from game.engine.grid import indices
from game.engine.level import Level
from game.engine.placement import Piece, Spot
from game.engine.play import Play, goal_met, stays_above_well
from game.engine.rng import Rng
from game.search.essentials import lean
from game.search.judging import Judge
from game.search.reach import landings
from game.search.routes import Leg, route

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
    "easy": Skill(1, False, 1, 60, 28),
    "medium": Skill(4, False, 3, 10, 15),
    "hard": Skill(6, True, 5, 0, 6),
}
QUICK = Skill(4, False, 4, 0, 0)


class Position(NamedTuple):
    """What a player can see."""

    board: Board
    at_rest: bool
    piece: Piece
    spot: Spot
    spare: Piece | None
    """What holding would bring in."""
    following: Piece | None
    rows: int
    score: int
    threatened: bool = False

    @classmethod
    def of(cls, play: Play, threatened: bool = False) -> "Position":
        assert play.piece
        sees_next = play.rules.previews or play.level.queue
        following = play.deal.piece(play.dealt) if sees_next else None
        spare = play.hold_brings() if play.held or sees_next else None
        if not spare and play.hovers and not play.can_be_set_down(play.piece):
            spare = play.hold_brings()
        seen = (play.board, play.at_rest, play.piece, play.spot, spare, following)
        return cls(*seen, play.rows, play.score, threatened)


class Plan(NamedTuple):
    hold: bool
    start: Spot
    """Where the piece is once any hold is done."""
    legs: list[Leg]
    target: Spot


# A value, the part of it that is not the board's, the piece, its state and its corner's bit.
_Option = tuple[float, float, Piece, int, int]


class Bot:
    def __init__(self, level: Level, skill: Skill = QUICK, seed: int = 0) -> None:
        self.level, self.rules, self.skill = level, level.rules, skill
        self.judge = Judge(level)
        self._rng = Rng(seed, stream=2)
        self._hovers = level.rules.entry == "place"
        self._looks_ahead = skill.looks_ahead or (level.rules.matches_colors and not skill.slips)
        goal = level.goal
        by_rows = self.judge.by_shape_alone and not self._hovers
        self._attacks = by_rows and goal.kind == "outlast" and skill.chain_goal > 1
        self._saves_up = False
        """Single rows send no garbage, so it is stacking up beside an open column."""
        self._chain_goal = goal.target if goal.kind == "chain" else skill.chain_goal
        self._scores = goal.kind not in ("clear-board", "clear-anchored", "height")

    def plan(self, position: Position) -> Plan:
        board = lean(position.board, self.rules)
        position = position._replace(board=board)
        patient = self._scores and not position.threatened and not self.judge.in_danger(board)
        self._saves_up = self._attacks and not position.threatened and self.judge.is_tidy(board)
        options = list(self._options(position, position.piece, position.spot, patient))
        if position.spare and position.spare is not position.piece:
            options += self._options(position, position.spare, None, patient)
        if self.skill.slips:
            options = [(o[0] + self._rng.below(self.skill.slips), *o[1:]) for o in options]
        shortlist = nlargest(self.skill.shortlist, options, key=itemgetter(0))
        _, _, piece, state, at = max(
            shortlist, key=lambda o: self._closer_look(position, o, patient)
        )
        target = Spot(state, *divmod(at, board.grid.stride)[::-1])
        hold = piece is not position.piece
        start = piece.form.start(board.filled, self._hovers) if hold else position.spot
        assert start
        return Plan(hold, start, route(piece, board.filled, self.rules, start, target), target)

    def _options(
        self, position: Position, piece: Piece, start: Spot | None, patient: bool
    ) -> Iterator[_Option]:
        board, rules, judge = position.board, self.rules, self.judge
        grid, filled = board.grid, board.filled
        stride, well = grid.stride, grid.well
        # Adding 1 to a full row carries into its guard bit.
        plus_one, guard = filled + grid.left_edge, grid.guard
        # Most placements move nothing and clear nothing, and are judged without a new board.
        simple = (
            rules.clear == "rows"
            and self.level.goal.kind in ("endless", "rows", "score", "outlast")
            and not self._hovers
            and (rules.fall == "after-clear" or (position.at_rest and self._lands_whole(piece)))
        )
        shape_of = judge.stack_with_slot if self._saves_up else judge.shape_of
        climb = 0 if self._hovers else 12 if judge.by_shape_alone else 3
        for state, corners in enumerate(landings(piece, filled, rules, start)):
            mask, middle = piece.form.masks[state], piece.form.poses[state].height / 2
            for at in indices(corners):
                cells = mask << at
                gain = -climb * (at // stride + middle)
                if simple and cells & well and not (plus_one + cells) & guard:
                    yield gain + shape_of(filled | cells), gain, piece, state, at
                else:
                    chain = self._outcome(position, piece, state, at)
                    gain += self._reward(position, chain, cells, patient)
                    after = chain.board
                    value = shape_of(after.filled) if self._saves_up else judge.value(after)
                    yield gain + value, gain, piece, state, at

    def _lands_whole(self, piece: Piece) -> bool:
        kind = self.rules.gravity
        return kind == "piece" or (kind in ("row", "mass") and piece.form.shape.is_connected)

    def _outcome(self, position: Position, piece: Piece, state: int, at: int) -> Chain:
        at_rest = position.at_rest and not self._hovers and self._lands_whole(piece)
        return resolve(
            position.board.with_piece(piece.parts(state), at), self.rules, at_rest=at_rest
        )

    def _reward(self, position: Position, chain: Chain, cells: int, patient: bool) -> float:
        clears, phases = sum(chain.clears), len(chain.clears)
        if goal_met(self.level.goal, chain, position.rows + clears, position.score + chain.points):
            return _DECISIVE
        if stays_above_well(cells, chain):
            return -_DECISIVE
        if self._saves_up:
            sent = sum(attack(step, self.rules) for step in chain.steps if isinstance(step, Clear))
            return 70 * sent - 40 * clears * (sent < clears)
        if self.judge.by_shape_alone:
            return 12 * clears + 4 * clears * clears + 60 * max(0, phases - 1)
        if patient and 0 < phases < self._chain_goal:
            return -90.0 * clears
        return 30 * clears + 60 * phases * (phases - 1) + 500 * (patient and phases > 0)

    def _closer_look(self, position: Position, option: _Option, patient: bool) -> float:
        value, gain, piece, state, at = option
        wants_promise = patient and self._chain_goal > 1
        if abs(value) > _DECISIVE / 2 or not (self._looks_ahead or wants_promise or self._hovers):
            return value
        board = self._outcome(position, piece, state, at).board
        swapped_next = piece is position.following and piece is not position.piece
        following = position.piece if swapped_next else position.following
        if self._looks_ahead and following:
            after = position._replace(board=board, at_rest=self.rules.fall == "after-lock")
            best = max(
                self._options(after, following, None, patient), key=itemgetter(0), default=None
            )
            value = (value + gain + (best[0] if best else -_DECISIVE / 2)) / 2
        if self._hovers:
            value += self.judge.room(board)
        if wants_promise:
            worth = 45 if self.judge.by_shape_alone else 110
            value += worth * max(0, self.judge.promise(board) - 1)
        return value
