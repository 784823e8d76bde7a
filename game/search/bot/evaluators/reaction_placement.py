"""What a placement is worth under reactions. A lock costs more there, so not all are played.

An estimate only decides which are: every value that a bot chooses by is of the engine's own lock.
"""

from collections.abc import Iterable
from typing import NamedTuple

from game.engine.board.grid import few_indices
from game.engine.pieces.placement import Piece
from game.engine.pieces.spins import NO_SPIN
from game.engine.rules.attack import attack_by_phase
from game.engine.rules.level import Level
from game.engine.rules.lock import Lock, lock_piece
from game.search.accelerators.quiet_locks import stays_at_rest
from game.search.bot.evaluators.placement import DECISIVE, Evaluation, PlacementEvaluator, Strategy
from game.search.bot.evaluators.rankings import ByEstimate, ByFit, Place, PlayingOrder
from game.search.bot.evaluators.weights import for_reactions
from game.search.bot.interface import Position

_EFFORT_OF_A_LOCK = 2
"""And one more for each step of its chain. An estimate is 1."""
_MOST_EFFORT = 2000
"""For one piece, even when every lock so far has lost. A restless lock uses it all."""
_SHORT_CHAIN = 2
"""A bot that aims no higher does not wait, since chance brings as much."""
_MOST_COUNTED = 50
"""Phases, clears or matches of one lock. A restless one can have thousands."""


class Breadth(NamedTuple):
    """How many placements of a piece are played. One that loses does not count."""

    quiet: int
    """Of those that seem to set nothing off; below, of those that may."""
    eventful: int
    by_fit: int
    """Of all, where there is no clear rule to tell them apart."""


NARROW, BROAD = Breadth(3, 12, 6), Breadth(8, 24, 22)


class ReactionEvaluator(PlacementEvaluator):
    def __init__(self, level: Level, stage: int, chain_goal: int, breadth: Breadth) -> None:
        part = level.parts[stage]
        # It builds chains less well than where colours match by themselves.
        super().__init__(level, stage, 1 + chain_goal // 2, for_reactions(part.rules))
        rules, goals = part.rules, part.goals
        self._ranker: ByEstimate | ByFit
        if (specials := self.boards.specials) and ByFit.suits(part, specials):
            self._ranker, self._counts = ByFit(part, specials, self.weights), (breadth.by_fit, 0)
        else:
            self._ranker = ByEstimate(part, self.boards, self.climb)
            self._counts = breadth.eventful, breadth.quiet
        self._is_puzzle = part.queue is not None
        self._sends = goals[0].traits.needs_opponent
        attacks_by_chains = self._sends and rules.clear_traits.takes_only_matches
        chains_pay = bool(self.boards.sparks or attacks_by_chains) and chain_goal > _SHORT_CHAIN
        must_chain = any(goal.traits.counts_phases for goal in goals)
        self._waits = must_chain or chains_pay
        self.probes = must_chain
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
        if self._is_puzzle or position.outline or spin:
            ranking, counts = PlayingOrder(places, [], 0), (len(places), 0)
        else:
            ranking, counts = self._ranker.rank(position, piece, places), self._counts
        self.effort += ranking.effort
        found, last = [], self.effort + _MOST_EFFORT
        for group, wanted in zip((ranking.eventful, ranking.quiet), counts, strict=True):
            for place in group:
                found.append(one := self._played(position, strategy, piece, place, at_rest, spin))
                wanted -= one.value > -DECISIVE / 2
                if not wanted or self.effort > last:
                    break
        return found

    def _played(
        self,
        position: Position,
        strategy: Strategy,
        piece: Piece,
        place: Place,
        at_rest: bool,
        spin: int | None,
    ) -> Evaluation:
        (state, at), board, tally, boards = place, position.board, position.tally, self.boards
        lock = lock_piece(self._level, board, tally, piece, state, at, at_rest, spin or NO_SPIN)
        chain = lock.chain
        after = chain.board
        self.effort += _EFFORT_OF_A_LOCK + len(chain.steps) + _MOST_EFFORT * chain.is_restless
        gain = self.climb * (at // board.grid.stride + piece.form.poses[state].height / 2)
        if lock.end or chain.clears or chain.reacted:
            gain += self._reward(strategy, lock)
            if goal := self._score_goal:
                points = min(goal.target, lock.tally.score - tally.score)
                gain += self.weights.whole_score * points / max(1, goal.target)
        if boards.counts:
            gain += boards.progress(lock.tally, after) - boards.progress(tally, board)
        value = gain + boards.value(after)
        return Evaluation(piece, state, at, spin, value, gain, after, lock.tally)

    def _reward(self, strategy: Strategy, lock: Lock) -> float:
        weights, chain = self.weights, lock.chain
        if lock.end:
            return super()._reward(strategy, lock)
        phases, clears = (min(n, _MOST_COUNTED) for n in (len(chain.clears), sum(chain.clears)))
        reward = self._for_clears(strategy, clears, phases, lock) if phases else 0
        if most := self._most_points:
            points = min(chain.reaction_points, most * _MOST_COUNTED)
            reward += weights.best_paid_match * points / most
        if self._sends:
            rules = self._level.rules
            width = chain.board.grid.width if rules.drops_garbage else 1
            sent = min(sum(attack_by_phase(lock, rules)), width * _MOST_COUNTED)
            reward += weights.row_sent_by_reactions * sent / width
        return reward
