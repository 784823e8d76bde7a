"""Words that came with the game, which hold only while a design is what they describe."""

# not shown: it only compares and drops words.

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, TypeVar, cast

from game.engine.board.grid import grid_of
from game.formats.model import bundled
from game.formats.model.board import cells_of
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc, PackDoc, StageDoc, entry_of
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.model.stages import stage_as_level

D = TypeVar("D", bound=Document)
_OF_PLAY = "mode shapes well rules board garbage queue goal fail limits repeat"
_MAIN_RULES = "gravity clear match entry specials reactions"
_NUMBER = re.compile(r"\d|^(one|two|three|four|five|six|seven|eight|nine|ten)$", re.IGNORECASE)


class _Stock(NamedTuple):
    texts: frozenset[str]
    stage_names: frozenset[tuple[str, ...]]
    """Each mode's together, since anybody may call one stage "Round 1"."""
    sets: dict[str, str]
    """The name of each bundled set, by its description."""


@cache
def _stock() -> _Stock:
    """From the bare JSON: reading every document would take longer than a frame."""
    modes, packs, sets = (
        {name: json.loads(bundled.text(folder, name)) for name in bundled.names(folder)}
        for folder in ("modes", "packs", "shapes")
    )
    levels = [*modes.values(), *(level for pack in packs.values() for level in pack["levels"])]
    docs = (*levels, *packs.values(), *sets.values())
    texts = {doc.get("description", "") for doc in docs}
    lists = [level["stages"] for level in levels if "stages" in level]
    for text in (stage.get("text", "") for stages in lists for stage in stages):
        texts.add(text if isinstance(text, str) else "\n".join(text))
    names = (tuple(stage.get("name", "") for stage in stages) for stages in lists)
    by_description = {one["description"]: name for name, one in sets.items()}
    return _Stock(frozenset(texts - {""}), frozenset(names), by_description)


def _without_words(stage: StageDoc) -> StageDoc:
    return stage.changed(name="", text="", look=None)


def _design(doc: Document) -> object:
    """All that a description may speak of."""
    if isinstance(doc, LevelDoc):
        return [getattr(doc, name) for name in _OF_PLAY.split()], [*map(_without_words, doc.stages)]
    if isinstance(doc, PackDoc):
        return [*map(_design, doc.levels)]
    return doc.shapes if isinstance(doc, ShapeSetDoc) else None


def _lesson(level: LevelDoc, number: int, like: StageDoc) -> object:
    """What the words of a stage `like` that one may speak of, apart from its board."""
    stage, flat, given = level.stages[number], stage_as_level(level, number), like.given_fields()
    queued = [entry_of(entry).shape for entry in flat.queue or ()] if like.queue else []
    rules = sorted({*_MAIN_RULES.split(), *like.rules.given_fields()})
    own = [getattr(stage, name) for name in ("shapes", "weights", "limits") if name in given]
    return flat.goal, flat.fail, flat.garbage, queued, own, [getattr(flat.rules, n) for n in rules]


def _cells(level: LevelDoc, number: int, like: LevelDoc) -> int:
    rows, well = stage_as_level(level, number).board.rows, like.well
    fitting = tuple(row[: well.width] for row in rows[-well.height :])
    return cells_of(fitting, grid_of(well.width, well.height))


def _words_in(doc: Document) -> set[str]:
    stages = doc.stages if isinstance(doc, LevelDoc) else ()
    return {doc.description, *(text for stage in stages for text in (stage.name, stage.text))}


def _with_true_set(level: LevelDoc) -> LevelDoc:
    """A level's copy of a bundled set keeps that set's description, where no screen shows it."""
    shapes = level.shapes
    if isinstance(shapes, str) or not shapes.description:
        return level
    name = _stock().sets.get(shapes.description)
    if not name or bundled.shape_set(name).shapes == shapes.shapes:
        return level
    return level.changed(shapes=shapes.changed(description=""))


class StockWords:
    """Those of one document, as it was opened."""

    def __init__(self, opened: Document) -> None:
        self._opened = opened
        self._words = words = _words_in(opened) - {""}
        if words:
            names = tuple(one.name for one in opened.stages) if isinstance(opened, LevelDoc) else ()
            numbered = filter(_NUMBER.search, names if names in _stock().stage_names else ())
            self._words = words & {*_stock().texts, *numbered}

    def note_typing(self, before: Document, after: Document) -> None:
        """Words that an edit brings are the designer's, even if they are the same."""
        if self._words:
            self._words = self._words - (_words_in(after) - _words_in(before))

    def has_dropped(self, before: Document, edited: Document, kept: Document) -> bool:
        """Whether `kept_true` has taken out words that the designer had until this edit."""
        return bool((self._words & _words_in(before) & _words_in(edited)) - _words_in(kept))

    def _holds(self, text: str, level: LevelDoc, number: int) -> bool:
        """While the stage asks the same, on a board that is more than half the same."""
        old = self._opened
        assert isinstance(old, LevelDoc)
        for at, stage in enumerate(old.stages):
            if text not in (stage.name, stage.text):
                continue
            if _lesson(old, at, stage) == _lesson(level, number, stage):
                was, now = _cells(old, at, old), _cells(level, number, old)
                if not stage.board or (was ^ now).bit_count() <= (was & now).bit_count():
                    return True
        return False

    def _true_stages(self, level: LevelDoc) -> Iterator[StageDoc]:
        for number, stage in enumerate(level.stages):
            stale = {
                field: ""
                for field, text in (("name", stage.name), ("text", stage.text))
                if text in self._words and not self._holds(text, level, number)
            }
            yield stage.changed(**stale) if stale else stage

    def kept_true(self, doc: D) -> D:
        """Without those that were written for another title or design."""
        old = self._opened
        new: Document = _with_true_set(doc) if isinstance(doc, LevelDoc) else doc
        if doc.description in self._words and (
            doc.name != old.name or _design(doc) != _design(old)
        ):
            new = new.changed(description="")
        if self._words and isinstance(new, LevelDoc) and isinstance(old, LevelDoc):
            stages = tuple(self._true_stages(new))
            new = new if stages == new.stages else new.changed(stages=stages)
        return cast(D, new)
