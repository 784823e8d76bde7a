"""`version-2-modes` is a data folder in which the first two releases played the modes that were
retuned since, and the challenges of five days up to a Tuesday."""

import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest

from game.engine.ranking import Attempt
from game.formats.documents import bundled_mode
from game.formats.model.medals import MedalsDoc
from game.formats.sources import read_file
from game.session.daily_challenge import (
    challenge_for,
    challenge_key,
    days_in_a_row,
    was_played_under_earlier_rules,
)
from game.session.medals import BRONZE, SILVER, medal_case
from game.session.session import Session
from game.storage.folder import Library
from game.storage.opponents import record_key
from game.storage.records.changed_levels import EARLIER_MODES, mode_key
from game.storage.records.record import Record
from game.ui.views.mode_progress import note_on_mode
from tests.compatibility.fixed_facts import released_name
from tests.support.desktop import wait_for
from tests.support.records import enter
from tests.support.sessions import lose
from tests.support.user import User

HERE = Path(__file__).parent
TUESDAY = date(2026, 12, 29)


@pytest.fixture
def library(home):
    shutil.copytree(HERE / "version-2-modes", home)
    return Library(home, pytest.fail)


@pytest.fixture
def user(window, library):
    someone = User(window, library.root)
    yield someone
    someone.app.shut_down()


def test_each_earlier_key_and_its_targets_are_those_of_a_released_mode():
    docs = (read_file(path).document for path in (HERE / "earlier").glob("*.json"))
    released = {record_key(doc): doc for doc in docs if hasattr(doc, "rules")}
    assert {
        one.key: (released_name(bundled_mode(one.mode)), one.medals) for one in EARLIER_MODES
    } == {key: (doc.name, doc.medals) for key, doc in released.items()}


@pytest.mark.parametrize(
    ("name", "text", "medal"),
    [
        ("pairs", "Earlier rules: 15,120", SILVER),
        ("long-haul", "Earlier rules: 31,236", BRONZE),
        ("vintage", "Earlier rules: 7,700", 0),
        ("duel", "Won 1, lost 1", BRONZE),
        ("pairs-duel", "Won 1, lost 0", BRONZE),
    ],
)
def test_a_tile_keeps_its_result_and_its_medal(library, name, text, medal):
    assert note_on_mode(library, name)[:2] == (text, medal)


def test_a_new_result_starts_its_own_table_and_the_old_medal_stays(library):
    session = Session(library, bundled_mode("long-haul"))
    lose(session)
    assert (session.result.best_before, session.result.new_medal) == (None, 0)
    note = note_on_mode(library, "long-haul")
    assert (note.text[:4], note.medal) == ("Best", BRONZE)


def test_a_copy_with_other_targets_takes_no_medal_from_earlier_rules(library):
    copy = bundled_mode("long-haul").changed(medals=MedalsDoc(bronze=10**6))
    assert medal_case(library, copy, mode_key("long-haul")).earned == 0


def test_an_old_table_keeps_its_label_when_a_game_is_added_to_it(library):
    doc = read_file(HERE / "earlier" / "long-haul.json").document
    lose(session := Session(library, doc))
    table = library.records.table(session.records.key)
    assert (table.name, len(table.records)) == ("Long Haul, earlier rules", 2)


def test_the_days_that_were_played_keep_their_streak_and_go_on_under_new_rules(library):
    records = library.records
    assert days_in_a_row(records, TUESDAY) == 5
    for days in range(1, 6):
        key = challenge_key(TUESDAY + timedelta(days))
        enter(library, Record.of(Attempt(False, 60, 5, 0, 1), key=key))
    assert days_in_a_row(records, TUESDAY + timedelta(5)) == 10
    saturdays = TUESDAY - timedelta(3), TUESDAY + timedelta(4)
    assert [was_played_under_earlier_rules(records, day) for day in saturdays] == [True, False]
    assert challenge_for(saturdays[1]).rules == bundled_mode("long-haul").rules


def test_only_the_days_of_retuned_modes_have_a_new_key(library):
    days = [TUESDAY - timedelta(n) for n in range(5)]
    assert [day.weekday() for day in days if not library.records.bests(challenge_key(day))] == [
        1,
        5,
    ]


def test_a_day_that_was_begun_before_the_upgrade_keeps_its_best_and_medal(user, monkeypatch):
    monkeypatch.setattr("game.ui.screens.browse.daily.today", lambda: TUESDAY)
    user.go("puzzles")
    assert user.sees("Challenge best: 13,780")
    assert user.sees("5 days in a row")
    user.click("daily-challenge")
    records = user.screen.session.records
    assert (records.best().points, records.medals.earned) == (13_780, SILVER)


def test_choosing_a_mode_offers_the_game_that_was_left_under_its_earlier_rules(user):
    user.app.play(bundled_mode("pairs"))
    wait_for(lambda: user.wait(0.05) or user.sees("Go on with it?"), "the question")
    user.click("resume")
    wait_for(lambda: user.wait(0.05) or user.screen_name == "GridScreen", "the game")
    play = user.screen.match.games[0].play
    assert (play.tally.pieces, play.tally.score, play.rules.entry_at) == (8, 40, None)
