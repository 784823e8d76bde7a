"""Marking a document's words, so that those which came with the game are shown translated.

The catalogue is the only table of them. Its context for a name quotes a witness of what the name
belongs to, so a level is recognised in a replay or a code, and a user's own "Sprint" is not.
"""

import re
from functools import lru_cache

from game.formats.model.base import Model
from game.formats.model.earlier_titles import EARLIER_TITLES
from game.language import english, shown, stock
from game.language.text import ENGLISH, Language, Text, said_in

_WITNESS = 24
_WORD = re.compile("[A-Za-z].*[A-Za-z]")
_OF_SPECIALS = "special", "next", "specials"


def drawing_witness(rows: tuple[str, ...]) -> str:
    return "/".join(rows)[:_WITNESS]


def text_witness(text: str) -> str:
    return text[:_WITNESS].partition("\n")[0].rstrip()


@lru_cache(maxsize=512)
def _shared(context: str, name: str) -> str:
    """The levels of a pack mostly have the same shapes and specials."""
    return stock(context, name)


def mark_name(model: Model, field: str, kind: str, witness: str) -> None:
    """Only while the model is being made. A letter or a number is the same in every language."""
    name = model.__dict__[field]
    if witness and len(name) < 80 and _WORD.search(name):
        model.__dict__[field] = _shared(f"bundled {kind}: {witness}", name)  # not shown


def _say_earlier_title(language: Language, name: str, witness: str) -> str:
    name_today, witness_today = EARLIER_TITLES[name, witness]
    today = _shared(f"bundled title: {witness_today}", name_today)  # not shown
    return name if language is ENGLISH else said_in(language, today)


def mark_title(model: Model, description: str) -> None:
    """One from an earlier release has the translation of today's."""
    name, witness = model.__dict__["name"], text_witness(description)
    if (name, witness) in EARLIER_TITLES:
        model.__dict__["name"] = Text(_say_earlier_title, english(name), witness)
    else:
        mark_name(model, "name", "title", witness)


def mark_text(model: Model, field: str, kind: str) -> None:
    """Whole sentences need no witness."""
    model.__dict__[field] = stock(f"bundled {kind}", model.__dict__[field])


def mark_references(model: Model, specials: dict[str, str], reactions: dict[str, str]) -> None:
    """Gives each mention of a special or a reaction the marked name that it stands for."""
    values = model.__dict__
    for field in _OF_SPECIALS:
        if value := values.get(field):
            if isinstance(value, str):
                values[field] = specials.get(value, value)
            elif isinstance(value[0], str):
                values[field] = tuple(specials.get(name, name) for name in value)
    if name := values.get("reaction"):
        values["reaction"] = reactions.get(name, name)
    for place, inner in model.inner_models():
        if place[0] != "shapes" or len(place) == 1:  # A set's many shapes mention none.
            mark_references(inner, specials, reactions)


def would_turn_english(model: Model, field: str) -> bool:
    """Whether an edit has changed the witness of words that are shown translated."""
    words = getattr(model, field)
    if shown(words) == words:
        return False
    reopened = model.changed(**{field: english(words)})
    reopened.model_post_init(None)
    return shown(getattr(reopened, field)) != shown(words)
