"""A level's file says how it looks, and nothing follows from its name."""

import json
from typing import get_args

import pytest

from game.formats.documents import bundled_mode, read_data, write_json
from game.formats.model.look import BackdropName, CellStyle, LookDoc, TrackName
from game.formats.problems import BadInputError
from game.render.scenery.backdrops import SCENERIES
from game.render.tiles import CELL_STYLES, tile
from game.storage.opponents import record_key
from game.ui.screens.browse.launch import play_document
from tests.support.boards import level_doc

LOOK = {"backdrop": "cavern", "cells": "round", "music": "slow-orbit"}


def test_each_name_in_a_file_is_one_that_the_game_has(user):
    assert set(get_args(BackdropName)) == set(SCENERIES)
    assert set(get_args(TrackName)) == set(user.app.audio.tracks)
    assert len({tile("solid", 0, 32, one).tobytes() for one in get_args(CellStyle)}) == len(
        CELL_STYLES
    )


def test_a_look_and_medals_are_outside_the_key():
    plain, stages = {"stages": [{}]}, [{"look": {"cells": "flat"}}]
    dressed = {"stages": stages, "look": LOOK, "medals": {"gold": 5}}
    assert record_key(read_data(plain).document) == record_key(read_data(dressed).document)


def test_an_unknown_name_is_refused_with_its_place():
    with pytest.raises(BadInputError, match=r"look\.backdrop.*cavern"):
        read_data({"rules": {}, "look": {"backdrop": "cave"}})


def test_an_old_file_with_a_field_of_that_name_still_opens():
    doc = read_data({"version": 2, "rules": {}, "look": "spooky"}).document
    assert (doc.look, json.loads(write_json(doc))["unused"]) == (LookDoc(), {"look": "spooky"})


def test_a_bundled_mode_keeps_all_that_it_has_under_another_name(user):
    user.app.play(bundled_mode("quarry").changed(name="Mine", look=LookDoc(backdrop="quilt")))
    assert user.screen.scene.backdrop.scenery is SCENERIES["quilt"]
    assert len(user.screen.session.records.medals.asked) == 3


def test_a_stage_and_a_level_take_what_they_leave_open_from_around_them(user):
    easy = {"queue": ["T"], "goal": {"kind": "height", "count": 1}}
    level = {"look": {"cells": "flat"}, "stages": [easy, {"look": {"backdrop": "peaks"}}]}
    pack = read_data({"look": LOOK, "levels": [level, level]}).document
    play_document(user.app, pack)
    user.click("play")
    assert user.screen.look == LookDoc(**LOOK | {"cells": "flat"})
    user.wait(4)
    user.keys("Space")
    user.wait(2)
    assert user.screen.scene.backdrop.scenery is SCENERIES["peaks"]
    user.app.build()
    assert user.app.ui.p.cell_style == "flat"


def test_a_level_has_its_packs_look_in_the_editor_but_is_saved_without(user):
    user.app.edit(read_data({"look": LOOK, "levels": [{"rules": {}}]}).document)
    user.screen.edit(0)
    editor = user.screen
    user.click("tab:rules", "page:look")
    assert (user.sees("The pack's"), editor.look.music) == (True, "slow-orbit")
    assert (editor.document().look, editor.to_share(editor.document()).look) == (
        LookDoc(),
        LookDoc(**LOOK),
    )
    user.keys("F5")
    assert user.screen.look == LookDoc(**LOOK)


def test_a_designer_chooses_a_look_in_the_editor(user):
    user.app.edit(level_doc())
    user.click("tab:rules", "page:look", "backdrop:skyline", "cells:flat")
    assert user.screen.document().look == LookDoc(backdrop="skyline", cells="flat")
    user.keys("F5")
    user.app.build()
    assert user.app.ui.p.cell_style == "flat"
