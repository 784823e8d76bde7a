"""Spins by corners, and minis."""

from collections import Counter
from random import Random

import pytest

from game.engine.pieces.kicks import ANTICLOCKWISE, CLOCKWISE, FLIP, HALF
from game.engine.pieces.spins import MINI, NO_SPIN, SPIN
from game.engine.play.play import Play
from tests.support.boards import level
from tests.support.keys import after_keys

WIDTH, HEIGHT = 6, 7
QUIET = {"gravity": "row", "start_level": 0, "clear_delay": 0, "hold": False}
TEES = {
    "up": {"rows": [".#.", "###"], "pivot": [1, 1]},
    "down": {"rows": ["###", ".#."], "pivot": [1, 0]},
    "left": {"rows": [".#", "##", ".#"], "pivot": [1, 1]},
    "right": {"rows": ["#.", "##", "#."], "pivot": [0, 1]},
    "drawn": {
        "rows": [".#.", "###", "..."],
        "drawings": [[".#.", ".##", ".#."], ["...", "###", ".#."], [".#.", "##.", ".#."]],
    },
}
FOR_LAST_KICKS = (
    "=....X ....X. .X.... .....= ......",
    "=...X. X=.... ..=X.X ..X... ...=..",
    ".X=.XX X.X.X. .XXX.. .X.X.. ......",
)
"""On few random boards does the last kick make a full spin of a mini."""


def cells_of(play):
    return set(play.board.grid.points(play.piece.form.cells(*play.spot)))


def centre_of(cells):
    """The cell that touches three others."""
    touching = {(x, y): sum(abs(x - a) + abs(y - b) == 1 for a, b in cells) for x, y in cells}
    return next((cell for cell, count in touching.items() if count == 3), None)


def by_the_book(rule, rows, cells, is_far_kick):
    def is_solid(x, y):
        return x < 0 or x >= len(rows[0]) or y < 0 or (y < len(rows) and rows[-1 - y][x] != ".")

    if len(cells) == 4 and (centre := centre_of(cells)):
        x, y = centre
        corners = [(x + dx, y + dy) for dx in (-1, 1) for dy in (-1, 1)]
        in_front = [(a, b) for a, b in corners if {(a, y), (x, b)} <= cells]
        if sum(is_solid(*one) for one in corners) >= 3:
            return SPIN if is_far_kick or all(is_solid(*one) for one in in_front) else MINI
    steps = (-1, 0), (1, 0), (0, 1)
    is_stuck = all(any(is_solid(x + dx, y + dy) for x, y in cells) for dx, dy in steps)
    return SPIN if is_stuck and rule != "corners" else NO_SPIN


def spins_met(shape, rule, boards):
    """Turns the piece at every place of random boards, and counts the verdicts, which agree."""
    random, met = Random(5), Counter()
    for number in range(boards):
        rows = ["".join(random.choices(".X=", (7, 3, 1), k=WIDTH)) for _ in range(HEIGHT - 2)]
        rows = FOR_LAST_KICKS[number].split() if number < len(FOR_LAST_KICKS) else rows
        rules = {"spin": rule, "flip": True, "half_turn": True, "clear": "none"} | QUIET
        subject = level([shape], " ".join(rows), (WIDTH, HEIGHT), **rules | {"gravity": "none"})
        start = Play(subject)
        form = start.piece.form
        spots = [(s, x, y) for s in range(8) for x in range(WIDTH) for y in range(HEIGHT - 2)]
        for spot in (spot for spot in spots if form.fits(start.solid, *spot)):
            for direction in (CLOCKWISE, ANTICLOCKWISE, HALF, FLIP):
                play = start.copy()
                play.state, play.x, play.y = spot
                before = centre_of(cells_of(play))
                if not play.turn(direction) or direction == FLIP:
                    assert play.spin == NO_SPIN
                    continue
                after = centre_of(cells := cells_of(play))
                # Of the five kicks of SRS, only the last goes one across and two up or down.
                moved = after and (abs(after[0] - before[0]), abs(after[1] - before[1]))
                is_far = moved == (1, 2) and direction != HALF and shape["kicks"] == "srs"
                assert play.spin == by_the_book(rule, rows, cells, is_far), (rows, spot, direction)
                met[play.spin] += 1
                met["by the kick"] += play.spin != by_the_book(rule, rows, cells, False)
    return met


@pytest.mark.parametrize("rule", ["corners", "both"])
@pytest.mark.parametrize("tee", TEES)
def test_a_t_spins_by_its_corners_however_it_is_drawn(tee, rule):
    met = spins_met(TEES[tee] | {"kicks": "srs"}, rule, 8)
    assert min(met[kind] for kind in (NO_SPIN, SPIN, MINI, "by the kick")) > 0


def test_the_corners_are_those_of_the_ts_middle_wherever_its_pivot_is():
    met = spins_met({"rows": ["###", ".#."], "pivot": [0, 1], "kicks": "auto"}, "corners", 10)
    assert min(met[SPIN], met[MINI]) > 0


@pytest.mark.parametrize(("rule", "spins"), [("corners", False), ("both", True)])
@pytest.mark.parametrize("rows", ["#.. ###", "### .#. .#."])
def test_other_shapes_spin_only_by_being_stuck(rows, rule, spins):
    shape = {"rows": rows.split(), "kicks": "auto"}
    met = spins_met(shape, rule, 8)
    assert (bool(met[SPIN]), met[MINI]) == (spins, 0)


def test_the_kicks_of_two_other_programs_make_the_same_spins(outside_cases):
    met = Counter()
    for case in outside_cases("srs.json"):
        if case["piece"] == "T" and case["after"]:
            rows = case["rows"]
            before, after = (
                {(x, len(rows) - 1 - y) for x, y in case[name]} for name in ("cells", "after")
            )
            subject = level(board=" ".join(rows), queue="T", spin="corners", clear="none", **QUIET)
            play = Play(subject)
            play.state, (play.x, play.y) = case["state"], map(min, zip(*before, strict=True))
            play.turn(CLOCKWISE if case["turn"] == "cw" else ANTICLOCKWISE)
            assert cells_of(play) == after
            assert play.spin == by_the_book("corners", rows, after, case["kick"] == 4)
            met[play.spin] += 1
    assert min(met[NO_SPIN], met[SPIN], met[MINI]) > 0


def at_the_wall(board, **fields):
    """The T is kicked upright against the left wall, with one front corner open."""
    rules = {"spin": "corners", "scoring": "modern-2"} | QUIET | fields
    subject = level(board=board, size=(10, 6), queue="TO", **rules)
    return after_keys(subject, "+left 40 -left +down 60 -down cw drop 60").play.tally


SOFT_DROP = 4


@pytest.mark.parametrize(
    ("board", "scoring", "points"),
    [
        (".XXXXXXXX.", "modern-2", 100),
        (".XXXXXXXXX", "modern-2", 200),
        (".XXXXXXXXX", "modern", 100),  # Without a row for minis, it is a plain single.
        (".XXXXXXXX.", "modern", 0),
    ],
)
def test_a_mini_is_paid_by_its_own_row(board, scoring, points):
    tally = at_the_wall(board, scoring=scoring)
    assert (tally.score - SOFT_DROP, tally.spins) == (points, 1)


def test_a_mini_meets_a_goal_of_spins_and_keeps_back_to_back():
    tally = at_the_wall(".XXXXXXXXX", goal={"kind": "spins", "count": 1, "rows": 1})
    assert (tally.progress, tally.streak) == ((1,), 1)
