"""Whatever a line of the engine's tables promises is true, so that shortcuts may rest on it."""

from random import Random

import pytest

from game.engine.board.board import Board
from game.engine.pieces.placement import Piece
from game.engine.rules.chain import resolve
from game.engine.rules.goals import GOALS, Deed, Goal
from game.engine.rules.gravity import GRAVITIES, Gravity
from game.engine.rules.rules import Rules
from game.engine.rules.tally import NOTHING_YET, Tally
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
        y = laid_out.landing_row(settled.solid, 0, x, 11)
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
    goal, rules = Goal(name, 1, picture=3), Rules(gravity="block")

    def look(one):
        chain = resolve(one, rules)
        progress = goal.counted(0, Deed(rules, 3, chain, True, 5, NOTHING_YET.after(chain.clears)))
        return goal.reached(progress, one), goal.left_to_do(one)

    assert all(look(one) == look(one._replace(pieces=(), colors={}, inert=0)) for one in boards())


@pytest.mark.parametrize("name", [name for name in GOALS if GOALS[name].count])
def test_a_goal_reads_only_the_totals_that_it_names(name):
    goal, rules, kind = Goal(name, 1), Rules(gravity="block"), GOALS[name]
    others = dict.fromkeys(set(Tally._fields) - {*kind.reads, "progress"}, 77)
    for one in boards():
        chain = resolve(one, rules)
        usual = Deed(rules, 3, chain, False, 0, NOTHING_YET)
        odd = Deed(rules, 3, chain, "spins" in others, others.get("score", 0), Tally(**others))
        assert goal.counted(0, odd) == goal.counted(0, usual)
        assert not (kind.needs_clear and not chain.clears and any(kind.count(goal, usual)))


@pytest.mark.parametrize("name", GRAVITIES)
def test_among_walls_no_cell_enters_one_and_the_promises_still_hold(name):
    gravity, random = GRAVITIES[name], Random(name)
    made = [
        p
        for p in PROMISES
        if getattr(gravity, p) and p not in ("packs_columns", "spares_connected")
    ]
    for one in boards():
        walled = one._replace(
            walls=random.getrandbits(49) & random.getrandbits(49) & one.grid.well & ~one.filled
        )
        after = fallen(gravity, walled)
        assert (after.walls, after.filled & after.walls) == (walled.walls, 0)
        assert [p for p in made if not PROMISES[p](gravity, walled)] == []
