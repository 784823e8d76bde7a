"""`earlier` has the bundled levels as a release had them, before they were changed."""

import json
from pathlib import Path

import pytest

from game.formats.documents import bundled_mode, bundled_pack
from game.formats.sources import read_file
from game.storage.folder import Library
from game.storage.opponents import record_key
from game.ui.views.mode_progress import note_on_mode
from tests.support.records import old_record
from tests.support.user import User


def earlier(name):
    return read_file(Path(__file__).with_name("earlier") / f"{name}.json").document


def write_scores(home, doc=None, records=(), by_time=False, solved=()):
    table = doc and {record_key(doc): {"name": doc.name, "by_time": by_time, "records": records}}
    home.mkdir(exist_ok=True)
    (home / "scores.json").write_text(json.dumps({"tables": table, "solved": solved}))


@pytest.mark.parametrize(
    ("name", "label"), [("capsules", "earlier"), ("pairs", "earliest"), ("sprint", "earlier")]
)
def test_the_records_of_a_retuned_mode_stay_on_its_tile(home, name, label):
    for score in ("9", "700"):  # A file that has changed is imported again.
        write_scores(home, earlier(name), [old_record(score)])
        library = Library(home, pytest.fail)
        assert note_on_mode(library, name).text == f"Earlier rules: {score}"
    title = library.records.table(record_key(earlier(name))).name
    assert title == f"{earlier(name).name}, {label} rules"


def test_they_stay_in_view_in_the_window(window, home):
    write_scores(home, earlier("sprint"), [old_record("9", ticks=3600, won=True)], by_time=True)
    user = User(window, home)
    user.click("play")
    assert user.sees("Earlier rules: 1:00.00")
    user.go("scores")
    assert user.sees("Sprint, earlier rules")
    user.app.shut_down()


def test_survival_ranks_its_old_records_by_time(home):
    write_scores(home, bundled_mode("survival"), [old_record("900"), old_record("5", ticks=7200)])
    assert note_on_mode(Library(home, pytest.fail), "survival").text == "Best 2:00.00"


@pytest.mark.parametrize("old", earlier("puzzles").levels, ids=lambda level: level.name)
def test_a_puzzle_that_was_solved_before_it_was_mended_stays_solved(home, old):
    write_scores(home, solved=[record_key(old)])
    records = Library(home, pytest.fail).records
    levels = (one for name in ("1-row", "5-sticky", "9-moves") for one in bundled_pack(name).levels)
    assert [one.name for one in levels if records.is_solved(record_key(one))] == [old.name]
