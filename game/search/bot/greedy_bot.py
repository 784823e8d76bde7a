"""The bot that evaluates every placement of the pieces in hand. It can play any level."""

from collections.abc import Sequence

from game.engine.rules.lock import moment_of
from game.engine.rules.relevance import Relevance
from game.search.beam import by_value, cut, ranked
from game.search.bot.evaluators.placement import (
    DECISIVE,
    PLAIN,
    Evaluation,
    PlacementEvaluator,
    Strategy,
)
from game.search.bot.evaluators.reaction_placement import BROAD, NARROW, Breadth, ReactionEvaluator
from game.search.bot.interface import Bot, Candidate, Position


class GreedyBot(Bot):
    def begin_stage(self, stage: int) -> None:
        super().begin_stage(stage)
        skill, rules, self.relevance = self.skill, self.rules, Relevance.of(self.level)
        self.evaluator: PlacementEvaluator
        if rules.reactions:
            breadth = self.breadth_under_reactions()
            self.evaluator = ReactionEvaluator(self.level, stage, skill.chain_goal, breadth)
        else:
            self.evaluator = PlacementEvaluator(self.level, stage, skill.chain_goal)
        # Under reactions the next piece costs too much, unless one lock can bring a loss near.
        can_fail = bool(self.level.parts[stage].fails)
        by_color = rules.matches_colors and (can_fail or not rules.reactions)
        self._tries_next = skill.tries_next_piece or (by_color and not skill.slips)

    def breadth_under_reactions(self) -> Breadth:
        """A bot that plays in real time has the time, and one that slips needs room to."""
        return BROAD if self.skill.pace else NARROW

    def lean(self, position: Position) -> Position:
        """The engine plays a lock sooner on a board without what cannot affect play."""
        return position._replace(board=self.relevance.lean(position.board))

    def _evaluations(self, position: Position, strategy: Strategy) -> list[Evaluation]:
        evaluator, found = self.evaluator, []
        for piece, start in position.in_hand.items():
            found += evaluator.reachable(position, strategy, piece, start)
        for one in found if position.outline else ():
            if one.cells == position.outline:
                one.value += DECISIVE
        for one in found if self.skill.slips else ():
            one.value += self.rng.below(self.skill.slips)
        return found

    def alternatives(self, position: Position) -> Sequence[Candidate]:
        return ranked(self._evaluations(self.lean(position), PLAIN))

    def choose(self, position: Position) -> Candidate:
        position = self.lean(position)
        strategy = self.evaluator.strategy(position)
        found = self._evaluations(position, strategy)
        if not (self._tries_next or strategy.waits_for_chain or self.rules.hovers):
            return max(found, key=by_value)
        shortlist = cut(ranked(found), self.skill.shortlist)
        return max(shortlist, key=lambda one: self._closer_look(position, strategy, one))

    def _closer_look(self, position: Position, strategy: Strategy, one: Evaluation) -> float:
        """Adds what costs too much to work out for every placement."""
        value, evaluator = one.value, self.evaluator
        if abs(value) > DECISIVE / 2:
            return value
        board, boards, weights = one.board_after(position), evaluator.boards, evaluator.weights
        swapped_next = one.piece is position.following and one.piece is not position.piece
        following = position.piece if swapped_next else position.following
        tally = one.tally or position.tally
        if self._tries_next and following:
            after = position._replace(board=board, at_rest=self.rules.falls_after_lock, tally=tally)
            values = map(by_value, evaluator.reachable(after, strategy, following, None))
            value = (value + one.gain + max(values, default=-DECISIVE / 2)) / 2
        if self.rules.hovers:
            value += boards.room(board)
        if strategy.waits_for_chain and evaluator.probes:
            worth = weights.promised_color_phase if boards.by_color else weights.promised_phase
            value += worth * max(0, boards.promise(board, moment_of(tally)) - 1)
        return value
