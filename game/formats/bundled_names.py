"""Recognising a bundled level in the records, which hold only its key and its English name."""

import json
from functools import cache, lru_cache

from game.formats.building import to_level
from game.formats.documents import bundled_mode, bundled_pack
from game.formats.model import bundled
from game.formats.model.contest import with_opponent, without_opponent
from game.formats.model.level import LevelDoc
from game.formats.play.record_keys import play_key
from game.language.text import ENGLISH, Language, Text, english, said_in


@cache
def _places() -> dict[str, list[tuple[str, int | None]]]:
    """The files of the levels with each name, and their places if those are packs."""
    places: dict[str, list[tuple[str, int | None]]] = {}
    for file in bundled.names("modes"):
        mode = json.loads(bundled.text("modes", file))  # not shown
        places.setdefault(mode["name"], []).append((file, None))
    for file in bundled.names("packs"):
        pack = json.loads(bundled.text("packs", file))  # not shown
        for index, level in enumerate(pack["levels"]):
            places.setdefault(level["name"], []).append((file, index))
    return places


def _has_key(doc: LevelDoc, key: str) -> bool:
    """A mode can also be played with opponents, or without its own."""
    others = () if doc.is_puzzle or not doc.mode_traits.has_grid else (with_opponent(doc),)
    return any(play_key(to_level(one)) == key for one in (doc, without_opponent(doc), *others))


@lru_cache(maxsize=1024)
def _recognised(key: str, name: str) -> str:
    for file, index in _places().get(name, ()):
        doc = bundled_mode(file) if index is None else bundled_pack(file).levels[index]
        if _has_key(doc, key):
            return doc.name
    return name


def _say_name(language: Language, key: str, name: str) -> str:
    return name if language is ENGLISH else said_in(language, _recognised(key, name))


def bundled_name(key: str, name: str) -> str:
    """Translated if a bundled level has that `play_key` and name. Nothing is read or built until
    it is shown in another language."""
    return Text(_say_name, key, english(name))
