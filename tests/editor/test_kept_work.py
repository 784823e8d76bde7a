"""Routes by which work was once lost, and slips that the editor mends."""

import errno
import json
import os
from pathlib import Path

import pytest

from editor.model.edit_session import EditSession
from game.engine.board.palette import MATCH_COLORS
from game.formats.documents import MendableError, read_data
from game.formats.model.recording import Solution
from game.formats.sources import read_file, write_code
from game.language import moment
from tests.support.boards import SAMPLE, level_doc
from tests.support.desktop import wait_for

FAULTS = Path(__file__).parents[1] / "cases/faults"


@pytest.fixture
def path(user):
    """Of a saved set of one cell, which is open and has a second cell that is not saved."""
    user.click("editor")
    user.draw((1, 1))
    path = user.save_as("set")
    user.draw((2, 1))
    return path


def rows_in(path):
    return read_file(path).document.shapes[0].rows


def rewrite(path, row):
    path.write_text(json.dumps({"name": path.stem, "shapes": [{"rows": [row]}]}))


@pytest.mark.parametrize("is_newer", [False, True])
def test_restored_work_asks_before_replacing_a_newer_file(user, path, home, is_newer):
    user.crash()
    if is_newer:
        rewrite(path, "#####")
    [backup] = home.glob("recovery/*.json")
    for file, when in ((backup, 1e9), (path, 2e9)):
        os.utime(file, (when, when))
    assert user.is_offered_work()
    assert [user.sees(moment(when, seconds=True)) for when in (1e9, 2e9)] == [True, True]
    user.click("restore")
    user.keys("Ctrl+S")
    assert user.sees("Replace the newer file?") == is_newer
    assert rows_in(path) == (("#####",) if is_newer else ("##",))


def test_a_backup_of_the_first_release_always_asks(user, path, home):
    user.crash()
    [backup] = home.glob("recovery/*.json")
    content = json.loads(backup.read_text())
    backup.write_text(json.dumps({name: content[name] for name in ("path", "draft")}))
    assert user.is_offered_work()
    user.keys("Enter", "Ctrl+S")
    assert (user.screen_name, rows_in(path)) == ("Question", ("#",))


def test_a_restored_level_does_not_replace_the_set_that_it_grew_from(user, path):
    user.click("tab:rules", "hold")
    user.crash()
    assert user.is_offered_work()
    user.keys("Enter", "Ctrl+S")
    assert (user.screen_name, rows_in(path)) == ("Editor", ("#",))
    assert user.screen.origin.path.parent.name == "levels"


def test_opening_the_same_file_and_saving_first_shows_what_was_saved(user, path):
    user.keys("Ctrl+O", "Enter")
    user.click("save")
    assert user.screen.session.shape.rows == rows_in(path) == ("##",)


def test_the_library_notices_a_change_and_never_writes_the_old_content_back(user, path):
    user.keys("Ctrl+S", "Esc")
    user.click("library")
    assert user.sees("A set of 1 shape")
    path.write_text(json.dumps({"shapes": [{"rows": ["###"]}, {"rows": ["#"]}]}))
    wait_for(lambda: user.wait(1) or user.sees("A set of 2 shapes"), "the change to show")
    rewrite(path, "####")
    user.keys("E")
    assert user.screen.session.shape.rows == ("####",)
    user.keys("Esc", "F2")
    rewrite(path, "#####")
    user.type("v1.2")
    user.keys("Enter")
    assert rows_in(path.with_name("v1.2.json")) == ("#####",)


def test_a_read_only_file_is_asked_about(user, path):
    path.chmod(0o444)
    user.keys("Ctrl+S")
    assert (user.sees("read-only"), rows_in(path)) == (True, ("#",))
    user.click("replace")
    assert (rows_in(path), path.stat().st_mode & 0o777) == (("##",), 0o444)


def test_a_name_and_a_path_are_saved_to_as_typed(user, path, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert user.save_as("v1.2") == path.with_name("v1.2.json")
    assert user.save_as("~/Desktop/set") == tmp_path / "Desktop/set.json"
    assert user.save_as("a, b.JSON") == tmp_path / "Desktop/a, b.JSON"


def test_a_data_folder_that_cannot_be_entered_leads_to_another(user, home, tmp_path, monkeypatch):
    def barred(real):
        def call(path=".", *arguments, **options):
            if str(path).startswith(f"{home}{os.sep}"):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
            return real(path, *arguments, **options)

        return call

    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("stat", "lstat", "scandir", "mkdir", "open"):
        monkeypatch.setattr(os, name, barred(getattr(os, name)))
    user.click("editor")
    user.draw((1, 1))
    user.keys("Ctrl+S")
    assert user.sees("cannot be opened: Permission denied")
    user.click("save")
    assert rows_in(tmp_path / "My shapes.json") == ("#",)


def test_a_level_comes_back_inside_its_pack(user, tmp_path):
    path = tmp_path / "pack.json"
    path.write_text(json.dumps({"name": "P", "levels": [SAMPLE | {"name": n} for n in "ABC"]}))
    user.open(path)
    user.keys("Right", "E")
    user.enter("name", "New")
    user.crash()
    assert user.is_offered_work()
    user.click("restore")
    assert user.screen.session.draft.name == "New"
    user.keys("Ctrl+S", "Esc", "Ctrl+S")
    assert [level.name for level in read_file(path).document.levels] == ["A", "New", "C"]
    assert not user.is_offered_work()


def win_a_test_game(user, *extra):
    user.keys("F5", *extra, "Up", *["Right"] * 4, "Space")
    user.wait(4)
    user.keys("F5")


def prove(user):
    panel = user.screen.proof
    user.keys("F6")
    wait_for(lambda: user.wait(0.05) or not panel.search.is_running, "the proof")
    return panel.level.solution


def test_the_designers_line_is_kept_unless_they_say_otherwise(user):
    user.app.edit(read_data(SAMPLE).document)
    session = user.screen.session
    provers = prove(user)
    win_a_test_game(user)
    own = session.draft.solution
    assert own not in (None, provers)
    assert prove(user) == own
    win_a_test_game(user, "Left", "Right")
    assert (user.sees("Which solution?"), session.draft.solution) == (True, own)
    user.click("store")
    assert session.draft.solution.inputs.startswith("left right")
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert session.draft.solution == provers


def test_goal_and_solution_come_back_with_the_mode_and_the_kind(user):
    doc = read_data(
        SAMPLE | {"solution": {"inputs": "cw right right right right drop 300"}}
    ).document
    user.app.edit(doc)
    user.click("tab:rules", "mode:tower")
    assert user.screen.session.draft.goal.kind == "height"
    user.click("mode:solo")
    assert user.screen.session.draft == doc
    user.click("tab:goal", "goal-kind", "goal:chain", "goal-kind", "goal:score")
    assert user.screen.session.draft == doc


def test_near_twins_are_mended_in_one_click_in_the_editor_and_the_preview(user):
    with pytest.raises(MendableError) as refusal:
        read_file(FAULTS / "lookalike.json")
    twins = refusal.value.document
    user.app.edit(twins)
    user.wait(0.3)
    assert [problem.is_error for problem in user.screen.session.level_problems()] == [True]
    assert user.sees("Merge the colours")
    user.click("mend")
    user.wait(0.3)
    assert user.sees("No problems")
    in_editor = user.screen.document()
    user.app.receive(write_code(twins))
    assert user.sees("Merge the colours")
    user.click("mend")
    assert user.screen.loaded[:2] == (in_editor, [])


def test_a_typed_file_with_near_twins_is_mended_from_its_refusal(user):
    user.app.receive(FAULTS / "lookalike.json")
    assert user.sees("Merge the colours")
    user.click("mend")
    assert user.screen.loaded.document.board.legend["Z"].color == MATCH_COLORS[0]


def test_a_save_keeps_the_designers_own_schema_path(user, tmp_path):
    user.open(FAULTS / "schema-path.json")
    assert "C:/Users/USERNAME" in user.save_as(tmp_path / "mine.json").read_text(encoding="utf-8")


def test_under_colour_rules_the_brush_has_the_levels_colours_and_no_lookalike(user):
    user.app.edit(level_doc("pairs", clear="groups", gravity="block"))
    user.click("board")
    assert [kind.color for kind in user.screen.session.level.board.legend.values()] == [
        MATCH_COLORS[0]
    ]
    for tab, brush in (("tab:board", "colour"), ("tab:shapes", "brush")):
        user.click(tab)
        user.app.build()
        names = (name.partition(":") for name in user.app.ui.controls)
        offered = [color for kind, _, color in names if kind == brush and len(color) == 7]
        assert (offered[:4], "#f2606c" in offered) == (list(MATCH_COLORS[:4]), False)


def test_a_solution_stays_while_it_wins_and_a_save_says_when_it_is_gone(user):
    solution = {"inputs": "cw right right right right drop 300"}
    user.app.edit(read_data(SAMPLE | {"solution": solution}).document)
    user.click("tab:goal", "pieces:more")
    assert read_file(user.save_as("level")).document.solution
    user.click("count:more", "save")
    assert user.sees("Left out: the solution")


def test_every_unsaved_document_is_offered_at_one_start(user):
    for name in "AB":
        user.app.edit(level_doc())
        user.enter("name", name)
    user.crash()
    assert user.is_offered_work()
    user.click("restore", "restore")
    assert sorted(screen.session.draft.name for screen in user.app.screens[1:]) == ["A", "B"]


def test_a_solution_outlasts_an_error_on_the_way_to_a_level_that_it_wins():
    doc = level_doc(["####"], size=(4, 4), queue="A", goal={"kind": "rows", "count": 1})
    session = EditSession(doc.changed(solution=Solution(inputs="drop 30")))
    session.set_rules(doc.rules.changed(start_level=5, max_level=2))
    assert session.has_lost_solution
    session.set_rules(doc.rules.changed(start_level=5, max_level=9))
    assert (session.proof_fault(), session.has_lost_solution) == ("", False)


def test_work_that_was_retitled_before_a_crash_asks_before_replacing_its_file(user, path):
    user.enter("name", "Another design")
    user.crash()
    assert user.is_offered_work()
    user.click("restore")
    user.keys("Ctrl+S")
    assert user.sees("Keep both?")
    assert rows_in(path) == ("#",)
