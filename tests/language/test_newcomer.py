"""From the journey to a room, with no English sentence, missing character or clipped line."""

from functools import partial

import pytest

from game.formats.documents import bundled_pack
from game.search.bot.registry import VERSUS_BOTS
from tests.support.bots import Seat
from tests.support.proofreading import Proofreader, language_named
from tests.support.window_party import WindowParty

_KEYS = {"left": "Left", "right": "Right", "cw": "X", "hold": "C", "drop": "Space"}


@pytest.fixture
def reader(user, monkeypatch):
    """It reads the screen after each click and key."""
    user.show_all_tools(False)
    user.app.size = 960, 540
    made = Proofreader(monkeypatch, language_named("ja"))

    def reading(act, *arguments, **named):
        act(*arguments, **named)
        made.read(user.app)

    user.drag, user.keys = partial(reading, user.drag), partial(reading, user.keys)
    made.read(user.app)
    return made


def test_the_first_chapter_in_japanese(user, reader):
    user.keys("Enter", "Enter")
    for level in bundled_pack("journey").levels[:5]:
        assert user.screen.doc.name == level.name
        for word in level.solution.inputs.split():
            user.wait(int(word) / 60) if word.isdigit() else user.keys(_KEYS[word])
        user.wait(3)
        reader.read(user.app)
        user.keys("Enter")
    user.keys(*["Enter"] * (user.screen_name == "Briefing"))
    screen = user.screen
    seat = Seat(screen.match, VERSUS_BOTS["hard"])
    while user.screen is screen:
        seat.tick()
        user.wait(1 / 60)
    user.wait(2)
    reader.read(user.app)
    user.keys("Enter")
    assert (user.screen_name, reader.report()) == ("ChapterEnd", [])


def test_a_japanese_design_is_hosted_for_a_spanish_window(user, reader, tmp_path):
    party = WindowParty(user, tmp_path)
    user.click("editor")
    user.drag(user.canvas_cell(3, 5), user.canvas_cell(6, 5))
    user.enter("shape-name", "ながぼう")
    user.click("make-a-level", "tab:specials", "add-special")
    user.type("蔓草")
    user.keys("Enter")
    user.click("paint-on-shapes")
    user.drag(user.canvas_cell(4, 5))
    user.click("host")
    party.window_hosts(None, "Íñigo", name="さくら")
    reader.read(user.app)
    design = party.own.doc
    assert [design.shapes.shapes[0].name, design.rules.specials[0].name] == ["ながぼう", "蔓草"]
    user.screen.visit.leave()
    party.disperse()

    reader.language = language_named("es")
    party.open(design, "さくら")
    party.window_joins()
    assert user.sees("Sala de さくら") and user.sees("蔓草")
    party.begin()
    while user.screen_name == "RoundScreen":
        user.keys("Space")
        user.wait(0.3)
    reader.read(user.app)
    assert (user.screen_name, reader.report()) == ("RoundResult", [])
