"""Vintage and Plummet keep the conventions of their kinds of game."""

from dataclasses import replace

import pytest

from game.engine.inputs import Action, taps
from game.engine.rules.level import Queued
from game.engine.timing.game import Game
from game.formats.building import to_level
from game.formats.documents import bundled_mode
from tests.support.boards import level

LEFT, RIGHT, DOWN, UP, DROP, CW, CCW, *_ = Action


def game_of(mode, queue="", board="", **rules):
    whole = to_level(bundled_mode(mode))
    shapes = {shape.name: shape for shape in whole.shapes}
    queued = tuple(Queued(shapes[name]) for name in queue) or None
    rules = replace(whole.rules, **rules)
    return Game(replace(whole, queue=queued, rules=rules, board=level(board=board).board))


def picture(game):
    """Columns 3 to 6, from two rows above the well to three rows into it."""
    play = game.play
    cells = set(play.board.grid.points(play.piece.form.cells(*play.spot)))
    rows = ("".join(".#"[(x, y) in cells] for x in range(3, 7)) for y in range(21, 16, -1))
    return " ".join(rows)


def turns_of(game):
    found = []
    for _ in range(4):
        found.append(picture(game))
        game.tick(taps(CW))
    return found


@pytest.mark.parametrize(
    ("mode", "name", "flat", "upright"),
    [
        ("vintage", "I", ".... .... #### .... ....", "..#. ..#. ..#. ..#. ...."),
        ("vintage", "S", ".... .... ..## .##. ....", ".... ..#. ..## ...# ...."),
        ("vintage", "Z", ".... .... .##. ..## ....", ".... ...# ..## ..#. ...."),
        ("plummet", "I", ".... .... #### .... ....", ".... ..#. ..#. ..#. ..#."),
        ("plummet", "S", ".... .... .##. ##.. ....", ".... #... ##.. .#.. ...."),
        ("plummet", "Z", ".... .... ##.. .##. ....", ".... ..#. .##. .#.. ...."),
    ],
)
def test_three_shapes_have_only_two_states(mode, name, flat, upright):
    assert turns_of(game_of(mode, name)) == [flat, upright] * 2


def test_a_t_enters_flat_side_up_and_in_plummet_turns_on_its_bottom_row():
    down, _, up, _ = turns_of(game_of("vintage", "T"))
    assert (down, up) == (".... .... .### ..#. ....", ".... ..#. .### .... ....")
    down, _, up, _ = turns_of(game_of("plummet", "T"))
    assert (down, up) == (".... .... ###. .#.. ....", ".... .... .#.. ###. ....")


@pytest.mark.parametrize(("mode", "state"), [("vintage", 3), ("plummet", 0)])
def test_only_plummet_kicks_off_a_wall(mode, state):
    game = game_of(mode, "T")
    game.tick(taps(CCW, *[LEFT] * 5, CW))
    assert (game.play.state, game.play.x) == (state, 0)


@pytest.mark.parametrize(
    ("start", "frames"), [(1, 48), (2, 43), (10, 6), (19, 3), (20, 2), (30, 1)]
)
def test_a_vintage_piece_locks_when_it_would_fall_its_next_row(start, frames):
    game = game_of("vintage", "OO", start_level=start)
    game.tick(taps(DROP))
    while not game.play.tally.pieces:
        game.tick()
    assert game.ticks == 19 * frames


def test_vintage_pays_for_a_soft_drop_and_four_rows():
    game = game_of("vintage", "IO", "XXXXX.XXXX " * 4)
    game.tick(taps(CW))
    game.apply(DOWN)
    while not game.play.tally.pieces:
        game.tick()
    locked = game.ticks
    game.skip_chain()
    assert (game.score, game.ticks - locked) == (1200 + 18, 11 + 12)


def test_plummet_lands_with_the_drop_key_slides_and_locks_with_down():
    game = game_of("plummet", "OO")
    game.tick(taps(DROP, LEFT, DOWN))
    assert game.play.board.grid.points(game.play.board.filled)[0] == (3, 0)
    assert [game_of("plummet", start_level=n).play.is_grounded() for n in (9, 10)] == [False, True]
