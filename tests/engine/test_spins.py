"""Spins, and the tables of points and attack."""

import pytest

from game.formats.settle import answer
from tests.support.boards import level
from tests.support.keys import after_keys

DOUBLE = "XXXX......  XXX...XXXX  XXXX.XXXXX"
INTO_SLOT = "cw +down 30 -down cw"
QUIET = {"gravity": "row", "start_level": 0, "clear_delay": 0, "hold": False}
NO_DROPS = {
    "clears": [100, 300, 500, 800],
    "spins": [400, 800, 1200],
    "combo": [0, 50],
    "back_to_back": 50,
}


def spun(inputs, board=DOUBLE, queue="TO", **fields):
    return after_keys(level(board=board, size=(10, 6), queue=queue, **QUIET | fields), inputs)


@pytest.mark.parametrize(
    ("inputs", "spins"),
    [
        (f"{INTO_SLOT} drop", 1),
        (f"{INTO_SLOT} left right down 20 drop", 1),  # Keys that do nothing take nothing away.
        ("cw +down 30 -down drop", 0),
        ("cw cw drop", 0),
        ("right right right +down 30 -down cw drop", 0),  # It can still move.
    ],
)
def test_a_spin_ends_in_a_turn_and_cannot_move(inputs, spins):
    assert spun(inputs).play.tally.spins == spins


def test_a_piece_that_falls_after_its_turn_has_not_spun():
    deeper = "XXXX......  XXX...XXXX  XXX...XXXX  XXXX.XXXXX"
    play = spun("cw down down down cw", deeper).play
    assert (play.is_spin, play.is_grounded()) == (True, False)
    assert not play.lock().is_spin


@pytest.mark.parametrize(("rows", "won"), [(None, True), (2, True), (1, False), (0, False)])
def test_a_goal_can_ask_for_the_clears_of_a_spin(rows, won):
    goal = {"kind": "spins", "count": 1, "rows": rows}
    assert spun(f"{INTO_SLOT} drop", queue="T", goal=goal).end.won == won


def scored(queue, scoring, inputs=None, board="", **fields):
    """`A` to `E` clear one to five rows of a well four wide, and `F` is a dot."""
    shapes = [*("#### " * rows for rows in range(1, 6)), "#"]
    subject = level(shapes, board, (4, 8), queue=queue, scoring=scoring, **QUIET | fields)
    return after_keys(subject, inputs or "drop " * len(queue))


@pytest.mark.parametrize(
    ("queue", "score"),
    [
        ("FA", 100), ("FB", 300), ("FC", 500), ("FD", 800), ("FE", 1100),
        ("FAAA", 100 + 150 + 200), ("FAFA", 200),
        ("FDFD", 800 + 1200), ("FDFAFD", 800 + 100 + 800),
        ("A", 100 + 2000),
    ],
)  # fmt: skip
def test_modern_points(queue, score):
    sunk = "+down 30 -down drop " * len(queue)
    with_drops = scored(queue, "modern", sunk).score
    assert with_drops - scored(queue, {"soft_drop": 1}, sunk).score == score


def test_drops_pay_by_the_row_and_not_by_the_level():
    assert scored("F", "modern").score == 2 * 7
    assert scored("F", "modern", "down down down drop", start_level=3).score == 3 + 2 * 4
    assert scored("F", "modern", "2000", start_level=3).score == 0


def test_retro_points_use_the_level_before_the_clear():
    assert [scored(q, "retro").score for q in "ABCD"] == [40, 100, 300, 1200]
    assert scored("DA", "retro", start_level=2, rows_per_level=4).score == 2400 + 120


def test_spins_score_by_their_rows_and_back_to_back():
    twice = f"{DOUBLE}  XXX...XXXX  XXXX.XXXXX"
    game = spun(f"{INTO_SLOT} drop {INTO_SLOT} drop", twice, "TTO", scoring=NO_DROPS)
    assert game.score == 1200 + 1800 + 50
    assert (
        spun(f"{INTO_SLOT} drop", "XXXX......  .XX...XXXX  .XXX.XXXXX", scoring=NO_DROPS).score
        == 400
    )


@pytest.mark.parametrize(
    ("rows", "score"),
    [
        ("rrrr", 40),
        ("rrrrr", 50 * 2),
        ("rrrrrrrrrr", 100 * 7),
        ("rrrrrrrrrrrr", 120 * 10),
        ("rrrrbbbb", 80 * 3),
        ("rrrrXrrrr", 80),
        ("b...  rrrr  .bbb", 40 + 40 * 8),
    ],
)
def test_pairs_points(rows, score):
    legend = {"r": {"color": "red"}, "b": {"color": "blue"}}
    rules = {"gravity": "block", "clear": "groups", "fall": "after-clear", "scoring": "pairs"}
    assert answer({"rows": rows.split(), "legend": legend, **rules})[0]["score"] == score


@pytest.mark.parametrize(
    ("queue", "sent"),
    [("FA", 0), ("FB", 1), ("FC", 2), ("FD", 4), ("FDFD", 9), ("FAAA", 1), ("A", 10)],
)
def test_modern_attack(queue, sent):
    assert scored(queue, "chain", attack="modern").take_attack() == sent


def test_a_spin_sends_two_for_each_row():
    assert spun(f"{INTO_SLOT} drop", attack="modern").take_attack() == 4


def test_an_attack_can_follow_the_points():
    assert scored("FD", "retro", attack={"points": 70}).take_attack() == 1200 // 70
