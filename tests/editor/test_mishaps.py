"""Whatever goes wrong, the work is still there and the user is told."""

import errno
import os
import subprocess
import sys
import tempfile

import pytest
from hypothesis import given

from editor.model.recovery import Backup, Work, read_work
from game.formats.sources import read_file
from game.storage.versioned import FileVersion
from game.ui.screens.dialogs.crash import rescue_work
from tests.support.desktop import wait_for
from tests.support.documents import documents
from tests.support.user import User


def draw_and_save(user):
    user.click("editor")
    user.draw((1, 1))
    user.keys("Ctrl+S")
    user.click("save")
    return user.screen.origin.path


def fail_with(monkeypatch, function, code, outside=None):
    real = getattr(os, function)

    def fail(*arguments, **options):
        if outside and os.path.dirname(arguments[0]) == str(outside):  # noqa: PTH120
            return real(*arguments, **options)
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, function, fail)


@pytest.mark.parametrize(
    ("function", "code"),
    [("fsync", errno.ENOSPC), ("mkdir", errno.EROFS), ("replace", errno.EACCES)],
)
def test_a_save_that_fails_keeps_the_old_file_and_the_work(user, monkeypatch, function, code):
    path = draw_and_save(user)
    editor, old = user.screen, path.read_bytes()
    user.draw((2, 1))
    with monkeypatch.context() as patch:
        fail_with(patch, function, code)
        if function == "mkdir":
            patch.setattr(type(path), "is_dir", lambda _: False)
        user.keys("Ctrl+S")
        assert user.sees(os.strerror(code))
    assert (path.read_bytes(), list(path.parent.iterdir())) == (old, [path])
    user.click("cancel")
    assert editor.history.unsaved
    user.keys("Ctrl+S")
    assert read_file(path).document.shapes[0].rows == ("##",)


@pytest.mark.parametrize("function", ["fsync", "replace"])
@pytest.mark.parametrize("name", ["set", "../../elsewhere/set"])
def test_a_killed_save_leaves_the_old_file_and_a_later_start_tidies_up(user, function, name):
    user.click("editor")
    user.draw((1, 1))
    path = user.save_as(name)
    old = path.read_bytes()
    script = (
        "import os, sys, pathlib\n"
        "from game.storage.versioned import FileVersion, write_file\n"
        f"os.{function} = lambda *_: os._exit(9)\n"
        "write_file(FileVersion.now(pathlib.Path(sys.argv[1])), b'new')"
    )
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == 9
    assert (path.read_bytes(), len(list(path.parent.glob(".*.part")))) == (old, 1)
    user.restart()
    wait_for(lambda: list(path.parent.iterdir()) == [path], "the part file to go")


def test_a_save_asks_before_replacing_what_another_copy_saved_meanwhile(user, window, home):
    path = draw_and_save(user)
    other = User(window, home)
    other.open(path)
    other.click("add-a-shape")
    other.draw((1, 1), (3, 1))
    other.keys("Ctrl+S")
    other.app.shut_down()
    theirs = path.read_bytes()
    user.draw((2, 1))
    user.keys("Ctrl+S")
    assert (user.sees("has changed"), path.read_bytes()) == (True, theirs)
    user.click("replace")
    assert [shape.rows for shape in read_file(path).document.shapes] == [("##",)]


def test_two_copies_keep_each_others_settings(user, window, home):
    other = User(window, home)
    user.click("settings", "patterns")
    other.click("settings", "reduced_motion")
    other.app.shut_down()
    user.restart()
    assert (user.app.settings.patterns, user.app.settings.reduced_motion) == (True, True)


def test_work_goes_to_the_temporary_folder_if_the_data_folder_fails(user, tmp_path, monkeypatch):
    user.click("editor")
    user.draw((1, 1), (3, 1))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    fail_with(monkeypatch, "replace", errno.EROFS, outside=tmp_path)
    told = " ".join(rescue_work(user.app, ValueError("odd")))
    [work], [log] = tmp_path.glob("*.json"), tmp_path.glob("*.log")
    assert (str(work) in told, str(log) in told) == (True, True)
    assert read_file(work).document.shapes[0].rows == ("###",)


@given(documents)
def test_a_backup_gives_back_the_same_draft(tmp_path, draft):
    backup = Backup(tmp_path)
    work = Work(draft, FileVersion.of(tmp_path / "design.json", b"old"))
    backup.keep(work).result()
    backup.release()
    assert read_work(backup.file) == work
