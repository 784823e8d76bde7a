from game.session.options import PlayOptions
from game.session.players import Player
from game.systems.keys import Key
from game.text import numbers
from game.ui.screens.play.grid_screen import GridScreen
from tests.support.boards import level_doc
from tests.support.desktop import wait_for


def game(user):
    return next(s for s in user.app.screens if isinstance(s, GridScreen)).match.games[0]


def start(user, *arguments, **fields):
    user.start(level_doc(*arguments, **fields))
    user.wait(1.6)


def test_a_key_moves_the_piece_before_any_tick(user):
    start(user, queue="O")
    user.keys("Left")
    assert game(user).play.x == 3


def test_losing_focus_pauses_and_releases_every_key(user):
    start(user)
    user.app.key_down(Key.named("Left"))
    user.window.on_deactivate()
    for _ in range(10):
        user.window.on_update(1 / 60)
    clock = game(user).clock
    user.wait(1)
    assert (user.screen_name, game(user).held_actions, game(user).clock) == ("Pause", [], clock)


def test_focus_lost_and_regained_at_start_up_does_not_pause(user):
    start(user)
    user.window.on_deactivate()
    user.window.on_update(1)
    user.window.on_activate()
    user.window.on_update(1)
    assert user.screen_name == "GridScreen"


def test_a_stall_is_not_caught_up(user):
    start(user)
    clock = game(user).clock
    user.app.update(5)
    assert game(user).clock - clock == 6


def test_a_finished_game_shows_its_result_and_keeps_its_score(user):
    start(user, ["####"], size=(4, 4), goal={"kind": "score", "count": 10}, name="Tiny")
    user.keys("Space")
    user.wait(0.1)
    assert user.sees("Single")
    user.wait(2)
    assert user.sees("You win")
    user.keys("R")
    assert game(user).play.tally.pieces == 0
    user.keys("Esc")
    user.click("leave")
    user.go("scores")
    assert user.sees("Tiny 10")


def test_custom_explains_a_shape_that_cannot_enter_the_well(user):
    user.go("custom")
    user.keys("Right", "Right")
    user.enter("width", 4)
    user.click("play")
    assert user.sees('"I" is 5 wide and cannot enter a well 4 wide')
    user.click("width:more", "play")
    assert game(user).board.grid.width == 5


def test_a_piece_above_the_well_is_in_view(user):
    start(user, [" ".join("#" * 12)], size=(12, 4), start_level=0)
    user.app.build()
    assert user.screen.scene.own_well.frame.box(0, game(user).play.y, 1, 12).y >= 0


def test_the_window_draws_the_piece_in_its_colour(user):
    import arcade

    start(user, [{"rows": ["##"], "color": "red"}], start_level=0)
    user.window.on_draw()
    cell = user.screen.scene.own_well.frame.box(4, 19)
    red, green, blue = arcade.get_pixel(int(cell.cx), 720 - int(cell.cy))[:3]
    assert red > 200 > 20 > green + blue


def test_huge_scores_fit():
    assert [numbers.number(n) for n in (1050, 10**12, 987 * 10**5000)] == [
        "1,050",
        "1.00e12",
        "9.87e5002",
    ]


def test_custom_picks_the_rules_that_suit_a_gravity(user):
    user.go("custom", "gravity:block")
    assert user.screen.doc.rules.fall == "after-clear"
    user.click("gravity:none")
    assert (user.screen.doc.rules.entry, user.screen.doc.rules.fall) == ("place", "after-lock")
    user.click("gravity:row-column")
    assert (user.screen.doc.rules.clear, user.screen.problems) == ("groups", [])
    user.enter("colours", 1)
    assert user.sees("clears itself")


def test_the_mouse_turns_and_places_a_piece(user):
    start(user, ["##"], size=(6, 6), gravity="none", entry="place")
    corner = user.box("well")._replace(w=60, h=60)
    user.drag(corner, button="right")
    user.drag(corner)
    assert game(user).board.grid.points(game(user).board.filled) == [(0, 4), (0, 5)]


def test_two_players_share_one_keyboard(user):
    user.go("friend", "play")
    user.wait(2)
    user.keys("Space", "Enter", "Enter")
    assert [one.play.tally.pieces for one in user.screen.match.games] == [1, 2]


def test_the_bot_plays_from_another_process(user):
    user.go("versus")
    user.keys("Right", "Enter")
    rival = user.screen.match.games[1]
    wait_for(lambda: user.wait(0.1) or rival.play.tally.pieces >= 3, "the bot's moves")
    assert rival.play.tally.pieces > game(user).play.tally.pieces


def test_the_keys_and_the_result_are_those_of_the_own_player_among_three(user):
    players = Player("Ana"), Player("You", seat="solo"), Player("Bo")
    duel = level_doc(["####"], size=(4, 6), mode="versus", goal={"kind": "rows", "count": 1})
    screen = user.start(duel, PlayOptions(players, own=1))
    user.wait(1.6)
    assert user.sees("Ana") and user.sees("Bo")
    assert screen.scene.boxes == [screen.scene.wells[1].box]
    user.keys("Space")
    user.wait(4)
    assert user.sees("You win") and user.sees("1st") and user.sees("You beat 2 bots")
