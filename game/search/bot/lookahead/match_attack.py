"""The tactic for any colour rule under any gravity: every placement is played by the engine."""

from game.engine.board.grid import few_indices
from game.engine.pieces.placement import Piece, Spot
from game.engine.rules.level import Level
from game.search.bot.board_evaluator import BoardEvaluator
from game.search.bot.lookahead.beam import Branch, Fork, Scene
from game.search.bot.lookahead.chain_timing import ChainTiming
from game.search.bot.lookahead.weights import FOR_BODY_CHAINS
from game.search.movegen.placements import landings

_EFFORT_OF_A_LOCK = 8
_EFFORT_OF_A_COLUMN = 12
"""Of probing it for a chain."""


class MatchAttack:
    def __init__(self, level: Level, goal: int) -> None:
        self._level, self._likes, self._judge = level, FOR_BODY_CHAINS, BoardEvaluator(level)
        self._timing = ChainTiming(level, self._likes, goal if level.rules.can_chain else 1)

    def suits(self, scene: Scene, depth: int) -> bool:
        return True

    def branches(self, fork: Fork, piece: Piece, start: Spot | None) -> tuple[list[Branch], int]:
        scene, level, judge = fork.scene, self._level, self._judge
        # Probing each placement would cost too much. The next layer sees which ones spoil it.
        promised = self._likes.promised_phase * max(0, judge.promise(scene.board) - 1)
        found, effort = [], _EFFORT_OF_A_COLUMN * judge.grid.width
        for state, corners in enumerate(landings(piece, scene.board.solid, level.rules, start)):
            for at in few_indices(corners):
                lock = scene.lock(level, piece, state, at, False)
                clears = lock.chain.clears
                effort += _EFFORT_OF_A_LOCK * (1 + len(clears))
                if lock.end:
                    continue
                gain, value = fork.gain, judge.value(lock.chain.board)
                if clears:
                    gain += self._timing.worth(fork, sum(clears), len(clears))
                else:
                    value += promised
                found.append(Branch(gain + value, gain, fork, piece, state, at, False))
        return found, effort
