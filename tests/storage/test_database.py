"""No record is dropped, doubled or overwritten."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.ranking import Attempt, rank
from game.storage.folder import Library
from game.storage.records.entries import enter_friend
from game.storage.records.record import Record, as_friends
from game.storage.records.schema import RANKINGS, standing
from tests.support.command import blockfall
from tests.support.records import enter, old_record, write_old_scores

RELEASES = Path(__file__).parents[1] / "compatibility"
ATTEMPTS = st.builds(
    Attempt,
    st.booleans(),
    st.integers(0, 10**7),
    st.integers(0, 30) | st.integers(0, 10**400),
    st.integers(0, 300),
    st.integers(0, 300),
    height=st.none() | st.integers(0, 999).map(lambda tenths: tenths / 10),
)


def record(score, ticks=60, won=False, key="k", **fields):
    return Record.of(Attempt(won, ticks, score, 1, 1), key=key, name="Name", **fields)


def opened(home, tell=pytest.fail):
    library = Library(home, tell)
    assert library.records
    library.import_records()
    return library


def listed(home):
    status, out, _ = blockfall("scores", "--json", BLOCKFALL_HOME=str(home))
    assert status == 0
    return [*map(json.loads, out.splitlines())]


@given(ATTEMPTS, ATTEMPTS, st.sampled_from(RANKINGS))
def test_the_database_ranks_as_the_game_does(one, other, by):
    assert (standing(by, one) < standing(by, other)) == (rank(by, one) < rank(by, other))


def test_every_game_stays_and_is_found_on_its_page(home):
    scores = Random(1).sample(range(1000), 700)
    enter(opened(home), *map(record, scores))
    records = opened(home).records
    table = records.table("k").records
    assert [one.points for one in table] == sorted(scores, reverse=True)
    assert (len(table), table[699].points, len(table[695:705])) == (700, min(scores), 5)
    assert [one.points for one in records.history] == scores[::-1]


def test_a_race_ranks_finishes_by_time_above_all_failures(home):
    enter(library := opened(home), record(9, 5), record(1, 90, True), record(0, 80, True))
    assert [one.ticks for one in library.records.table("k", "time").records] == [80, 90, 5]


def test_nobody_s_result_is_dropped(home):
    library = opened(home)
    sent = [(f"Friend {n}", 100 - n) for n in range(12)] + [("friend 0", 99), ("Friend 11", 500)]
    for name, score in sent * 2:
        library.records.database.write(
            lambda db, one=as_friends(record(score), name): enter_friend(db, one)  # noqa: B008
        )
    enter(library, record(95), record(1))
    lines = [one.player for one in library.records.friends("k").records]
    assert (len(lines), lines[:2], lines.count(None)) == (13, ["Friend 11", "Friend 0"], 1)
    assert sorted((one["player"], one["score"]) for one in listed(home) if one["player"]) == sorted(
        sent
    )


def test_two_windows_write_at_once(home):
    code = (
        "import sys; from tests.storage.test_database import *\n"
        "library = Library(Path(sys.argv[1]), sys.exit, 60)\n"
        "for n in range(40): enter(library, record(int(sys.argv[2]) + n))"
    )
    root = RELEASES.parents[1]
    windows = [
        subprocess.Popen([sys.executable, "-c", code, home, n], cwd=root) for n in ("0", "40")
    ]
    assert [window.wait() for window in windows] == [0, 0]
    records = opened(home).records
    assert (sorted(one.points for one in records.history), records.totals.games) == (
        [*range(80)],
        80,
    )


def test_a_window_sees_what_another_wrote(home):
    one, other = opened(home), opened(home)
    assert not other.records.history
    enter(one, record(10**5000))
    other.keep_up(1)
    assert other.records.history[0].points == 10**5000


@pytest.mark.parametrize(
    ("name", "tables", "each"), [("scores.json", 10_001, 1), ("scores damaged 2.json", 2, 3)]
)
def test_whatever_a_release_wrote_is_read(home, tables, each, name):
    write_old_scores(home, tables, each, name)
    before = (home / name).read_bytes()
    records = opened(home).records
    assert (len(records.keys()), len(records.history)) == (tables, tables * each)
    assert (home / name).read_bytes() == before


def test_equal_games_stay_apart_and_one_in_both_files_counts_once(home):
    home.mkdir()
    twin, about = old_record(5), {"key": "k", "name": "Name", "ranked_by": "score"}
    (home / "scores.json").write_text(json.dumps({"tables": {"k": {"records": [twin, twin]}}}))
    history = [twin | about, twin | about, old_record(1) | about]
    (home / "career.json").write_text(json.dumps({"history": history}))
    assert [one.points for one in opened(home).records.history] == [5, 5, 1]


def test_games_of_both_releases_from_one_day_keep_their_order(home):
    home.mkdir()
    first, second = (old_record(n, replay=f"2026-01-01 0{n}.json") for n in (1, 2))
    third, fourth = old_record(3), old_record(4)
    tables = {"a": {"records": [fourth, third, first]}, "b": {"records": [second]}}
    (home / "scores.json").write_text(json.dumps({"tables": tables}))
    history = [fourth | {"key": "a"}, third | {"key": "a"}]
    (home / "career.json").write_text(json.dumps({"history": history}))
    assert [one.points for one in opened(home).records.history] == [4, 3, 2, 1]


def test_a_bad_record_costs_no_other(home):
    home.mkdir()
    records = [
        old_record(5),
        old_record("many"),
        old_record(4, day="\ud800"),
        old_record(3, ticks=10**30),
        old_record(2),
    ]
    (home / "scores.json").write_text(json.dumps({"tables": {"k": {"records": records}, "j": 7}}))
    told = []
    assert [one.points for one in opened(home, told.append).records.table("k").records] == [5, 2]
    assert told == ["4 items of scores.json cannot be read. The file is kept."]


def test_a_folder_that_is_copied_or_played_in_again_doubles_nothing(home):
    shutil.copytree(RELEASES / "version-2", home)
    records = opened(home).records
    before = records.everything(), records.totals
    for name in ("scores.json", "career.json"):
        (home / name).write_text((home / name).read_text(encoding="utf-8") + "\n", encoding="utf-8")
    records = opened(home).records
    assert (records.everything(), records.totals) == before


_KILLED_AT = """
import os, sqlite3, sys
from pathlib import Path
from game.storage.folder import Library
connect, steps = sqlite3.connect, iter(range(int(sys.argv[2])))
def watched(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.execute("PRAGMA cache_size = 2")
    def step(statement):
        if next(steps, None) is None or statement == sys.argv[3]:
            os._exit(9)
    connection.set_trace_callback(step)
    return connection
sqlite3.connect = watched
Library(Path(sys.argv[1]), print).records
"""


def test_kills_during_the_import_lose_and_double_nothing(home, tmp_path):
    for folder in (home, tmp_path / "calm"):
        shutil.copytree(RELEASES / "version-2", folder)
    for steps, statement in ((5, ""), (30, ""), (90, ""), (10**6, "COMMIT")):
        command = [sys.executable, "-c", _KILLED_AT, home, str(steps), statement]
        assert subprocess.run(command).returncode == 9
    killed, calm = (opened(folder).records for folder in (home, tmp_path / "calm"))
    assert (killed.everything(), killed.totals) == (calm.everything(), calm.totals)
    assert len(calm.everything()) > 7


def test_old_records_are_shown_where_nothing_can_be_written(home):
    write_old_scores(home, 2, 3)
    (home / "records.sqlite").mkdir()
    library = opened(home, lambda _: None)
    assert len(library.records.history) == 6
    (home / "records.sqlite").rmdir()
    enter(library, record(1))
    library.keep_up(1)
    assert len(library.records.history) == len(listed(home)) == 7


def overwrite_a_page_of_records(data):
    at = data.rindex(b"Name") // 4096 * 4096
    return data[:at] + b"\xff" * 4096 + data[at + 4096 :]


@pytest.mark.parametrize(
    ("damage", "least_left"),
    [
        (lambda data: b"not a database" * 99, 0),
        (lambda data: data[: len(data) * 3 // 4], 100),
        (overwrite_a_page_of_records, 250),
    ],
)
def test_a_damaged_database_is_kept_aside_and_salvaged(home, damage, least_left):
    write_old_scores(home, 1, 2)
    enter(opened(home), *map(record, range(300)))
    path, told = home / "records.sqlite", []
    path.write_bytes(damaged := damage(path.read_bytes()))
    enter(library := opened(home, told.append), record(1000))
    assert (home / "records damaged.sqlite").read_bytes() == damaged
    assert len(told) == 1 and "set aside as records damaged.sqlite" in told[0]
    scores = [one.points for one in library.records.table("k").records]
    assert scores[0] == 1000 and len(set(scores)) == len(scores) > least_left
    assert len(library.records.table(f"{0:020x}").records) == 2


def test_damage_that_comes_while_the_game_runs_costs_no_new_record(home):
    told = []
    enter(library := opened(home, told.append), record(1))
    (home / "records.sqlite").write_bytes(b"?" * 5000)
    enter(library, record(2))
    assert [one["score"] for one in listed(home)] == [2]
    assert (home / "records damaged.sqlite").read_bytes() == b"?" * 5000 and told


def test_a_newer_game_s_database_is_left_alone(home):
    enter(opened(home), record(1))
    with closing(sqlite3.connect(home / "records.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    before = (home / "records.sqlite").read_bytes()
    with pytest.raises(OSError, match="newer BlockFall"):
        enter(opened(home, lambda _: None), record(2))
    assert (blockfall("scores")[0], (home / "records.sqlite").read_bytes()) == (1, before)


def test_scores_lists_every_record(home):
    assert blockfall("scores") == (0, "There are no records yet.\n", "")
    assert not home.exists()
    hostile = "'); DROP TABLE records; --\x1b[2J"
    enter(
        opened(home),
        record(1500, 90, True, day="2026-02-03", replay="a.json").changed(name=hostile),
    )
    assert listed(home) == [
        {
            "level": hostile,
            "key": "k",
            "player": None,
            "score": 1500,
            "seconds": 1.5,
            "won": True,
            "day": "2026-02-03",
            "replay": "a.json",
        }
    ]
    line = blockfall("scores")[1].splitlines()[1]
    assert line.split()[:5] == ["2026-02-03", "1,500", "0:01.50", "won", "You:"]
    assert "\x1b" not in line
