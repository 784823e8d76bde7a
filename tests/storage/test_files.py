import errno
import os

import pytest

from game.storage.files import safe_stem, unused_path
from game.storage.versioned import FileVersion, write_file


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
