"""Each test goes through the fields that there are, so a new one is tried without being named."""

import json
from collections import namedtuple
from dataclasses import dataclass, fields, replace
from pathlib import Path

import pytest

from game.engine.board.board import Board, Slide
from game.engine.pieces.shapes import Shape
from game.engine.play.play import Play
from game.engine.rules.goal_set import GoalSet
from game.engine.rules.level import Level
from game.engine.rules.relevance import Relevance
from game.engine.rules.rules import Rules
from game.engine.rules.tally import Tally
from game.formats.building import to_level
from game.formats.documents import read_data
from game.formats.model.base import spelt
from game.formats.model.goal import GoalDoc
from game.formats.model.json_data import to_data
from game.formats.model.level import LevelDoc, StageDoc
from game.formats.play.record_keys import play_key
from game.search.prover.transposition import transposition_key_for
from tests.support.boards import level

GRID = Board.empty(6, 6).grid
ALL_MATTERS = {"gravity": "piece", "clear": "groups"}


def board_with(cells):
    """Every field holds just these cells."""
    holders = {int: cells, tuple: (cells,), dict: {"#ff0000": cells}}
    return Board(GRID, *(holders[type(usual)] for usual in Board._field_defaults.values()))


def cells_in(cells):
    """With walls that stay where they are."""
    return board_with(cells)._replace(walls=GRID.box(5, 0, 1, 6))


def test_every_field_of_a_board_follows_its_cells():
    low, high, end = (GRID.box(0, y, width, 1) for y, width in ((0, 3), (2, 3), (2, 1)))
    assert cells_in(high).after([Slide(high, down=2)]) == cells_in(low)
    assert cells_in(low).lifted(2) == cells_in(high)
    assert cells_in(high).without(end) == cells_in(high ^ end)
    assert cells_in(high).with_piece([("#0000ff", low)]).without(low) == cells_in(high)
    kept = Relevance.of(Level((), rules=Rules(**ALL_MATTERS))).lean(cells_in(high))
    assert kept == cells_in(high)._replace(marks={})


# The prover's identity.


def playing(**more):
    play = Play(level(board="A.AA", queue="TOIL", **ALL_MATTERS, **more)).lean_copy()
    return play, play.copy(), transposition_key_for(play.level)


def test_each_field_of_a_play_is_in_the_identity_or_follows_from_it():
    play, other, identity = playing(garbage={"start": 1})
    of_level = {
        "whole",
        "seed",
        "level",
        "rules",
        "hovers",
        "_lands_quietly",
        "_settles",
        "_drop_table",
    }
    of_a_new_piece = {"state", "x", "y", "has_turned", "_was_blocked", "soft_rows"}
    not_of_the_future = {"at_rest", "solid", "end"}  # Shortcuts; and an ended game is not kept.
    counted = vars(play).keys() - of_level - of_a_new_piece - not_of_the_future
    assert counted == {"board", "hand", "tally", "piece", "feed", "last_piece"}
    for name, value in (("piece", play.hand.ahead()), ("feed", "another"), ("last_piece", 9)):
        other = play.copy()
        setattr(other, name, value)
        assert identity(other) != identity(play)


@pytest.mark.parametrize("name", [name for name in Board._fields if name not in ("grid", "marks")])
def test_each_field_of_a_board_reaches_the_identity_and_the_key(name):
    play, other, identity = playing()
    other.board = play.board._replace(**{name: getattr(board_with(3), name)})
    assert identity(other) != identity(play)
    assert play_key(replace(play.level, board=other.board)) != play_key(play.level)


@pytest.mark.parametrize("name", vars(playing(tray=2)[0].hand))
def test_each_field_of_a_hand_reaches_the_identity(name):
    play, other, identity = playing(tray=2)
    setattr(other.hand, name, "another value")
    assert identity(other) != identity(play)


@pytest.mark.parametrize("name", Tally._fields)
def test_each_total_reaches_the_identity_where_a_rule_reads_it(name):
    """A chain that is over matters only through the progress of a goal."""
    play, other, identity = playing(goal={"kind": "score", "count": 9}, scoring="modern")
    other.tally = play.tally._replace(**{name: (1,) if name == "progress" else 1})
    assert (identity(other) != identity(play)) == (name != "longest_chain")


# The key of scores and progress.

REACTION = {
    "name": "One",
    "when": "turn",
    "find": ["T#"],
    "make": ["c?"],
    "tests": {"T": {}},
    "changes": {"c": {"color": "red"}},
    "also": {"in": "row", "find": "#", "make": "x"},
}
BASE = {
    "format": "blockfall-level",
    "version": 3,
    "shapes": {
        "legend": {"r": {"color": "red"}},
        "shapes": [{"name": "A", "rows": ["#r?"], "color": "blue"}, {"name": "B", "rows": ["#"]}],
    },
    "rules": ALL_MATTERS
    | {
        "specials": [{"name": "s"}, {"name": "t"}],
        "sprinkle": [{"special": "s", "every": 2}],
        "speeds": [{"level": 2}],
        "reactions": [REACTION, REACTION | {"name": "Other"}],
    },
    "fail": [{"kind": "cells", "count": 9}],
    "board": {"rows": ["aa.a"], "legend": {"a": {"color": "red"}}},
    "queue": [{"shape": "A", "colors": ["red"]}],
    "goal": {"kind": "rows", "count": 3},
    "garbage": {"start": 1},
}
STAGE = {"goal": {"kind": "rows", "count": 1}}
NEEDS = {
    "goal.rows": {"goal": {"kind": "spins", "count": 1}},
    "goal.picture": {"goal": {"kind": "picture", "picture": ["##"]}},
    "goal.special": {"goal": {"kind": "cells", "count": 1}},
    "goal.reaction": {"goal": {"kind": "set-off", "count": 1, "reaction": "One"}},
    "limits.lives": {"mode": "tower"},
    "shapes.legend.r.random": {"shapes": BASE["shapes"] | {"legend": {"r": {"special": "t"}}}},
    "repeat": {"stages": [STAGE]},
}
"""For the fields that mean nothing in `BASE`."""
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
    "limits.pieces": 5, "limits.seconds": 5, "limits.lives": 1,
    "rules.hidden_rows": 1, "rules.overflow": "vanish", "rules.tray": 3, "rules.flip": True,
    "rules.double_turn": True, "rules.half_kicks": True, "rules.hide_queue": True, "rules.fade": 5,
    "rules.scoring": {"clears": [1]}, "rules.attack": "modern",
    "board.legend.a.wall": True, "board.legend.a.tough": True, "board.legend.a.piece": "p",
    "goal.exact": True, "goal.within": "phase", "goal.color": "red", "goal.rows": 0,
    "goal.picture": ["#"], "stages": [STAGE], "repeat": True,
    "garbage.start": 2, "garbage.keep": 2, "garbage.every_pieces": 2, "garbage.every_seconds": 2,
    "garbage.rows": 2, "garbage.total": 2, "garbage.gap_moves": 2, "garbage.anchored": 2,
    "garbage.anchored_rows": 2, "garbage.special": "s", "garbage.special_share": 5,
    "garbage.colored": True, "board.legend.a.special": "s", "queue.0.specials": ["s"],
    "goal.special": "s", "goal.reaction": "Other", "fail.0.count": 8,
    "shapes.legend.r.special": "s", "shapes.legend.r.random": True,
    "shapes.shapes.0.drawings": [["#r?"]] * 3, "shapes.shapes.0.never_first": True,
    "rules.spin": "both", "rules.entry_at": [1, 1], "rules.pieces_per_level": 3,
    "rules.seconds_per_level": 3, "rules.lock_reset": "fall", "rules.drop_key": "land",
    "rules.down_locks": True, "rules.memory": 2, "rules.tries": 2, "rules.opening_colors": 2,
    "rules.opening_pieces": 3, "rules.speeds.0.level": 3,
    "rules.speeds.0.rows_per_second": "instant",
    "rules.speeds.0.lock_delay": 0, "rules.speeds.0.entry_delay": 0,
    "rules.speeds.0.clear_delay": 0, "rules.specials.0.next": "t",
    "rules.specials.0.inert": True, "rules.specials.0.anchored": True,
    "rules.sprinkle.0.special": "t", "rules.sprinkle.0.every": 3, "rules.sprinkle.0.share": 3,
} | {
    f"rules.reactions.0.{place}": value
    for place, value in {
        "when": "rest", "every": 2, "every_seconds": 2, "find": [".T"], "make": ["?c"],
        "turns": "all", "points": 1, "also.in": "well", "also.find": "!", "also.make": "k",
        "tests.T.special": "s", "tests.T.color": "red", "tests.T.inert": False,
        "tests.T.clearing": False, "tests.T.same": "color", "tests.T.is": "wall",
        "changes.c.color": "blue", "changes.c.special": "s", "changes.c.new": True,
    }.items()
}  # fmt: skip
TRIED_ELSEWHERE = {f"fail.0.{name}" for name in GoalDoc.model_fields if name != "count"}
"""A condition that loses is built as a goal is."""
NOT_OF_PLAY = {
    "format",
    "version",
    "name",
    "author",
    "description",
    "medals",
    "look",
    "solution",
    "rank",
    "text",
    "outlines",
    "note",
    "symbol",
    "say",
}


def places_of_values(model, outer=()):
    inner = {steps[0]: (steps, one) for steps, one in reversed(list(model.inner_models()))}
    for name in type(model).model_fields.keys() - NOT_OF_PLAY:
        if name in inner:
            yield from places_of_values(inner[name][1], (*outer, *inner[name][0]))
        else:
            yield ".".join(map(str, (*outer, spelt(name))))


@pytest.mark.parametrize(
    "place", sorted({*places_of_values(read_data(BASE).document)} - TRIED_ELSEWHERE)
)
def test_each_field_of_a_level_file_reaches_the_key(place):
    """A new field needs a value in `OTHER_VALUES`, or its name in `NOT_OF_PLAY`."""
    doc = read_data(BASE | NEEDS.get(place, {})).document
    data = part = to_data(doc)
    *outer, last = (int(step) if step.isdigit() else step for step in place.split("."))
    for step in outer:
        part = part[step] if isinstance(part, list) else part.setdefault(step, {})
    part[last] = OTHER_VALUES[place]
    assert play_key(to_level(LevelDoc.model_validate(data))) != play_key(to_level(doc))


IN_A_STAGE = {
    "goal": {"kind": "rows", "count": 2}, "limits": {"pieces": 4}, "on_fail": "retry",
    "shapes": "gentle", "weights": {"A": 3}, "rules": {"hold": False}, "garbage": {}, "board": {},
    "queue": ["B"], "fail": [],
}  # fmt: skip


@pytest.mark.parametrize("name", sorted(StageDoc.model_fields.keys() - NOT_OF_PLAY))
def test_each_field_of_a_stage_reaches_the_key_and_survives_a_save(name):
    plain, other = (
        read_data(BASE | {"stages": [STAGE, STAGE | change]}).document
        for change in ({}, {name: IN_A_STAGE[name]})
    )
    assert play_key(to_level(other)) != play_key(to_level(plain))
    assert read_data(to_data(other)).document == other


def key_with(**rules):
    return play_key(to_level(read_data(BASE | {"rules": BASE["rules"] | rules}).document))


def test_words_and_looks_of_specials_and_reactions_are_outside_the_key():
    worded = [{"name": "s", "note": "It shines.", "symbol": "star"}, {"name": "t", "symbol": ["#"]}]
    renamed = REACTION | {"name": "Two", "say": "Pop", "find": ["U#"], "tests": {"U": {}}}
    assert key_with(specials=worded, reactions=[renamed, REACTION]) == key_with()


def test_specials_that_swap_their_names_change_the_key():
    keys = {key_with(specials=[{"name": one, "inert": True}, other]) for one, other in ("st", "ts")}
    assert len(keys) == 2


def with_new_field(record, value):
    """As it would be if a later version added a field whose default is 0."""
    kind = type(record)
    if isinstance(record, tuple):
        defaults = [*kind._field_defaults.values(), 0]
        later = namedtuple("Later", [*kind._fields, "later"], defaults=defaults)
        later.traits = getattr(record, "traits", None)
        later.lasts = later.is_about_all = True
        later.reaction = ""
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
    if part == "goal":
        return replace(now, goals=GoalSet([with_new_field(now.goals[0], value)]))
    if part == "queue":
        return replace(now, queue=(with_new_field(now.queue[0], value),))
    return replace(now, **{part: with_new_field(getattr(now, part), value)})


@pytest.mark.parametrize("part", ["level", "rules", "goal", "board", "shapes", "queue"])
def test_a_new_field_changes_the_key_only_where_it_is_used(part):
    now = to_level(read_data(BASE).document)
    values = [1, 2, "text", {"a": 1}, now.goals, (Rules(match=3),), (Rules(match=5),), now.board]
    assert play_key(grown(now, part, 0)) == play_key(now)
    keys = {play_key(now), *(play_key(grown(now, part, value)) for value in values)}
    assert len(keys) == len(values) + 1


def test_released_keys_stay_the_same():
    stored = Path(__file__).parents[1] / "compatibility" / "version-1" / "keys.jsonl"
    cases = [json.loads(line) for line in stored.read_text(encoding="utf-8").splitlines()]
    # As in a code: the samples name CSS colours, which in a typed file are the level's own.
    docs = [read_data(case["level"], is_literal=True).document for case in cases]
    keys = [play_key(to_level(doc)) for doc in docs]
    assert keys == [case["key"] for case in cases]
    assert len(set(keys)) > 40
