import ctypes
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from game import __version__
from game.formats.problems import BadInputError
from game.formats.sources import read_text
from game.storage.versioned import FileChangedError, FileVersion, write_file
from game.systems import files
from game.systems.callbacks import raising_lost_errors
from game.systems.launcher import desktop_entry
from game.systems.terminal import expanded
from tests.support.command import blockfall

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has it")


@pytest.fixture
def scanner(monkeypatch):
    """Each of its `looks` refuses one rename, after doing what it does."""
    looks, replace = [], Path.replace

    def held_open(part, path):
        if looks:
            looks.pop()()
            raise PermissionError(13, "Access is denied")
        return replace(part, path)

    monkeypatch.setattr(Path, "replace", held_open)
    monkeypatch.setattr(files.time, "sleep", lambda seconds: None)
    return looks


def test_a_save_waits_for_a_scanner_but_not_for_ever(scanner, tmp_path):
    scanner += [str] * 5
    version = write_file(FileVersion(tmp_path / "set.json"), b"first")
    scanner += [str] * 100
    with pytest.raises(PermissionError):
        write_file(version, b"second")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"first"]


def test_a_change_made_while_a_save_waits_is_not_written_over(scanner, tmp_path):
    path = tmp_path / "set.json"
    scanner.append(lambda: path.write_bytes(b"synced"))
    with pytest.raises(FileChangedError):
        write_file(FileVersion(path), b"mine")


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows holds a file so")
def test_a_save_waits_for_a_file_that_is_really_open(tmp_path):
    from threading import Timer

    version = write_file(FileVersion(tmp_path / "set.json"), b"first")
    Timer(0.3, version.path.open("rb").close).start()
    assert write_file(version, b"second").path.read_bytes() == b"second"


def test_wildcards_are_expanded_without_a_shell(tmp_path):
    for name in ("b.json", "a [1].json", "c.txt"):
        (tmp_path / name).write_text(json.dumps({"queue": ["T"]}))
    status, told, _ = blockfall("check", tmp_path / "*.json")
    assert (status, [Path(line).name for line in told.splitlines()]) == (
        0,
        ["a [1].json: ok", "b.json: ok"],
    )
    assert expanded(str(tmp_path / "a [1].*")) == [str(tmp_path / "a [1].json")]
    for no_pattern in (str(tmp_path / "*.png"), "v115@vh?AAgH" * 500, "*\0"):
        assert expanded(no_pattern) == [no_pattern]


def test_the_version_is_printed():
    status, told, _ = blockfall("--version")
    assert (status, told.split()) == (0, ["blockfall", __version__])


def test_a_missing_file_and_a_mistyped_command_are_told_apart(tmp_path):
    status, _, told = blockfall(tmp_path / "lost.json")
    assert (status, "lost.json" in told, "usage" in told) == (1, True, False)
    status, _, told = blockfall("chekc")
    assert (status, "invalid choice" in told) == (2, True)


def test_an_error_under_a_call_from_c_ends_the_loop_and_is_raised():
    stops = []
    with (
        pytest.raises(BadInputError),
        raising_lost_errors(lambda: stops.append(1)),
    ):
        ctypes.CFUNCTYPE(None)(lambda: read_text("{"))()
    assert stops == [1]


def test_a_librarys_own_slip_under_such_a_call_is_survived(monkeypatch):
    printed = []
    monkeypatch.setattr(sys, "unraisablehook", lambda lost: printed.append(lost.exc_type))
    with raising_lost_errors(pytest.fail):
        ctypes.CFUNCTYPE(None)(lambda: 1 / 0)()
    assert printed == [ZeroDivisionError]


@pytest.fixture
def desktop(tmp_path, monkeypatch):
    """Folders that stand for the user's and the system's. Gives where the entry goes."""
    for name in ("DATA_HOME", "CONFIG_HOME", "DATA_DIRS", "CONFIG_DIRS"):
        monkeypatch.setenv(f"XDG_{name}", str(tmp_path / name))
    return tmp_path / "DATA_HOME/applications/blockfall.desktop"


@pytest.mark.skipif(
    not (shutil.which("xdg-mime") and shutil.which("update-desktop-database")),
    reason="needs xdg-utils and desktop-file-utils",
)
def test_the_desktop_entry_is_listed_but_takes_no_file_type_over(desktop, tmp_path):
    others = tmp_path / "DATA_DIRS/applications"
    others.mkdir(parents=True)
    for name, kind in (("viewer", "image/png"), ("notes", "text/plain")):
        fields = f"Type=Application\nName={name}\nExec=true %f\nMimeType={kind};"
        (others / f"{name}.desktop").write_text(f"[Desktop Entry]\n{fields}\n")
    subprocess.run(["update-desktop-database", others], check=True)
    assert blockfall("desktop")[0] == 0
    assert "image/png=blockfall.desktop" in desktop.with_name("mimeinfo.cache").read_text()
    for kind, opener in (("image/png", "viewer"), ("application/json", "notes")):
        asked = subprocess.run(["xdg-mime", "query", "default", kind], capture_output=True)
        assert asked.stdout.decode().strip() == f"{opener}.desktop"


@on_linux
def test_the_desktop_entry_starts_this_copy_and_can_be_removed(desktop):
    assert blockfall("desktop")[0] == 0
    entry = desktop
    fields = dict(line.split("=", 1) for line in entry.read_text().splitlines()[1:])
    assert Path(fields["Icon"]).read_bytes().startswith(b"\x89PNG")
    command = fields["Exec"].replace("%F", "--version")
    started = subprocess.run(command, shell=True, cwd=os.sep, capture_output=True, text=True)
    assert __version__ in started.stdout
    if shutil.which("desktop-file-validate"):
        subprocess.run(["desktop-file-validate", entry], check=True)
    assert blockfall("desktop", "--remove")[0] == 0
    assert not (entry.exists() or Path(fields["Icon"]).exists())
    assert "There is no" in blockfall("desktop", "--remove")[1]


def test_a_desktop_entry_quotes_its_path():
    entry = desktop_entry(['/my games/100% "$"/blockfall'], "blockfall")
    assert r'Exec="/my games/100%% \\"\\$\\"/blockfall" %F' in entry.splitlines()
