"""How far a goal is from being met."""

from game.engine.board.board import Board
from game.engine.rules.goals import Goal
from game.engine.rules.tally import Amount


def gap(goal: Goal, progress: Amount, board: Board) -> int:
    """In what the goal counts, or in cells."""
    if not (goal.traits.count or goal.traits.measure):
        return goal.left_to_do(board).bit_count()
    short = [goal.target - reading for reading in goal.readings(progress, board) or (0,)]
    return min(map(abs, short)) if goal.exact else max(0, min(short))
