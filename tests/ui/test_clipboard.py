"""Pasting from another program, on X11."""

import shutil
import signal
import subprocess
from contextlib import contextmanager
from io import BytesIO

import pytest
from PIL import Image

from game.formats.documents import read_data
from game.formats.sources import write_code
from game.render.card import card_png
from tests.support.boards import SAMPLE
from tests.support.desktop import wait_for

pytestmark = pytest.mark.skipif(not shutil.which("xclip"), reason="needs xclip")
LEVEL = read_data(SAMPLE).document


@contextmanager
def copied(user, data, kind="UTF8_STRING"):
    user.window.set_clipboard_text("ours")
    user.window.dispatch_events()
    command = ["xclip", "-quiet", "-selection", "clipboard", "-t", kind]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as owner:
        try:
            owner.stdin.write(data)
            owner.stdin.close()
            wait_for(user.window.desktop.clipboard_is_anothers, "xclip to take over")
            yield owner
        finally:
            owner.kill()


def test_an_owner_that_does_not_answer_gets_a_notice_and_a_later_paste_works(user):
    with copied(user, write_code(LEVEL).encode()) as owner:
        owner.send_signal(signal.SIGSTOP)
        user.paste()
        assert (user.screen_name, user.sees("does not answer")) == ("Menu", True)
        owner.send_signal(signal.SIGCONT)
        user.paste()
    assert user.screen.loaded.document == LEVEL


def picture():
    Image.new("RGB", (9, 9)).save(file := BytesIO(), "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "kind", "words"),
    [
        (picture, "image/png", "a picture, but it holds no BlockFall data"),
        (lambda: card_png(LEVEL), "image/png", "Thousand and fifty"),
        (lambda: b"word " * 360_000, "UTF8_STRING", "text of 1.8 million characters"),
        (lambda: b"word " * 360_000 + write_code(LEVEL).encode(), "UTF8_STRING", "Thousand and"),
        (lambda: b"%PDF", "application/pdf", "neither text nor a PNG"),
    ],
)
def test_the_clipboard_is_taken_for_what_it_is(user, make, kind, words):
    with copied(user, make(), kind):
        user.paste()
    assert user.sees(words)
