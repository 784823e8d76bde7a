"""Who a level can be played against, and the key that files its records against each."""

from collections.abc import Iterable

from game.formats.building import to_level
from game.formats.model.level import LevelDoc
from game.formats.model.replay import ReplayDoc
from game.formats.play.record_keys import play_key
from game.replays.review import Review
from game.search.bot.registry import VERSUS_BOTS

PERSON = "person"
USUAL_BOT = "medium"
OPPONENTS = {name: f"{name.capitalize()} bot" for name in VERSUS_BOTS} | {PERSON: "Two players"}
_BY_NAME = {name: opponent for opponent, name in OPPONENTS.items()}


def opponents_key(opponents: Iterable[str]) -> str:
    """Several opponents count as one, in whatever order they sit."""
    return "+".join(sorted(opponents))


def key_against(level_key: str, opponent: str) -> str:
    """Each opponent has its own records."""
    return f"{level_key} {opponent}".strip()


def record_key(doc: LevelDoc, opponent: str = "") -> str:
    return key_against(play_key(to_level(doc)), opponent)


def has_opponent(key: str) -> bool:
    return " " in key


def title_against(level_name: str, opponent: str) -> str:
    name = level_name or "Untitled"
    against = OPPONENTS.get(opponent, f"{opponent.count('+') + 2} players")
    return f"{name}, {against.lower()}" if opponent else name


def opponent_in(replay: ReplayDoc) -> str:
    """Empty for a game alone."""
    others = (player for n, player in enumerate(replay.players) if n != Review.player)
    return opponents_key(_BY_NAME.get(player.name, PERSON) for player in others)


def can_be_raced(replay: ReplayDoc) -> bool:
    return opponent_in(replay) != PERSON
