"""The levels that a host can come back to, and turning a race into a battle or back."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.rules.garbage import open_columns, overhangs
from game.engine.rules.level import Level
from game.formats.model.contest import with_opponent, without_opponent
from game.formats.model.level import LevelDoc
from game.formats.model.rules import RulesDoc
from game.formats.stock_words import StockWords
from game.ui.screens.screen import Screen

_MOST_KEPT = 20


class RoomLevel(NamedTuple):
    doc: LevelDoc
    editor: Screen | None = None
    """The one whose draft it is."""


class RoomLevels:
    def __init__(self) -> None:
        self._earlier: list[LevelDoc] = []

    def note(self, doc: LevelDoc) -> None:
        self._earlier = [doc, *(one for one in self._earlier if one != doc)][:_MOST_KEPT]

    def to_choose_from(self, screens: Sequence[Screen]) -> list[RoomLevel]:
        """The drafts of open editors, and then the earlier levels from the latest."""
        drafts = [RoomLevel(doc, one) for one in reversed(screens) if (doc := one.draft_level())]
        drafted = [one.doc for one in drafts]
        return drafts + [RoomLevel(doc) for doc in self._earlier if doc not in drafted]


def _takes_garbage(part: Level) -> bool:
    """It would make a puzzle or a tiling unsolvable, and it needs room to rise."""
    if part.queue is not None or any(goal.traits.fills_well for goal in part.goals):
        return False
    return not overhangs(part.board) and len(open_columns(part.board, 0)) > 1


def can_switch_contest(level: Level) -> bool:
    return level.has_attacks or (
        level.mode_traits.has_grid and all(map(_takes_garbage, level.parts))
    )


def _as_race(doc: LevelDoc) -> LevelDoc:
    """An attack table alone would keep it a battle."""
    stages = tuple(one.changed(rules=one.rules.changed(attack=None)) for one in doc.stages)
    rules = doc.rules.changed(attack=RulesDoc().attack)
    return without_opponent(doc.changed(rules=rules, stages=stages))


def with_other_contest(doc: LevelDoc, is_battle: bool) -> LevelDoc:
    """`is_battle` is what it is now. A solo level's words hold without its attack table too."""
    if is_battle and not doc.mode_traits.has_opponent:
        return _as_race(doc)
    return StockWords(doc).kept_true(_as_race(doc) if is_battle else with_opponent(doc))
