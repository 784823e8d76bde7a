"""The result, and what practised players use: steps in a replay, redo, restarts and dragging."""

import pytest
from PIL import Image

from game.formats.documents import bundled_mode
from game.session.options import PlaceInPack, PlayOptions
from game.ui.screens.browse.launch import play_document
from game.ui.toolkit.controls import Pointer
from tests.support.boards import level_doc
from tests.support.sessions import drop

ROW = {"kind": "rows", "count": 1}
PUZZLE = level_doc(["##"], "XX..", (4, 5), queue="A", goal=ROW, start_level=0, hold=False)
DUEL = level_doc(["####"], size=(4, 6), mode="versus", goal=ROW)
TILING = level_doc(
    ["#", "###"], "=.== " * 4, (4, 4), queue="AB", goal={"kind": "fill"}, start_level=0, tray=2,
    gravity="none", clear="none", entry="place",
)  # fmt: skip


def controls(user):
    user.app.build()
    return user.app.ui.controls


def test_slow_hard_drops_never_answer_a_result(user):
    user.app.play(bundled_mode("tower").changed(limits=PUZZLE.limits.changed(pieces=1)))
    for _ in range(8):
        user.wait(1.5)
        user.keys("Space")
    assert user.sees("You lose") and user.sees("The pieces ran out before the goal")
    user.keys("Enter")
    assert user.screen_name == "TowerScreen"


def test_a_solved_puzzle_stays_in_view_and_is_not_to_be_played_again(user):
    user.app.play(PUZZLE)
    game = user.screen
    user.keys("Right", "Space")
    user.wait(3)
    assert user.sees("Gold is yours") and not user.sees("Pieces") and user.screen.focus == "leave"
    assert game.scene.own_well.box.right < min(one.box.x for one in controls(user).values())
    assert "challenge" in controls(user)


@pytest.mark.parametrize("keys", [["Esc"], ["Left", "Space"]], ids=["paused", "lost"])
def test_a_level_of_a_pack_can_be_skipped(user, keys):
    skipped = []
    place = PlaceInPack("Pack", 1, 2, lambda: skipped.append(user.screen_name))
    user.app.play(PUZZLE, PlayOptions(is_test=True, place=place))
    user.keys(*keys)
    user.wait(3)
    assert user.screen.focus in ("resume", "undo") and not user.sees("editor")
    user.click("skip")
    assert skipped == ["Menu"]


def test_a_duel_in_a_pack_climbs_the_ladder_of_bots(user):
    user.app.play(DUEL, PlayOptions(place=PlaceInPack("Pack", 1, 2, list)))
    for bot, prize in (("novice", "Level complete"), ("easy", "Bronze is yours")):
        session = user.screen.session
        assert (session.options.opponent, session.series.first_to) == (bot, 1)
        drop(session)
        user.wait(3)
        assert user.sees(prize) and user.screen.focus == "next-level"
        user.click("play-again")
    assert user.screen.session.options.opponent == "hard"


def test_a_wasted_key_restarts_a_race_and_says_so(user):
    user.app.play(bundled_mode("sprint"))
    user.keys("Esc")
    user.click("restart_on_waste", "resume")
    user.wait(1.6)
    first = user.screen.match
    user.keys("Left", "Space")
    user.wait(0.1)
    assert user.screen.match is first
    user.keys("Left", "Right", "Space")
    user.wait(0.1)
    assert user.screen.match is not first and user.sees("took 2 keys to steer")


def test_each_key_for_redo_works(user):
    user.app.play(bundled_mode("sprint"), PlayOptions(is_practice=True))
    drop(user.screen.session, 3)
    user.keys("U", "U", "U", "Ctrl+Y", "Ctrl+Shift+Z")
    user.click("redo")
    assert user.screen.play.tally.pieces == 3 and controls(user)["redo"].activate is None


@pytest.mark.parametrize("mode", ["sprint", "tower"])
def test_a_replay_steps_by_piece_and_by_frame(user, mode):
    user.app.play(bundled_mode(mode))
    drop(user.screen.session, 3, ticks=40)
    play_document(user.app, user.screen.session.replay())
    playback = user.screen.playback

    def after(*keys):
        user.keys(*keys)
        user.wait(0.2)
        return playback.match.games[0].play.tally.pieces, playback.tick

    (one, first), (two, second) = after("L"), after("L")
    assert (one, two) == (1, 2)
    assert [after(","), after(".", "."), after("J", "J")] == [
        (1, second - 1),
        (2, second + 1),
        (1, first),
    ]
    user.click("piece-back")
    assert after() == (0, playback.recording.countdown)


def test_a_piece_is_dragged_from_the_tray_and_turned_on_the_way(user, tmp_path, monkeypatch):
    monkeypatch.setattr("game.ui.screens.play.result_screen.export_folder", lambda: tmp_path)
    user.app.play(TILING)
    app, play, slot = user.app, user.screen.play, user.box("tray:2")
    low, high = (user.screen.scene.own_well.frame.box(1, y) for y in (1, 3))
    user.drag(slot, slot._replace(y=0))
    assert (play.hand.picked, play.tally.pieces) == (1, 0)
    app.mouse_down(Pointer(slot.cx, slot.cy))
    app.mouse_move(Pointer(low.cx, low.cy))
    if play.piece.form.poses[play.state].width == 1:
        app.scroll(1)
    app.mouse_down(Pointer(low.cx, low.cy, "right"))
    app.mouse_up(Pointer(low.cx, low.cy, "right"))
    assert play.tally.pieces == 0
    app.mouse_up(Pointer(low.cx, low.cy))
    assert play.board.grid.points(play.board.filled) == [(1, 0), (1, 1), (1, 2)]
    user.wait(0.5)
    user.drag(user.box("tray:1"), high)
    user.wait(3)
    user.click("save-picture")
    user.keys("Enter")
    assert [Image.open(path).format for path in tmp_path.glob("*.png")] == ["PNG"]


@pytest.mark.parametrize("mode", ["solo", "tower"])
def test_a_falling_piece_is_dragged_to_its_column(user, mode):
    user.app.play(level_doc(["#", "##"], size=(8, 8), queue="AB", tray=2, mode=mode))
    user.wait(1.6)
    play = user.screen.play
    slot, entered = user.box("tray:2"), play.x
    well = user.screen.scene.boxes[0]
    user.drag(slot, well._replace(w=well.w * 0.7))
    left = play.x
    user.wait(1)
    assert play.hand.slots[1] is None and play.tally.pieces == 1
    assert (play.board.grid.points(play.board.filled)[0][0] if mode == "solo" else left) < entered
