"""An entry delay on the game's screen."""

from tests.support.boards import level_doc

SLOW_ENTRY = [{"level": 1, "entry_delay": 300}]


def test_a_piece_that_comes_late_goes_to_the_mouse(user):
    rules = {"gravity": "none", "entry": "place", "start_level": 0, "speeds": SLOW_ENTRY}
    user.start(level_doc(["#"], size=(6, 6), **rules))
    game = user.screen.match.games[0]
    user.drag(user.box("well")._replace(w=60, h=60))
    assert not game.in_control
    user.wait(0.5)
    user.app.build()
    assert (game.play.tally.pieces, game.play.x, game.play.y) == (1, 0, 5)
