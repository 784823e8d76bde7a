"""The key under which a level's scores and progress are filed.

The fields of the first release are hashed one by one, as they were then. Any other field of a
level or its parts joins them by itself, and only where it is not at its default. So a new field
cannot be forgotten, and leaves the key of each level that does not use it as it was.
"""

# not shown: its strings are lists of field names.

from collections.abc import Mapping, Set
from dataclasses import is_dataclass
from functools import cache
from hashlib import sha256
from typing import Any

from game.engine.board.grid import Grid
from game.engine.board.specials import Special
from game.engine.pieces.shapes import Shape
from game.engine.rules.level import Level, Queued
from game.engine.rules.relevance import colors_matter
from game.engine.slots import defaults_of

_NOT_OF_PLAY = ("name", "marks", "text", "outlines", "rank", "note", "symbol", "say")
_FIRST_OF_LEVEL = "shapes board rules queue goals piece_limit time_limit seed mode"
_FIRST_OF_BOARD = "grid filled pieces colors inert anchored"
_FIRST_OF_SHAPE = "cells colors pivot weight kicks turn"
_FIRST_OF_QUEUED = "shape colors"
_FIRST_OF_GOAL = "kind target"


@cache
def _defaults(record: Any, apart_from: str) -> dict[str, object]:
    found = defaults_of(record)
    left_out = {*_NOT_OF_PLAY, *apart_from.split()}
    return {name: found[name] for name in sorted(found.keys() - left_out)}


def _changed(record: Any, apart_from: str = "") -> list[tuple[str, object]]:
    return [
        (name, _plain(value))
        for name, default in _defaults(record.__class__, apart_from).items()
        if (value := getattr(record, name)) != default
    ]


def _plain(value: Any) -> object:
    """A value whose text is the same in every run."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Level):  # A stage's.
        return play_key(value)
    if isinstance(value, Special):
        return value.name, _changed(value)
    if is_dataclass(value) or hasattr(value, "_fields"):
        return _changed(value)
    if isinstance(value, Grid):
        return value.width, value.height
    if isinstance(value, Mapping | Set):
        return sorted(map(_plain, value.items() if isinstance(value, Mapping) else value), key=repr)
    return tuple(map(_plain, value))


def _reactions_in_goals(level: Level) -> list[tuple[int, str]]:
    """A reaction's name counts only where a goal goes by it."""
    named = {goal.reaction for goal in (*level.goals, *level.fails) if goal.reaction}
    return [(n, one.name) for n, one in enumerate(level.rules.reactions) if one.name in named]


def play_key(level: Level) -> str:
    """A hash of all that affects play. Names and notes do not, nor colours that never match."""
    board, (goal, *more_goals), by_color = level.board, level.goals, colors_matter(level)
    number = {shape: index for index, shape in enumerate(level.shapes)}

    def shape_facts(shape: Shape) -> object:
        kicks = shape.kicks if isinstance(shape.kicks, str) else sorted(shape.kicks.items())
        colors = shape.colors if by_color else [color is None for color in shape.colors]
        first = shape.cells, colors, shape.pivot, shape.weight, kicks, shape.turn
        return *first, *_changed(shape, _FIRST_OF_SHAPE)

    def queued_facts(entry: Queued) -> object:
        return number[entry.shape], entry.colors, *_changed(entry, _FIRST_OF_QUEUED)

    goal_facts = goal.kind, goal.target, *_changed(goal, _FIRST_OF_GOAL), *map(_plain, more_goals)
    facts = (
        level.mode,
        [shape_facts(shape) for shape in level.shapes],
        (board.grid.width, board.grid.height, *_changed(board, _FIRST_OF_BOARD)),
        [hex(cells) for cells in (board.filled, board.inert, board.anchored)],
        sorted(map(hex, board.pieces)),
        by_color and sorted((color, hex(cells)) for color, cells in board.colors.items()),
        _changed(level.rules),
        level.queue and [queued_facts(entry) for entry in level.queue],
        (goal_facts, level.piece_limit, level.time_limit, level.seed),
        *_changed(level, _FIRST_OF_LEVEL),
        *_reactions_in_goals(level),
    )
    return sha256(repr(facts).encode()).hexdigest()[:20]
