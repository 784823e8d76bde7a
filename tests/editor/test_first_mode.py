"""The manual's worked example, followed in the window."""

import re
from pathlib import Path

from game.formats.documents import write_json
from game.formats.sources import read_file, read_text
from tests.support.first_mode import build_rubble
from tests.support.hasty_puzzles import make_in_haste
from tests.support.player import win_like_the_bot

PAGE = (Path(__file__).parents[2] / "docs/first-mode.md").read_text(encoding="utf-8")
FILE = re.search("```json(.*?)```", PAGE, re.DOTALL)[1]


def uncoloured(doc):
    return re.sub('"color": "#.*"', "", write_json(doc))


def test_the_steps_give_the_pages_file_which_a_friend_can_win(user, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 7)
    build_rubble(user)
    user.wait(0.3)
    assert user.sees("No problems")
    user.keys("F7")
    user.waits_to_see("About as hard as tetrominoes")
    user.click("done")
    built = read_file(user.save_as("Rubble")).document
    written, warnings, _ = read_text(FILE)
    assert (uncoloured(built), list(warnings)) == (uncoloured(written), [])
    user.keys("Ctrl+E", "Ctrl+C", "Esc", "Esc", "Ctrl+V")
    user.click("play")
    win_like_the_bot(user)
    assert user.sees("Gold")


def test_puzzles_are_made_from_it_with_the_first_choices(user, monkeypatch):
    make_in_haste(monkeypatch)
    user.app.edit(read_text(FILE).document)
    user.click("tab:goal", "make-puzzles")
    user.enter("levels", 2)
    user.enter("last", 3)
    user.click("make")
    user.waits_to_see("Make others")
