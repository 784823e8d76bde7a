"""What a level gives medals for, and which one the player has."""

import json
import re
from functools import cache
from importlib import resources
from typing import NamedTuple

from game.engine.ranking import Attempt
from game.formats.building import to_level
from game.formats.model.level import LevelDoc
from game.formats.model.medals import MedalsDoc
from game.formats.play.keys import play_key
from game.search.bot.registry import VERSUS_BOTS
from game.storage.folder import Library
from game.storage.mode_records import mode_key, puzzle_medal_of
from game.storage.opponents import OPPONENTS, key_against
from game.text.results import target_text

BRONZE, SILVER, GOLD = 1, 2, 3
_FOR_PUZZLES = {BRONZE: "Solve it", SILVER: "No hint", GOLD: "No hint or undo"}
_BOTS = dict(zip((BRONZE, SILVER, GOLD), ("easy", "hard", [*VERSUS_BOTS][-1]), strict=True))


class MedalCase(NamedTuple):
    asked: dict[int, str]
    """What each medal takes, in words. Empty if the level gives none."""
    earned: int = 0


@cache
def bundled_targets() -> dict[str, MedalsDoc]:
    """Apart from the modes' files, so that those of version 1 stay so."""
    text = (resources.files("levels") / "medals.json").read_text(encoding="utf-8")
    return {name: MedalsDoc(**fields) for name, fields in json.loads(text).items()}


def targets_of(doc: LevelDoc, key: str) -> MedalsDoc:
    name = re.sub(r"[^a-z-]", "", doc.name.lower().replace(" ", "-"))
    is_bundled = name in bundled_targets() and mode_key(name) == key
    return bundled_targets()[name] if is_bundled and not doc.medals.targets else doc.medals


def puzzle_medal(hints: int, undos: int) -> int:
    return BRONZE if hints else SILVER if undos else GOLD


def _by_bots(library: Library, key: str) -> int:
    ladder, is_solved = [*VERSUS_BOTS], library.records.is_solved
    beaten = [n for n, bot in enumerate(ladder) if is_solved(key_against(key, bot))]
    earned = (medal for medal, bot in _BOTS.items() if ladder.index(bot) <= max(beaten, default=-1))
    return max(earned, default=0)


def targets_in_words(doc: LevelDoc, medals: MedalsDoc) -> dict[int, str]:
    return {medal: target_text(doc, medals.by, n) for medal, n in medals.targets.items()}


def medals_for(doc: LevelDoc, attempt: Attempt) -> MedalCase:
    """What one game would earn by the level's own targets."""
    medals = targets_of(doc, play_key(to_level(doc)))
    return MedalCase(targets_in_words(doc, medals), medals.earned(medals.measure.of(attempt)))


def medal_case(library: Library, doc: LevelDoc, key: str) -> MedalCase:
    """`key` is the level's, without an opponent."""
    medals, has_opponent = targets_of(doc, key), doc.mode_traits.has_opponent
    if medals.targets:
        keys = [key_against(key, bot) for bot in VERSUS_BOTS] if has_opponent else [key]
        earned = max(medals.earned(library.records.bests(one).get(medals.by)) for one in keys)
        return MedalCase(targets_in_words(doc, medals), earned)
    if has_opponent:
        asked = {medal: f"Beat the {OPPONENTS[bot].lower()}" for medal, bot in _BOTS.items()}
        return MedalCase(asked, _by_bots(library, key))
    if doc.is_puzzle:
        return MedalCase(_FOR_PUZZLES, puzzle_medal_of(library.records, key))
    return MedalCase({})
