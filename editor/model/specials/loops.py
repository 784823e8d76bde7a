"""A quick search for reactions that never come to rest."""

from dataclasses import replace
from math import lcm

from editor.model.specials.examples import bare_board
from editor.model.specials.sandbox import LONG_AFTER
from game.engine.rules.chain import resolve
from game.engine.rules.reactions.reaction import CLEAR, NEW, SET, LockTime
from game.engine.rules.rules import Rules
from game.engine.rules.steps import Chain

_MOST_BOARDS = 6


def _in_loop(chain: Chain) -> set[int]:
    """A chain may also be cut short only because its board is small, so one must come again."""
    if not (chain.is_restless and chain.reacted):
        return set()
    *earlier, last = chain.reacted
    firing = set[int]()
    for step in reversed(earlier):
        firing |= {one.reaction for one in step.firings}
        if step.board == last.board:
            return firing
    return set()


def loop_with(index: int, rules: Rules) -> list[int]:
    """The reactions of a loop that this one takes part in, if one is set off by its own picture or
    by those of the nearest in the list."""
    reactions = rules.reactions
    if not any(change.kind in (SET, NEW) for one in reactions for change in one.changes):
        return []  # Cells only get fewer.
    starters = (number for number, one in enumerate(reactions) if one.when != CLEAR)
    moment = LockTime(lcm(*(one.every for one in reactions)), LONG_AFTER)
    rules = replace(rules, hidden_rows=0)
    for number in sorted(starters, key=lambda number: abs(number - index))[:_MOST_BOARDS]:
        chain = resolve(bare_board(reactions[number], rules.specials), rules, moment=moment)
        if index in (loop := _in_loop(chain)):
            return sorted(loop)
    return []
