"""The editor as a newcomer meets it, with the rarer tools folded away."""

import pytest

from editor.model.edit_session import Tab
from game.formats.model.level_parts import board_of
from game.render.clear_demo import clear_demonstration
from tests.support.boards import level_doc
from tests.support.player import win_by_proof

CLEAR_IT = {"kind": "clear-board"}


@pytest.fixture
def beginner(user):
    user.show_all_tools(False)
    return user


def controls(user):
    user.app.build()
    return {id for id in user.app.ui.controls if not id.startswith("shape-colour")}


def shortcuts(user):
    user.app.build()
    return {key for key, shortcut in user.app.ui.shortcuts.items() if shortcut.do}


def paint(user, *cells):
    user.app.build()
    user.drag(*(user.screen.board.canvas.view.frame.box(*cell) for cell in cells))


def test_it_opens_on_drawing_trying_and_sharing(beginner):
    beginner.app.edit()
    assert controls(beginner) == {
        *("back", "name", "file", "undo", "redo", "save", "share", "host", "play"),
        "more-tools",
        *("shape-list", "add-a-shape", "ready-made", "shape-name"),
        *("canvas", "tool:draw", "tool:erase", "clear-the-canvas"),
        *("make-a-level", "start-from-a-mode", "make-a-campaign"),
    }
    beginner.draw((3, 3), (5, 3))
    assert beginner.sees("Press Try")
    beginner.click("play")
    assert beginner.screen.level.shapes[0].size == (3, 1)
    beginner.keys("F5")
    assert beginner.sees("make a level of them")


def test_a_level_with_a_bomb_is_made_won_named_and_shared(beginner):
    beginner.app.edit()
    editor = beginner.screen
    beginner.draw((3, 3), (6, 3))
    beginner.click("make-a-level")
    paint(beginner, (0, 0), (5, 0))
    beginner.click("add-first-special")
    paint(beginner, (0, 0))
    level = editor.session.level
    assert [*board_of(level).specials.values()] == [board_of(level).grid.bit(0, 0)]
    assert not level.rules.sprinkle
    beginner.click("next-step", "goal:clear-board", "shapes-to-queue")
    beginner.keys("Enter")
    beginner.click("play")
    win_by_proof(beginner)
    beginner.keys("F5")
    assert editor.session.proof_fault() == "" and beginner.sees("Share it with a friend")
    beginner.click("share")
    beginner.type("Boom")
    beginner.keys("Enter")
    assert (beginner.screen_name, beginner.screen.doc.name) == ("Share", "Boom")
    assert beginner.screen.doc.solution


def test_every_key_works_while_its_button_is_folded_away(beginner):
    beginner.app.edit(level_doc(["##", "#"], "XX..", (4, 6), queue="AB", goal=CLEAR_IT))
    for tab in "1234":
        beginner.keys(tab)
        few, keys = controls(beginner), shortcuts(beginner)
        beginner.keys("F4")
        assert len(few) < len(controls(beginner))
        assert keys == shortcuts(beginner)


def test_unfolding_is_remembered_for_each_tab(beginner):
    beginner.app.edit()
    beginner.click("more-tools")
    beginner.restart()
    beginner.app.edit()
    assert {"kicks", "mirror", "tab:stages"} <= controls(beginner)
    beginner.click("tab:board")
    assert "tool:select" not in controls(beginner)


def test_what_a_design_uses_is_shown_and_stays_while_it_is_changed(beginner):
    shape = {"rows": ["##"], "weight": 2, "kicks": "none"}
    rules = {"previews": 1, "fade": 500, "limits": {"pieces": 9}}
    beginner.app.edit(level_doc([shape], goal={"kind": "rows", "count": 2, "exact": True}, **rules))
    beginner.click("tab:shapes", "weight:less")
    assert controls(beginner) & {"weight", "kicks", "turning"} == {"weight", "kicks"}
    beginner.click("tab:rules")
    shown = controls(beginner) & {"previews", "deal", "page:more", "page:timing"}
    assert shown == {"previews", "page:more"}
    beginner.click("tab:goal")
    assert controls(beginner) & {"exact", "pieces", "rank", "medals"} == {"exact", "pieces"}


@pytest.mark.parametrize(
    ("fields", "tab", "stage", "part"),
    [
        ({"board": "XX..", "queue": "A", "goal": CLEAR_IT}, Tab.BOARD, None, "board"),
        ({"board": "==..", "queue": "A", "goal": {"kind": "fill"}}, Tab.BOARD, None, "outline"),
        ({"mode": "tower", "goal": {"kind": "height", "count": 5}}, Tab.BOARD, None, "board"),
        ({"mode": "versus"}, Tab.SHAPES, None, "shapes"),
        ({"stages": [{}, {"board": {"rows": ["X..."]}}]}, Tab.BOARD, 1, "board"),
        ({"stages": [{}, {}]}, Tab.STAGES, 0, "stages"),
    ],
)
def test_a_nameless_copy_opens_on_its_substance(beginner, fields, tab, stage, part):
    beginner.app.edit(level_doc(["##"], size=(4, 6), **fields))
    place = beginner.screen.session.place
    assert (place.tab, place.stage) == (tab, stage)
    assert beginner.sees(f"Change the {part}, try it, and share it")
    assert beginner.screen.board.tools.look.wall == (part == "outline")


def test_a_win_proves_a_puzzle_whose_colours_were_left_to_chance(beginner):
    beginner.app.edit(level_doc(["??"], "XX..", (4, 6), queue="A", goal=CLEAR_IT, start_level=0))
    session = beginner.screen.session
    beginner.click("play")
    beginner.wait(0.2)
    beginner.keys("Right", "Right", "Space")
    beginner.wait(4)
    assert session.level.seed is not None and session.proof_fault() == ""


@pytest.mark.parametrize(
    ("clear", "cells"), [("rows", 6), ("lines", 11), ("groups", 5), ("runs", 4), ("bridges", 7)]
)
def test_each_clear_rules_picture_shows_a_clear(clear, cells):
    chain = clear_demonstration(clear)
    assert (chain.steps[0].board.filled ^ chain.board.filled).bit_count() == cells


def test_a_finished_level_opens_a_new_campaign(beginner):
    beginner.app.edit(level_doc(["##"], "XX..", (4, 6), name="Mine", queue="A", goal=CLEAR_IT))
    beginner.click("file", "make-a-campaign")
    campaign = beginner.screen.document()
    assert campaign.chapters and campaign.levels[0].name == "Mine"
    assert beginner.screen.history.unsaved


def test_start_from_a_mode_takes_the_drawn_shapes_along(beginner):
    beginner.app.edit()
    beginner.draw((3, 3), (7, 3))
    beginner.click("start-from-a-mode", "modes", "start")
    assert [shape.rows for shape in beginner.screen.document().shapes.shapes] == [("#####",)]


def test_a_tiling_says_when_its_pieces_no_longer_add_up(beginner):
    tiling = level_doc(["####"], "====", (4, 4), queue="AAA", goal={"kind": "fill"}, clear="none")
    beginner.app.edit(tiling)
    assert not beginner.sees("The pieces have")
    paint(beginner, (0, 1))
    assert beginner.sees("The pieces have 12 cells, for 11 empty places.")
