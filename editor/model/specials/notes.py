"""Notes that came with the game, which hold only while their specials do what they did."""

import re
from collections.abc import Callable
from functools import cache

from editor.model.specials.edits import in_view, specials_named, with_rules
from editor.model.specials.pictures import ALSO, Pictures
from editor.model.specials.shelf import shelf
from game.formats.codecs import json_text
from game.formats.model import bundled
from game.formats.model.level import LevelDoc
from game.formats.model.reactions import ReactionDoc
from game.formats.model.rules import RulesDoc
from game.formats.model.specials import SpecialDoc

_LISTS = {"specials", "reactions"}
_NOTE = re.compile(r'"note": ("(?:[^"\\]|\\.)*")')
"""Reading every mode whole would take longer than a frame."""


@cache
def _stock_notes() -> frozenset[object]:
    texts = (bundled.text("modes", name) for name in bundled.names("modes"))  # not shown
    of_modes = (json_text.parse(note) for text in texts for note in _NOTE.findall(text))
    return frozenset((*of_modes, *(one.note for entry in shelf() for one in entry.specials)))


def _effect(doc: ReactionDoc, rules: RulesDoc) -> object:
    """Without what a note does not tell of: its name, its points, and blank margins. None while
    it does nothing."""
    pictures = Pictures(doc, rules)
    if not pictures.changes:
        return None
    left, top = min({*pictures.tests, *pictures.changes} - {ALSO}, default=(0, 0))
    places = frozenset(
        (at if at == ALSO else (at[0] - left, at[1] - top), type(one), one)
        for side in (pictures.tests, pictures.changes)
        for at, one in side.items()
    )
    reach = doc.also and (doc.also.in_, pictures.width, pictures.height)
    return doc.when, doc.every, doc.every_seconds, doc.turns, places, reach


def _behaviour(special: SpecialDoc, rules: RulesDoc) -> object:
    own = (doc for doc in rules.reactions if special.name in specials_named(doc))
    effects = {_effect(doc, rules) for doc in own} - {None}
    return special.value._replace(symbol="", note=""), effects


def _without_notes(level: LevelDoc, is_stale: Callable[[SpecialDoc, int | None], bool]) -> LevelDoc:
    has_own = (n for n, one in enumerate(level.stages) if one.rules.given_fields() & _LISTS)
    for stage in (None, *has_own):
        rules = in_view(level, stage).rules
        specials = tuple(
            one.changed(note="")
            if one.note and one.note in _stock_notes() and is_stale(one, stage)
            else one
            for one in rules.specials
        )
        if specials != rules.specials:
            level = with_rules(level, stage, rules.changed(specials=specials))
    return level


def without_stale_notes(before: LevelDoc, after: LevelDoc) -> LevelDoc:
    """The player's key then has the sentences of the reactions. A designer's own note stays."""

    def is_stale(special: SpecialDoc, stage: int | None) -> bool:
        old, new = in_view(before, stage).rules, in_view(after, stage).rules
        was = next((one for one in old.specials if one.name == special.name), None)
        return bool(was and _behaviour(was, old) != _behaviour(special, new))

    return _without_notes(after, is_stale)


def without_notes_naming(level: LevelDoc, name: str) -> LevelDoc:
    word = re.compile(rf"\b{re.escape(name)}s?\b", re.IGNORECASE)
    return _without_notes(level, lambda special, _: bool(word.search(special.note)))
