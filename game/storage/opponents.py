"""Who a level can be played against, and the key that files its records against each."""

from collections.abc import Iterable, Sequence

from game.engine.rules.level import Level
from game.formats.building import to_level
from game.formats.model.level import LevelDoc
from game.formats.model.replay import ReplayDoc
from game.formats.play.record_keys import play_key
from game.language import english, tr, trc, trn
from game.search.bot.registry import VERSUS_BOTS
from game.text.players import BOT_NAMES, bot_named, numbered_bot, several_bots

PERSON = "person"
ONLINE_BATTLE, ONLINE_RACE = "online", "online-race"
USUAL_BOT = "medium"
OPPONENTS = BOT_NAMES | {PERSON: tr("Two players")}


def opponents_key(opponents: Iterable[str]) -> str:
    """Several opponents count as one, in whatever order they sit."""
    return "+".join(sorted(opponents))


def opponents_in_key(key: str) -> list[str]:
    return key.split("+") if key else []


def bot_names(bots: Sequence[str]) -> list[str]:
    """Bots of one skill are numbered, as in "Easy bot 2"."""
    return [
        numbered_bot(bot, bots[: at + 1].count(bot)) if bots.count(bot) > 1 else BOT_NAMES[bot]
        for at, bot in enumerate(bots)
    ]


def online_opponent(level: Level) -> str:
    """Whoever was in the room."""
    return ONLINE_BATTLE if level.has_attacks else ONLINE_RACE


def key_against(level_key: str, opponent: str) -> str:
    """Each opponent has its own records."""
    return f"{level_key} {opponent}".strip()


def record_key(doc: LevelDoc, opponent: str = "") -> str:
    return key_against(play_key(to_level(doc)), opponent)


def is_of_online_matches(key: str) -> bool:
    return key.partition(" ")[2] in (ONLINE_BATTLE, ONLINE_RACE)


def is_of_battles(key: str) -> bool:
    return " " in key and not key.endswith(ONLINE_RACE)


def opponent_name(opponent: str) -> str:
    """As "Easy bot", "3 Easy bots" or, for a mixture, "4 players"."""
    if opponent in (ONLINE_BATTLE, ONLINE_RACE):
        return trc("after a level's name in the records", "online")
    first, *others = opponents_in_key(opponent)
    if not others:
        return OPPONENTS.get(first, first)  # A newer release may have other bots.
    if first in VERSUS_BOTS and set(others) == {first}:
        return several_bots(first, len(others) + 1)
    return trn("{count} player", "{count} players", len(others) + 2)


def title_against(level_name: str, opponent: str) -> str:
    """As a record stores it."""
    name = english(level_name or tr("Untitled"))
    return f"{name}, {opponent_name(opponent).lower()}" if opponent else name  # not shown


def opponent_in(replay: ReplayDoc) -> str:
    """Empty for a game alone."""
    if replay.online:
        return online_opponent(to_level(replay.level))
    others = (player for n, player in enumerate(replay.players) if n != replay.own)
    return opponents_key(bot_named(player.name) or PERSON for player in others)


def can_be_raced(replay: ReplayDoc) -> bool:
    return not replay.online and PERSON not in opponent_in(replay)
