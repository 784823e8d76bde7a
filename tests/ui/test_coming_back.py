"""Challenges, practice, resuming and rounds, in the window."""

import pytest

from game.engine.inputs import Action
from game.formats.documents import bundled_mode
from game.formats.model.level import PackDoc
from game.formats.model.medals import MedalsDoc
from game.formats.sources import write_code
from game.replays.review import Review
from game.session.options import PlayOptions
from game.ui.screens.browse.launch import play_document
from game.ui.screens.play.from_replay import race
from tests.support.boards import level_doc
from tests.support.clipboard import clipboard_of
from tests.support.humans import recorded
from tests.support.player import win_like_the_bot

RACE = level_doc(
    ["####"], size=(4, 6), name="Dash", goal={"kind": "rows", "count": 2}, rows_per_level=0
)
ENDLESS = level_doc(name="Long", start_level=0)
ONE_MOVE = {"shapes": ["####"], "size": (4, 6), "queue": "A", "start_level": 0}
PUZZLE = level_doc(**ONE_MOVE, goal={"kind": "rows", "count": 1})


def dash(user, seconds):
    user.wait(1.6)
    user.keys("Space")
    user.wait(seconds)
    user.keys("Space")
    user.wait(2)


def drop(user, count, pause=0.1):
    for _ in range(count):
        user.keys("Space")
        user.wait(pause)


def pieces(user):
    return user.screen.play.tally.pieces


def test_a_challenge_goes_to_a_friend_and_comes_back(user, tmp_path):
    user.app.play(RACE)
    dash(user, 3)
    user.click("challenge")
    user.enter("name", "Ana")
    user.keys("Ctrl+C")
    seed, sent = user.screen.doc.seed, clipboard_of(user.window)
    assert sent.startswith("Beat this in BlockFall! Dash: 0:03")
    home = user.app.library.root
    user.app.shut_down()

    user.__init__(user.window, tmp_path / "friend")
    user.app.receive(sent)
    assert user.sees("Ana says: beat this") and user.sees("Verified")
    user.click("race")
    assert user.screen.match.seed == seed
    user.wait(1.6)
    drop(user, 1, 4)
    assert user.sees("You are behind +")
    user.keys("R")
    dash(user, 1)
    assert user.sees("You beat Ana") and user.sees("Against the challenge: 2.00 s faster")
    user.click("challenge")
    user.enter("name", "Bo")
    user.keys("Ctrl+C")
    answer = clipboard_of(user.window)
    user.app.shut_down()

    user.__init__(user.window, home)
    user.app.receive(answer)
    user.keys("Esc")
    user.go("scores", "show:friends")
    assert user.sees("1 Bo") and user.sees("2 You")


def test_a_forged_challenge_shows_what_its_keys_give(user):
    doc = recorded(RACE, "drop 100", challenge=True)
    user.app.receive(write_code(doc.changed(result=doc.result.changed(end="won"))))
    assert user.sees("Not verified") and user.sees("not what it claims (end won)")
    assert not user.app.library.records.everything()


def test_a_result_is_set_against_the_best_which_can_be_raced(user):
    user.app.play(RACE)
    dash(user, 2)
    first = user.screen.session.match.seed
    user.click("play-again")
    assert user.sees("Even")
    dash(user, 3)
    assert user.sees("Against your best: 1.00 s slower")
    second = user.screen.session.match.seed
    user.click("details", "same-pieces")
    assert user.screen.match.seed == second != first
    dash(user, 1)
    assert user.sees("A new best!") and not user.sees("Old best")
    user.click("details")
    assert user.sees("Old best")
    user.click("race")
    assert user.sees("Your best") and user.screen.match.seed == second


@pytest.mark.parametrize("doc", [ENDLESS, bundled_mode("endless-tower")], ids=["grid", "tower"])
def test_practice_has_undo_and_leaves_no_trace(user, home, doc):
    user.app.play(doc, PlayOptions(is_practice=True))
    user.wait(1.6)
    drop(user, 3, 1.2)
    user.keys("Ctrl+Z", "U")
    user.wait(0.2)
    assert pieces(user) == 1
    for _ in range(40):
        if user.screen_name != "Result":
            user.keys(*["Left"] * 9)
            drop(user, 1, 0.7)
    user.wait(3)
    assert user.sees("Practice is kept out of the records") and user.screen.focus == "undo"
    user.click("leave")
    assert {path.name for path in home.glob("[!.]*")} <= {"settings.json"}


def test_a_long_game_waits_even_if_the_window_is_closed(user):
    user.app.play(level_doc(["#"], name="Long", start_level=0, size=(4, 30)))
    doc = user.screen.doc
    drop(user, 10, 6.1)
    user.restart()
    user.app.play(doc)
    assert user.sees("after 1:01 and 10 pieces")
    user.click("new-game")
    user.restart()
    assert not user.sees("Resume")


def test_a_damaged_waiting_game_is_set_aside(user, home):
    user.app.play(ENDLESS)
    drop(user, 1)
    user.screen.finish_later()
    [path] = (home / "unfinished").glob("*.json")
    path.write_text("{")
    user.app.play(ENDLESS)
    assert (user.screen_name, user.sees("cannot be resumed")) == ("GridScreen", True)
    assert path.with_suffix(".damaged").read_text() == "{"


def test_a_replay_is_played_on_and_edited_from_any_moment(user):
    play_document(user.app, recorded(ENDLESS, "60 drop 60 left drop 60 drop 60"))
    user.wait(2.5)
    board = user.screen.playback.match.games[0].board
    user.click("here")
    drop(user, 2)
    user.keys("R")
    assert user.screen.play.board == board
    user.keys("U")
    assert pieces(user) == 1
    user.keys("Esc")
    user.click("leave", "edit")
    assert user.screen.document().name == "Long, piece 3"
    assert sum(len(row.replace(".", "")) for row in user.screen.document().board.rows) == 8


def test_a_match_goes_on_until_one_has_enough_rounds(user):
    user.go("friend", "mode:pairs-duel", "first-to:more", "play")
    for key, words in (
        ("Space", "0 – 1"),
        ("Enter", "1 – 1"),
        ("Space", "Player 2 wins the match"),
    ):
        screen = user.screen
        while not screen.session.match.over:
            user.keys(key)
            user.wait(0.2)
        user.wait(2)
        assert user.sees(words)
        user.wait(1)
    assert user.screen.session.records.wins_and_losses == (0, 1)
    user.restart()
    user.go("friend")
    assert user.sees("Player 2 1 win") and user.sees("Rounds to win 2")
    user.keys("Esc")
    user.go("versus")
    assert not user.sees("Player 2")


def test_a_pack_says_where_you_are_and_when_it_is_done(user):
    second = level_doc(**ONE_MOVE, goal={"kind": "rows", "count": 1}, board="X.X.")
    play_document(user.app, PackDoc(name="Two steps", levels=(PUZZLE, second)))
    user.click("play")
    for words in ("Two steps · 1 of 2", "Each piece falls whole", "A full row clears."):
        assert user.sees(words)
    assert not user.sees("SCORE")
    drop(user, 1, 2)
    assert user.sees("Solved") and user.sees("Gold is yours")
    user.click("next-level")
    drop(user, 1, 2)
    assert (user.sees("That completes Two steps!"), user.screen.focus) == (True, "leave")


def test_a_duel_in_a_pack_leads_on(user):
    duel = level_doc(["####"], size=(4, 6), mode="versus", goal={"kind": "rows", "count": 1})
    play_document(user.app, PackDoc(levels=(duel, PUZZLE)))
    user.click("play")
    user.wait(1.5)
    drop(user, 1, 3)
    user.click("next-level")
    assert user.screen_name == "PuzzleScreen"


def test_no_tool_covers_a_long_queue(user):
    user.app.play(level_doc(queue="IOTSZJL" * 5, start_level=0))
    assert all(
        user.box(tool).right < user.screen.scene.own_well.box.x
        for tool in ("undo", "hint", "restart")
    )


def test_the_hold_can_be_clicked_where_the_mouse_plays(user):
    user.app.play(bundled_mode("overhead"))
    user.wait(1.6)
    user.click("hold")
    assert user.screen.play.hand.held


@pytest.mark.parametrize(
    ("mode", "shown", "hidden"),
    [
        ("sprint", ["Pieces/s", "Keys/piece", "Wasted keys"], ["LEVEL", "Even"]),
        ("levels", ["LEVEL"], ["Pieces/s", "Attack/min"]),
        ("three-up", ["SCORE"], ["Pieces/s", "Keys/piece", "Wasted keys"]),
    ],
)
def test_live_figures_suit_the_mode(user, mode, shown, hidden):
    user.app.play(bundled_mode(mode))
    assert [label for label in shown + hidden if user.sees(label)] == shown


def test_the_daily_challenge_sits_beside_the_daily_puzzle(user):
    user.go("puzzles")
    assert user.box("daily-challenge").y == user.box("daily").y
    user.click("daily-challenge")
    assert user.screen.match.seed == user.screen.doc.seed


def test_the_menu_shows_progress_and_replays_stay_out_of_the_designs(user):
    user.go("puzzles", "play")
    user.keys("Left", "Space")
    user.wait(3)
    assert user.sees("Solved")
    user.keys("Esc", "Esc")
    user.waits_to_see("1 of ")
    user.keys("Esc")
    user.click("library")
    assert user.sees("Nothing here yet")
    user.click("show:replays")
    user.waits_to_see("1 piece, 0:00")


def test_a_designer_sets_medal_targets(user):
    user.app.edit(RACE)
    editor = user.screen
    user.click("tab:goal", "medals", "by:more")
    user.enter("bronze", 5)
    user.enter("gold", 9)
    assert user.sees("Gold is no harder than bronze")
    user.enter("gold", 2)
    user.click("ok")
    doc = editor.document()
    user.app.play(doc)
    dash(user, 3)
    assert user.sees("Bronze is yours") and user.sees("For gold: Win within 0:02")


def test_a_copy_of_a_bundled_mode_shows_the_targets_that_it_plays_for(user):
    user.app.edit(bundled_mode("sprint"))
    editor = user.screen
    user.click("tab:goal", "medals")
    assert user.sees("Win within 1:00")
    user.enter("gold", 50)
    assert editor.document().medals.targets == {1: 240, 2: 120, 3: 50}


def test_the_buttons_of_a_replay_lie_over_its_backdrop(user):
    import arcade

    user.app.play(bundled_mode("ultra"))
    user.wait(1.6)
    drop(user, 30)
    user.wait(3)
    user.click("details", "replay")
    box, scale = user.box("here"), user.app.ui.p.scale
    user.window.on_draw()
    picture = arcade.get_image().crop([n * scale for n in (box.x, box.y, box.right, box.bottom)])
    assert picture.convert("L").getextrema()[1] > 200


def test_after_an_undo_the_game_waits_for_a_key(user):
    user.app.play(bundled_mode("ultra"), PlayOptions(is_practice=True))
    user.wait(1.6)
    drop(user, 30)
    user.wait(3)
    user.click("undo")
    game = user.screen.match.games[0]
    clock = game.clock
    user.wait(5)
    assert game.clock == clock and user.sees("Waiting for your move")
    user.keys("Left")
    user.wait(0.1)
    assert game.clock > clock and not user.sees("Waiting for your move")


def test_losing_sooner_with_the_same_score_is_a_draw(user):
    def lose(pause):
        user.wait(1.6)
        while not user.screen.session.match.over:
            drop(user, 1, pause)
        user.wait(3)

    user.app.play(level_doc(["#"], size=(4, 4), start_level=0))
    lose(1)
    challenge = user.screen.session.result.replay.changed(challenge=True, author="Ana")
    user.click("leave")
    race(user.app, Review(challenge))
    user.wait(0.5)
    assert user.sees("You are even")
    lose(0.1)
    assert user.sees("A draw with Ana") and not user.sees("A new best")


def test_falling_garbage_does_not_shrink_the_well(user):
    user.app.play(bundled_mode("pairs-duel"), PlayOptions().against("person"))
    user.wait(1.6)
    game, view = user.screen.match.games[0], user.screen.scene.own_well
    rows = [view.rows]
    game.threaten(30)
    user.screen.tap(Action.DROP)
    for _ in range(240):
        user.wait(1 / 60)
        rows.append(view.rows)
    assert game.board.inert.bit_count() == 30 and len(set(rows)) == 1


def test_a_test_in_the_editor_shows_the_medal_that_it_would_earn(user):
    user.app.edit(RACE.changed(medals=MedalsDoc(by="time", bronze=9, gold=1)))
    user.keys("F5")
    dash(user, 3)
    assert user.sees("A player would get bronze") and user.sees("For gold: Win within 0:01")
    assert not user.sees("Bronze") and user.screen.focus == "leave"


def test_a_second_paste_takes_the_place_of_the_first_one_s_error(user):
    user.app.receive("BlockFall1-broken")
    user.app.receive(write_code(RACE))
    user.keys("Esc")
    assert user.screen_name == "Menu"


def test_a_test_of_an_unchanged_copy_shows_the_bundled_medals(user):
    user.app.edit(bundled_mode("sprint"))
    user.keys("F5")
    user.wait(3)
    win_like_the_bot(user)
    user.click("details")
    assert user.sees("Win within 1:00")
