import pytest

from game.render.patterns import Patterns, pattern
from game.storage.effects import Effects
from game.systems.keys import Key


def test_a_rebound_key_works_at_once_and_after_a_restart(user):
    user.click("settings", "page:keys", "remove:solo:left:left", "add:solo:left")
    user.keys("J")
    for _ in range(2):
        game = user.play(queue="O")
        user.keys("Left", "J")
        assert game.play.x == 3
        user.restart()


def test_a_conflict_between_the_players_is_shown_until_the_keys_are_reset(user):
    user.click("settings", "page:two")
    assert not user.sees("is set for")
    user.click("add:first:hold")
    user.keys("Enter")
    assert user.sees("Enter is set for Hold (Player 1) and Drop (hard drop) (Player 2)")
    user.click("back-to-the-usual")
    assert not user.sees("is set for")


def test_a_key_that_works_everywhere_can_be_given_to_play(user):
    user.click("settings", "page:keys", "add:solo:drop")
    user.keys("F1")
    game = user.play()
    user.keys("F1")
    assert (user.screen_name, game.play.tally.pieces) == ("GridScreen", 1)


def test_handling_is_tried_in_the_small_well_as_it_is_changed(user):
    user.click("settings", "page:handling")
    user.enter("shift_delay", 50)
    user.enter("shift_repeat", 0)
    user.click("try-it")
    user.wait(0.1)
    user.app.key_down(Key.named("Left"))
    user.wait(0.1)
    assert user.screen.handling.trial.view.game.play.x == 0
    user.keys("Esc")
    assert (user.screen_name, user.screen.handling.trial.is_on) == ("SettingsScreen", False)


def test_handling_changed_in_a_pause_waits_for_the_next_game_and_says_so(user):
    game = user.play()
    user.keys("Esc")
    user.click("settings", "page:handling")
    assert user.sees("from the next game")
    user.enter("shift_delay", 50)
    user.keys("Esc", "R")
    assert (game.handling.shift_delay, user.screen.match.games[0].handling.shift_delay) == (10, 3)


def test_settings_are_written_without_leaving(user, home):
    user.click("settings", "reduced_motion")
    user.wait(0.5)
    assert '"reduced_motion": true' in (home / "settings.json").read_text()


@pytest.mark.parametrize(
    ("name", "kept_as"), [("settings", "settings damaged"), ("scores", "scores")]
)
@pytest.mark.parametrize("damage", [b"", b"\0\xff", b"[]", b'{"a": '])
def test_a_damaged_file_is_kept_and_the_game_starts(user, home, name, kept_as, damage):
    home.mkdir()
    (home / f"{name}.json").write_bytes(damage)
    user.restart()
    assert user.sees("Journey") and user.sees(f"{kept_as}.json") and user.sees("damaged")
    assert (home / f"{kept_as}.json").read_bytes() == damage


def test_the_window_size_is_remembered(user):
    user.window.set_size(1000, 600)
    user.window.on_update(0)
    user.app.shut_down()
    user.window.set_size(1280, 720)
    user.restart()
    assert user.window.size == (1000, 600)


def test_any_colours_get_patterns_that_differ():
    patterns = Patterns()
    numbers = [patterns.number_of(f"#10{n:02x}ff") for n in range(60)]
    assert len({pattern(number, 24).tobytes() for number in numbers}) == 60


@pytest.mark.parametrize("calm", [False, True])
def test_reduced_motion_leaves_the_stack_standing(user, calm):
    user.app.library.settings.set(reduced_motion=calm)
    user.play(["##"], size=(4, 4), start_level=0)
    view = user.screen.scene.own_well
    for _ in range(8):
        user.keys("Space")
        user.wait(0.05)
    assert (view.game.end.won, view.is_collapsing) == (False, not calm)


def test_help_pauses_the_game_and_shows_the_players_own_keys(user):
    user.app.library.settings.change(lambda s: s.with_keys("solo", "hold", ["Num 0"]))
    user.play()
    user.keys("F1")
    assert user.sees("Num 0 Hold")
    user.keys("Esc")
    assert user.screen_name == "Pause"


@pytest.mark.parametrize("half_turn", [False, True])
def test_help_lists_only_the_actions_that_the_game_has(user, half_turn):
    user.play(half_turn=half_turn, hold=not half_turn)
    user.keys("F1")
    listed = [user.sees(name) for name in ("Half turn", "Shift Hold", "Flip", "Move up")]
    assert listed == [half_turn, not half_turn, False, False]


@pytest.mark.parametrize(("page", "seat"), [("keys", "solo"), ("two", "second")])
@pytest.mark.parametrize("actions", [("ccw", "hold"), ("left", "right", "down", "ccw", "half")])
def test_the_warning_of_a_conflict_is_whole(user, page, seat, actions):
    for action in actions:
        keys = ["Right Shift", "Backspace"]
        user.app.library.settings.change(lambda s, a=action, k=keys: s.with_keys(seat, a, k))
    user.click("settings", f"page:{page}")
    assert user.sees("Only the first will work. 2 keys clash.")


def test_each_effect_has_a_slider_whose_value_is_kept(user):
    user.click("settings", "page:effects")
    for name in Effects.model_fields:
        user.screen.focus = f"effect:{name}"
        user.keys("Left")
    user.wait(1.2)
    assert user.sees("Quad")
    user.restart()
    assert set(user.app.settings.effects.model_dump().values()) == {90}


@pytest.mark.parametrize("chord", ["F11", "Alt+Enter"])
@pytest.mark.parametrize("opponent", ["", "person"])
def test_full_screen_is_switched_during_play(user, chord, opponent):
    user.play(opponent=opponent, mode="versus" if opponent else "solo")
    user.keys(chord)
    assert user.app.settings.full_screen
    assert [game.play.tally.pieces for game in user.screen.match.games][-1] == 0
