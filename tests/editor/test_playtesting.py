from functools import partial
from multiprocessing import active_children

import pytest

from editor.model.drafts import shapes_in
from editor.screens.goal import playtest_report
from game.jobs.playtest.run import PlaytestRun
from game.jobs.playtests import Games
from game.ui.screens.play.playback_screen import PlaybackScreen
from tests.support.boards import level_doc
from tests.support.desktop import wait_for


@pytest.fixture
def briefly(monkeypatch):
    brief = partial(PlaytestRun, seeds=range(6), pieces=40)
    monkeypatch.setattr(playtest_report, "PlaytestRun", brief)
    monkeypatch.setattr(Games, "seconds_alone", 60)


def test_a_loss_is_watched_and_weights_are_applied_as_one_step(user, briefly):
    user.app.edit(level_doc(["## ##", "#.# .#. #.#"], size=(4, 5), gravity="row"))
    session = user.app.screens[-1].session
    before = session.whole
    user.keys("F7")
    user.waits_to_see("With the suggested weights")
    user.click("page:shapes")
    assert (user.sees("TETROMINOES"), user.sees("LAST RUN")) == (True, False)
    assert user.app.ui.p.texts.index("B") < user.app.ui.p.texts.index("A")
    user.keys("W")
    assert isinstance(user.app.screens[-1], PlaybackScreen)
    user.keys("Esc")
    user.click("apply")
    square, cross = shapes_in(session.whole).shapes
    assert square.weight > cross.weight
    user.keys("F7")
    user.click("page:shapes")
    assert (user.sees("TETROMINOES"), user.sees("LAST RUN")) == (True, True)
    user.click("done")
    user.keys("Ctrl+Z")
    assert session.whole is before


def test_a_stage_that_is_too_fast_is_watched_and_slowed_as_one_step(user, briefly):
    stages = [{}, {"name": "Rush", "rules": {"start_level": 99}}]
    user.app.edit(level_doc(size=(6, 10), goal={"kind": "rows", "count": 3}, stages=stages))
    session = user.app.screens[-1].session
    before = session.whole
    user.keys("F7")
    user.waits_to_see("Try this: Start at speed level")
    assert (user.sees("Too fast to play"), user.sees("Stage 2, Rush")) == (True, True)
    user.keys("W")
    assert user.screen.playback.match.games[0].speed_level == 99
    user.wait(0.1)
    assert (user.screen.playback.tick, user.screen.speed < 1) == (0, True)
    user.screen.seek(user.screen.playback.length)
    user.waits_to_see("Game over")
    user.keys("Esc", "A")
    assert [stage.rules.start_level in range(1, 21) for stage in session.stages] == [False, True]
    assert session.whole.rules == before.rules
    user.keys("Ctrl+Z")
    assert session.whole is before


def test_a_playtest_whose_worker_dies_says_so(user):
    others = set(active_children())
    user.app.edit(level_doc("pentominoes"))
    user.keys("F7")
    report = user.screen

    def has_closed():
        user.wait(0.05)
        for worker in set(active_children()) - others:
            worker.kill()
        return user.screen is not report

    wait_for(has_closed, "the report to close")
    assert user.sees("The playtest failed: the background work stopped unexpectedly.")
