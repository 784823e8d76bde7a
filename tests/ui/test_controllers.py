import pytest

from game.ui.platform.pads import Pads
from tests.support.pads import plug_in


def test_every_handler_is_an_event_that_pyglet_sends(window):
    from pyglet.input import Controller, ControllerManager

    handlers = {name for name in dir(Pads) if name.startswith("on_")}
    assert handlers <= {*Controller.event_types, *ControllerManager.event_types}


def test_menus_are_worked_with_the_pad_and_buttons(user):
    pad = plug_in(user)
    user.click("play")
    pad.lean(1, 0)
    pad.tap("a")
    assert user.screen.doc.name == "Survival"
    pad.tap("start")
    assert user.screen_name == "Pause"
    pad.tap("b")
    assert user.screen_name == "GridScreen"


def test_buttons_sticks_and_triggers_play(user):
    pad, game = plug_in(user), user.play(queue="TIO", start_level=0)
    pad.tap("b")
    for x in (-0.3, -0.7, -0.5, -0.7, 0):  # One push, with a tremble in it.
        pad.send("on_stick_motion", "leftstick", (x, 0.1))
    assert (game.play.state, game.play.x) == (1, 3)
    for pressure in (0.2, 0.9, 1, 0):
        pad.send("on_trigger_motion", "righttrigger", pressure)
    assert game.play.tally.pieces == 1


def test_a_slant_on_the_pad_does_not_drop_the_piece(user):
    pad, game = plug_in(user), user.play(queue="OO", start_level=0)
    pad.lean(1, 1)
    assert (game.play.x, game.play.tally.pieces) == (5, 0)


def test_unplugging_pauses_and_lets_go_and_plugging_in_again_works(user):
    pad, game = plug_in(user), user.play()
    pad.send("on_dpad_motion", (-1, 0))
    user.window.pads.on_disconnect(pad)
    assert (user.screen_name, game.held_actions) == ("Pause", [])
    plug_in(user).tap("a")
    assert user.screen_name == "GridScreen"


@pytest.mark.parametrize(("count", "steered"), [(1, [1]), (2, [0, 1])])
def test_two_players_share_out_the_controllers(user, count, steered):
    pads = [plug_in(user) for _ in range(count)]
    user.play(mode="versus", opponent="person")
    games = user.screen.match.games
    for pad, player in zip(pads, steered, strict=True):
        assert games[player].play.tally.pieces == 0
        pad.lean(0, 1)
        assert games[player].play.tally.pieces == 1


def test_a_button_is_rebound(user):
    pad = plug_in(user)
    user.click("settings", "page:pad", "add:pad:drop")
    pad.tap("x")
    game = user.play()
    pad.tap("x")
    assert game.play.tally.pieces == 1
