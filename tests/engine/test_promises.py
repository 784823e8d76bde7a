"""Whatever a line of the engine's tables promises is true, so that shortcuts may rest on it."""

from functools import reduce
from operator import or_
from random import Random

import pytest

from game.engine.board.board import Board
from game.engine.pieces.placement import Piece
from game.engine.rules.chain import resolve
from game.engine.rules.clears import CLEARS, ClearRule
from game.engine.rules.goals import GOALS, Goal, LockFacts
from game.engine.rules.gravity import GRAVITIES, Gravity
from game.engine.rules.rules import Rules
from game.engine.rules.tally import NOTHING_YET, Tally
from game.formats.model.board import CellKind
from tests.support.boards import board, form, tangled_rows
from tests.support.new_clears import NEW_CLEARS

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
    for stage in gravity.movements:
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
    defaults = ClearRule._field_defaults.values()
    assert {value for value in defaults if not callable(value)} == {False, None}


@pytest.mark.parametrize("name", GRAVITIES)
def test_no_gravity_moves_an_anchored_cell(name):
    """The prover takes this for granted."""
    assert all(fallen(GRAVITIES[name], one).anchored == one.anchored for one in boards())


@pytest.mark.parametrize("name", [name for name in GOALS if GOALS[name].is_colorblind])
def test_a_colourblind_goal_sees_the_same_on_a_bare_board(name):
    goal, rules = Goal(name, 1, picture=3), Rules(gravity="block")

    def look(one):
        chain = resolve(one, rules)
        progress = goal.counted(
            0, LockFacts(rules, 3, chain, True, 5, NOTHING_YET.after(chain.clears))
        )
        return goal.reached(progress, one), goal.left_to_do(one)

    assert all(look(one) == look(one._replace(pieces=(), colors={}, inert=0)) for one in boards())


@pytest.mark.parametrize("name", [name for name in GOALS if GOALS[name].count])
def test_a_goal_reads_only_the_totals_that_it_names(name):
    goal, rules, kind = Goal(name, 1), Rules(gravity="block"), GOALS[name]
    others = dict.fromkeys(set(Tally._fields) - {*kind.reads, "progress"}, 77)
    for one in boards():
        chain = resolve(one, rules)
        usual = LockFacts(rules, 3, chain, False, 0, NOTHING_YET)
        odd = LockFacts(rules, 3, chain, "spins" in others, others.get("score", 0), Tally(**others))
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


def crowded_boards():
    """With the rules that a clear rule reads."""
    kinds = LEGEND | {"=": CellKind(wall=True), "T": CellKind(tough=True)}
    for seed in range(300):
        random = Random(seed)
        cells = random.choice(["AACCDDB...", "AAAAACDGBT=.", "AAAAAAAADB."])
        rows = ["".join(random.choices(cells, k=4)) for _ in range(4)]
        rules = Rules(match=random.randint(2, 5), diagonals=random.random() < 0.5)
        yield board(" ".join(rows), kinds), rules


def full_lines(one, across):
    grid = one.grid
    rows = [grid.box(0, y, grid.width, 1) for y in range(grid.height)]
    columns = [] if across else [grid.box(x, 0, 1, grid.height) for x in range(grid.width)]
    return [line & one.filled for line in rows + columns if not line & ~one.solid]


def clusters(one, rules):
    """The live cells of one colour that touch."""
    reach = 2 if rules.diagonals else 1
    for cells in one.colors.values():
        rest = set(one.grid.points(cells & ~one.inert))
        while rest:
            found = [rest.pop()]
            for x, y in found:
                near = {(a, b) for a, b in rest if (a - x) ** 2 + (b - y) ** 2 <= reach}
                found += near
                rest -= near
            yield one.grid.mask(found)


def takes_only_matches(find, one, rules):
    alone = [find(one.without(~cells), rules) for cells in clusters(one, rules)]
    cells, clears = find(one, rules)
    is_local = (cells & ~one.inert, clears) == (sum(c for c, _ in alone), sum(n for _, n in alone))
    return is_local and all(c.bit_count() >= rules.match for c, n in alone if c or n)


def keeps_matches_apart(find, one, rules):
    cells, clears = find(one, rules)
    live = cells & ~one.inert
    return clears <= sum((live & own).bit_count() // rules.match for own in one.colors.values())


def takes_only_rows(find, one, rules):
    rows = [*filter(None, full_lines(one, across=True))]
    return find(one, rules) == (sum(rows), len(rows))


def takes_only_lines(find, one, rules):
    return not find(one, rules)[0] & ~reduce(or_, full_lines(one, across=False), 0)


def is_blind_to(**bare):
    return lambda find, one, rules: find(one, rules) == find(one._replace(**bare), rules)


CLEAR_PROMISES = {
    "ignores_colors": is_blind_to(colors={}, inert=0),
    "ignores_pieces": is_blind_to(pieces=()),
    "takes_only_rows": takes_only_rows,
    "takes_only_lines": takes_only_lines,
    "takes_only_matches": takes_only_matches,
    "keeps_matches_apart": keeps_matches_apart,
    "never": lambda find, one, rules: find(one, rules) == (0, 0),
}


def broken_promises(rule):
    cases = list(crowded_boards())
    kept = {p for p, holds in CLEAR_PROMISES.items() if all(holds(rule.find, *c) for c in cases)}
    return CLEAR_PROMISES.keys() - kept


@pytest.mark.parametrize("name", CLEARS)
def test_a_clear_rule_keeps_the_promises_that_it_makes(name):
    assert [p for p in broken_promises(CLEARS[name]) if getattr(CLEARS[name], p)] == []


def test_each_promise_of_a_clear_rule_is_tried_and_can_be_broken():
    promises = set(ClearRule._field_defaults) - {"by_color", "is_straight", "matches", "each"}
    assert set().union(*map(broken_promises, NEW_CLEARS.values())) == promises
