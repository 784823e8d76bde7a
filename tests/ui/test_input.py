"""Keys and buttons around pauses, restarts and results."""

import pytest

from game.engine.playback import Playback
from game.formats.building import to_level
from game.formats.model.replay import ResultDoc
from game.formats.sources import read_file
from game.storage.folder import Library
from game.ui.screens.play.launch import play_level
from tests.support.boards import level_doc
from tests.support.desktop import wait_for
from tests.support.pads import plug_in


def game_of(user, player=0):
    return user.app.screens[1].match.games[player]


@pytest.mark.parametrize("ended", [False, True])
def test_ctrl_z_undoes_and_turns_nothing(user, ended):
    play_level(user.app, level_doc(queue="T" if ended else "TL", start_level=0))
    user.keys("Space")
    user.wait(2)
    user.down("Ctrl")
    user.keys("Ctrl+Z", "Alt+X")
    play = game_of(user).play
    assert (user.screen_name, play.tally.pieces, play.state) == ("PuzzleScreen", 0, 0)


def test_ctrl_as_a_key_of_play_does_not_block_the_others(user):
    user.app.library.settings.change(lambda s: s.with_keys("solo", "ccw", ["Ctrl"]))
    game = user.play(queue="T")
    user.down("Ctrl")
    user.keys("Ctrl+Left")
    assert (game.play.state, game.play.x) == (3, 2)


def test_undo_takes_back_the_keys_pressed_during_a_clear(user):
    play_level(user.app, level_doc(board="XXX....XXX", queue="ITLO", start_level=0))
    user.keys("Space", "C", "Left")
    user.wait(1)
    user.keys("Space", "U")
    play = game_of(user).play
    assert (play.tally.pieces, play.hand.held, play.piece.form.shape.name, play.x) == (
        1,
        None,
        "T",
        3,
    )


@pytest.mark.parametrize("speed", [0, 1])
@pytest.mark.parametrize("steps", ["+Left R", "+Left Esc R", "Esc +Left Esc", "+Left Esc Enter"])
def test_a_direction_held_through_restart_or_resume_shifts(user, steps, speed):
    user.play(start_level=speed)
    for step in steps.split():
        (user.down if step[0] == "+" else user.keys)(step.lstrip("+"))
    user.wait(2.2)
    assert game_of(user).play.x == 0


def test_a_direction_let_go_during_a_pause_does_not_stick(user):
    game = user.play(queue="O")
    user.down("Left")
    user.keys("Esc")
    user.up("Left")
    user.keys("Esc")
    user.wait(2.2)
    assert game.play.x == 3


@pytest.mark.parametrize("buffer", [True, False])
def test_resuming_counts_down_and_keeps_early_keys_but_no_hard_drop(user, buffer):
    user.app.library.settings.set(handling=user.app.settings.handling.changed(buffer=buffer))
    game = user.play(queue="TT", start_level=15, lock_delay=5000)
    user.keys("Esc", "Esc", "Left", "Space")
    clock = game.clock
    user.wait(1.4)
    assert (game.clock, game.play.x, user.app.top.session.standby.ticks) == (clock, 3, 6)
    user.wait(0.2)
    assert (game.clock > clock, game.play.x, game.play.tally.pieces) == (True, 3 - buffer, 0)


@pytest.mark.parametrize("by_pad", [False, True])
def test_tapping_on_as_the_game_ends_does_not_skip_the_result(user, by_pad):
    pad = plug_in(user) if by_pad else None
    user.play(["##"], size=(4, 4), mode="versus", opponent="person")

    def tap():
        pad.tap("b") if pad else user.keys("Enter")

    user.keys(*["Space"] * 6)
    for _ in range(25):
        tap()
        user.wait(0.2)
    assert user.screen_name == "Result"
    user.wait(0.8)
    tap()
    assert user.screen_name == "Result"
    if pad:
        assert user.sees("Press Start")
        pad.tap("start")
    else:
        assert user.sees("Hold Enter")
        user.down("Enter")
        user.wait(1)
    assert user.screen_name == "GridScreen"


@pytest.mark.parametrize("wobble", [(1, 1), (0, 0), (1, 0)])
def test_a_wobbling_thumb_drops_one_piece(user, wobble):
    pad, game = plug_in(user), user.play(start_level=0)
    for vector in ((0, 1), wobble, (0, 1), (0, 0)):
        pad.send("on_dpad_motion", vector)
        user.wait(0.3 if vector in ((0, 1), (1, 1)) else 1 / 60)
    assert game.play.tally.pieces == 1
    user.wait(0.1)
    pad.lean(0, 1)
    assert game.play.tally.pieces == 2


@pytest.mark.parametrize("replugged", [0, 1])
def test_each_pad_keeps_its_player(user, replugged):
    pads = [plug_in(user), plug_in(user)]
    user.play(mode="versus", opponent="person", start_level=0)

    def drops_of(pad):
        user.wait(0.1)
        before = [game_of(user, player).play.tally.pieces for player in (0, 1)]
        pad.lean(0, 1)
        return [game_of(user, player).play.tally.pieces - before[player] for player in (0, 1)]

    user.window.pads.on_disconnect(pads[replugged])
    user.keys("Esc")
    assert drops_of(pads[1 - replugged])[1 - replugged] == 1
    pads[replugged] = plug_in(user)
    assert [drops_of(pad) for pad in pads] == [[1, 0], [0, 1]]


def test_a_refused_hold_shows(user):
    user.play(board="..XX...... " * 19, queue="OOT", start_level=0, gravity="row")
    user.keys("Left", "Left", "Space", "C")
    user.wait(0.1)
    assert user.sees("No room")


@pytest.mark.parametrize("way", ["leave", "restart", "quit", "crash"])
def test_an_endless_game_that_is_left_keeps_its_score_and_replay(user, home, way):
    user.play(["####"], size=(4, 6), start_level=20)
    user.keys("Space")
    user.wait(0.75)
    ways = {
        "leave": lambda: (user.keys("Esc"), user.click("leave")),
        "restart": lambda: user.keys("R", "R"),
        "quit": user.restart,
        "crash": user.screen.rescue,
    }
    ways[way]()
    [path] = home.glob("replays/*.json")
    replay = read_file(path).document
    assert ResultDoc.of(Playback(to_level(replay.level), replay.recording()).run()) == replay.result
    [record] = Library(home, pytest.fail).records.everything()
    assert (record.points, record.replay) == (replay.result.score, path.name)
    assert (replay.result.end, replay.result.score > 0) == ("stopped", True)


def test_a_game_restarted_in_the_instant_of_its_end_is_kept(user, home):
    user.play(["####"], size=(4, 4), goal={"kind": "rows", "count": 1}, clear_delay=0)
    user.keys("Space", "R")
    assert read_file(*home.glob("replays/*.json")).document.result.end == "won"


@pytest.mark.parametrize(("speed", "words"), [(0, "dashed outline"), (20, "at this speed")])
def test_a_hint_is_a_move_that_can_be_made_in_time(user, speed, words):
    board, goal = ".......X.. " * 4 + "XXXXXXXX..", {"kind": "rows", "count": 1}
    doc = level_doc(
        [{"rows": ["##"], "kicks": "none"}], board, queue="A", start_level=speed, goal=goal
    )
    play_level(user.app, doc)
    user.keys("H", "H")
    wait_for(lambda: user.wait(0.1) or user.screen.session.hint.verdict, "the hint")
    assert (user.sees(words), game_of(user).play.tally.pieces) == (True, 0)


def test_an_undo_in_a_fast_puzzle_counts_down(user):
    play_level(user.app, level_doc(queue="OO", start_level=20))
    user.wait(4)
    user.keys("Ctrl+Z")
    user.wait(1.4)
    assert (user.screen_name, game_of(user).play.tally.pieces) == ("PuzzleScreen", 1)


def test_player_2_has_a_handling_of_their_own_and_instant_is_one_click(user):
    user.click(
        "settings", "page:handling", "handling:second", "shift_repeat:instant", "buffer-early-keys"
    )
    user.click(
        "same-as-yours",
        "same-as-yours",
        "handling:solo",
        "soft_drop:instant",
        "shift_cut:more",
    )
    user.restart()
    user.play(mode="versus", opponent="person")
    handlings = [tuple(game.handling) for game in user.screen.match.games]
    assert handlings == [(10, 2, 0, 1, True), (10, 0, 20, 0, False)]


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("End Ctrl+Backspace", "one two-"),
        ("End Ctrl+Left Ctrl+Left Ctrl+Left Ctrl+Backspace", "two-three"),
        ("Home Ctrl+Right Ctrl+Shift+Right Delete", "one-three"),
        ("Home Ctrl+Delete", "two-three"),
        ("End Ctrl+C Ctrl+X Ctrl+V", "one two-threekept"),
    ],
)
def test_a_text_field_knows_words_and_spares_the_clipboard(user, keys, text):
    user.window.set_clipboard_text("kept")
    user.app.edit(level_doc(name="one two-three"))
    user.click("name")
    user.keys(*keys.split(), "Enter")
    assert user.screen.session.draft.name == text
