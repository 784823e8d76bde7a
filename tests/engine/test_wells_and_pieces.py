"""Walls, hidden rows, overflow, tough cells, trays, flips and turns in a shaft."""

import pytest
from hypothesis import given

from game.engine.pieces.kicks import HALF, Turning
from game.engine.pieces.placement import Form
from game.engine.play.play import Play
from game.engine.rules.chain import resolve
from game.engine.rules.lock import End
from game.engine.rules.rules import Rules
from game.formats.model.board import CellKind
from game.render.layers import GameLayers
from tests.support.boards import board, drawings, level, stack
from tests.support.keys import after_keys

STILL = {"start_level": 0, "clear_delay": 0}
TOUGH = {"r": {"color": "red"}, "H": {"tough": True}}


def test_pieces_rest_on_walls_and_cannot_enter_them():
    game = after_keys(level(["#"], "=...  ....", (4, 4), **STILL), "left drop down down left drop")
    assert stack(game.board) == "#...  ....  .#.."


def test_a_row_clears_around_its_walls_and_they_stay():
    game = after_keys(
        level(["##"], "=..=  ====", (4, 4), queue="A", goal={"kind": "clear-board"}, **STILL),
        "drop",
    )
    assert (game.end.won, game.rows, game.board.walls.bit_count()) == (True, 1, 6)


@pytest.mark.parametrize(("overflow", "cells"), [("keep", 5), ("vanish", 4)])
def test_cells_at_rest_above_the_well_stay_or_vanish(overflow, cells):
    subject = level(["# # #"], ".X..  .X..", (4, 4), overflow=overflow, **STILL)
    assert after_keys(subject, "drop").board.filled.bit_count() == cells


def test_what_hung_from_a_vanished_cell_falls():
    arch = level(["##  .#"], ".X..  .X..  .X..  .X..", (4, 4), overflow="vanish", **STILL)
    assert stack(after_keys(arch, "drop").board) == ".#..  .#..  .#..  .##."


@pytest.mark.parametrize(
    ("rows", "inert", "tough"),
    [("rrrH", 1, 0), ("rr..  rH..", 0, 0), ("rrr.H", 1, 1)],
)
def test_a_tough_cell_cracks_at_one_touch_and_goes_at_two(rows, inert, tough):
    start = board(rows, {char: CellKind(**kind) for char, kind in TOUGH.items()})
    after = resolve(start, Rules(gravity="none", clear="groups", match=3)).board
    assert (after.inert.bit_count(), after.tough.bit_count()) == (inert, tough)


def test_a_hidden_tough_cell_does_not_crack():
    start = board("H..  rrr", {char: CellKind(**kind) for char, kind in TOUGH.items()})
    assert resolve(start, Rules(gravity="none", clear="groups", match=3, hidden_rows=1)).board.tough


def names(play):
    return "".join(piece.form.shape.name if piece else "-" for piece in play.hand.slots)


def test_a_tray_is_refilled_only_when_all_are_played():
    play = Play(level(queue="TOILJSZ", tray=3))
    assert (names(play), play.hold(), play.piece.form.shape.name) == ("TOI", True, "O")
    seen = []
    while not play.end:
        play.hard_drop()
        seen.append(names(play))
    assert seen == ["T-I", "--I", "LJS", "-JS", "--S", "Z--", "---"]


def test_a_tray_is_lost_only_when_none_of_it_fits():
    rules = {"entry": "place", "gravity": "none", "clear": "none", "tray": 3}
    play = Play(level(["##  ##", "#"], "XXXX  X.XX  XXXX  XXXX", (4, 4), queue="ABA", **rules))
    assert (play.piece.form.shape.name, play.hold()) == ("B", False)
    play.move(0, 1)
    play.hard_drop()
    assert play.end == End(False, "no-room")


def test_picking_cannot_keep_a_falling_piece_up_for_ever():
    assert after_keys(level(tray=3, start_level=9), "hold 20 " * 40).play.tally.pieces > 0


@given(drawings(4, "#?"))
def test_a_flip_mirrors_any_shape_in_place_and_turns_go_on_clockwise(drawing):
    def cells(inputs):
        play = after_keys(level([drawing], size=(12, 12), flip=True, seed=1, **STILL), inputs).play
        pose = play.piece.form.poses[play.state]
        return set(zip(pose.cells, play.piece.colors, strict=True)), pose.width, play.spot[1:]

    (plain, width, place), (flipped, _, flipped_place) = cells(""), cells("flip")
    assert (flipped, flipped_place) == ({((width - 1 - x, y), c) for (x, y), c in plain}, place)
    assert cells("flip flip") == cells("")
    assert cells("flip cw")[0] == cells("ccw flip")[0]


@pytest.mark.parametrize("rules", [{}, {"entry": "place"}, {"double_turn": True}, {"tray": 3}])
@pytest.mark.parametrize("drawing", ["#. #. ##", "## ##", "#### ", "#.# ###"])
def test_a_flip_changes_nothing_where_there_is_none(drawing, rules):
    subject = level([drawing], seed=1, **STILL, **rules)
    plain = after_keys(subject, "cw left 3 drop 40 ccw")
    flipped = after_keys(subject, "flip cw flip left 3 drop flip 40 ccw flip")
    assert (flipped.board, flipped.play.spot) == (plain.board, plain.play.spot)


@pytest.mark.parametrize(
    ("inputs", "rules", "state"),
    [
        ("cw", {"double_turn": True}, 0),
        ("cw cw", {"double_turn": True}, 2),
        ("cw ccw", {"double_turn": True}, 2),
        ("cw cw cw", {"double_turn": True}, 2),
        ("cw cw", {}, 0),
    ],
)
def test_two_blocked_turns_in_a_shaft_make_a_half_turn(inputs, rules, state):
    shaft = level("pairs", "X.XX  " * 6, (4, 6), **STILL, **rules)
    assert after_keys(shaft, f"+down 40 -down {inputs}").play.state == state


@pytest.mark.parametrize("half_kicks", [False, True])
def test_a_half_turn_can_kick(half_kicks):
    subject = level(["#..  ###"], "", (5, 6), **STILL)
    form = Form(subject.shapes[0], subject.board.grid, Turning(half_kicks=half_kicks))
    blocked = subject.board.grid.mask([(3, 1), (3, 2)])
    assert (form.turned(blocked, 0, 1, 0, HALF) is not None) == half_kicks


def test_locked_cells_fade_and_come_back_at_the_end():
    def shown(game):
        return sum(layer.cells & game.board.filled for layer in GameLayers().of(game)).bit_count()

    subject = level(board="XX", queue="OTI", fade=1000, **STILL)
    assert shown(after_keys(subject, "drop 50")) == 6
    assert shown(after_keys(subject, "drop 90 drop 20")) == 6
    assert shown(after_keys(subject, "drop 90 drop 120")) == 2
    assert shown(after_keys(subject, "drop 90 drop 120 drop")) == 14
