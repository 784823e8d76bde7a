"""The words of the bundled documents, with the contexts that the game's own loader gives them."""

from collections.abc import Iterator
from gettext import NullTranslations

from editor.model.specials.shelf import shelf
from game.formats.codecs import json_text
from game.formats.documents import levels_in
from game.formats.families import families
from game.formats.migrations.headers import kind_of
from game.formats.model import bundled
from game.formats.model.base import Model
from game.formats.model.contest import with_opponent, without_opponent
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc
from game.formats.model.validation import validate
from game.language.text import Language, Text, said_in


class _Listener(NullTranslations):
    """A catalogue that notes what it is asked for."""

    def __init__(self) -> None:
        super().__init__()
        self.asked: dict[tuple[str, str], None] = {}

    def pgettext(self, context: str, message: str) -> str:
        self.asked[context, message] = None
        return message


def texts_in(value: object) -> Iterator[str]:
    if isinstance(value, Text):
        yield value
    elif isinstance(value, Model | dict):
        yield from texts_in(tuple((value if isinstance(value, dict) else vars(value)).values()))
    elif isinstance(value, tuple):
        for item in value:
            yield from texts_in(item)


def _in_other_contest(level: LevelDoc) -> LevelDoc:
    """As a guest reads it, once the host has made a battle of a race or the reverse."""
    other = without_opponent(level) if level.mode_traits.has_opponent else with_opponent(level)
    other = other.changed(description="")
    other.model_post_init(None)
    return other


def _titles_in_rooms(doc: Document) -> tuple[str, ...]:
    levels = (one for one in levels_in(doc) if one.mode_traits.has_grid and not one.queue)
    return tuple(_in_other_contest(one).name for one in levels)


def bundled_documents() -> Iterator[tuple[str, object]]:
    """Each with its file. They are validated only, since checking them in play takes seconds."""
    for name, entry in zip(bundled.names("specials"), shelf(), strict=True):
        yield f"levels/specials/{name}.json", entry
    yield "levels/families.json", families()
    for folder in ("shapes", "modes", "welcome", "packs"):
        for name in bundled.names(folder):
            data = json_text.parse(bundled.text(folder, name))
            doc = validate(kind_of(data), data)
            titles = _titles_in_rooms(doc) if folder in ("modes", "packs") else ()
            yield f"levels/{folder}/{name}.json", (doc, titles)


def bundled_messages() -> Iterator[tuple[str, str, str]]:
    """The file, the context and the words of each."""
    for file, document in bundled_documents():
        listener = _Listener()
        language = Language("", "en", listener)
        for text in texts_in(document):
            said_in(language, text)
        yield from ((file, *asked) for asked in listener.asked)
