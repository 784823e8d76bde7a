"""The ready-made specials. Each is ordinary rules, with a small board that shows them."""

from functools import cache
from typing import Any, NamedTuple

from editor.model.drafts import is_blank, unused_name
from editor.model.specials.edits import in_view, names_in, specials_named, with_added, with_rules
from editor.model.specials.references import (
    with_special_renamed,
    without_special,
)
from game.engine.rules.reactions.reaction import CLEAR, MARK
from game.formats.codecs import json_text
from game.formats.mending import mended
from game.formats.model import bundled
from game.formats.model.base import Model, Validation
from game.formats.model.board import BoardDoc
from game.formats.model.bundled_words import mark_references, mark_text
from game.formats.model.level import LevelDoc
from game.formats.model.level_parts import set_of
from game.formats.model.reactions import ReactionDoc, Reactions
from game.formats.model.rules import RulesDoc, to_rules
from game.formats.model.specials import Specials, Sprinkles
from game.language import sentences, shown, tr
from game.text.reactions import sprinkle_words


class ShelfEntry(Model):
    name: str
    line: str
    specials: Specials
    sprinkle: Sprinkles
    reactions: Reactions
    example: BoardDoc
    """The cells of its named piece are dropped, and then lock."""

    def model_post_init(self, context: Any, /) -> None:
        mark_text(self, "name", "shelf")
        mark_text(self, "line", "note")
        mark_references(self, {one.name: one.name for one in self.specials}, {})

    @property
    def rules(self) -> RulesDoc:
        own = {name: getattr(self, name) for name in ("specials", "sprinkle", "reactions")}
        return RulesDoc().changed(**own)


@cache
def shelf() -> tuple[ShelfEntry, ...]:
    texts = (bundled.text("specials", name) for name in bundled.names("specials"))  # not shown
    return tuple(
        ShelfEntry.model_validate(json_text.parse(text), context=Validation()) for text in texts
    )


class Taken(NamedTuple):
    level: LevelDoc

    news: str


def _with_free_names(rules: RulesDoc, level: LevelDoc) -> RulesDoc:
    taken = names_in(level, "specials")
    own, holder = {one.name for one in rules.specials}, LevelDoc().changed(rules=rules)
    for special in rules.specials:
        if not taken.isdisjoint((special.name, shown(special.name))):
            # "4" must not become "4 2", or lose its figure as a counted name does.
            numbered = tr("number {figure}:", figure=special.name)
            stem = shown(numbered if special.name.isdigit() else special.name)
            own.add(name := unused_name(stem, {stem, *taken, *own}))
            holder = with_special_renamed(holder, special.name, name)
    taken = names_in(level, "reactions")
    reactions = (
        one.changed(name=unused_name(shown(one.name), taken)) if one.name in taken else one
        for one in holder.rules.reactions
    )
    return holder.rules.changed(reactions=tuple(reactions))


def _lacks_clears(rules: RulesDoc) -> bool:
    """Whether its reactions wait for a clear that can never come."""
    starters = (one.value for one in rules.reactions if one.when != CLEAR)
    marks = any(change.kind == MARK for one in starters for change in one.changes)
    return rules.clear_traits.never and not marks


def _is_a_fall(doc: ReactionDoc) -> bool:
    """A cell over an empty place, which some gravities leave nothing to do for."""
    return doc.find[1:] == (".",)


def taken_from_shelf(level: LevelDoc, stage: int | None, entry: ShelfEntry) -> Taken:
    """With its specials sprinkled, so that the next game has them."""
    new, view = _with_free_names(entry.rules, level), in_view(level, stage)
    if view.rules.gravity_traits.packs_columns and view.rules.fall == "after-lock":
        new = new.changed(reactions=tuple(one for one in new.reactions if not _is_a_fall(one)))
    if queue := view.queue:
        sprinkle = (one.changed(every=min(one.every or 1, len(queue))) for one in new.sprinkle)
        new = new.changed(sprinkle=tuple(sprinkle))
    level = with_added(level, stage, new)
    rules = in_view(level, stage).rules
    news = [sprinkle_words(one.value, to_rules(rules)) for one in new.sprinkle]
    if all(one.when == CLEAR for one in new.reactions) and _lacks_clears(rules):
        level = with_rules(level, stage, rules.changed(clear="rows"))
        news.append(tr("It needs clears, so full rows now clear."))
    if stage is None and all(map(is_blank, set_of(level).shapes)):
        level = level.changed(shapes=LevelDoc().shapes)
        news.append(tr("You have drawn no shape yet, so the level got the usual seven."))
    if (merged := mended(level, only_errors=True)) != level:
        assert isinstance(merged, LevelDoc)
        level = merged
        news.append(tr("Colours matter now, so those that look alike were made one."))
    return Taken(level, sentences(*news))


def _helpers_of(entry: ShelfEntry) -> set[str]:
    """The notes of the specials that only its reactions bring into a game."""
    made = {change.special for one in entry.reactions for change in one.changes.values()}
    made -= {one.special for one in entry.sprinkle}
    made |= {one.next for one in entry.specials if one.name in made}
    return {one.note for one in entry.specials if one.name in made}


def put_back(level: LevelDoc, stage: int | None, name: str) -> LevelDoc:
    """Without the special, and without the helpers that came from the shelf with it."""
    rules = in_view(level, stage).rules
    notes = {note for entry in shelf() for note in _helpers_of(entry)}
    own = [names for names in map(specials_named, rules.reactions) if name in names]
    helpers = [
        one.name
        for one in rules.specials
        if one.note in notes and one.name != name and any(one.name in names for names in own)
    ]
    is_helper = any(one.name == name and one.note in notes for one in rules.specials)
    for gone in (name, *helpers * (not is_helper)):
        level = without_special(level, stage, gone)
    return level
