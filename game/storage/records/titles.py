"""A record's title. It is stored in English, and put together again to be shown."""

import json
from functools import cache, lru_cache
from typing import Any

from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.formats.model import bundled
from game.formats.model.fields import Header
from game.formats.model.level import LevelDoc
from game.formats.play.record_keys import play_key
from game.language import Text, listed, tr
from game.language.text import ENGLISH, Language, said_in
from game.storage.opponents import opponent_name, title_against
from game.storage.records.changed_levels import EARLIER, EARLIER_MODES, key_today
from game.text.made_up_names import made_up_name

_EARLIER_MODES = {one.key: one for one in EARLIER_MODES}


def _bundled(folder: str) -> list[dict[str, Any]]:
    """As bare JSON, since building every level would take many frames."""
    return [json.loads(bundled.text(folder, name)) for name in bundled.names(folder)]


@cache
def _bundled_levels() -> dict[str, list[str]]:
    """Their JSON, by their names."""
    in_packs = (level for pack in _bundled("packs") for level in pack["levels"])
    found: dict[str, list[str]] = {}
    for level in (*_bundled("modes"), *in_packs):
        found.setdefault(level.get("name", ""), []).append(json.dumps(level))
    return found


def pack_title(name: str, levels: int) -> str:
    """To show the stored name of a pack of so many levels."""
    for pack in _bundled("packs"):
        if (pack["name"], len(pack["levels"])) == (name, levels):
            return Header(name=name, description=pack["description"]).name
    return name


def _level_name(key: str, name: str) -> str:
    """A user's level with a bundled level's name has another key."""
    if (made_up := made_up_name(name)) is not name:
        return made_up
    if earlier := _EARLIER_MODES.get(key):
        return own if (own := bundled_mode(earlier.mode).name) == name else name
    for text in _bundled_levels().get(name, ()):
        level = LevelDoc.model_validate(json.loads(text))
        if play_key(to_level(level)) == key_today(key):
            return level.name
    return untitled if name == (untitled := tr("Untitled")) else name


@lru_cache(maxsize=512)
def _words_of(key: str, name: str) -> str:
    level_key, _, opponent = key.partition(" ")
    notes = []
    if earlier := _EARLIER_MODES.get(level_key):
        name, notes = name.removesuffix(f", {EARLIER}"), [earlier.label]  # not shown
    against = title_against("?", opponent)[1:]
    if against and name.endswith(against):
        name, notes = name.removesuffix(against), [opponent_name(opponent), *notes]
    return listed([_level_name(level_key, name), *notes])


def _say_title(language: Language, key: str, name: str) -> str:
    if language is not ENGLISH:
        return said_in(language, _words_of(key, name))
    earlier = _EARLIER_MODES.get(key.partition(" ")[0])
    return f"{name.removesuffix(f', {EARLIER}')}, {earlier.label}" if earlier else name  # not shown


def title_of(key: str, name: str) -> str:
    """It tells a mode's old records from those under today's rules."""
    return Text(_say_title, key, name) if name else name
