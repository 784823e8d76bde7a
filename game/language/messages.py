"""The sentences of the catalogues. Babel finds them by the names of these functions."""

from functools import cache

from game.language.figures import say_whole
from game.language.text import Language, Text, english, said_in

_Places = dict[str, str | int]


def _filled(language: Language, pattern: str, places: _Places) -> str:
    """Only a catalogue's own text is ever a pattern. What fills a place stays text."""
    return pattern.format_map({
        name: said_in(language, value) if isinstance(value, str) else say_whole(language, value)
        for name, value in places.items()
    })  # fmt: skip


def _say_stock(language: Language, context: str, message: str) -> str:
    return language.catalogue.pgettext(context, message)


def _say(language: Language, context: str, message: str, places: _Places) -> str:
    words = language.catalogue
    pattern = words.pgettext(context, message) if context else words.gettext(message)
    return _filled(language, pattern, places)


def _say_counted(language: Language, one: str, many: str, count: int, places: _Places) -> str:
    return _filled(language, language.catalogue.ngettext(one, many, count), places)


@cache
def _fixed(context: str, message: str) -> Text:
    return Text(_say, context, message, {})


def tr(message: str, /, **places: str | int) -> str:
    """A whole sentence or label, as in `tr("{name} has left.", name=name)`. A whole number in a
    place is grouped as the language does it."""
    return Text(_say, "", message, places) if places else _fixed("", message)


def trc(context: str, message: str, /, **places: str | int) -> str:
    """For a word with several meanings. The context tells a translator which this is."""
    return Text(_say, context, message, places) if places else _fixed(context, message)


def trn(one: str, many: str, count: int, /, **places: str | int) -> str:
    """A sentence whose form depends on `count`, which also fills the place `{count}`."""
    return Text(_say_counted, one, many, count, {"count": count, **places})


def stock(context: str, words: str) -> str:
    """Words from a document, which are translated only if they came with the game. The context
    says what they belong to, so a user's level called Sprint keeps its name."""
    return Text(_say_stock, context, english(words)) if words else words
