"""What a lock is worth. Stored games depend on every number here."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate

from game.engine.rules.chain import Chain, Clear
from game.engine.rules.rules import Rules
from game.engine.rules.score_tables import ScoreTable, term
from game.engine.rules.tally import NOTHING_YET, Tally

_MOST_CLEARS_WORKED_OUT = 12


def _after_phase(points: int, clears: int, phase: int) -> int:
    return (points + 10 * clears * clears) * phase


def by_formula(clears: Sequence[int]) -> list[int]:
    worth = [0]
    for phase, count in enumerate(clears, 1):
        worth.append(_after_phase(worth[-1], count, phase))
    return worth[1:]


def _for_cells(table: ScoreTable, clear: Clear) -> int:
    sizes = clear.group_sizes()
    bonus = term(table.phase_bonus, clear.phase - 1)
    bonus += term(table.color_bonus, max(0, len(clear.matched) - 1))
    bonus += sum(term(table.group_bonus, size - 1) for size in sizes)
    points = table.cell * sum(sizes) + table.cracked * clear.cracked.bit_count()
    points += table.shattered * (clear.cells & clear.board.tough).bit_count()
    return points * max(1, bonus)


def _for_phase(table: ScoreTable, clear: Clear, tally: Tally, is_spin: bool) -> int:
    is_first, points = clear.phase == 1, term(table.clears, clear.clears - 1)
    if is_first and is_spin and table.spins:
        points = term(table.spins, clear.clears)
    if table.phases:
        points *= term(table.phases, clear.phase - 1)
    if is_first:
        points += points * table.back_to_back // 100 * (tally.streak > 1)
        points += term(table.combo, tally.combo - 1)
    return points + (_for_cells(table, clear) if table.pays_for_cells else 0)


def points_by_phase(
    chain: Chain, rules: Rules, tally: Tally, is_spin: bool = False, speed: int = 1
) -> list[int]:
    """The lock's worth up to and including each phase. A spin that clears nothing has one entry.
    `tally` counts the lock, and `speed` is the level before it."""
    if (table := rules.score_table) is None:
        return by_formula(chain.clears)
    each = [_for_phase(table, clear, tally, is_spin) for clear in chain.phases]
    if chain.is_all_clear:
        each[-1] += table.all_clear
    elif is_spin and not each:
        each = [term(table.spins, 0)]
    factor = max(1, speed) if table.times_level else 1
    return [points * factor for points in accumulate(each)]


def points_alone(chain: Chain, rules: Rules) -> list[int]:
    """As the first lock of a game."""
    return points_by_phase(chain, rules, NOTHING_YET.after(chain.clears), speed=rules.start_level)


def for_drops(table: ScoreTable, soft_rows: int, hard_rows: int, depth: int) -> int:
    """`depth` is how far under the well's top the hard drop began. No more soft rows count, or
    kicking up and sinking again would earn points without end."""
    return table.soft_drop * max(0, min(soft_rows, depth)) + table.hard_drop * hard_rows


@cache
def _most_points(clears: int, phase: int = 1, points: int = 0) -> int:
    """The most that so many clears can score in one chain, which beats several."""
    splits = range(1, clears + 1)
    return max(
        (_most_points(clears - n, phase + 1, _after_phase(points, n, phase)) for n in splits),
        default=points,
    )


def clears_for(points: int) -> int:
    """Under the formula, fewer clears cannot score so much."""
    enough = (n for n in range(_MOST_CLEARS_WORKED_OUT) if _most_points(n) >= points)
    return next(enough, _MOST_CLEARS_WORKED_OUT)
