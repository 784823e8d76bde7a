"""Goals that a draft's last move meets, and that keep the point of the source's."""

from collections.abc import Sequence

from game.engine.board.board import Board
from game.engine.rules.goal_set import GoalSet
from game.engine.rules.goals import TO_CHAIN, TO_EMPTY, Goal
from game.engine.rules.lock import Lock
from game.puzzles.drafting.blemishes import made_special
from game.puzzles.setting import PuzzleSetting


def _fitted(number: int, aim: Goal, start: Board, locks: Sequence[Lock]) -> Goal:
    last, traits = locks[-1], aim.traits
    if traits.measure and aim.special:
        return aim._replace(special=made_special(start, locks), target=1, exact=False)
    if not traits.is_counted:
        return aim
    return aim._replace(target=aim.reached(last.tally.progress[number], last.chain.board))


def _closing_goal(setting: PuzzleSetting, locks: Sequence[Lock]) -> Goal:
    """One that takes all the moves."""
    if not locks[-1].chain.board.filled:
        return Goal(TO_EMPTY)
    if setting.by_likeness:
        phases = (phase for lock in locks for phase in lock.chain.phases)
        return Goal("cells", sum(phase.cells.bit_count() for phase in phases))
    return Goal("rows", locks[-1].tally.rows)


def _with_and_without_closing(
    setting: PuzzleSetting, start: Board, locks: Sequence[Lock]
) -> list[GoalSet]:
    closing = _closing_goal(setting, locks)
    aims = [
        _fitted(number, aim, start, locks)
        for number, aim in enumerate(setting.aims)
        if not aim.empties_board
    ]
    is_implied = closing.empties_board and all(aim.traits.counts_emptying for aim in aims)
    if not aims or len(aims) < len(setting.aims):
        return [GoalSet([*aims, closing])]
    if is_implied or not closing.target + closing.empties_board:
        return [GoalSet(aims)]
    if any(aim.kind == closing.kind and aim.is_about_all for aim in aims):
        return [GoalSet(aims)]
    return [GoalSet(aims), GoalSet([*aims, closing])]


def goals_for(setting: PuzzleSetting, start: Board, locks: Sequence[Lock]) -> list[GoalSet]:
    """The plainest first. The others ask for more, and so shut out wins that were not meant."""
    if not locks or any(aim.traits.misses for aim in setting.aims):
        return [setting.aims]
    options, phases = _with_and_without_closing(setting, start, locks), len(locks[-1].chain.clears)
    if setting.by_likeness and phases > 1 and not any(a.traits.counts_phases for a in setting.aims):
        options.append(GoalSet([Goal(TO_CHAIN, phases), *options[0]]))
    return options
