"""`version-2-towers` is a data folder in which the second release won two towers and left one."""

import shutil
from pathlib import Path

import pytest

from game.formats.documents import bundled_mode
from game.session.medals import GOLD
from game.storage.folder import Library
from game.ui.views.mode_progress import note_on_mode
from tests.support.desktop import wait_for
from tests.support.user import User


@pytest.fixture
def folder(home):
    return shutil.copytree(Path(__file__).with_name("version-2-towers"), home)


def test_a_tile_keeps_its_time_and_its_medal(folder):
    library = Library(folder, pytest.fail)
    assert note_on_mode(library, "chicane")[:2] == ("Earlier rules: 0:20.60", GOLD)
    assert note_on_mode(library, "needles-eye")[:2] == ("Earlier rules: 0:15.18", GOLD)


def test_a_tower_that_was_left_goes_on_from_its_earlier_base(window, folder):
    user = User(window, folder)
    user.app.play(bundled_mode("eaves"))
    wait_for(lambda: user.wait(0.05) or user.sees("Go on with it?"), "the question")
    user.click("resume")
    wait_for(lambda: user.wait(0.05) or user.screen_name == "TowerScreen", "the game")
    tower = user.screen.session.game
    assert tower.tally.pieces == 4
    assert min(tower.base.grid.points(tower.base.filled)) == (3, 0)
    user.app.shut_down()
