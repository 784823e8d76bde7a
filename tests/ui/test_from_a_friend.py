"""What a friend has sent is easy to open, and is not lost."""

import errno
import json

from editor.model.pack.edits import packs_of_files
from game.formats.documents import read_data, write_json
from game.formats.sources import read_file, write_card_code, write_code
from game.render.card_stub import code_picture
from game.ui.screens.dialogs.share import Share
from tests.support.boards import SAMPLE
from tests.support.clipboard import clipboard_of
from tests.support.posting import chat, saved

LEVEL = read_data(SAMPLE).document.changed(name="Gift")


def play(user, given):
    user.app.remove(user.app.screens[-1])
    user.app.receive(given)
    user.click("play")


def test_playing_keeps_each_design_once(user, home):
    play(user, write_code(LEVEL))
    assert user.screen.doc == LEVEL and user.sees("Kept in your library as Gift")
    play(user, write_code(LEVEL))
    assert user.sees("Your library has it already")
    play(user, write_code(other := LEVEL.changed(seed=7)))
    typed = home / "levels/typed.json"
    typed.write_text(json.dumps(SAMPLE))
    play(user, typed)
    kept = {path.stem: read_file(path).document for path in home.glob("levels/*.json")}
    assert kept == {"Gift": LEVEL, "Gift 2": other, "typed": read_data(SAMPLE).document}


def test_a_full_disk_does_not_stop_the_game(user, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(user.app.library, "keep", full)
    play(user, write_code(LEVEL))
    assert user.screen.doc == LEVEL and user.sees("could not be kept")


def test_the_dialog_pastes_or_opens_a_file_and_remembers_its_folder(user, tmp_path):
    (file := tmp_path / "from Ana.json").write_text(write_json(LEVEL))
    user.click("together", "receive", "choose")
    user.enter("folder", file)
    assert [type(one).__name__ for one in user.app.screens[1:]] == ["TogetherMenu", "ImportPreview"]
    user.keys("Esc", "Esc")
    user.click("library", "receive", "choose")
    assert user.sees("from Ana.json")
    user.window.set_clipboard_text(write_code(LEVEL))
    user.click("cancel", "paste")
    assert user.screen.loaded.document == LEVEL


def test_a_picture_that_came_as_text_is_named(user):
    for kind in ("JPEG", "PNG"):
        user.app.receive(saved(chat((64, 64)), kind).decode(errors="replace"))
        assert user.sees("a picture that arrived as text")
        user.keys("Esc")


def test_a_pack_takes_every_card_of_a_screenshot(tmp_path):
    codes = (code_picture(write_card_code(LEVEL.changed(name=name))) for name in ("Left", "Right"))
    (shot := tmp_path / "chat.jpg").write_bytes(saved(chat((800, 480), *codes), "JPEG"))
    packs, _ = packs_of_files([shot])
    assert [pack.levels[0].name for pack in packs] == ["Left", "Right"]


def test_share_copies_only_when_asked_and_old_news_stays_behind(user):
    user.window.set_clipboard_text("mine")
    user.app.tell("Old news")
    user.wait(0.5)
    user.app.tell("Just said")
    user.app.push(Share(user.app, LEVEL))
    assert (user.sees("Old news"), user.sees("Just said")) == (False, True)
    assert clipboard_of(user.window) == "mine" and not user.sees("copied")
    user.keys("Ctrl+C")
    assert clipboard_of(user.window) == write_code(LEVEL)
