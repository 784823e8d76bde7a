"""The prover's shortcuts never change an answer."""

from collections import defaultdict
from random import Random

import pytest

from game.engine import bodies
from game.engine.board import Slide
from game.engine.goals import GOALS, GoalKind
from game.engine.gravity import GRAVITIES, Gravity
from game.engine.play import Play
from game.formats.solutions import to_solution, why_unproven
from game.search.bounds import bounds_for
from game.search.identity import identity_for
from game.search.prover import prove
from tests.support.plain_search import can_be_won, successors
from tests.support.small_levels import puzzle, random_fields, small_level

LEVELS = 70


def agrees(level):
    """Gives whether it can be won."""
    winnable, found = can_be_won(Play(level)), prove(level, lambda: True, watchable=False)
    assert found.result == ("solved" if winnable else "impossible")
    assert not winnable or why_unproven(level, to_solution(level, found.recording)) == ""
    return winnable


@pytest.mark.parametrize("gravity", GRAVITIES)
def test_the_verdict_is_that_of_the_plain_search(gravity):
    won = sum(agrees(small_level(gravity, seed)) for seed in range(LEVELS))
    assert LEVELS / 10 < won < LEVELS * 9 / 10


def wins_at_every_turn(play, identity, all_bounds, futures):
    """Searches the whole tree, and notes what becomes of each position."""
    if play.end:
        return play.end.won
    later = [wins_at_every_turn(one, identity, all_bounds, futures) for one in successors(play)]
    futures[identity(play.lean_copy())].add(any(later))
    assert not (any(later) and all(bounds.hopeless(play) for bounds in all_bounds))
    return any(later)


@pytest.mark.parametrize("gravity", GRAVITIES)
def test_no_position_on_the_way_is_mistaken_for_another_or_given_up(gravity):
    for seed in range(LEVELS, LEVELS + 25):
        start, futures = Play(small_level(gravity, seed)), defaultdict(set)
        wins_at_every_turn(start, identity_for(start.level), list(bounds_for(start)), futures)
        assert all(len(answers) == 1 for answers in futures.values()), seed


UNTURNED = [{"rows": [row], "turn": "none"} for row in ("?", "??.?")]
# Random levels seldom turn on one part of the identity. In each of these, every win passes a
# position that differs only in that part from a dead one that is searched before it.
ALIKE_BUT_FOR = {
    "anchors": puzzle(
        UNTURNED, "XX.X AA.A AA.A XX.X", "ABA", "clear-anchored",
        gravity="none", entry="place", hold=False,
    ),
    "pieces": puzzle(
        ["??", "???"], ".AX. X..A XXXX", "BAA", "score", 40, fall="after-clear", hold=False
    ),
    "colours": puzzle(
        ["??", "?? ??"], "B.BR R.B.", "BAA", "score", 60, seed=38,
        clear="groups", gravity="none", hold=False,
    ),
    "score": puzzle(
        ["??", "?? ??"], ".X.. AAXX ....", "ABAB", "score", 80, gravity="block", hold=False
    ),
    "pieces played": puzzle(
        ["?", "??"], "ABN. N.RR B...", "AABA", "score", 50, gravity="mass", hold=False
    ),
}  # fmt: skip


@pytest.mark.parametrize("part", ALIKE_BUT_FOR)
def test_a_win_is_not_lost_among_positions_that_look_alike(part):
    assert agrees(ALIKE_BUT_FOR[part])


def test_two_runs_can_share_a_cell():
    rules = {"clear": "runs", "gravity": "none", "entry": "place", "colors": ["red"]}
    assert agrees(puzzle(["?"], "R... R... .RR.", "A", "rows", 2, **rules))


def red_and_loose_cells_drift_left(board):
    """It breaks every promise that a gravity can make."""
    free = board.grid.cells & ~board.filled
    drifting = board.colors.get("#ff0000", 0) | board.filled & ~sum(board.pieces)
    cells = drifting & ~board.anchored & free << 1
    return [Slide(cells, down=0, left=1)] if cells else []


def test_a_gravity_that_promises_nothing_gets_true_proofs(monkeypatch):
    stages = (red_and_loose_cells_drift_left, *GRAVITIES["block"].stages)
    monkeypatch.setitem(GRAVITIES, "drift", Gravity(stages, bodies.by_cell))
    # Its first two columns are empty, so one cell could never finish a row without the drift.
    for goal in (["clear-board"], ["rows", 1]):
        assert agrees(puzzle(["?"], "..R. ..RR", "A", *goal, gravity="drift", hold=False))
    assert sum(agrees(small_level("drift", seed)) for seed in range(LEVELS)) > LEVELS / 10


@pytest.mark.parametrize(
    "cells",
    [lambda board: board.inert, lambda board: board.colors.get("#ff0000", 0)],
    ids=["inert", "red"],
)
def test_a_goal_that_promises_nothing_gets_true_proofs(monkeypatch, cells):
    monkeypatch.setitem(GOALS, "new", GoalKind(to_clear=cells))
    won = 0
    for seed in range(LEVELS):
        fields = random_fields(Random(seed), most_pieces=2) | {"kind": "new", "count": None}
        won += agrees(puzzle(gravity="row", **fields))
    assert LEVELS / 10 < won < LEVELS * 9 / 10
