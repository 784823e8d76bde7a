"""Each test goes through the fields that there are, so a new one is tried without being named."""

import json
from collections import namedtuple
from dataclasses import dataclass, fields, replace
from pathlib import Path

import pytest

from game.engine.board import Board, Slide
from game.engine.goals import GOALS
from game.engine.level import Level
from game.engine.play import Play
from game.engine.relevance import Relevance
from game.engine.rules import Rules
from game.engine.shapes import Shape
from game.engine.tally import Tally
from game.formats.building import to_level
from game.formats.documents import read_data, to_data
from game.formats.model.level import LevelDoc
from game.formats.play_keys import play_key
from game.search.identity import identity_for
from tests.support.boards import level

GRID = Board.empty(6, 6).grid
ALL_MATTERS = {"gravity": "piece", "clear": "groups"}


def board_with(cells):
    """Every field holds just these cells."""
    holders = {int: cells, tuple: (cells,), dict: {"#ff0000": cells}}
    return Board(GRID, *(holders[type(usual)] for usual in Board._field_defaults.values()))


def test_every_field_of_a_board_follows_its_cells():
    low, high, end = (GRID.box(0, y, width, 1) for y, width in ((0, 3), (2, 3), (2, 1)))
    assert board_with(high).after([Slide(high, down=2)]) == board_with(low)
    assert board_with(low).lifted(2) == board_with(high)
    assert board_with(high).without(end) == board_with(high ^ end)
    assert board_with(high).with_piece([("#0000ff", low)]).without(low) == board_with(high)
    kept = Relevance.of(Level((), rules=Rules(**ALL_MATTERS))).lean(board_with(high))
    assert kept == board_with(high)._replace(marks={})


# The prover's identity.


def playing(**more):
    play = Play(level(board="A.AA", queue="TOIL", **ALL_MATTERS, **more)).lean_copy()
    return play, play.copy(), identity_for(play.level)


def test_each_field_of_a_play_is_in_the_identity_or_follows_from_it():
    play, other, identity = playing()
    of_level = {"level", "rules", "hovers", "_lands_quietly", "_settles"}
    of_a_new_piece = {"state", "x", "y"}
    not_of_the_future = {"at_rest", "end"}  # A shortcut; and a game that has ended is not kept.
    counted = vars(play).keys() - of_level - of_a_new_piece - not_of_the_future
    assert counted == {"board", "hand", "tally", "piece"}
    other.piece = play.hand.ahead()
    assert identity(other) != identity(play)


@pytest.mark.parametrize("name", [name for name in Board._fields if name not in ("grid", "marks")])
def test_each_field_of_a_board_reaches_the_identity_and_the_key(name):
    play, other, identity = playing()
    other.board = play.board._replace(**{name: getattr(board_with(3), name)})
    assert identity(other) != identity(play)
    assert play_key(replace(play.level, board=other.board)) != play_key(play.level)


@pytest.mark.parametrize("name", vars(playing()[0].hand))
def test_each_field_of_a_hand_reaches_the_identity(name):
    play, other, identity = playing()
    setattr(other.hand, name, "another value")
    assert identity(other) != identity(play)


@pytest.mark.parametrize("name", Tally._fields)
def test_each_total_reaches_the_identity_where_a_rule_reads_it(name):
    goals = [{"kind": kind, "count": 9} for kind in GOALS if GOALS[kind].total == name]
    for goal in goals or [{}]:
        play, other, identity = playing(goal=goal)
        other.tally = play.tally._replace(**{name: 1})
        assert identity(other) != identity(play)


# The key of scores and progress.

BASE = {
    "format": "blockfall-level",
    "shapes": {
        "legend": {"r": {"color": "red"}},
        "shapes": [{"name": "A", "rows": ["#r?"], "color": "blue"}, {"name": "B", "rows": ["#"]}],
    },
    "rules": ALL_MATTERS,
    "board": {"rows": ["aa.a"], "legend": {"a": {"color": "red"}}},
    "queue": [{"shape": "A", "colors": ["red"]}],
    "goal": {"kind": "rows", "count": 3},
}
OTHER_VALUES = {
    "mode": "versus", "seed": 1, "well.width": 11, "well.height": 19,
    "shapes.legend.r.color": "green", "shapes.shapes.0.rows": ["#r", "?."],
    "shapes.shapes.0.color": "green", "shapes.shapes.0.weight": 2, "shapes.shapes.0.pivot": [0, 0],
    "shapes.shapes.0.kicks": "srs", "shapes.shapes.0.turn": "cycle",
    "rules.gravity": "slab", "rules.fall": "after-clear", "rules.entry": "place",
    "rules.clear": "runs", "rules.match": 5, "rules.diagonals": True, "rules.colors": 3,
    "rules.hold": False, "rules.half_turn": True, "rules.previews": 1, "rules.deal": "random",
    "rules.start_level": 2, "rules.max_level": 9, "rules.rows_per_level": 5,
    "rules.lock_delay": 400, "rules.clear_delay": 0,
    "board.rows": ["aaa."], "board.legend.a.color": "green", "board.legend.a.anchored": True,
    "board.legend.a.inert": True, "board.legend.a.bond": "all",
    "queue.0.shape": "B", "queue.0.colors": ["blue"], "goal.kind": "score", "goal.count": 4,
    "limits.pieces": 5, "limits.seconds": 5,
}  # fmt: skip
NOT_OF_PLAY = {"format", "version", "name", "author", "description", "solution"}


def places_of_values(model, outer=()):
    inner = {steps[0]: (steps, one) for steps, one in reversed(list(model.inner_models()))}
    for name in type(model).model_fields.keys() - NOT_OF_PLAY:
        if name in inner:
            yield from places_of_values(inner[name][1], (*outer, *inner[name][0]))
        else:
            yield ".".join(map(str, (*outer, name)))


@pytest.mark.parametrize("place", sorted(places_of_values(read_data(BASE).document)))
def test_each_field_of_a_level_file_reaches_the_key(place):
    """A new field needs a value in `OTHER_VALUES`, or its name in `NOT_OF_PLAY`."""
    doc = read_data(BASE).document
    data = part = to_data(doc)
    *outer, last = (int(step) if step.isdigit() else step for step in place.split("."))
    for step in outer:
        part = part[step] if isinstance(part, list) else part.setdefault(step, {})
    part[last] = OTHER_VALUES[place]
    assert play_key(to_level(LevelDoc.model_validate(data))) != play_key(to_level(doc))


def with_new_field(record, value):
    """As it would be if a later version added a field whose default is 0."""
    kind = type(record)
    if isinstance(record, tuple):
        defaults = [*kind._field_defaults.values(), 0]
        later = namedtuple("Later", [*kind._fields, "later"], defaults=defaults)
        later.traits = getattr(record, "traits", None)
        return later(*record, value)

    @dataclass(frozen=True, eq=kind is not Shape)
    class Later(kind):
        later: object = 0

    return Later(**{one.name: getattr(record, one.name) for one in fields(record)}, later=value)


def grown(now: Level, part, value):
    if part == "level":
        return with_new_field(now, value)
    if part == "shapes":
        return replace(now, shapes=(*now.shapes[:-1], with_new_field(now.shapes[-1], value)))
    if part == "queue":
        return replace(now, queue=(with_new_field(now.queue[0], value),))
    return replace(now, **{part: with_new_field(getattr(now, part), value)})


@pytest.mark.parametrize("part", ["level", "rules", "goal", "board", "shapes", "queue"])
def test_a_new_field_changes_the_key_only_where_it_is_used(part):
    now = to_level(read_data(BASE).document)
    values = [1, 2, "text", {"a": 1}, (now.goal,), (Rules(match=3),), (Rules(match=5),), now.board]
    assert play_key(grown(now, part, 0)) == play_key(now)
    keys = {play_key(now), *(play_key(grown(now, part, value)) for value in values)}
    assert len(keys) == len(values) + 1


def test_released_keys_stay_the_same():
    stored = Path(__file__).parents[1] / "compatibility" / "version-1" / "keys.jsonl"
    cases = [json.loads(line) for line in stored.read_text(encoding="utf-8").splitlines()]
    keys = [play_key(to_level(read_data(case["level"]).document)) for case in cases]
    assert keys == [case["key"] for case in cases]
    assert len(set(keys)) > 40
