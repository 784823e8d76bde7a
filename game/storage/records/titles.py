"""A record's title. It is stored in English, and put together again to be shown."""

import json
import re
from functools import lru_cache, partial

from game.formats.bundled_names import bundled_name
from game.formats.documents import bundled_mode
from game.formats.model import bundled
from game.formats.model.fields import Header
from game.formats.model.level import ChapterDoc
from game.language import Text, listed, tr, trc
from game.language.text import ENGLISH, Language, said_in
from game.storage.opponents import opponent_name, title_against
from game.storage.records.changed_levels import EARLIER, EARLIER_MODES, RENAMED_MODES, key_today
from game.text.made_up_names import made_up_name

_EARLIER_MODES = {one.key: one for one in EARLIER_MODES}


def pack_title(name: str, levels: int) -> str:
    """To show the stored name of a pack or chapter of so many levels, without building any."""
    for pack in map(json.loads, map(partial(bundled.text, "packs"), bundled.names("packs"))):
        if (pack["name"], len(pack["levels"])) == (name, levels):
            return Header(format="", name=name, description=pack["description"]).name
        for chapter in pack.get("chapters", ()):
            if (chapter["name"], chapter["levels"]) == (name, levels):
                return ChapterDoc(name=name, story=chapter["story"], levels=levels).name
    if number := re.fullmatch(r"Chapter (\d{1,3})", name):
        return tr("Chapter {number}", number=int(number[1]))
    return name


def _level_name(key: str, name: str) -> str:
    if (made_up := made_up_name(name)) is not name:
        return made_up
    if mode := RENAMED_MODES.get((key, name)):
        return bundled_mode(mode).name
    if earlier := _EARLIER_MODES.get(key):
        return own if (own := bundled_mode(earlier.mode).name) == name else name
    if name == (untitled := tr("Untitled")):
        return untitled
    return bundled_name(key_today(key), name)


@lru_cache(maxsize=512)
def _words_of(key: str, name: str) -> str:
    level_key, _, opponent = key.partition(" ")
    notes = []
    if earlier := _EARLIER_MODES.get(level_key):
        name, notes = name.removesuffix(f", {EARLIER}"), [earlier.label]  # not shown
    against = title_against("?", opponent)[1:]
    if against and name.endswith(against):
        name, notes = name.removesuffix(against), [opponent_name(opponent), *notes]
    name = _level_name(level_key, name)
    if not notes:
        return name
    # Translators: {notes} is such as "online". Brackets may suit it better.
    return trc("a title in the records", "{name}, {notes}", name=name, notes=listed(notes))


def _say_title(language: Language, key: str, name: str) -> str:
    if language is not ENGLISH:
        return said_in(language, _words_of(key, name))
    earlier = _EARLIER_MODES.get(key.partition(" ")[0])
    return f"{name.removesuffix(f', {EARLIER}')}, {earlier.label}" if earlier else name  # not shown


def title_of(key: str, name: str) -> str:
    """It tells a mode's old records from those under today's rules."""
    return Text(_say_title, key, name) if name else name
