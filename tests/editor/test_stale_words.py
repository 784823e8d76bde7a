"""Notices and a template's words go once they are no longer true, and typed words never do."""

import pytest

from editor.model.edit_session import EditSession
from game.formats.documents import bundled_mode
from game.formats.model import bundled
from game.formats.model.board import BoardDoc
from game.formats.model.goal import GoalDoc
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.sources import read_file
from tests.support.boards import level_doc

SPRINT = bundled_mode("sprint")


def notices(user):
    user.app.build()
    return [notice.text for notice in user.app.ui.notices]


@pytest.mark.parametrize("where", ["editor", "custom"])
def test_a_run_of_changes_leaves_one_notice(user, where):
    if where == "editor":
        user.app.edit(LevelDoc())
        user.click("tab:rules")
    else:
        user.go("custom")
    user.click("gravity:block", "clear:groups")
    assert notices(user) == ["To suit that: things now fall after each piece."]
    user.click("gravity:none")
    user.click("gravity:row", "clear:runs")
    assert notices(user) == []


def test_an_undone_change_takes_its_notice_along_and_another_edit_does_not(user):
    user.app.edit(LevelDoc())
    user.click("tab:rules", "gravity:block")
    user.keys("Ctrl+Z")
    assert notices(user) == []
    user.click("tab:goal", "one-of-each", "one-of-each")
    assert [text[:15] for text in notices(user)] == ["Pieces now wait"]


def test_a_renamed_template_is_shared_and_saved_without_its_description(user, home):
    user.app.edit(SPRINT)
    editor = user.screen
    user.enter("name", "Mine")
    assert (editor.document().description, user.sees("no longer fits")) == ("", True)
    user.keys("Ctrl+Z")
    assert editor.document().description == SPRINT.description
    assert read_file(user.save_as("Other")).document.description == ""


@pytest.mark.parametrize(
    ("fields", "stays"),
    [
        ({"goal": GoalDoc(kind="rows", count=20)}, False),
        ({"shapes": "pentominoes"}, False),
        ({"author": "Me", "seed": 4}, True),
    ],
)
def test_a_description_lasts_while_the_design_does(fields, stays):
    session = EditSession(SPRINT)
    session.set_fields("Edit", **fields)
    assert bool(session.whole.description) == stays


@pytest.mark.parametrize("typed", ["Mine.", f"{SPRINT.description} Hurry!", SPRINT.description])
def test_typed_words_stay(typed):
    session = EditSession(SPRINT)
    session.set_fields("Name", name="Mine")
    session.set_fields("Description", description=typed)
    session.set_fields("Edit", name="Another", shapes="pentominoes")
    assert session.whole.description == typed


def test_a_stroke_does_not_bring_the_description_back():
    session = EditSession(SPRINT)
    for row in ("X", "XX", "XX"):
        session.do("Draw", SPRINT.changed(board=BoardDoc(rows=(row,))), gesture=1)
    assert (session.whole.description, len(session.news)) == ("", 1)


def test_only_the_stage_that_changes_loses_its_words():
    session = EditSession(mode := bundled_mode("double-up"))
    session.select_stage(1)
    session.set_rules(session.level.rules.changed(previews=1))
    assert session.stage.text == mode.stages[1].text
    session.set_fields("Goal", goal=GoalDoc(kind="rows", count=5))
    words = [(one.name, one.text) for one in session.stages]
    assert words[:2] == [(mode.stages[0].name, mode.stages[0].text), ("", "")]


def test_a_designers_stage_keeps_a_name_that_a_template_has_too():
    session = EditSession(level_doc(stages=[{"name": "Round 1"}]))
    session.select_stage(0)
    session.set_fields("Goal", goal=GoalDoc(kind="rows", count=5))
    assert session.stage.name == "Round 1"


def test_a_changed_set_loses_its_description_inside_a_level_too():
    shapes = bundled.shape_set("tetrominoes")
    fewer = shapes.changed(shapes=shapes.shapes[1:])
    alone, within = EditSession(shapes), EditSession(LevelDoc())
    alone.do("Delete", fewer)
    within.set_fields("Delete", shapes=fewer)
    assert (alone.whole.description, within.whole.shapes.description) == ("", "")


def test_a_win_from_the_pack_editor_goes_on_through_the_unsaved_pack(user):
    fields = {"queue": "A", "goal": {"kind": "clear-board"}, "start_level": 0}
    levels = [level_doc(["##"], "X..X", (4, 4), name=name, **fields) for name in "ABC"]
    user.app.edit(PackDoc(levels=tuple(levels)))
    editor, played = user.screen, []
    user.click("later", "play")
    for answer in ("next-level", "leave"):
        played.append(user.screen.doc.name)
        user.keys("Space")
        user.wait(3)
        assert user.sees("Next level") == (answer != "leave")
        user.click(answer)
    assert (played, user.screen, editor.session.selected) == (["A", "C"], editor, 2)
