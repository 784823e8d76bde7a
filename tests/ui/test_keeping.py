"""What becomes of a game's record: on a full disk, in two windows, after a rename."""

from datetime import date

import pytest

from game.engine.ranking import Attempt
from game.session.daily_challenge import challenge_for
from game.session.options import PlayOptions
from game.storage.records.record import Record
from game.ui.screens.browse import daily
from tests.support.boards import level_doc
from tests.support.desktop import wait_for
from tests.support.disk import full_disk, read_only_disk
from tests.support.records import enter, write_old_scores
from tests.support.sessions import BARS, ENDLESS, pieces_waiting

SHORT = level_doc(**BARS, name="Two bars", goal={"kind": "rows", "count": 2})
DISKS = pytest.mark.parametrize("disk", [full_disk, read_only_disk])


def drop(user, count):
    for _ in range(count):
        user.keys("Space")
        user.wait(0.1)


def pause_and(user, choice):
    user.keys("Esc")
    user.click(choice)


def resume(user):
    user.click("resume")
    wait_for(lambda: user.wait(0.02) or user.screen_name.endswith("Screen"), "the game")


def pieces_in_records(user):
    user.app.library.records.database.refresh()
    return [one.pieces for one in user.app.library.records.everything()]


@DISKS
@pytest.mark.parametrize("choice", ["later", "leave"])
def test_a_game_stays_open_until_it_is_saved(user, home, disk, choice):
    user.app.play(ENDLESS)
    drop(user, 3)
    with disk():
        pause_and(user, choice)
        user.wait(2.1)
        user.click("try-again")
        assert user.sees("Saving still fails") and not user.sees("kept")
    user.wait(2.1)
    assert (user.screen_name, user.sees("kept")) == ("Menu", True)
    assert (pieces_in_records(user), pieces_waiting(home)) == ([3], [3] * (choice == "later"))
    assert len([*home.glob("replays/*.json")]) == 1


@DISKS
def test_a_result_waits_for_the_disk_and_so_does_quitting(user, disk):
    user.app.play(SHORT)
    with disk():
        drop(user, 2)
        user.wait(1)
        assert user.sees("This result is not saved yet")
        user.click("leave", "quit")
        assert user.sees("1 result cannot be saved") and not user.app.finished
        user.click("cancel")
    user.wait(2.1)
    assert user.sees("saved now") and pieces_in_records(user) == [2]


def test_closing_the_window_waits_for_the_disk_too(user):
    user.app.play(ENDLESS)
    drop(user, 1)
    with full_disk():
        user.app.quit()
        assert not user.app.finished
        user.click("give-up")
        assert user.app.finished and not user.sees("kept")


def test_a_match_keeps_its_rounds_and_shows_the_figures_of_all(user):
    duel = level_doc(["#"], size=(4, 4), mode="versus", start_level=0)
    user.app.play(duel, PlayOptions(first_to=2).against("easy"))

    def lose():
        user.wait(1.6)
        while not user.screen.session.match.over:
            user.keys("Space")
            user.wait(1 / 60)
        return user.screen.play.tally.pieces

    first = lose()
    user.wait(4.6)
    drop(user, 1)
    pause_and(user, "later")
    resume(user)
    pieces = first + lose()
    user.wait(2)
    assert user.sees("0 – 2") and user.screen.session.records.wins_and_losses == (0, 1)
    user.click("details")
    assert user.sees(f"Pieces {pieces} – ")


@pytest.mark.parametrize("where", ["library", "outside", "swapped"])
def test_a_record_follows_its_renamed_replay(user, home, where):
    for count in (1, 2):
        user.app.play(ENDLESS)
        drop(user, count)
        pause_and(user, "leave")
    best, worst = (home / "replays" / one.replay for one in user.app.library.records.history)
    if where == "library":
        user.click("library", "show:replays")
        user.waits_to_see("Rename")
        user.click("rename")
        user.type("Fine")
        user.keys("Enter")
        wait_for(lambda: user.wait(0.02) or not best.exists(), "the new name")
        assert user.app.library.records.history[0].replay == "Fine.json"
        user.keys("Esc")
    else:
        best.rename(best.with_name("Fine.json"))
    if where == "swapped":
        worst.rename(best)
    user.go("scores", "watch:1")
    wait_for(lambda: user.wait(0.02) or user.screen_name == "ReplayScreen", "the replay")
    assert user.screen.doc.result.pieces == 2
    assert user.app.library.records.history[0].replay == "Fine.json"


def test_a_deleted_replay_is_said_to_be_gone(user):
    enter(user.app.library, Record.of(Attempt(True, 9, 9, 9, 9), key="k", replay="gone.json"))
    user.go("scores", "watch:1")
    user.waits_to_see("no longer in your library")


def test_the_daily_buttons_turn_at_midnight(user, monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: date(2027, 1, 4))
    user.go("puzzles")
    monkeypatch.setattr(daily, "today", lambda: date(2027, 1, 5))
    user.app.build()
    tip, todays = user.app.ui.controls["daily-challenge"].tip, challenge_for(date(2027, 1, 5))
    user.click("daily-challenge")
    assert tip.startswith(todays.description) and user.screen.doc == todays


def test_scores_page_through_all_games(user):
    games = (Record.of(Attempt(False, 9, 1000 + n, 1, 1), key="k", name="Many") for n in range(25))
    enter(user.app.library, *games)
    user.go("scores")
    assert user.sees("1,024") and not user.sees("1,014")
    user.click("page:more", "page:more")
    assert user.sees("21 to 25 of 25") and user.sees("25 1,000")


def test_many_old_records_are_brought_over_beside_the_frames(user, home, monkeypatch):
    write_old_scores(home, 400, 10)
    monkeypatch.setattr("game.storage.folder.import_now", pytest.fail)
    user.restart()
    user.go("scores")
    assert user.sees("being brought over")
    user.waits_to_see("Level 0")
    assert len(user.app.library.records.history) == 4000
