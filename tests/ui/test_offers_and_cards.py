"""Sending a card, and receiving several things."""

import shutil
import subprocess
from random import Random

import pytest

from game.formats.documents import read_data, write_json
from game.formats.sources import read_bytes, write_card_code, write_code
from game.render import card
from game.render.card_stub import code_picture
from tests.support.boards import SAMPLE
from tests.support.desktop import wait_for
from tests.support.posting import chat, saved

LEVEL = read_data(SAMPLE).document


@pytest.mark.skipif(not shutil.which("xclip"), reason="needs xclip")
def test_a_note_that_is_cut_between_sentences_shows_it():
    note = card._Note("It clears. " * 40, most_lines=2)
    assert card._whole_sentences(note, 300).endswith("It clears. …")
    assert card._whole_sentences(note._replace(text="It clears."), 300) == "It clears."


def test_enter_in_share_copies_the_card_for_other_programs(user, tmp_path):
    user.app.edit(LEVEL)
    user.keys("Ctrl+E", "Enter")
    user.waits_to_see("The card is copied")
    command = ["xclip", "-o", "-selection", "clipboard", "-t", "image/png"]
    with (tmp_path / "pasted").open("wb") as file, subprocess.Popen(command, stdout=file) as xclip:
        try:
            wait_for(lambda: user.window.display.select() or xclip.poll() is not None, "xclip", 10)
        finally:
            xclip.kill()
    assert read_bytes((tmp_path / "pasted").read_bytes()).document == LEVEL
    user.click("copy-the-code")
    assert user.window.desktop.clipboard_at_hand() == write_code(LEVEL)


def test_share_says_to_send_the_file_of_what_is_too_large(user):
    user.app.edit(read_data(SAMPLE | {"noise": Random(1).randbytes(3000).hex()}).document)
    user.keys("Ctrl+E")
    assert user.sees("Send the file") and "copy-the-card" not in user.app.ui.controls
    user.keys("Enter")
    assert user.sees("Save the file")


def test_offers_replace_each_other_and_are_gone_after_the_game(user):
    first = user.screen
    for name in ("One", "Two"):
        user.app.receive(write_code(LEVEL.changed(name=name)))
        user.wait(0.05)
    user.click("play")
    assert (user.screen.doc.name, user.app.screens[-2]) == ("Two", first)


def test_files_and_the_cards_of_a_screenshot_are_named_and_counted(user, tmp_path):
    first, shot, file = user.screen, tmp_path / "chat.txt", tmp_path / "third.json"
    codes = (code_picture(write_card_code(LEVEL.changed(name=name))) for name in ("Left", "Right"))
    shot.write_bytes(saved(chat((800, 480), *codes), "JPEG"))
    file.write_text(write_json(LEVEL))
    user.app.receive_all([shot, file])
    assert user.sees("1 of 3 · chat.txt") and user.sees("Left") and not user.sees("2 of 3")
    user.click("next")
    assert user.sees("2 of 3 · chat.txt") and user.sees("Right")
    user.click("close-all")
    assert user.screen is first


def test_warnings_are_for_whoever_typed_the_file_and_not_for_a_friend(user):
    doc = read_data(SAMPLE | {"repeat": True}).document
    typed = write_json(doc).replace("\n", "")
    for text, warns in ((write_code(doc), False), (write_json(doc), False), (typed, True)):
        user.app.receive(text)
        assert user.sees("no stages to repeat") == warns
        user.keys("Esc")
