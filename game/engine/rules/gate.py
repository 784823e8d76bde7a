"""The one gate in front of every shortcut: bounds, faster copies of rules, and lean boards.

A shortcut states the fields and values that it knows. A level passes only if each of its other
fields is at its default. So a new field, or a new value of an old one, turns every shortcut off
until someone has checked the shortcut and told it of the field.
"""

# not shown: its strings are lists of field names.

from collections.abc import Container, Iterator, Mapping
from typing import Any

from game.engine.board.board import Board
from game.engine.board.specials import Special
from game.engine.pieces.shapes import Shape
from game.engine.rules.attack_tables import AttackTable
from game.engine.rules.goals import Goal
from game.engine.rules.level import GarbagePlan, Level, LevelStage, Queued
from game.engine.rules.reactions.reaction import Also, Change, Reaction, Test
from game.engine.rules.rules import Rules, Sprinkle
from game.engine.rules.score_tables import ScoreTable
from game.engine.slots import defaults_of

ANY = None
Values = Container[Any] | None


class Known:
    """For each kind of record, the fields that a shortcut knows and the values they may have."""

    def __init__(self, fields: Mapping[type, Mapping[str, Values]]) -> None:
        self.fields = fields
        self._limits = {kind: _limits_of(kind, known) for kind, known in fields.items()}

    def where(self, kind: type, /, **fields: Values) -> "Known":
        """The same but for these fields, as in `where(Rules, gravity=["block"])`."""
        return Known({**self.fields, kind: {**self.fields.get(kind, {}), **fields}})

    def admits(self, level: Level, board: Board | None = None) -> bool:
        """`board` is that of a game in progress."""
        for record in (*_records_in(level), *filter(None, [board])):
            if (limits := self._limits.get(type(record))) is None:
                return False
            for name, values in limits:
                if getattr(record, name) not in values:
                    return False
        return True


def _limits_of(kind: type, known: Mapping[str, Values]) -> list[tuple[str, Container[Any]]]:
    defaults = defaults_of(kind)
    if misspelt := known.keys() - defaults.keys():
        raise TypeError(f"{kind.__name__} has no field {min(misspelt)}")
    limits = ((name, known.get(name, (default,))) for name, default in defaults.items())
    return [(name, values) for name, values in limits if values is not None]


def _records_in(level: Level) -> Iterator[object]:
    rules = level.rules
    yield from (level, rules, level.board, *level.goals, *level.shapes, *(level.queue or ()))
    yield from filter(None, (level.garbage, rules.score_table, rules.attack_table))
    yield from (*level.fails, *rules.specials, *rules.sprinkle)
    for one in rules.reactions:
        yield from (one, *one.tests, *one.changes)
        yield from filter(None, (one.also, one.also and one.also.test))
    for stage in level.stages:
        yield stage
        yield from _records_in(stage.level)


def _fields(with_any_value: str, **others: Values) -> dict[str, Values]:
    return dict.fromkeys(with_any_value.split(), ANY) | others


STANDARD = Known({
    Level: _fields(
        "shapes board rules queue goals piece_limit time_limit seed garbage stages repeats lives"
        " rank",
        mode=("solo", "versus", "tower"),
    ),
    Rules: _fields(
        "gravity clear match diagonals colors hold half_turn previews start_level max_level"
        " rows_per_level lock_delay clear_delay hidden_rows tray flip double_turn half_kicks"
        " hide_queue fade scoring attack entry_at speeds pieces_per_level seconds_per_level"
        " lock_reset drop_key down_locks memory tries opening_colors opening_pieces",
        fall=("after-lock", "after-clear"),
        entry=("drop", "place"),
        deal=("bag", "random", "memory"),
        spin=("immobile", "corners", "both"),
        overflow=("keep", "vanish"),
    ),
    Board: _fields("grid filled pieces colors marks walls inert anchored tough"),
    Goal: _fields("kind target exact color rows picture places", within=("", "game", "phase")),
    Shape: _fields(
        "name cells colors pivot weight kicks drawings never_first",
        turn=("rotate", "cycle", "none"),
    ),
    Queued: _fields("shape colors"),
    GarbagePlan: _fields(
        "start keep rows total every_pieces every_seconds gap_moves anchored anchored_rows"
        " colored special_share"
    ),
    LevelStage: _fields("level own_board own_garbage own_queue retries name text outlines"),
    ScoreTable: _fields(
        "clears spins phases combo back_to_back all_clear cell phase_bonus color_bonus group_bonus"
        " cracked shattered times_level soft_drop hard_drop minis holds_all_clear"
    ),
    AttackTable: _fields(
        "clears spins phases combo back_to_back all_clear points minis carries_points"
        " holds_all_clear most_at_once growth growth_after"
    ),
})  # fmt: skip
"""What every shortcut has been checked against, so add a field here only if it is harmless to all.

Any gravity, clear rule and kind of goal passes, since a shortcut asks those for their promises.
A faster copy of one names it with `where`."""

STANDARD_REACTIONS = (
    STANDARD.where(Level, fails=ANY)
    .where(Rules, **_fields("specials sprinkle reactions"))
    .where(Board, **_fields("specials lent_inert lent_anchored"))
    .where(Goal, **_fields("special reaction"))
    .where(Shape, specials=ANY)
    .where(Queued, specials=ANY)
    .where(GarbagePlan, special=ANY)
    .where(Special, **_fields("name next inert anchored symbol note"))
    .where(Sprinkle, **_fields("special every share"))
    .where(Reaction, **_fields("when find make turns also points every every_ticks name say"))
    .where(Also, **_fields("within test change"))
    .where(Test, **_fields("kind specials color inert clearing same_color same_special"))
    .where(Change, **_fields("kind color special"))
)
"""The same for the shortcuts that have a copy of the reactions."""

WITH_REACTIONS = STANDARD_REACTIONS
"""For what leaves locks to the engine, such as move generation and lean boards. A field that
changes only what a lock does is added here, with `where`."""
