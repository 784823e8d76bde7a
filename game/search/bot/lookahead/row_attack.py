"""The tactic where rows clear: send all that the level's attack table gives."""

from game.engine.board.grid import few_indices
from game.engine.pieces.placement import Piece, Spot
from game.engine.rules.attack import attack_by_phase
from game.engine.rules.level import Level
from game.engine.rules.lock import Lock
from game.engine.rules.rules import Rules
from game.search.bot.board_evaluator import BoardEvaluator
from game.search.bot.lookahead.beam import Branch, Fork, Scene
from game.search.bot.lookahead.stack import StackEvaluator
from game.search.bot.lookahead.weights import StackWeights
from game.search.movegen.placements import arrivals, landings

_EFFORT_OF_A_LOCK = 5
_EFFORT_OF_A_STATE = 3
"""Of finding where a piece can go."""


def spins_pay(rules: Rules) -> bool:
    table = rules.attack_table
    return bool(table and (table.spins or table.back_to_back))


def cascades_pay(rules: Rules) -> bool:
    table = rules.attack_table
    return rules.can_chain and (table is None or any(table.phases) or bool(table.points))


class RowAttack:
    def __init__(self, level: Level, likes: StackWeights) -> None:
        self._level, self._likes = level, likes
        self._spins_pay = spins_pay(level.rules)
        self._judge = StackEvaluator(level.board.grid, likes)
        self._promise = BoardEvaluator(level).promise

    def suits(self, scene: Scene, depth: int) -> bool:
        grid = scene.board.grid
        rows = grid.top(scene.board.filled) + scene.waiting
        return 100 * rows <= self._likes.daring * depth * grid.height

    def branches(self, fork: Fork, piece: Piece, start: Spot | None) -> tuple[list[Branch], int]:
        scene, level, likes, value_of = fork.scene, self._level, self._likes, self._judge.value
        board, rules, form = scene.board, level.rules, piece.form
        grid, filled, walls = board.grid, board.filled, board.walls
        # Adding 1 to a full row carries into its guard bit.
        plus_one = board.solid + grid.left_edge
        stirring = grid.guard & ~plus_one
        stride, outside = grid.stride, ~grid.well
        is_spared = rules.gravity_traits.spares(form.shape.is_connected, walls > 0)
        lies_still = is_spared or not rules.falls_after_lock
        garbage, kept = scene.waiting + scene.landed, self._for_streak(scene.tally.streak)
        found, effort = [], _EFFORT_OF_A_STATE * len(form.poses)
        if likes.promised_phase:
            # Probing each placement would cost too much. The next layer sees which ones spoil it.
            phases = self._promise(board)
            kept += likes.promised_phase * phases * (phases - 1) // 2
            effort += _EFFORT_OF_A_LOCK * phases
        for spin, state, corners in self._places(scene, piece, start):
            mask = form.masks[state]
            for at in few_indices(corners):
                cells, gain = mask << at, fork.gain + likes.landing_height * (at // stride)
                if lies_still and not (plus_one + cells & stirring or cells & outside):
                    effort += 1
                    value = value_of(filled | cells, walls, garbage) + kept
                else:
                    effort += _EFFORT_OF_A_LOCK
                    lock = scene.lock(level, piece, state, at, spin)
                    if lock.end:
                        continue
                    reward, value = self._weigh(scene, lock)
                    gain += reward
                found.append(Branch(gain + value, gain, fork, piece, state, at, spin))
        return found, effort

    def _places(
        self, scene: Scene, piece: Piece, start: Spot | None
    ) -> list[tuple[bool, int, int]]:
        """Whether they are spins, a state, and its corners."""
        solid, rules = scene.board.solid, self._level.rules
        if not self._spins_pay:
            return [(False, *one) for one in enumerate(landings(piece, solid, rules, start))]
        plain, spun = arrivals(piece, solid, rules, start)
        places = [(False, state, corners & ~spun[state]) for state, corners in enumerate(plain)]
        return places + [(True, *one) for one in enumerate(spun) if one[1]]

    def _for_streak(self, streak: int) -> int:
        return self._likes.streak_kept if streak else 0

    def _weigh(self, scene: Scene, lock: Lock) -> tuple[int, int]:
        """The worth of what it does, and of what it leaves."""
        likes, tally, board = self._likes, lock.tally, lock.chain.board
        reward = sent = 0
        if rows := sum(lock.chain.clears):
            sent = sum(attack_by_phase(lock, self._level.rules))
            reward = likes.row_sent * sent
            reward += likes.feat if tally.streak else likes.row_wasted * rows
        garbage = sum(scene.garbage_after(rows > 0, sent))
        value = self._judge.value(board.filled, board.walls, garbage)
        return reward, value + self._for_streak(tally.streak) + likes.combo * tally.combo
