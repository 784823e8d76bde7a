"""What a lock is worth. Stored games depend on every number here."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate

from game.engine.pieces.spins import NO_SPIN
from game.engine.rules.rules import Rules
from game.engine.rules.score_tables import ScoreTable, term
from game.engine.rules.steps import Chain, Clear
from game.engine.rules.tally import NOTHING_YET, Tally

_MOST_CLEARS_WORKED_OUT = 12
_MOST_BY_REACTIONS = 10**1000
"""A chain that never rests would score more digits than Python will write."""


def _after_phase(points: int, clears: int, phase: int) -> int:
    return (points + 10 * clears * clears) * phase


def by_formula(clears: Sequence[int], most: int = 0) -> list[int]:
    worth = [0]
    for phase, count in enumerate(clears, 1):
        points = _after_phase(worth[-1], count, phase)
        worth.append(min(points, most) if most else points)
    return worth[1:]


def _for_cells(table: ScoreTable, clear: Clear) -> int:
    paid = ~clear.board.inert | clear.struck
    sizes = clear.group_sizes(paid)
    bonus = term(table.phase_bonus, clear.phase - 1)
    bonus += term(table.color_bonus, max(0, len(clear.by_color(paid)) - 1))
    bonus += sum(term(table.group_bonus, size - 1) for size in sizes)
    points = table.cell * sum(sizes) + table.cracked * clear.cracked.bit_count()
    points += table.shattered * (clear.cells & clear.board.tough).bit_count()
    return points * max(1, bonus)


def _for_phase(table: ScoreTable, clear: Clear, tally: Tally, spin: int) -> int:
    is_first, points = clear.phase == 1, term(table.clears, clear.clears - 1)
    if is_first and (for_spin := table.for_spin(spin)):
        points = term(for_spin, clear.clears)
    if table.phases:
        points *= term(table.phases, clear.phase - 1)
    if is_first:
        points += points * table.back_to_back // 100 * (tally.streak > 1)
        points += term(table.combo, tally.combo - 1)
    return points + (_for_cells(table, clear) if table.pays_for_cells else 0)


def _factor(table: ScoreTable, speed: int) -> int:
    return max(1, speed) if table.times_level else 1


def points_by_phase(
    chain: Chain, rules: Rules, tally: Tally, spin: int = NO_SPIN, speed: int = 1
) -> list[int]:
    """The lock's worth up to and including each phase. A spin that clears nothing has one entry.
    `tally` counts the lock, and `speed` is the level before it. The points of reactions are
    left out."""
    if (table := rules.score_table) is None:
        return by_formula(chain.clears, _MOST_BY_REACTIONS if chain.reacted else 0)
    each = [_for_phase(table, clear, tally, spin) for clear in chain.phases]
    if chain.is_all_clear and not table.holds_all_clear:
        each[-1] += table.all_clear
    elif spin and not each:
        each = [term(table.for_spin(spin), 0)]
    factor = _factor(table, speed)
    return [points * factor for points in accumulate(each)]


def points_held(chain: Chain, rules: Rules, speed: int) -> int:
    """What a lock that clears leaves to be paid with the next one."""
    table = rules.score_table
    if table and table.holds_all_clear and chain.is_all_clear:
        return table.all_clear * _factor(table, speed)
    return 0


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
