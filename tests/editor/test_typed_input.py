import shutil
from pathlib import Path

from game.formats.building import to_level
from game.formats.play.solutions import why_unproven
from tests.support.boards import level_doc
from tests.support.command import blockfall

FAULTS = Path(__file__).parents[1] / "cases/faults"


def test_a_stored_solution_proves_nothing_without_a_goal():
    doc = level_doc(["####"], size=(4, 6), queue="A", solution={"inputs": "drop 60"})
    assert why_unproven(to_level(doc), doc.solution) == "the level has no goal"


def test_the_library_leads_a_level_with_near_twins_to_its_mend(user, home):
    (home / "levels").mkdir(parents=True)
    shutil.copy(FAULTS / "lookalike.json", home / "levels")
    user.click("library")
    user.waits_to_see("To mend")
    user.click("edit")
    user.waits_to_see("Merge the colours")


def test_a_decimal_comma_in_a_number_field_is_refused(user):
    user.go("versus", "first-to:more")
    user.app.top.focus = "first-to"
    user.keys("Enter")
    user.type("1,2")
    user.keys("Enter")
    assert user.sees("takes a whole number") and user.app.settings.first_to == 2


def test_settle_says_that_it_takes_a_board_on_each_line():
    status, _, err = blockfall("settle", given='{\n  "rows": ["#"]\n}\n')
    assert (status, err.count("\n"), "on one line" in err) == (1, 1, True)


def test_a_save_over_a_file_with_comments_keeps_a_copy(user, home, tmp_path):
    typed = '{"name": "http://a # b", "shapes": [{"rows": ["##"]}]} // my notes'
    (path := tmp_path / "mine.json").write_text(typed)
    user.open(path)
    user.keys("Ctrl+S")
    assert user.sees("mine with comments.json")
    user.keys("Ctrl+S")
    assert [copy.read_text() for copy in home.glob("trash/*")] == [typed] != [path.read_text()]


def test_a_paste_that_is_kept_and_then_edited_saves_to_its_file(user, home):
    user.app.receive('{"name": "Bar", "shapes": [{"rows": ["###"]}]}')
    user.click("keep", "edit")
    assert user.screen.origin.path == home / "shapes/Bar.json"
