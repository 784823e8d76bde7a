"""Playing a round in the window, against others on a network in memory."""

import pytest

from game.formats.documents import bundled_mode
from game.formats.model.replay import ReplayDoc
from game.net.level_code import offered
from game.ui.input.frame_pacer import Pacer
from tests.support.boards import level_doc
from tests.support.window_party import WindowParty

DUEL = bundled_mode("versus")


@pytest.fixture
def party(user, tmp_path):
    return WindowParty(user, tmp_path, delay=0.1)


def replays(user):
    return user.app.library.files(ReplayDoc)


def test_a_round_comes_to_the_front_is_lost_and_one_key_brings_the_rematch(user, party):
    host = party.open(DUEL, "Grace")
    party.window_joins()
    user.keys("R", "F1")
    round = party.begin(key="")
    game = round.match.games[round.own]
    x = game.play.x
    user.keys("Left")
    assert user.screen_name == "RoundScreen" and game.play.x == x - 1
    while user.screen_name != "RoundResult":
        user.keys("Space")
        user.wait(0.2)
    user.keys("Space", "Space")
    assert user.sees("You lose") and user.sees("Last one standing") and not party.own.is_ready
    assert len(replays(user)) == 1 and host.me.wins == 1
    assert party.begin() is not round
    assert [type(one).__name__ for one in user.app.screens[1:]] == ["RoomScreen", "RoundScreen"]


def test_nothing_pauses_it_and_the_keys_are_let_go(user, party):
    party.window_hosts(DUEL, "Grace")
    game = party.begin().match.games[0]
    user.down("Left")
    user.app.lost_focus()
    assert user.screen_name == "RoundScreen" and not game.held_actions
    user.down("Right")
    user.keys("Esc")
    before = game.clock
    for frame in range(1, 30):
        user.app.update(1 / 60, is_seen=False)
        assert game.clock == before + frame and not game.held_actions
    user.click("call-off")
    user.wait(0.5)
    assert user.sees("0:02 left")
    party.until_on("RoundResult")
    assert user.sees("A draw")


def test_an_outage_is_explained_and_a_lost_host_is_no_loss(user, party):
    host = party.open(DUEL)
    party.window_joins()
    round = party.begin()
    user.app.update(0.3)
    assert not user.sees("Waiting for the host")
    party.machines[0].go_down(5)
    user.wait(4.2)
    assert user.sees("The host has not answered for 4 s")
    party.until(lambda: round.play.ticks_until_ready(1))
    user.down("Left")
    assert user.sees("Get ready")
    user.wait(2)
    assert round.match.games[1].play.x == 0
    host.close(gives_up=False)
    party.until_on("RoundResult")
    assert user.sees("Broken off") and user.sees("no loss") and len(replays(user)) == 1
    user.keys("Enter")
    assert user.screen_name == "Menu"


def test_one_aims_by_key_and_click_and_watches_on_when_out(user, party):
    party.window_hosts(DUEL, "Grace", "Linus")
    match, screen = party.begin().match, user.screen
    user.keys("V")
    assert match.targets[0] == 2
    user.click("aim:1")
    assert match.targets[0] == 1
    user.keys("Esc", "Down", "Enter")
    party.until(lambda: screen.scene.large == 1)
    assert user.sees("3rd")
    user.click("watch:2")
    assert screen.scene.large == 2
    user.keys("Esc")
    user.click("room", "watch")
    assert user.screen is screen


def test_the_mouse_solves_a_tiling_race_and_a_new_level_is_seen_before_a_rematch(user, party):
    rules = {"entry": "place", "start_level": 0, "goal": {"kind": "clear-board"}}
    host = party.open(level_doc(["##"], "XX..", (4, 4), queue="A", **rules))
    party.window_joins()
    round = party.begin()
    user.app.build()
    user.drag(user.screen.scene.own_well.frame.box(2, 0, 2, 1))
    party.until(lambda: round.match.games[1].end)
    host.round.give_up()
    party.until_on("RoundResult")
    assert user.sees("You win") and user.sees("1 piece")
    host.change_level(offered(DUEL))
    party.until(lambda: user.sees("another level"))
    user.keys("R")
    assert not party.own.is_ready and user.screen_name == "RoomScreen"


@pytest.mark.parametrize("is_a_crash", [False, True])
def test_the_window_ends_in_a_round_and_its_replay_is_kept(user, party, is_a_crash):
    party.window_hosts(DUEL, "Grace")
    round = party.begin()
    user.wait(0.2)
    if is_a_crash:
        user.app.screens[1].rescue()
    else:
        user.app.quit()
        assert user.sees("end for everybody") and not user.app.finished
        user.keys("Enter")
        assert user.app.finished
        user.app.shut_down()
    assert len(replays(user)) == 1 and round.wins(0) is (None if is_a_crash else False)


@pytest.mark.parametrize("rate", [59.8, 60, 60.2])
def test_the_rooms_clock_keeps_to_real_time_by_whole_ticks(user, rate):
    app, pacer, steps = user.app, Pacer(rate, 0), []
    for frame in range(3000):
        before = app.real_time
        app.ui.time += pacer.begin_frame(frame / rate + 0.001)
        app.lag = pacer.lag
        steps.append(round((app.real_time - before) * 60, 6))
    assert set(steps) <= {0, 1, 2} and steps.count(1) >= 2989
    assert app.real_time == pytest.approx(3000 / rate, abs=1 / 60)
