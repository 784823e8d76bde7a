"""What comes from outside is worked on in a worker, while the window goes on."""

import gc
import json
import sys
import weakref
from threading import Event

import pytest

from game.formats.documents import bundled_mode
from game.formats.sources import read_file, write_code
from game.jobs.task import Task
from game.systems.clipboard import NOT_COPIED, ClipboardError
from tests.support import heavy
from tests.support.boards import level_doc
from tests.support.clipboard import clipboard_of
from tests.support.desktop import wait_for
from tests.support.humans import recorded

LEVEL = level_doc(["####"], size=(4, 6)).changed(name="Gift")
HEAVY_WORK = {"read_data", "reader_of", "to_data", "card_png", "why_unproven", "why_too_fast"}


class SlowWorker:
    """From `hold` on, no call is answered before `release`."""

    def __init__(self, user, monkeypatch):
        self._user, self._patch, self._free = user, monkeypatch, Event()

    def hold(self):
        ask = Task._ask
        self._patch.setattr(Task, "patience", 0)
        self._patch.setattr(Task, "_ask", lambda task, call: self._free.wait() and ask(task, call))

    def release(self, until=lambda: True):
        self._free.set()
        wait_for(lambda: self._user.wait(1 / 60) or until(), "the work")


@pytest.fixture
def slow(user, monkeypatch):
    yield (worker := SlowWorker(user, monkeypatch))
    worker._free.set()


@pytest.fixture
def called_here():
    """The names of the functions that the window's thread calls."""
    names = set()
    bundled_mode("sprint")
    yield names, lambda: sys.setprofile(lambda frame, *_: names.add(frame.f_code.co_name))
    sys.setprofile(None)


def test_the_window_s_thread_neither_reads_nor_verifies_nor_encodes(user, called_here, tmp_path):
    pack = write_code(heavy.document(heavy.puzzle_pack(3)))
    challenge = write_code(heavy.document(heavy.bar_game(5, challenge=True)))
    user.click("library")
    names, watch = called_here
    watch()
    user.app.receive(heavy.links(3))
    user.click("read-as:board", "page:more")
    assert user.sees("Page 2 of 3")
    user.click("close")
    user.app.receive(challenge)
    assert user.sees("Verified")
    user.click("close")
    user.app.receive(pack)
    user.click("keep", "edit")
    path = user.save_as(tmp_path / "pack")
    user.keys("Ctrl+E")
    user.click("save-a-card")
    user.type(str(tmp_path / "card"))
    user.keys("Enter", "Esc", "Ctrl+O")
    user.enter("folder", path)
    user.keys("Esc", "Ctrl+D", "F2")
    user.type("Renamed")
    user.keys("Enter", "F5")
    assert (user.screen_name, (tmp_path / "card.png").exists()) == ("PacksScreen", True)
    assert "await_task" in names and not names & {*HEAVY_WORK, "hurry"}


def test_a_short_wait_shows_nothing_and_keeps_the_keys_typed_ahead(user, slow, home):
    slow.hold()
    user.app.receive(write_code(LEVEL))
    user.keys("Enter")
    assert not user.sees("Cancel")
    user.app.top.pending._began = float("inf")  # However long this machine takes.
    slow.release(lambda: user.screen_name == "GridScreen")


def test_a_long_wait_shows_progress_and_cancel_leaves_nothing(user, slow, home):
    slow.hold()
    user.app.receive(write_code(heavy.document(heavy.bar_game(5, challenge=True))))
    user.keys("Enter")
    user.wait(0.5)
    assert user.sees("Checking what you pasted") and user.box("work-bar")
    task = user.screen.pending.task
    user.click("cancel")
    slow.release(lambda: task.is_done)
    assert (user.screen_name, [*home.glob("replays/*")]) == ("Menu", [])


def test_a_file_that_is_dropped_meanwhile_waits_its_turn(user, slow):
    slow.hold()
    for name in ("First", "Second"):
        user.app.receive(write_code(LEVEL.changed(name=name)))
    slow.release(lambda: user.sees("Second"))
    assert [one.loaded.document.name for one in user.app.screens[1:]] == ["First", "Second"]


@pytest.mark.parametrize("cancels", [True, False])
def test_kept_is_said_only_once_it_is(user, slow, home, cancels):
    user.app.receive(write_code(LEVEL))
    slow.hold()
    user.click("keep")
    user.wait(0.5)
    task = user.screen.pending.task
    assert not user.sees("Kept")
    user.keys(*["Esc"] * cancels)
    slow.release(lambda: task.is_done and user.screen_name == "ImportPreview")
    assert user.sees("Kept") == (home / "levels/Gift.json").exists() == (not cancels)


@pytest.mark.parametrize("is_writable", [True, False])
def test_closing_the_window_waits_for_a_save(user, slow, tmp_path, is_writable):
    user.app.edit(LEVEL)
    path = user.save_as(tmp_path / "gift")
    user.enter("name", "Changed")
    path.chmod(0o644 if is_writable else 0o444)
    slow.hold()
    user.keys("Ctrl+S")
    user.click("replace")
    user.app.quit()
    assert not user.app.finished
    slow.release(lambda: user.screen_name != "ProgressDialog")
    assert user.app.finished == is_writable != user.sees("Replace a read-only file?")
    assert read_file(path).document.name == ("Changed" if is_writable else "gift")


def test_a_change_that_comes_during_a_save_is_saved_too(user, slow, tmp_path):
    user.app.edit(LEVEL)
    path, editor = user.save_as(tmp_path / "gift"), user.screen
    slow.hold()
    user.keys("Ctrl+S")
    editor.session.set_fields("Seed", seed=7)
    slow.release(lambda: user.screen is editor)
    assert (read_file(path).document.seed, editor.history.unsaved) == (7, False)


def test_copied_is_said_only_once_it_is(user, slow, monkeypatch):
    def busy(text):
        raise ClipboardError(NOT_COPIED)

    user.window.set_clipboard_text("before")
    user.app.edit(LEVEL)
    slow.hold()
    user.keys("Ctrl+E", "Ctrl+C")
    user.wait(0.5)
    assert not user.sees("copied")
    user.click("cancel")
    assert user.sees("Nothing was copied") and clipboard_of(user.window) == "before"
    user.click("copy-the-code")
    slow.release(lambda: user.sees("The text is copied"))
    assert clipboard_of(user.window) == write_code(LEVEL)
    monkeypatch.setattr(user.window, "set_clipboard_text", busy)
    user.click("more-ways", "copy-as-drawing")
    slow.release(lambda: user.sees(NOT_COPIED))
    assert not user.sees("is copied")


def test_a_pace_that_no_hand_reaches_is_not_entered_but_can_be_watched(user, home, monkeypatch):
    monkeypatch.setattr("game.session.level_records.LevelRecords.enter_challenge", pytest.fail)
    user.app.receive(heavy.slow_case("freeze-challenge"))
    assert user.sees("Not verified") and user.sees("8,000 hard drops")
    assert not user.sees("Verified")
    user.click("watch")
    user.wait(1 / 60)
    assert 0 < user.screen.playback.match.games[0].play.tally.pieces <= 16
    user.click("back", "race")
    user.wait(1.6)
    assert 0 < user.screen._rival._playback.match.games[0].play.tally.pieces <= 16 * 8


def test_a_tower_challenge_comes_back_from_the_worker_and_is_raced(user):
    doc = recorded(bundled_mode("endless-tower"), "drop 120 left drop 200", challenge=True)
    user.app.receive(write_code(doc))
    assert user.sees("Verified")
    user.click("race")
    user.wait(2)
    assert (user.screen_name, user.sees("To beat")) == ("TowerScreen", True)


def test_a_day_long_solution_is_checked_beside_the_editor_and_can_be_cancelled(user, slow):
    user.app.receive(heavy.slow_case("long-solution"))
    slow.hold()
    user.click("edit")
    user.wait(0.5)
    assert (user.screen_name, user.sees("Checking the solution")) == ("Editor", True)
    user.click("cancel")
    assert user.sees("Check the solution") and user.screen.document().solution


def test_a_long_solution_stays_through_an_edit_and_is_judged_after_it(user, monkeypatch):
    monkeypatch.setattr("editor.model.stored_solution._QUICK_CHECK", -1)
    goal, solution = {"kind": "rows", "count": 1}, {"inputs": "drop 60"}
    user.app.edit(level_doc(["####"], size=(4, 6), queue="AA", goal=goal, solution=solution))
    user.waits_to_see("Proven")
    session = user.screen.session
    session.set_fields("Goal", goal=session.level.goal.changed(count=2))
    assert session.proof_fault() is None
    user.wait(0.1)
    assert "replayed, it does not win" in [one.cause for one in session.level_problems()]
    assert session.level.solution and not user.sees("Proven")


def test_a_closed_pack_editor_frees_its_pack_without_a_collection(user):
    user.app.edit(heavy.document(heavy.puzzle_pack(2)))
    user.wait(0.1)
    editor = weakref.ref(user.screen)
    gc.disable()
    try:
        user.keys("Esc")
        user.app.build()
        assert editor() is None
    finally:
        gc.enable()


@pytest.mark.parametrize("where", ["level", "pack", "level of a pack"])
def test_text_that_is_being_typed_comes_back_after_a_kill(user, where):
    user.app.edit(LEVEL if where == "level" else heavy.document(heavy.puzzle_pack(2)))
    user.keys(*["E"] * (where == "level of a pack"))
    history = user.screen.history
    user.click("name")
    user.type("Half a na")
    user.wait(0.1)
    assert (history.unsaved, history.undo_label) == (False, "")
    user.crash()
    assert user.is_offered_work()
    user.click("restore")
    assert user.screen.history.state.name == "Half a na"


def test_typing_that_is_given_up_leaves_no_crash_copy(user, home):
    user.app.edit(LEVEL)
    user.click("name")
    user.type("Oops")
    wait_for(lambda: user.wait(0.5) or [*home.glob("recovery/*.json")], "the copy")
    user.keys("Esc")
    assert user.screen.history.state.name == "Gift"
    wait_for(lambda: user.wait(0.5) or not [*home.glob("recovery/*.json")], "its removal")


def test_a_set_is_picked_in_custom_once_it_has_been_read(user, slow):
    path = user.app.library.keep(LEVEL.shapes.changed(name="Mine"))
    slow.hold()
    user.go("custom")
    user.keys("Home")
    assert (user.screen.setup.shapes, user.screen.doc, user.sees("Play")) == (str(path), None, True)
    slow.release(lambda: user.screen.doc)
    assert user.screen.doc.shapes.name == "Mine"


def test_a_paste_past_a_limit_is_refused_by_its_name(user):
    user.app.receive(json.dumps({"levels": [{}] * 1001}))
    assert user.sees("The clipboard") and user.sees("limit is 1000")
