"""The words for what the engine finds wrong with a goal."""

from game.engine.board.board import Board
from game.engine.rules.goals import Flaw, Goal, GoalDoubt
from game.engine.rules.rules import Rules
from game.language import tr, trn


def flaw_of(goal: Goal, rules: Rules) -> str:
    """Why it can never be met under these rules, if that is so."""
    match goal.traits.flaw(goal, rules):
        case Flaw.NOTHING_CLEARS:
            return tr('nothing clears under the rule "none"')
        case Flaw.NO_MATCHES:
            return tr('only the clear rules "groups", "runs" and "bridges" match colours')
        case Flaw.INERT_MATCH:
            return tr("grey (inert) cells never match")
        case Flaw.SMALLER_THAN_A_MATCH:
            return trn(
                "a match has {count} cell or more", "a match has {count} cells or more", rules.match
            )
        case Flaw.NO_SPINS:
            return tr("a piece that is placed from overhead cannot spin")
        case Flaw.STEADY_SPEED:
            return tr("the speed never rises under these rules")
        case Flaw.ABOVE_TOP_SPEED:
            return tr("the highest level is {speed}", speed=rules.max_level or 0)
        case None:
            return ""


def doubt_about(goal: Goal, board: Board) -> str:
    """Why a designer can hardly mean it with this board, if that is so."""
    match goal.traits.doubt(goal, board):
        case GoalDoubt.NO_ANCHORS:
            return tr("the board has no pinned (anchored) cell, so the first piece wins")
        case GoalDoubt.ABOVE_THE_WELL:
            return tr("the well is only {height} high", height=board.grid.height)
        case GoalDoubt.ON_A_WALL:
            return tr("the picture covers a wall, where no cell can be")
        case None:
            return ""
