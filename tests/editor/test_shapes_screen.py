import pytest

from editor.screens.launch import offer_recovered
from game.formats.sources import read_file


@pytest.fixture
def designer(user):
    user.click("editor")
    return user


def drawn(user):
    return "  ".join(user.screen.document().shapes[0].rows)


def test_a_drag_draws_the_right_button_erases_and_each_is_one_undo_step(designer):
    designer.draw((2, 2), (6, 2), (6, 3))
    designer.draw((3, 2), (4, 2), button="right")
    assert drawn(designer) == "#..##  ....#"
    designer.keys("Ctrl+Z")
    assert drawn(designer) == "#####  ....#"
    designer.keys("Ctrl+Z")
    assert designer.sees("is blank")
    designer.keys("Ctrl+Y", "Ctrl+Shift+Z")
    assert drawn(designer) == "#..##  ....#"


def test_a_shape_is_drawn_and_turned_by_keyboard_alone(designer):
    designer.keys("Space", "Shift+Right", "Shift+Right", "Down", "Space", "R")
    assert drawn(designer) == ".#  .#  ##"


def test_properties_reach_the_saved_file_and_blank_shapes_do_not(designer, home):
    designer.draw((2, 2), (4, 2))
    designer.click("brush:#f2606c")
    designer.draw((2, 2))
    designer.click("tool:pivot", "weight:more", "shape-colour:#6fd46f", "edit-the-kick-table")
    designer.click("right:more", "done")
    designer.draw((2, 2))
    designer.enter("shape-name", "Wand")
    designer.keys("N", "Ctrl+S")
    designer.type("Mine")
    designer.keys("Enter")
    assert designer.sees("Left out: 1 blank shape")
    saved = read_file(home / "shapes/Mine.json").document
    [shape] = saved.shapes
    assert (shape.name, shape.rows, shape.weight, shape.pivot) == ("Wand", ("a##",), 2, (0, 0))
    assert (shape.color, saved.legend["a"].color) == ("#6fd46f", "#f2606c")
    assert shape.kicks["0>R"][0] == (1, 0)


def test_text_being_typed_is_saved_too(designer, home):
    designer.draw((2, 2))
    designer.click("name")
    designer.type("Half typed")
    designer.keys("Ctrl+S")
    designer.click("save")
    assert read_file(home / "shapes/Half typed.json").document.name == "Half typed"


def test_the_test_well_turns_the_shape_being_drawn(designer):
    designer.draw((2, 2), (4, 2))
    designer.keys("T", "Up", "Left", "Space")
    board = designer.screen.tabs["shapes"].well.play.board
    assert board.grid.points(board.filled) == [(3, 0), (3, 1), (3, 2)]


def test_one_key_plays_and_comes_back_with_the_history(designer):
    designer.draw((2, 2), (3, 2))
    designer.keys("F5", "Space")
    assert designer.screen.match.games[0].play.tally.pieces == 1
    designer.keys("F5", "Ctrl+Z")
    assert designer.sees("is blank")


def test_ready_made_shapes_replace_the_blank_one(designer):
    designer.click("ready-made", "from:all", "cells:more", "add-to-my-set")
    assert len(designer.screen.document().shapes) == 60


def test_unsaved_work_is_asked_about_before_leaving_or_closing(designer):
    designer.draw((2, 2))
    designer.keys("Esc")
    designer.click("cancel")
    designer.app.quit()
    assert designer.sees("Save your work?")
    assert not designer.app.finished
    designer.click("discard")
    assert designer.app.finished


def test_saving_over_another_file_is_asked_about(designer, home):
    (home / "shapes").mkdir(parents=True)
    (home / "shapes/My shapes.json").write_text("precious")
    designer.draw((2, 2))
    designer.keys("Ctrl+S")
    designer.click("save")
    designer.keys("Enter")
    assert (home / "shapes/My shapes.json").read_text() == "precious"


def test_a_faulty_file_is_refused_in_the_window_and_the_work_stays(designer, home):
    (home / "shapes").mkdir(parents=True)
    (home / "shapes/bad.json").write_text('{"shapes": [{"rows": []}]}')
    designer.draw((2, 2))
    designer.keys("Ctrl+O", "Enter")
    assert designer.sees("shapes[0].rows: it is blank")
    designer.keys("Esc")
    assert drawn(designer) == "#"


def test_a_running_editors_work_is_not_offered_but_a_dead_ones_is(designer):
    designer.draw((2, 2), (4, 2))
    editor = designer.screen
    editor.rescue()
    offer_recovered(designer.app)
    assert designer.screen is editor
    editor.backup.release()
    designer.app.screens.pop()
    offer_recovered(designer.app)
    designer.click("restore")
    assert (drawn(designer), designer.screen.history.unsaved) == ("###", True)
