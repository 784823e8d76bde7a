"""The garbage that a lock sends: rows where lines clear, and cells where colours do."""

from game.engine.chain import Clear
from game.engine.lock import Lock
from game.engine.rules import Rules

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
    return -(-sixths * clear.board.grid.width // 6) + (matched - rules.match) // 2


def attack_by_phase(lock: Lock, rules: Rules) -> list[int]:
    return [phase_attack(step, rules) for step in lock.chain.steps if isinstance(step, Clear)]
