"""What a placement is worth under reactions. A lock costs more there, so not all are played.

An estimate only decides which are: every value that a bot chooses by is of the engine's own lock.
"""

from collections.abc import Iterable
from functools import lru_cache

from game.engine.board.board import Board
from game.engine.board.grid import few_indices
from game.engine.board.specials import Special
from game.engine.pieces.placement import Piece
from game.engine.pieces.spins import NO_SPIN
from game.engine.rules.attack import attack_by_phase
from game.engine.rules.level import Level
from game.engine.rules.lock import Lock, lock_piece, moment_of
from game.search.accelerators.quiet_locks import stays_at_rest
from game.search.bot.evaluators.placement import (
    DECISIVE,
    Evaluation,
    PlacementEvaluator,
    Strategy,
)
from game.search.bot.evaluators.triggers import Triggers
from game.search.bot.evaluators.weights import for_reactions
from game.search.bot.interface import Position

_Place = tuple[int, int]
"""A state and a corner."""

_EFFORT_OF_A_LOCK = 2
"""And one more for each step of its chain."""
_EFFORT_FOR_A_PLACEMENT, _LEAST_EFFORT = 5, 120
_MOST_EFFORT = 2000
"""Even when every lock so far has lost."""
_MOST_COUNTED = 50
"""Phases, clears or matches of one lock. A restless one can have thousands."""


@lru_cache(maxsize=4096)
def _columns(
    piece: Piece, state: int
) -> list[tuple[int, int, list[tuple[str, Special | None, int]]]]:
    """Of a piece that has caved in: each column's number and lowest row, and its cells of each
    kind as they would lie on the floor of the first column."""
    stride, columns = piece.form.grid.stride, dict[int, list[tuple[int, str, Special | None]]]()
    specials = piece.specials or (None,) * len(piece.colors)
    cells = zip(piece.form.poses[state].cells, piece.colors, specials, strict=True)
    for (x, y), color, special in sorted(cells, key=lambda cell: cell[0]):
        columns.setdefault(x, []).append((y, color, special))
    found = []
    for x, column in columns.items():
        kinds: dict[tuple[str, Special | None], int] = {}
        for row, (_, color, special) in enumerate(column):
            kinds[color, special] = kinds.get((color, special), 0) | 1 << row * stride
        found.append((x, column[0][0], [(*kind, cells) for kind, cells in kinds.items()]))
    return found


def _caved_in(board: Board, piece: Piece, state: int, corner: int) -> Board:
    """With each column of the piece on what lies under it."""
    grid, solid, parts, specials = board.grid, board.solid, [], []
    stride, left = grid.stride, corner % grid.stride
    for x, y, kinds in _columns(piece, state):
        under = solid & grid.left_edge << left + x & (1 << corner + y * stride + x) - 1
        at = under.bit_length() - 1 + stride if under else left + x
        for color, special, cells in kinds:
            parts.append((color, cells << at))
            if special:
                specials.append((cells << at, special))
    board = board.with_piece(parts)
    for cells, special in specials:
        board = board.with_special(cells, special)
    return board


class ReactionEvaluator(PlacementEvaluator):
    def __init__(self, level: Level, stage: int, chain_goal: int, shortlist: int) -> None:
        """Of the placements that seem to set nothing off, it plays the `shortlist` best."""
        part = level.parts[stage]
        super().__init__(level, stage, chain_goal, for_reactions(part.rules))
        rules, goals = part.rules, part.goals
        self._shortlist, self._triggers = shortlist, Triggers(part)
        self._caves_in = rules.gravity_traits.packs_columns and rules.falls_after_lock
        self._is_puzzle = part.queue is not None
        self._sends = goals[0].traits.needs_opponent
        self._waits = any(goal.traits.counts_phases for goal in goals)
        self._most_points = max(one.points for one in rules.reactions)
        self._score_goal = next((goal for goal in goals if "score" in goal.traits.reads), None)
        self.effort = 0
        """All that it has spent."""

    def strategy(self, position: Position) -> Strategy:
        waits = self._waits and super().strategy(position).waits_for_chain
        return Strategy(waits_for_chain=waits)

    def evaluate(
        self,
        position: Position,
        strategy: Strategy,
        piece: Piece,
        by_state: Iterable[int],
        spin: int | None = None,
    ) -> list[Evaluation]:
        places = [
            (state, at) for state, corners in enumerate(by_state) for at in few_indices(corners)
        ]
        rules, board = self._level.rules, position.board
        at_rest = position.at_rest and not rules.hovers and stays_at_rest(rules, board, piece)
        found: list[Evaluation] = []
        budget = max(_LEAST_EFFORT, _EFFORT_FOR_A_PLACEMENT * len(places))
        if self._is_puzzle or position.outline or spin:
            eventful, quiet, budget = places, list[_Place](), _MOST_EFFORT
        else:
            eventful, quiet = self._sorted(position, piece, places, at_rest)
        began = self.effort
        for group, wanted in ((eventful, len(eventful)), (quiet, self._shortlist)):
            last = self.effort + budget
            for state, at in group:
                if self.effort - began > _MOST_EFFORT:
                    break
                one = self._played(position, strategy, piece, (state, at), at_rest, spin)
                found.append(one)
                # A loss takes up none of the shortlist.
                if one.value > -DECISIVE / 2 and (not (wanted := wanted - 1) or self.effort > last):
                    break
        return found

    def _sorted(
        self, position: Position, piece: Piece, places: list[_Place], at_rest: bool
    ) -> tuple[list[_Place], list[_Place]]:
        """Those that may set something off, and the others; each with the best estimate first."""
        rules, boards, board, form = self._level.rules, self.boards, position.board, piece.form
        stride, find = board.grid.stride, rules.clear_traits.find
        zone = self._triggers.zone(board, piece, moment_of(position.tally))
        eventful, quiet = [], []
        for state, at in places:
            if self._caves_in:
                after = _caved_in(board, piece, state, at)
            else:
                after = piece.laid_on(board, state, at)
            value = boards.value(after) + self.climb * (at // stride + form.poses[state].height / 2)
            if cleared := find(after, rules)[0]:
                eventful.append((value + self.weights.match * cleared.bit_count(), state, at))
            elif (after.filled ^ board.filled) & zone:
                eventful.append((value, state, at))
            else:
                quiet.append((value, state, at))
        self.effort += len(places)
        first, second = (
            [one[1:] for one in sorted(own, reverse=True)] for own in (eventful, quiet)
        )
        return first, second

    def _played(
        self,
        position: Position,
        strategy: Strategy,
        piece: Piece,
        place: _Place,
        at_rest: bool,
        spin: int | None,
    ) -> Evaluation:
        (state, at), board, tally, boards = place, position.board, position.tally, self.boards
        lock = lock_piece(self._level, board, tally, piece, state, at, at_rest, spin or NO_SPIN)
        chain = lock.chain
        after = chain.board
        self.effort += (
            _MOST_EFFORT + 1 if chain.is_restless else _EFFORT_OF_A_LOCK + len(chain.steps)
        )
        gain = self.climb * (at // board.grid.stride + piece.form.poses[state].height / 2)
        if lock.end or chain.clears or chain.reacted:
            gain += self._reward(strategy, lock)
            if goal := self._score_goal:
                points = min(goal.target, lock.tally.score - tally.score)
                gain += self.weights.whole_score * points / max(1, goal.target)
        if boards.counted:
            gain += boards.progress(lock.tally, after) - boards.progress(tally, board)
        return Evaluation(
            piece, state, at, spin, gain + boards.value(after), gain, after, lock.tally
        )

    def _reward(self, strategy: Strategy, lock: Lock) -> float:
        weights, chain = self.weights, lock.chain
        if lock.end:
            return super()._reward(strategy, lock)
        phases, clears = (min(n, _MOST_COUNTED) for n in (len(chain.clears), sum(chain.clears)))
        reward = self._for_clears(strategy, clears, phases, lock) if phases else 0
        if most := self._most_points:
            reward += (
                weights.best_paid_match * min(chain.reaction_points, most * _MOST_COUNTED) / most
            )
        if self._sends:
            rules = self._level.rules
            width = chain.board.grid.width if rules.drops_garbage else 1
            sent = min(sum(attack_by_phase(lock, rules)), width * _MOST_COUNTED)
            reward += weights.row_sent * sent / width
        return reward
