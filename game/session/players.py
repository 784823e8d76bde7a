"""The players of a session, and who steers each."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from game.engine.match import Match
from game.engine.rules.level import Level
from game.search.bot.interface import Skill
from game.storage.opponents import OPPONENTS, PERSON

YOU = "You"


class Player(NamedTuple):
    """With neither a seat nor a bot, the inputs come from elsewhere, through `Session.apply`."""

    name: str = ""
    seat: str = ""
    """The keys and handling of a person at this computer, as the settings name them."""
    bot: str = ""
    """The name of a skill."""


class BotPlayer(Protocol):
    def sit(self, match: Match, player: int) -> None: ...

    def tick(self) -> None: ...

    def close(self) -> None: ...


NewBot = Callable[[Level, Skill, int], BotPlayer]
"""The number is a seed."""


def players_against(opponent: str) -> tuple[Player, ...]:
    """`opponent` is one of `OPPONENTS`, or empty for a game alone."""
    if opponent == PERSON:
        return Player("Player 1", seat="first"), Player("Player 2", seat="second")
    if opponent:
        return Player(YOU, seat="solo"), Player(OPPONENTS[opponent], bot=opponent)
    return (Player(seat="solo"),)
