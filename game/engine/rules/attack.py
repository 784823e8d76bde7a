"""The garbage that a lock sends: rows where lines clear, and cells where colours do."""

from typing import NamedTuple

from game.engine.rules.attack_tables import AttackTable
from game.engine.rules.lock import Lock
from game.engine.rules.rules import Rules
from game.engine.rules.score_tables import term
from game.engine.rules.steps import Clear, Reacted
from game.engine.rules.tally import TICKS_PER_SECOND

_ROWS_FOR_CLEARS = (0, 0, 1, 2)
"""From four clears on, a row for each."""
_SIXTHS_FOR_PHASE = (1, 4, 9, 16, 26)
"""Sixths of a row of cells. Each later phase sends 12 more than the one before."""
_MOST_BY_REACTIONS = 10**6
"""For one phase. A chain that never rests can score more than any count would hold."""


def phase_attack(clear: Clear, rules: Rules) -> int:
    if not rules.drops_garbage:
        for_clears = _ROWS_FOR_CLEARS[clear.clears] if clear.clears < 4 else clear.clears
        return for_clears + 2 * (clear.phase - 1)
    listed = min(clear.phase, len(_SIXTHS_FOR_PHASE))
    sixths = _SIXTHS_FOR_PHASE[listed - 1] + 12 * (clear.phase - listed)
    matched = (clear.cells & ~clear.board.inert).bit_count()
    return -(-sixths * clear.board.grid.width // 6) + max(0, matched - rules.match) // 2


class Savings(NamedTuple):
    """What a player's earlier locks have left for later ones to send."""

    points: int = 0
    all_clear: int = 0


class Attack(NamedTuple):
    sent: list[int]
    """By each phase. A lock without one has an entry if its reactions sent something."""
    savings: Savings


def _worth_by_phase(lock: Lock) -> list[int]:
    """With the points of its reactions."""
    chain = lock.chain
    worth = [*lock.points[: len(chain.clears)]]
    if chain.reacted:
        earned = 0
        for step in chain.steps:
            if isinstance(step, Reacted):
                earned += step.points
            elif isinstance(step, Clear) and step.phase < len(worth):
                worth[step.phase - 1] += earned
        worth[-1:] = [sum(worth[-1:]) + earned]
    return worth


def _for_clears(table: AttackTable, lock: Lock, savings: Savings) -> tuple[list[int], int]:
    """What each phase sends, and the bonus that is held after them."""
    tally, sent = lock.tally, []
    for phase, clears in enumerate(lock.chain.clears):
        series = (not phase and table.for_spin(lock.spin)) or table.clears
        sent.append(term(series, clears - 1) + term(table.phases, phase))
    if not sent:
        return sent, savings.all_clear
    sent[0] += term(table.combo, tally.combo - 1) + table.back_to_back * (tally.streak > 1)
    sent[0] += savings.all_clear
    bonus = table.all_clear * lock.chain.is_all_clear
    if table.holds_all_clear:
        return sent, bonus
    sent[-1] += bonus
    return sent, 0


def _by_table(table: AttackTable, lock: Lock, savings: Savings, ticks: int) -> Attack:
    sent, held = _for_clears(table, lock, savings)
    late = max(0, ticks - table.growth_after * TICKS_PER_SECOND)
    percent = 100 + table.growth * late // (60 * TICKS_PER_SECOND)
    if percent > 100:
        sent = [amount * percent // 100 for amount in sent]
    points = earlier = savings.points
    if table.points and (worth := _worth_by_phase(lock)):
        sent = sent or [0]
        for phase, own in enumerate(worth):
            points = savings.points + own * percent // 100
            sent[phase] += points // table.points - earlier // table.points
            earlier = points
        points = points % table.points if table.carries_points else 0
    if lock.chain.reacted:
        sent = [min(amount, _MOST_BY_REACTIONS) for amount in sent]
    return Attack(sent, Savings(points, held))


def attack_of(lock: Lock, rules: Rules, savings: Savings, ticks: int) -> Attack:
    """`ticks` are those of play so far."""
    if (table := rules.attack_table) is not None:
        return _by_table(table, lock, savings, ticks)
    return Attack([phase_attack(clear, rules) for clear in lock.chain.phases], savings)


def attack_by_phase(lock: Lock, rules: Rules) -> list[int]:
    """As the first attack of a game."""
    return attack_of(lock, rules, Savings(), 0).sent
