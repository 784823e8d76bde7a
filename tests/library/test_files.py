import errno
import os

import pytest

from game.library.files import safe_stem, unused_path
from game.library.scores import Record, Scores
from game.library.store import Store
from game.library.versioned import FileVersion, write_file


def record(score, ticks=60, won=True, rows=1):
    return Record(score=score, ticks=ticks, rows=rows, longest_chain=1, won=won)


def test_a_failed_save_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    old = write_file(FileVersion(tmp_path / "a.json"), b"old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match="No space"):
        write_file(old, b"new")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"a.json": b"old"}


@pytest.mark.parametrize(
    "name",
    ["../../etc/x", "..", "", "CON", "nul.txt", "a\\b:c", "\0", "．．／x", "é" * 500, "com1 "],
)
def test_a_name_never_decides_where_a_file_lands(tmp_path, name):
    path = unused_path(tmp_path, name)
    write_file(FileVersion(path), b"x")
    assert list(tmp_path.iterdir()) == [path]
    assert safe_stem(name).split(".")[0].lower() not in ("con", "nul", "com1", "")
    assert unused_path(tmp_path, name) != path


def test_a_damaged_store_is_set_aside_and_not_overwritten(tmp_path):
    (tmp_path / "scores.json").write_text("{oops")
    told = []
    store = Store(tmp_path / "scores.json", Scores, told.append)
    store.update(lambda scores: scores.with_record("k", "Name", False, record(10)))
    assert (tmp_path / "scores damaged.json").read_text() == "{oops"
    assert "set aside" in told[0]


def test_two_running_copies_keep_each_others_scores(tmp_path):
    one, other = (Store(tmp_path / "scores.json", Scores, pytest.fail) for _ in range(2))
    one.update(lambda scores: scores.with_record("k", "Name", False, record(10)))
    other.update(lambda scores: scores.with_record("k", "Name", False, record(10**5000)))
    table = Store(tmp_path / "scores.json", Scores, pytest.fail).value.tables["k"]
    assert [kept.points for kept in table.records] == [10**5000, 10]


def test_a_race_ranks_finishes_by_time_above_all_failures():
    scores = Scores()
    for one in (record(9, 5, won=False), record(1, 90), record(0, 80)):
        scores = scores.with_record("k", "Sprint", "time", one)
    assert [kept.ticks for kept in scores.tables["k"].records] == [80, 90, 5]
