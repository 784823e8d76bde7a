"""Older files keep their meaning, and are saved as the newest version."""

import json
import re
from copy import deepcopy

import pytest

from editor.model.recovery import read_work
from game.formats.building import to_level
from game.formats.documents import read_data, write_json
from game.formats.migrations import old_fields
from game.formats.model.base import inner_fields
from game.formats.model.json_data import to_data
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.replay import ReplayDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.play.record_keys import play_key
from game.formats.sources import read_text, write_code
from tests.support.boards import level_doc

TRAY = {"rules": {"tray": 3}}


def saved(data):
    return json.loads(write_json(read_data(data).document))


def key_of(data):
    return play_key(to_level(read_data(data).document))


def warnings_of(data):
    return [str(one) for one in read_data(data).warnings]


@pytest.mark.parametrize("version", [None, 1, 2, 3])
def test_every_document_in_a_file_or_code_is_written_as_version_3(version):
    pack = {"version": version, "levels": [{"version": 1, "shapes": [{"rows": ["#"]}]}]}
    doc = read_data(pack).document
    assert re.findall(r'"version": (\d)', write_json(doc)) == ["3"] * 3
    assert write_code(doc).startswith("BlockFall3-")
    assert read_text(write_code(doc)).document == doc


def test_a_field_that_the_version_lacks_stays_unused_through_a_save_until_it_is_turned_on():
    old = {"version": 1} | TRAY
    new = saved(old)
    assert key_of(old) == key_of(new) == key_of({"rules": {}}) != key_of(old | {"version": 3})
    assert warnings_of(old) == [
        'rules.tray: kept but not used; to turn it on, write "version": 3 (it is read as 1)'
    ]
    assert warnings_of(new) == [
        'rules.unused.tray: kept but not used; to turn it on, move it out of "unused"'
    ]
    assert saved(new) == new
    new["rules"] |= new["rules"].pop("unused")
    assert (key_of(new), warnings_of(new)) == (key_of(TRAY), [])


@pytest.mark.parametrize(
    ("version", "rules", "kept"),
    [
        (2, {"tray (unused)": 3}, {"tray": 3}),
        (2, {"tray (unused)": 3, "tray": 0}, {"tray (unused)": 3}),
        (1, {"Tray": "a note", "tray": None}, {"Tray": "a note", "tray": None}),
        (1, {"tray": 3, "unused": {"mine": 1}}, {"tray": 3, "mine": 1}),
        (1, {"tray": 3, "unused": {"tray": 1}}, {"tray": 3, "unused": {"tray": 1}}),
        (1, {"tray": 3, "unused": True}, {"tray": 3, "unused": True}),
    ],
)
def test_nothing_unused_is_lost(version, rules, kept):
    data = {"version": version, "rules": rules}
    untouched = deepcopy(data)
    assert (saved(data)["rules"]["unused"], key_of(data)) == (kept, key_of({"rules": {}}))
    assert "to turn it on" in warnings_of(data)[0]
    assert data == untouched


@pytest.mark.parametrize(("outer", "trays"), [(1, [0, 0, 3]), (2, [3, 0, 3]), (None, [3, 0, 3])])
def test_a_level_has_its_own_version_or_else_its_packs(outer, trays):
    pack = {"version": outer, "levels": [TRAY, TRAY | {"version": 1}, TRAY | {"version": 2}]}
    for data in (pack, saved(pack)):
        assert [level.rules.tray for level in read_data(data).document.levels] == trays


def test_an_unused_field_may_hold_anything():
    data = {"version": 1, "stages": [{"shapes": {"version": 9}}], "goal": {"picture": ["0 1"]}}
    new = saved(data)
    assert (new["unused"], new["goal"]["unused"]) == ({"stages": data["stages"]}, data["goal"])


def models_in(model):
    return {model}.union(*(models_in(inner.model) for inner in inner_fields(model).values()))


def test_no_model_or_field_of_an_older_version_is_gone_or_renamed():
    models = {model.__name__: model for model in models_in(ReplayDoc) | {PackDoc}}
    for added in old_fields.ADDED_IN.values():
        for name, fields in added.items():
            assert set(fields.split()) <= models[name].model_fields.keys()


@pytest.fixture
def as_if_new(monkeypatch):
    """`repeat` and the rule `flip`, as if they had come with version 3."""
    lists = old_fields.ADDED_IN[2]
    for model, name in (("LevelDoc", "repeat"), ("RulesDoc", "flip")):
        monkeypatch.setitem(lists, model, lists[model].replace(name, ""))
    old_fields.fields_after.cache_clear()
    yield
    old_fields.fields_after.cache_clear()


@pytest.mark.parametrize("version", [None, 1, 2, 3])
def test_a_new_field_counts_unless_a_file_states_an_older_version(as_if_new, version):
    is_new = version in (None, 3)
    level = {"version": version, "rules": {"flip": True}}
    assert read_data(level).document.rules.flip == read_data(saved(level)).document.rules.flip
    assert read_data(level).document.rules.flip == is_new
    shapes = {"version": version, "shapes": [{"rows": ["#"]}], "repeat": False}
    assert type(read_data(shapes).document) is (LevelDoc if is_new else ShapeSetDoc)


@pytest.mark.parametrize("version", [None, 1, 2, 3])
def test_a_solution_that_names_no_rules_plays_by_the_first(version):
    data = {"version": version, "solution": {"inputs": "drop"}}
    assert read_data(saved(data)).document.solution.rules_version == 1


@pytest.mark.parametrize(("more", "tray"), [({}, 0), ({"digest": None}, 3)])
def test_unsaved_work_that_says_version_1_has_the_fields_of_its_release(tmp_path, more, tray):
    draft = to_data(level_doc(tray=3)) | {"version": 1}
    file = tmp_path / "draft.json"
    file.write_text(json.dumps({"path": None, "draft": draft} | more), encoding="utf-8")
    assert read_work(file).draft.rules.tray == tray
