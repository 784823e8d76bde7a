"""What the bundled modes with reactions tell and show, each for a kind of level."""

from game.engine.inputs import Action
from game.engine.match import Match
from game.engine.play.play import Play
from game.engine.play.stages import play_of
from game.engine.timing.game import Game
from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.formats.model.replay import ReplayDoc
from game.render.alterations import hurt_by
from game.render.entry_mark import entry_urgency
from game.render.free_room import Room, room_near
from game.render.ghost import ghost_of
from game.render.opening_board import opening_of, seed_of
from game.search.movegen.line_inputs import placement_of
from game.text.goals import stage_fails_text
from game.text.results import highest_number
from game.text.special_key import key_entries
from game.ui.views.beats import Beats
from game.ui.views.solution_view import added_by
from tests.support.boards import level

RED = "#e05252"


def mode(name):
    return to_level(bundled_mode(name))


def titles(name, stage=0):
    return [entry.title for entry in key_entries(mode(name), stage)]


def test_the_picture_of_a_replay_has_the_board_that_was_played():
    doc = bundled_mode("powder-keg")
    match = Match(to_level(doc), 77)
    shown = opening_of(doc, seed_of(ReplayDoc.of(match, doc))).board
    assert shown == match.games[0].board != opening_of(doc).board


def test_the_key_has_only_what_can_occur_and_needs_a_line():
    assert titles("cold-vault") == ["Ice", "Crown"]
    assert {"Key", "Lock"} < set(titles("cold-vault", 1))
    assert titles("geode-duel") == ["Spark", "Prism", "Counter"]
    assert titles("pairs") == ["Red cross"]


def test_a_stage_that_starts_again_is_not_called_lost():
    assert [stage_fails_text(mode("nest-egg"), stage) for stage in (0, 2)] == [
        "The stage starts again if “broken egg” appears",
        "You lose if “broken egg” appears",
    ]


def test_only_numbers_that_grow_have_a_highest():
    play = play_of(mode("double-up"))
    named = {one.name: one for one in play.rules.specials}
    board = play.board.painted({RED: 3}).with_special(1, named["512"]).with_special(2, named["16K"])
    assert highest_number(play.rules, board) == "16K"
    assert not highest_number(mode("geode-duel").rules, board)


def test_the_ghost_of_sand_keeps_the_shape_of_its_piece():
    play = Play(mode("dunes"))
    play.hard_drop()
    assert ghost_of(play).filled == play.piece.form.cells(play.state, play.x, play.landing_row())


def test_the_mark_of_entry_shows_as_the_stack_under_it_rises():
    def urgency(row, rows):
        return entry_urgency(Play(level(["#"], " ".join([row] * rows), (4, 12), entry_at=[1, 0])))

    assert urgency(".X..", 3) == urgency("X...", 11) == 0
    assert 0 < urgency(".X..", 8) < urgency(".X..", 10) == 1


def test_a_due_beat_shows_the_cells_that_it_will_take():
    sweep = {"when": "turn", "every": 2, "find": ["##"], "make": ["x?"]}
    game = Game(level(["#"], "XX.....X", (8, 8), reactions=[sweep], start_level=0))
    beats = Beats(game)
    assert not beats.threatened
    game.tick([(Action.DROP, True), (Action.DROP, False)])
    game.skip_chain()
    assert game.board.grid.points(beats.threatened) == [(0, 0)]


def test_a_hit_shakes_the_whole_body_and_is_named_beside_it():
    play = play_of(mode("ogre"))
    grid, body = play.board.grid, play.board.filled
    play.board = play.board.painted({RED: grid.box(0, 0, 8, 1)})
    play.solid = play.board.solid
    assert hurt_by(play.lock().chain.reacted[0], play.rules) == body
    assert room_near(grid, body | play.board.walls, grid.bit(11, 0), 5, 3) == Room(0, 0, 8, 3)


def test_a_solution_shows_the_cell_that_a_reaction_adds():
    foam = {"when": "lock", "find": ["#."], "make": ["?n"]}
    foam["changes"] = {"n": {"new": True, "color": RED}}
    play = Play(level(["#"], "", (4, 4), reactions=[foam]))
    assert play.board.grid.points(added_by(play, placement_of(play.piece, 0, 0)).filled) == [(1, 0)]


def test_a_held_all_clear_is_named_and_counted_when_it_is_paid(user):
    scoring = {"clears": [40], "all_clear": 2100, "holds_all_clear": True}
    user.play(["####"], "", (4, 8), scoring=scoring, clear="rows", start_level=0)
    user.keys("Space")
    user.wait(1)
    assert user.sees("All clear +2,100 Paid with")
    user.keys("Space")
    user.wait(0.1)
    assert user.sees("All-clear bonus +2,140")
