"""The players of a session, and who steers each."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from game.engine.playback import LoggedMatch
from game.engine.rules.level import Level
from game.formats.model.replay import ReplayDoc
from game.search.bot.interface import Skill
from game.storage.opponents import (
    PERSON,
    USUAL_BOT,
    bot_names,
    opponent_in,
    opponents_in_key,
)
from game.text.players import YOU, bot_named, numbered_player, player_name


class Player(NamedTuple):
    """With neither a seat nor a bot, the inputs come from elsewhere, through `Session.apply`."""

    name: str = ""
    seat: str = ""
    """The keys and handling of a person at this computer, as the settings name them."""
    bot: str = ""
    """The name of a skill."""


class BotPlayer(Protocol):
    def sit(self, match: LoggedMatch, player: int) -> None: ...

    def tick(self) -> None: ...

    def close(self) -> None: ...


NewBot = Callable[[Level, Skill, int], BotPlayer]
"""The number is a seed."""


def players_against(opponent: str) -> tuple[Player, ...]:
    """`opponent` is one of `OPPONENTS`, a key of several bots, or empty for a game alone."""
    if opponent == PERSON:
        return Player(numbered_player(1), seat="first"), Player(numbered_player(2), seat="second")
    if not opponent:
        return (Player(seat="solo"),)
    bots = opponents_in_key(opponent)
    named = (Player(name, bot=bot) for name, bot in zip(bot_names(bots), bots, strict=True))
    return Player(YOU, seat="solo"), *named


def players_in(replay: ReplayDoc) -> tuple[Player, ...]:
    """To play on from it, or to race it. Among three or more, a bot takes a stranger's place."""
    opponent = opponent_in(replay)
    if opponent in ("", PERSON):
        return players_against(opponent)
    return tuple(
        Player(YOU, seat="solo")
        if number == replay.own
        else Player(player_name(player.name), bot=bot_named(player.name) or USUAL_BOT)
        for number, player in enumerate(replay.players)
    )
