"""The order in which placements are worth playing under reactions. Nothing here plays a lock."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.pieces.placement import Piece
from game.engine.rules.level import Level
from game.engine.rules.lock import moment_of
from game.search.bot.evaluators.board import BoardEvaluator
from game.search.bot.evaluators.specials.lures import Kind, Lures
from game.search.bot.evaluators.specials.terms import SpecialTerms
from game.search.bot.evaluators.specials.triggers import Triggers
from game.search.bot.evaluators.weights import Weights
from game.search.bot.interface import Position

Place = tuple[int, int]
"""A state and a corner."""
_Scored = list[tuple[float, int, int]]


class PlayingOrder(NamedTuple):
    """Each with the best first."""

    eventful: list[Place]
    """Those that may set something off."""
    quiet: list[Place]
    effort: int
    """What it took to make."""


def _best_first(scored: _Scored) -> list[Place]:
    return [one[1:] for one in sorted(scored, reverse=True)]


@lru_cache(maxsize=4096)
def _cells(piece: Piece, state: int) -> list[tuple[int, int, Kind]]:
    """From left to right, and upwards in each column."""
    kinds = zip(piece.colors, piece.specials or (None,) * len(piece.colors), strict=True)
    cells = zip(piece.form.poses[state].cells, kinds, strict=True)
    return [(x, y, kind) for (x, y), kind in sorted(cells, key=lambda cell: cell[0])]


@lru_cache(maxsize=4096)
def _columns(piece: Piece, state: int) -> list[tuple[int, int, list[tuple[Kind, int]]]]:
    """Of a piece that has caved in: each column's number and lowest row, and its cells of each
    kind as they would lie on the floor of the first column."""
    stride, columns = piece.form.grid.stride, dict[int, tuple[int, dict[Kind, int]]]()
    for x, y, kind in _cells(piece, state):
        _, kinds = columns.setdefault(x, (y, {}))
        row = sum(cells.bit_count() for cells in kinds.values())
        kinds[kind] = kinds.get(kind, 0) | 1 << row * stride
    return [(x, y, [*kinds.items()]) for x, (y, kinds) in columns.items()]


def _caved_in(board: Board, piece: Piece, state: int, corner: int) -> Iterator[tuple[Kind, int]]:
    """Its cells of each kind, with each column on what lies under it."""
    grid, solid = board.grid, board.filled | board.walls
    stride, left = grid.stride, corner % grid.stride
    for x, y, kinds in _columns(piece, state):
        under = solid & (1 << corner + y * stride + x) - 1 & grid.left_edge << left + x
        at = under.bit_length() - 1 + stride if under else left + x
        for kind, cells in kinds:
            yield kind, cells << at


def _caves_in(level: Level) -> bool:
    rules = level.rules
    return rules.gravity_traits.packs_columns and rules.falls_after_lock


class ByEstimate:
    """By the value of the board with the piece laid on it. The clear rule says what it sets off."""

    def __init__(self, level: Level, boards: BoardEvaluator, climb: float) -> None:
        self._rules, self._boards, self._climb = level.rules, boards, climb
        self._triggers, self._caves_in = Triggers(level), _caves_in(level)

    def rank(self, position: Position, piece: Piece, places: list[Place]) -> PlayingOrder:
        rules, boards, board, poses = self._rules, self._boards, position.board, piece.form.poses
        stride, find = board.grid.stride, rules.clear_traits.find
        zone = self._triggers.zone(board, piece, moment_of(position.tally))
        eventful: _Scored = []
        quiet: _Scored = []
        for state, at in places:
            after = self._laid(board, piece, state, at)
            value = boards.value(after) + self._climb * (at // stride + poses[state].height / 2)
            if cleared := find(after, rules)[0]:
                eventful.append((value + boards.weights.match * cleared.bit_count(), state, at))
            else:
                is_near = (after.filled ^ board.filled) & zone
                (eventful if is_near else quiet).append((value, state, at))
        return PlayingOrder(_best_first(eventful), _best_first(quiet), len(places))

    def _laid(self, board: Board, piece: Piece, state: int, corner: int) -> Board:
        if not self._caves_in:
            return piece.laid_on(board, state, corner)
        parts = [*_caved_in(board, piece, state, corner)]
        board = board.with_piece([(color, cells) for (color, _), cells in parts])
        for (_, special), cells in parts if piece.specials else ():
            board = board.with_special(cells, special) if special else board
        return board


class ByFit:
    """Where pictures do all the clearing: by what each cell adds to them. It is far quicker."""

    _FITS_FOR_AN_ESTIMATE = 5

    @staticmethod
    def suits(level: Level, specials: SpecialTerms) -> bool:
        """Of the goals that are about the board, it serves only those that merging reaches."""
        merged = specials.roles.merges.values()
        of_board = (goal for goal in level.goals if goal.traits.is_about_board)
        serves_goals = all(goal.traits.measure and goal.special in merged for goal in of_board)
        return level.rules.clear_traits.never and serves_goals

    def __init__(self, level: Level, specials: SpecialTerms, weights: Weights) -> None:
        self._caves_in = _caves_in(level)
        self._lures = Lures(specials.lures(), level.board.grid.stride)
        self._for_a_row = 0 if level.rules.hovers else -weights.row_of_a_fit

    def rank(self, position: Position, piece: Piece, places: list[Place]) -> PlayingOrder:
        board, scored = position.board, []
        stride, kinds = board.grid.stride, {kind for _, _, kind in _cells(piece, 0)}
        lures = {kind: self._lures.on(board, kind) for kind in kinds}
        known: dict[tuple[Kind, int], float] = {}
        for state, at in places:
            if self._caves_in:
                parts = _caved_in(board, piece, state, at)
            else:
                parts = ((kind, 1 << at + y * stride + x) for x, y, kind in _cells(piece, state))
            fit = 0.0
            for part in parts:
                if (own := known.get(part)) is None:
                    kind, cells = part
                    own = self._for_a_row * cells.bit_count() * (cells.bit_length() // stride)
                    for worth, lure in lures[kind]:
                        own += worth * (cells & lure).bit_count()
                    known[part] = own
                fit += own
            scored.append((fit, state, at))
        return PlayingOrder(_best_first(scored), [], len(places) // self._FITS_FOR_AN_ESTIMATE)
