from datetime import date

from game.formats.building import to_level
from game.formats.documents import read_data
from game.formats.play.record_keys import play_key
from game.formats.play.solutions import why_unproven
from game.ui.screens.browse.launch import play_document
from tests.support.boards import SAMPLE, level_doc
from tests.support.desktop import wait_for
from tests.support.documents import bundled_packs
from tests.support.player import win_by_proof


def test_every_bundled_solution_wins_its_puzzle():
    puzzles = [level for pack in bundled_packs() for level in pack.levels]
    assert len({level.name for level in puzzles}) == len(puzzles) >= 80
    assert {6, 7, 8} <= {len(level.queue) for level in puzzles}
    assert len({level.rules.gravity for level in puzzles}) == 8
    for level in puzzles:
        assert why_unproven(to_level(level), level.solution) == "", level.name


def test_a_hint_speaks_of_the_present_position_and_undo_goes_back(user):
    play_document(
        user.app,
        level_doc(["##"], size=(4, 4), queue="AA", goal={"kind": "clear-board"}, start_level=0),
    )

    def hint():
        user.keys("H")
        return wait_for(lambda: user.wait(0.05) or user.screen.session.hint.verdict, "the hint")

    user.keys("Space")
    assert hint().result == "impossible"
    user.keys("U", "Left", "Space")
    assert hint().moves[0].cells == [(2, 0), (3, 0)]


def test_a_hint_that_comes_before_the_tray_is_refilled_names_its_piece_afterwards(user):
    shapes, goal = [{"rows": ["####"]}, {"rows": ["##"]}], {"kind": "rows", "count": 2}
    rules = {"tray": 1, "start_level": 0, "clear_delay": 2000}
    play_document(user.app, level_doc(shapes, size=(4, 4), queue="ABB", goal=goal, **rules))
    user.keys("Space", "H", "H")
    wait_for(lambda: user.screen.update(0) or user.screen.session.hint.verdict, "the hint")
    user.wait(0.05)
    assert (user.sees("Fill the dashed outline."), user.sees("of the tray")) == (True, False)
    user.wait(4)
    assert user.sees("with piece 1 of the tray")


def test_a_win_marks_progress_and_leads_to_the_next_level(user):
    second = SAMPLE | {"name": "Second", "queue": ["I", "O"]}
    play_document(user.app, read_data({"levels": [SAMPLE, second]}).document)
    user.keys("Enter", "Up", *["Right"] * 4, "Space")
    user.wait(4)
    user.keys("Enter")
    assert user.screen.doc.name == "Second"
    user.keys("Esc")
    user.click("leave")
    assert user.sees("1 / 2")


def test_the_daily_puzzle_is_made_once_and_its_win_is_marked(user, monkeypatch):
    monkeypatch.setattr("game.ui.screens.browse.daily.today", lambda: date(2027, 1, 4))
    user.go("puzzles", "daily")
    wait_for(lambda: user.wait(0.05) or user.screen_name == "PuzzleScreen", "the puzzle")
    first = user.screen.doc
    win_by_proof(user)
    user.restart()
    user.go("puzzles")
    assert user.sees("Today's puzzle is solved")
    user.click("daily")
    assert play_key(to_level(user.screen.doc)) == play_key(to_level(first))


def test_a_hint_names_the_keys_for_a_place_under_cover(user):
    goal = {"kind": "rows", "count": 1}
    doc = level_doc(["#"], "XX.. X..X", (4, 4), queue="AA", goal=goal, start_level=0, gravity="row")
    play_document(user.app, doc)
    user.keys("H", "H")
    wait_for(lambda: user.wait(0.05) or user.screen.session.hint.verdict, "the hint")
    assert user.screen.session.hint.way_in.stop == [(2, 0)]
    assert user.sees("press Down until it is on them. Do not drop it.")
    assert user.sees("2. Slide it 1 cell to the left.")
