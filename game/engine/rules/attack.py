"""The garbage that a lock sends: rows where lines clear, and cells where colours do."""

from game.engine.rules.attack_tables import AttackTable
from game.engine.rules.chain import Clear
from game.engine.rules.lock import Lock
from game.engine.rules.rules import Rules
from game.engine.rules.score_tables import term

_ROWS_FOR_CLEARS = (0, 0, 1, 2)
"""From four clears on, a row for each."""
_SIXTHS_FOR_PHASE = (1, 4, 9, 16, 26)
"""Sixths of a row of cells. Each later phase sends 12 more than the one before."""


def phase_attack(clear: Clear, rules: Rules) -> int:
    if not rules.matches_colors:
        for_clears = _ROWS_FOR_CLEARS[clear.clears] if clear.clears < 4 else clear.clears
        return for_clears + 2 * (clear.phase - 1)
    listed = min(clear.phase, len(_SIXTHS_FOR_PHASE))
    sixths = _SIXTHS_FOR_PHASE[listed - 1] + 12 * (clear.phase - listed)
    matched = (clear.cells & ~clear.board.inert).bit_count()
    return -(-sixths * clear.board.grid.width // 6) + max(0, matched - rules.match) // 2


def _by_table(table: AttackTable, lock: Lock) -> list[int]:
    tally, sent = lock.tally, []
    for phase, clears in enumerate(lock.chain.clears):
        series = table.spins if lock.is_spin and table.spins and not phase else table.clears
        sent.append(term(series, clears - 1) + term(table.phases, phase))
        if table.points:
            earlier = lock.points[phase - 1] if phase else 0
            sent[-1] += lock.points[phase] // table.points - earlier // table.points
    if sent:
        sent[0] += term(table.combo, tally.combo - 1) + table.back_to_back * (tally.streak > 1)
        sent[-1] += table.all_clear * lock.chain.is_all_clear
    return sent


def attack_by_phase(lock: Lock, rules: Rules) -> list[int]:
    if (table := rules.attack_table) is not None:
        return _by_table(table, lock)
    return [phase_attack(clear, rules) for clear in lock.chain.phases]
