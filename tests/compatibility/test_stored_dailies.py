"""Daily puzzles that the second release made. It left Monday's open, and won the next two."""

import shutil
from datetime import date
from pathlib import Path

from game.formats.sources import read_file
from game.session.medals import GOLD
from game.storage.daily import keep_puzzle
from game.storage.opponents import record_key
from game.ui.screens.browse.launch import play_document
from tests.support.boards import level_doc
from tests.support.player import win_by_proof

STORED = Path(__file__).parent / "version-2-daily"
WEDNESDAY = date(2026, 12, 30)


def test_stored_daily_puzzles_stay_playable_with_their_results(window, home, monkeypatch):
    from tests.support.user import User

    monkeypatch.setattr("game.ui.screens.browse.daily.today", lambda: WEDNESDAY)
    shutil.copytree(STORED, home)
    user, stored = User(window, home), read_file(STORED / "daily/2026-12-30.json").document
    user.go("puzzles")
    assert user.sees("Today's puzzle is solved")
    assert user.app.library.records.puzzle_medal(record_key(stored)) == GOLD
    assert keep_puzzle(user.app.library, WEDNESDAY, level_doc(queue="T")) == stored
    user.click("daily")
    assert user.screen.doc == stored
    user.screen.close()
    user.click("past-days")
    user.wait(0.2)
    assert user.sees("2 / 3")
    user.click("play")
    assert user.screen.doc.name == "Monday 2026-12-28"
    win_by_proof(user)
    user.app.shut_down()


def test_a_challenge_for_another_versions_daily_puzzle_is_raced_on_its_own_board(user):
    challenge = read_file(*STORED.glob("replays/*")).document.changed(challenge=True)
    own = keep_puzzle(user.app.library, WEDNESDAY, level_doc(queue="T", name=challenge.level.name))
    play_document(user.app, challenge)
    assert user.sees("Another version made it")
    user.click("race")
    user.wait(0.1)
    assert record_key(user.screen.doc) == record_key(challenge.level) != record_key(own)
