"""Whatever a line of the engine's tables promises is true, so that shortcuts may rest on it."""

from random import Random

import pytest

from game.engine.board import Board
from game.engine.goals import GOALS
from game.engine.gravity import GRAVITIES, Gravity
from game.engine.placement import Piece
from game.formats.model.board import CellKind
from tests.support.boards import board, form, tangled_rows

LEGEND = {
    char: CellKind(
        color="red" if char in "ABCG" else "blue",
        bond="all",
        anchored=char == "G",
        inert=char == "B",
    )
    for char in "ABCDEFG"
}


def boards():
    for seed in range(150):
        rows = tangled_rows(Random(seed), 6, 7, "ABCDEFG"[: 2 + seed % 6])
        yield board(" ".join(["." * 6] * 4 + rows), LEGEND)


def fallen(gravity, before):
    for stage in gravity.stages:
        before = before.after(stage(before))
    return before


def journeys(gravity, before):
    """Where each cell ends."""
    grid = before.grid
    marks = {point: grid.bit(*point) for point in grid.points(before.filled)}
    after = fallen(gravity, before._replace(marks=marks))
    return {start: grid.points(cell)[0] for start, cell in after.marks.items()}


def ignores_pieces(gravity, before):
    return journeys(gravity, before) == journeys(gravity, before._replace(pieces=()))


def ignores_colors(gravity, before):
    return journeys(gravity, before) == journeys(gravity, before._replace(colors={}, inert=0))


def keeps_columns(gravity, before):
    return all(start[0] == end[0] for start, end in journeys(gravity, before).items())


def keeps_rows(gravity, before):
    rows = {(start[1], end[1]) for start, end in journeys(gravity, before).items()}
    return len(rows) == len(dict(rows)) == len({end for _, end in rows})


def packs_columns(gravity, before):
    after = fallen(gravity, before)
    supported = after.filled << after.grid.stride | after.grid.floor | after.anchored
    return not after.filled & ~supported


def flattens_pieces(gravity, before):
    cells = before.grid.mask([(0, 0), (0, 1), (1, 1), (0, 2), (2, 2)])
    upright = Board(before.grid).with_piece([("#ff0000", cells)])
    return not gravity.bonds(upright).up and not gravity.bonds(upright).whole


def spares(gravity, before, drawing):
    settled, laid_out = fallen(gravity, before), form(drawing, 6, 11)
    piece = Piece(laid_out, ("#ff0000", "#0000ff", "#ff0000"))
    for x in range(4):
        y = laid_out.landing_row(settled.filled, 0, x, 11)
        landed = settled.with_piece(piece.parts(0), y * settled.grid.stride + x)
        if fallen(gravity, landed).filled != landed.filled:
            return False
    return True


def spares_connected(gravity, before):
    return spares(gravity, before, "?? ?.")


def spares_any(gravity, before):
    return spares(gravity, before, "?.? ... ?..")


PROMISES = {name: globals()[name] for name in Gravity._field_defaults}


@pytest.mark.parametrize("name", GRAVITIES)
def test_a_gravity_keeps_the_promises_that_it_makes(name):
    gravity = GRAVITIES[name]
    made = [promise for promise in PROMISES if getattr(gravity, promise)]
    assert [p for p in made if not all(PROMISES[p](gravity, one) for one in boards())] == []


@pytest.mark.parametrize("promise", PROMISES)
def test_each_promise_is_one_that_some_gravity_would_break(promise):
    assert not all(PROMISES[promise](g, one) for one in boards() for g in GRAVITIES.values())


def test_nothing_is_promised_by_default():
    assert set(Gravity._field_defaults.values()) == {False}


@pytest.mark.parametrize("name", GRAVITIES)
def test_no_gravity_moves_an_anchored_cell(name):
    """The prover takes this for granted."""
    assert all(fallen(GRAVITIES[name], one).anchored == one.anchored for one in boards())


@pytest.mark.parametrize("name", [name for name in GOALS if GOALS[name].is_colorblind])
def test_a_colourblind_goal_sees_the_same_on_a_bare_board(name):
    look = GOALS[name].measure or GOALS[name].to_clear
    assert all(look(one) == look(one._replace(pieces=(), colors={}, inert=0)) for one in boards())
