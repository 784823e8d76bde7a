"""What a player sees set a reaction off. Its own name means little to a player."""

from enum import Enum, auto
from typing import NamedTuple

from game.engine.board.specials import PLAIN
from game.engine.rules.reactions.reaction import CLEAR, MARK, REMOVE, Reaction
from game.engine.rules.rules import Rules
from game.language import Text, altered


class Way(Enum):
    BLAST = auto()
    """A special is cleared, and takes other cells with it."""
    CLEAR = auto()
    """A clear reaches a special, with any other effect."""
    MERGE = auto()
    """Two specials of one kind meet."""
    WORK = auto()
    """A special acts without a clear."""
    CALLOUT = auto()
    """It needs no special, so it is known by what it says."""
    SEQUEL = auto()
    """It only carries on what another reaction began."""


class Trigger(NamedTuple):
    way: Way
    name: str
    """Of the special, or the callout. All merges count as one, and have none."""


def _without_marks(callout: str) -> str:
    """A bundled one loses those of each language."""
    return altered(callout, str.strip, "¡!！") if type(callout) is Text else callout.rstrip("!")


def trigger_of(reaction: Reaction, rules: Rules) -> Trigger:
    tests = [test for row in reaction.find for test in row if test and set(test.specials) - {PLAIN}]
    if not tests:
        return Trigger(Way.CALLOUT, _without_marks(reaction.say or reaction.name))
    test = max(tests, key=lambda one: bool(one.clearing))
    name = next(one for one in test.specials if one != PLAIN)
    if test.clearing and rules.clear_traits.never:
        return Trigger(Way.SEQUEL, name)
    if test.clearing and reaction.when == CLEAR:
        blasts = any(change.kind in (MARK, REMOVE) for change in reaction.changes)
        return Trigger(Way.BLAST if blasts else Way.CLEAR, name)
    is_a_merge = sum(one.same_special for one in tests) > 1
    return Trigger(Way.MERGE, "") if is_a_merge else Trigger(Way.WORK, name)
