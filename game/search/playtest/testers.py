"""The simulated players of a playtest: how each judges a board, and how quick its hands are."""

from typing import NamedTuple

from game.engine.inputs import DEFAULT_HANDLING, Handling
from game.search.bot.aimless_bots import RandomBot, UnsteeredBot
from game.search.bot.interface import Skill
from game.search.bot.registry import BOTS


class Tester(NamedTuple):
    """Times are in ticks."""

    name: str
    skill: Skill
    reaction: int
    thought: int
    """For a piece that it has not seen coming; below, for one that it has."""
    afterthought: int
    key_gap: int
    """From one press to the next."""
    handling: Handling = DEFAULT_HANDLING


NEWCOMER = Tester("newcomer", BOTS["fallible"], 24, 66, 54, 15)
PRACTISED = Tester("practised", BOTS["fallible"], 15, 27, 12, 8)
EXPERT = Tester("expert", BOTS["quick"], 12, 12, 3, 5, Handling(7, 1, 40))

UNSTEERED = PRACTISED._replace(name="unsteered", skill=Skill(UnsteeredBot))
AT_RANDOM = PRACTISED._replace(name="random", skill=Skill(RandomBot))
