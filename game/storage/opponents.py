"""Who a versus level can be played against."""

from game.formats.model.replay import ReplayDoc
from game.search.bot.bot import SKILLS

PERSON = "person"
USUAL_BOT = "medium"
OPPONENTS = {name: f"{name.capitalize()} bot" for name in SKILLS} | {PERSON: "Two players"}


def key_against(level_key: str, opponent: str) -> str:
    """Each opponent has its own records."""
    return f"{level_key} {opponent}".strip()


def has_opponent(key: str) -> bool:
    return " " in key


def title_against(level_name: str, opponent: str) -> str:
    name = level_name or "Untitled"
    return f"{name}, {OPPONENTS[opponent].lower()}" if opponent else name


def opponent_in(replay: ReplayDoc) -> str:
    """Empty for a game alone."""
    if len(replay.players) == 1:
        return ""
    return next((who for who, name in OPPONENTS.items() if name == replay.players[1].name), PERSON)


def can_be_raced(replay: ReplayDoc) -> bool:
    return opponent_in(replay) != PERSON
