import pytest

from game.ui.screens.settings.settings_screen import SettingsScreen
from tests.support.pads import FakePad


@pytest.fixture
def trial(user):
    user.app.push(SettingsScreen(user.app))
    user.click("page:handling")
    user.wait(0.1)
    return user.screen.handling.trial


@pytest.mark.parametrize(
    ("typed", "frames", "shown"),
    [
        ("133", 8, "133 ms · 8 frames"),
        ("90 ms", 5, "83 ms · 5 frames"),
        ("0", 1, "17 ms · 1 frame"),
    ],
)
def test_milliseconds_are_typed_and_frames_are_stored(user, trial, typed, frames, shown):
    user.enter("shift_delay", typed)
    assert user.app.settings.handling.shift_delay == frames and user.sees(shown)


def test_an_arrow_steps_by_one_frame_over_the_whole_range(user, trial):
    user.screen.focus, seen = "shift_repeat", []
    for key in ["Left"] * 3 + ["Right"] * 31:
        user.keys(key)
        seen.append(user.app.settings.handling.shift_repeat)
    assert seen == [1, 0, 0, *range(1, 31), 30]


def test_a_trial_by_keyboard_comes_back_to_the_same_field(user, trial):
    user.screen.focus, start = "shift_delay", trial.view.game.play.x
    user.keys("T", "Left", "Esc", "Left")
    assert (trial.view.game.play.x, user.app.settings.handling.shift_delay) == (start - 1, 9)


def test_a_controller_starts_plays_and_ends_a_trial(user, trial):
    pad, start = FakePad(), trial.view.game.play.x
    user.window.pads.on_connect(pad)
    user.screen.focus = "try-it"
    pad.tap("a")
    pad.send("on_dpad_motion", (1, 0))
    pad.send("on_dpad_motion", (0, 0))
    assert trial.view.game.play.x == start + 1
    pad.tap("start")
    assert (trial.is_on, user.screen_name) == (False, "SettingsScreen")
    user.window.pads.on_disconnect(pad)
