"""A document has the lowest version that suffices."""

import json

import pytest

from game.engine.inputs import Action, Handling
from game.engine.match import Match
from game.formats.building import to_level
from game.formats.documents import read_data, write_json
from game.formats.model.replay import ReplayDoc
from tests.support.boards import level_doc

TWO_ROWS = level_doc(
    board="XXX....XXX XXX..XXXXX", queue="IO", goal={"kind": "rows", "count": 2}, gravity="row"
)
EARLY_TAP = {"rules_version": 2, "inputs": "drop 2 left 30 drop 60"}


def written(data):
    return json.loads(write_json(read_data(data).document))


def level_with(solution, **fields):
    data = json.loads(write_json(TWO_ROWS))
    del data["version"]
    return data | {"solution": solution} | fields


def won(ticks_before_tap):
    match = Match(to_level(TWO_ROWS), handlings=[Handling(shift_cut=3)])
    for action, ticks in ((Action.DROP, ticks_before_tap), (Action.LEFT, 30), (Action.DROP, 30)):
        match.apply(0, action, True)
        match.apply(0, action, False)
        for _ in range(ticks):
            match.tick()
    return match


def test_a_new_replay_says_version_2_and_its_level_does_not():
    data = json.loads(write_json(ReplayDoc.of(won(2), TWO_ROWS)))
    assert (data["version"], data["rules_version"], data["level"]["version"]) == (2, 2, 1)


def test_a_file_without_a_version_may_use_new_fields_and_raises_its_pack():
    assert read_data(level_with(EARLY_TAP)).warnings == []
    pack = written({"levels": [level_with(EARLY_TAP), level_with(None, version=2)]})
    assert [doc["version"] for doc in (pack, *pack["levels"])] == [2, 2, 1]


@pytest.mark.parametrize("in_pack", [False, True])
def test_in_version_1_a_new_field_is_unknown_and_kept(in_pack):
    level = level_with(EARLY_TAP)
    data = ({"levels": [level]} if in_pack else level) | {"version": 1}
    doc, [warning], _ = read_data(data)
    assert (warning.place[-1], 'raise "version"' in warning.cause) == ("rules_version", True)
    assert (doc.levels[0] if in_pack else doc).solution.rules_version == 1
    again = written(data)
    assert (again["version"], '"rules_version": 2' in json.dumps(again)) == (1, True)
    assert read_data(again).document == doc


def test_an_unknown_field_stays_unused_when_the_version_rises():
    doc = read_data(level_with({"handling": {"buffer": "a note"}}, version=1)).document
    raised = json.loads(write_json(doc.changed(solution=doc.solution.changed(rules_version=2))))
    assert (raised["version"], raised["solution"]["handling"]["buffer (unused)"]) == (2, "a note")
    assert read_data(raised).document.solution.handling.buffer is True
