"""The tactic under reactions: build what their pictures ask for, and attack with it."""

from game.engine.pieces.placement import Piece, Spot
from game.engine.rules.level import Level
from game.engine.rules.lock import moment_of
from game.search.bot.evaluators.placement import DECISIVE
from game.search.bot.evaluators.reaction_placement import Breadth, ReactionEvaluator
from game.search.bot.interface import Position
from game.search.bot.lookahead.tree import Branch, Expansion, Node, Tactic

_BREADTH = Breadth(quiet=5, eventful=12, by_fit=12)
_EFFORT_OF_A_UNIT = 2
"""Of those that the evaluator counts."""
_EFFORT_OF_PROBING_A_COLUMN = 8
_SOONER = 0.1
"""The share that a gain grows by for each lock that it comes before the end of the search."""


class ByReactions(Tactic):
    def __init__(self, level: Level, stage: int, chain_goal: int) -> None:
        self.level, self._stage = level.parts[stage], stage
        self._evaluator = ReactionEvaluator(level, stage, chain_goal, _BREADTH)

    def expand(self, node: Node, piece: Piece, start: Spot | None) -> Expansion:
        game, evaluator, at_rest = node.game, self._evaluator, self.level.rules.falls_after_lock
        board, tally, garbage = game.board, game.tally, game.waiting + game.landed
        position = Position(
            board, at_rest, piece, piece.form.spawn, (), None, tally, garbage, self._stage,
            instant=game.instant,
        )  # fmt: skip
        strategy, began, promised, effort = evaluator.strategy(position), evaluator.effort, 0, 0
        if strategy.waits_for_chain:
            # Probing each placement would cost too much. The next layer sees which ones spoil it.
            phases = evaluator.boards.promise(board, moment_of(tally))
            promised = evaluator.weights.promised_color_phase * max(0, phases - 1)
            effort = _EFFORT_OF_PROBING_A_COLUMN * board.grid.width
        found = []
        for one in evaluator.reachable(position, strategy, piece, start):
            if one.value > -DECISIVE / 2:
                gain = node.gain + one.gain + max(0, one.gain) * node.to_go * _SOONER
                value = gain + one.value - one.gain
                value += promised * (one.tally is not None and one.tally.rows == tally.rows)
                found.append(Branch(piece, one.state, one.corner, one.spin, value, gain, node))
        return Expansion(found, effort + _EFFORT_OF_A_UNIT * (evaluator.effort - began))
