"""The names that the game gives to players. They are stored in English, and recognised here."""

import re

from game.language import tr, trc, trn

YOU = tr("You")
SKILLS = {
    "novice": trc("a bot's skill", "Novice"),
    "easy": trc("a bot's skill", "Easy"),
    "medium": trc("a bot's skill", "Medium"),
    "hard": trc("a bot's skill", "Hard"),
    "expert": trc("a bot's skill", "Expert"),
    "master": trc("a bot's skill", "Master"),
}
BOT_NAMES = {
    "novice": tr("Novice bot"),
    "easy": tr("Easy bot"),
    "medium": tr("Medium bot"),
    "hard": tr("Hard bot"),
    "expert": tr("Expert bot"),
    "master": tr("Master bot"),
}
_BY_NAME = {name: bot for bot, name in BOT_NAMES.items()}


def numbered_player(number: int) -> str:
    return tr("Player {number}", number=number)


def numbered_bot(bot: str, number: int) -> str:
    # Translators: one of several bots of the same skill, as in "Easy bot 2".
    return tr("{bot} {number}", bot=BOT_NAMES[bot], number=number)


def several_bots(bot: str, count: int) -> str:
    return {
        "novice": trn("{count} Novice bot", "{count} Novice bots", count),
        "easy": trn("{count} Easy bot", "{count} Easy bots", count),
        "medium": trn("{count} Medium bot", "{count} Medium bots", count),
        "hard": trn("{count} Hard bot", "{count} Hard bots", count),
        "expert": trn("{count} Expert bot", "{count} Expert bots", count),
        "master": trn("{count} Master bot", "{count} Master bots", count),
    }[bot]


def bot_named(name: str) -> str:
    """The skill of a player with a bot's name, numbered or not. Empty for any other."""
    return _BY_NAME.get(re.sub(r" [1-9]$", "", name), "")


def player_name(stored: str, is_chosen: bool = False) -> str:
    """To show a name from a replay, a record or a room. A friend's `is_chosen` by them, unless it
    is a bot's."""
    if bot := bot_named(stored):
        return numbered_bot(bot, int(stored[-1])) if stored[-1].isdigit() else BOT_NAMES[bot]
    if is_chosen:
        return stored
    if found := re.fullmatch(r"Player ([1-9])", stored):
        return numbered_player(int(found[1]))
    return YOU if stored == YOU else stored
