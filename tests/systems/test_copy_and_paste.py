"""A clipboard that refuses a copy, or is slow to give one up. The window is X11's."""

import shutil
import signal
import subprocess

import pytest

from game.systems.clipboard import ClipboardError
from tests.support.boards import level_doc
from tests.support.clipboard import clipboard_of
from tests.support.desktop import wait_for
from tests.ui.test_clipboard import copied

pytestmark = pytest.mark.skipif(not shutil.which("xclip"), reason="needs xclip")


@pytest.fixture
def taken(user, monkeypatch):
    """Another program holds the clipboard, and the server does not give it to the game."""
    with copied(user, b"theirs"), monkeypatch.context() as patch:
        patch.setattr("pyglet.libs.x11.xlib.XSetSelectionOwner", lambda *_: 0)
        yield


@pytest.mark.parametrize("chord", ["Ctrl+C", "Ctrl+X"])
def test_cells_that_could_not_be_copied_stay(user, taken, chord):
    user.app.edit(level_doc(["#"], "TT.Z..", (6, 6)))
    before = user.screen.session.level
    user.keys("Ctrl+A", chord)
    assert user.screen.session.level is before
    assert (user.sees("Nothing was copied"), user.sees("Copied")) == (True, False)


def test_text_that_could_not_be_cut_stays(user, taken):
    user.click("editor")
    user.keys("F2")
    user.type("Plank")
    user.keys("Ctrl+A", "Ctrl+X")
    assert (user.app.ui.typing.text, user.sees("Nothing was copied")) == ("Plank", True)


def test_a_copy_made_just_after_another_programs_can_be_pasted_there(user):
    with copied(user, b"theirs"):
        user.window.set_clipboard_text("newer é")
    paste = ["xclip", "-o", "-selection", "clipboard"]
    with subprocess.Popen(paste, stdout=subprocess.PIPE) as reader:
        try:
            wait_for(lambda: user.window.display.select() or reader.poll() == 0, "the paste", 5)
        finally:
            reader.kill()
        assert reader.stdout.read().decode() == "newer é"


def test_text_that_the_server_would_drop_is_refused(user):
    user.window.set_clipboard_text("kept")
    with pytest.raises(ClipboardError, match="too long"):
        user.window.set_clipboard_text("é" * 2**23)
    assert clipboard_of(user.window) == "kept"


@pytest.mark.parametrize("leaves", [False, True])
def test_frames_go_on_while_the_owner_is_slow(user, leaves):
    window, pasted = user.window, []
    with copied(user, b"late") as owner:
        owner.send_signal(signal.SIGSTOP)
        window.ask_clipboard(pasted.append)
        window.on_update(0)
        owner.send_signal(signal.SIGCONT)
        assert (pasted, user.sees("Reading the clipboard")) == ([], True)
        if leaves:
            user.click("settings")
        wait_for(lambda: window.on_update(0) or not window._paste, "the paste")
    assert pasted == ([] if leaves else ["late"])


def test_an_empty_clipboard_is_named(user):
    user.window.set_clipboard_text(" \n")
    user.window.ask_clipboard(pytest.fail)
    assert user.sees("holds no text")
