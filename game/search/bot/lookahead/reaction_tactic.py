"""The tactic under reactions: build what their pictures ask for, and attack with it."""

from game.engine.pieces.placement import Piece, Spot
from game.engine.rules.level import Level
from game.search.bot.evaluators.placement import DECISIVE, PLAIN
from game.search.bot.evaluators.reaction_placement import Breadth, ReactionEvaluator
from game.search.bot.interface import Position
from game.search.bot.lookahead.tree import Branch, Expansion, Node, Tactic

_BREADTH = Breadth(quiet=5, eventful=12, by_fit=12)
_EFFORT_OF_A_UNIT = 2
"""Of those that the evaluator counts."""


class ByReactions(Tactic):
    def __init__(self, level: Level, stage: int, chain_goal: int) -> None:
        self.level, self._stage = level.parts[stage], stage
        self._evaluator = ReactionEvaluator(level, stage, chain_goal, _BREADTH)

    def expand(self, node: Node, piece: Piece, start: Spot | None) -> Expansion:
        game, evaluator, at_rest = node.game, self._evaluator, self.level.rules.falls_after_lock
        garbage, began = game.waiting + game.landed, evaluator.effort
        position = Position(
            game.board, at_rest, piece, piece.form.spawn, (), None, game.tally, garbage,
            self._stage, instant=game.instant,
        )  # fmt: skip
        found = [
            Branch(
                piece,
                one.state,
                one.corner,
                one.spin,
                node.gain + one.value,
                node.gain + one.gain,
                node,
            )
            for one in evaluator.reachable(position, PLAIN, piece, start)
            if one.value > -DECISIVE / 2
        ]
        return Expansion(found, _EFFORT_OF_A_UNIT * (evaluator.effort - began))
