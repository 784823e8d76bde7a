"""Work that is not done. How long the rest takes is in the `waste` benchmark."""

import json

import pytest

from game.formats.building import to_level
from game.formats.documents import read_data
from game.formats.play.record_keys import play_key
from tests.support.boards import SAMPLE
from tests.support.records import solve


@pytest.fixture
def frames(user, monkeypatch):
    """Runs the window's own frames for some seconds. Gives how many were built and drawn."""
    built, drawn, build = [], [], user.app.build
    monkeypatch.setattr(user.app, "build", lambda: (built.append(1), build()))
    monkeypatch.setattr(user.window, "flip", lambda: drawn.append(1))
    user.window.on_show()

    def run(seconds):
        built.clear()
        drawn.clear()
        for _ in range(round(seconds * 60)):
            user.window._dispatch_frame(1 / 60)
        return len(built), len(drawn)

    yield run
    user.window.on_show()


@pytest.mark.parametrize(
    "clicks",
    ["editor", "editor,tab:rules", "editor,name", "library", "play,sprint,pause", "journey"],
)
def test_an_idle_screen_is_not_drawn(user, frames, clicks):
    user.click(*clicks.split(","))
    user.app.ui.mouse = -1, -1
    frames(0.1)
    user.wait(6)
    frames(0.1)
    built, drawn = frames(3)
    assert (built <= 3, drawn) == (True, 0)


def test_an_input_a_notice_and_uncovering_show_in_the_next_frame(user, frames):
    user.click("editor")
    for event in (lambda: user.keys("2"), lambda: user.app.tell("News"), user.window.on_expose):
        user.wait(1)
        frames(0.1)
        event()
        assert frames(1 / 60)[1] == 1


def test_a_minimised_window_neither_draws_nor_plays(user, frames):
    user.window.on_hide()
    assert (frames(1), user.screen.showcase.match.ticks) == ((0, 0), 0)
    user.window.on_show()
    assert frames(0.05)[0] == 3


@pytest.mark.parametrize("screen", ["library", "puzzles"])
def test_a_large_pack_is_read_in_another_process(user, home, monkeypatch, screen):
    levels = [SAMPLE | {"seed": number} for number in range(120)]
    (home / "packs").mkdir(parents=True)
    (home / "packs/big.json").write_text(json.dumps({"name": "Big", "levels": levels}))
    solve(user.app.library, *(play_key(to_level(read_data(one).document)) for one in levels[:100]))
    monkeypatch.setattr("game.storage.folder.read_bytes", pytest.fail)
    (user.click if screen == "library" else user.go)(screen)
    if screen == "library":
        user.waits_to_see("A pack of 120 levels")
        user.keys("Enter")
    else:
        user.waits_to_see("Yours")
    user.waits_to_see("100 / 120")
    assert user.screen.selected == 100
