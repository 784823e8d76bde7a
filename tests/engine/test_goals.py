"""Goals, and the record of a lock from which they follow."""

import pytest

from game.engine.inputs import Action, Handling, taps
from game.engine.match import Match
from game.engine.play.play import Play
from game.engine.rules.attack import attack_by_phase
from game.engine.rules.goals import GOALS
from game.engine.rules.lock import End
from game.engine.rules.tally import Tally
from tests.support.boards import level

LEGEND = {"A": {"anchored": True}}
WON, OUT_OF_PIECES = End(True, "goal"), End(False, "pieces")
TWO_PHASES = "c...  A.bb  A.bb  .eee"
"""An upright domino in the second column clears two rows, and then `c` falls into a third."""


def dropped(board, kind="endless", count=None, shape="# #", size=(4, 8), **rules):
    """The game after its only piece has been dropped where it appears, and that lock."""
    mode = "versus" if kind == "outlast" else "solo"
    goal = {"kind": kind, "count": count}
    play = Play(level([shape], board, size, LEGEND, queue="A", goal=goal, mode=mode, **rules))
    return play, play.hard_drop()


CASES = [
    ("endless", None, "", End(True, "pieces")),
    ("outlast", None, "", OUT_OF_PIECES),
    ("clear-board", None, "b.bb  b.bb", WON),
    ("clear-board", None, "X...  b.bb  b.bb", OUT_OF_PIECES),
    ("clear-anchored", None, "b...  b.bb  A.bb", WON),
    ("clear-anchored", None, "A...  b.bb  A.bb", OUT_OF_PIECES),
    ("rows", 2, TWO_PHASES, WON),
    ("rows", 3, TWO_PHASES, WON),
    ("rows", 4, TWO_PHASES, OUT_OF_PIECES),
    ("score", 99, TWO_PHASES, WON),
    ("score", 100, TWO_PHASES, WON),
    ("score", 101, TWO_PHASES, OUT_OF_PIECES),
    ("chain", 1, TWO_PHASES, WON),
    ("chain", 2, TWO_PHASES, WON),
    ("chain", 3, TWO_PHASES, OUT_OF_PIECES),
    ("height", 4, ".A..  ....", WON),
    ("height", 5, ".A..  ....", OUT_OF_PIECES),
    ("height", 2, "b.bb  b.bb", OUT_OF_PIECES),
]


@pytest.mark.parametrize(("kind", "count", "board", "end"), CASES)
def test_a_goal_is_met_at_its_edge_and_not_before(kind, count, board, end):
    assert dropped(board, kind, count)[0].end == end


COLORS = {"r": "red", "b": "blue", "g": "lime"}
COLORED = {char: {"color": color} for char, color in COLORS.items()}


def goal(kind, count=None, **fields):
    return {"kind": kind, "count": count, **fields}


def by_color(goals, board, drawing="r"):
    """After a cell is set down in the second column, in the second row."""
    shapes = [{"rows": [drawing], "color": "red"}]
    rules = {
        "clear": "groups",
        "match": 3,
        "gravity": "block",
        "entry": "place",
        "fall": "after-clear",
    }
    play = Play(level(shapes, board, (4, 6), COLORED, queue="A", goal=goals, **rules))
    play.move(1 - play.x, 1 - play.y)
    play.hard_drop()
    return play.end


TOO_MANY = End(False, "too-many")
BOARD = "b...  r...  r...  r.X.  rbbg"
"""Five red and an inert cell clear, and then three blue: two phases. The green stays."""
LATER_CASES = [
    (goal("chain", 2, exact=True), WON),
    (goal("chain", 1, exact=True), OUT_OF_PIECES),
    (goal("chain", 1, exact=True, within="game"), TOO_MANY),
    (goal("rows", 2), WON),
    (goal("rows", 2, within="phase"), OUT_OF_PIECES),
    (goal("rows", 1, color="blue", exact=True), WON),
    (goal("rows", 1, color="lime"), OUT_OF_PIECES),
    (goal("cells", 9, exact=True), WON),
    (goal("cells", 8, exact=True), TOO_MANY),
    (goal("cells", 10), OUT_OF_PIECES),
    (goal("cells", 8, color="colored", exact=True), WON),
    (goal("cells", 1, color="inert", exact=True), WON),
    (goal("cells", 3, within="phase", exact=True), WON),
    (goal("cells", 7, within="phase"), OUT_OF_PIECES),
    (goal("cells", 4, color="blue"), OUT_OF_PIECES),
    (goal("colors", 2, exact=True), WON),
    (goal("colors", 2, within="phase"), OUT_OF_PIECES),
    (goal("group", 5), WON),
    (goal("group", 6), OUT_OF_PIECES),
    (goal("group", 3, exact=True), WON),
    (goal("group", 4, exact=True), OUT_OF_PIECES),
    (goal("group", 4, color="blue"), OUT_OF_PIECES),
    (goal("clear-board", color="red"), WON),
    (goal("clear-board", color="inert"), WON),
    (goal("clear-board", color="colored"), OUT_OF_PIECES),
    (goal("garbage", 1), WON),
    (goal("garbage", 2), OUT_OF_PIECES),
    (goal("combo", 1), WON),
    (goal("combo", 2), OUT_OF_PIECES),
    (goal("all-clears", 1), OUT_OF_PIECES),
    (goal("picture", picture=["...#"]), WON),
    (goal("picture", picture=["..##"]), OUT_OF_PIECES),
    (goal("fill"), OUT_OF_PIECES),
    (goal("level", 1), WON),
    (goal("level", 2), OUT_OF_PIECES),
]


@pytest.mark.parametrize(("goals", "end"), LATER_CASES, ids=str)
def test_a_goal_counts_what_its_fields_say(goals, end):
    assert by_color(goals, BOARD) == end


def played(goals, queue, board="", **rules):
    """The end, and the pieces that it took. `A` is a row of four, and `B` a dot."""
    play = Play(level(["####", "#"], board, (4, 8), queue=queue, goal=goals, hold=False, **rules))
    while not play.end:
        play.hard_drop()
    return play.end, play.tally.pieces


@pytest.mark.parametrize(
    ("goals", "queue", "result"),
    [
        (goal("combo", 2), "ABAAA", (WON, 4)),
        (goal("all-clears", 2), "AAA", (WON, 2)),
        (goal("all-clears", 2), "ABA", (OUT_OF_PIECES, 3)),
        (goal("level", 3), "AAAAA", (WON, 4)),
        ([goal("combo", 2), goal("height", 1)], "AABA", (OUT_OF_PIECES, 4)),
        ([goal("combo", 2, within="game"), goal("height", 1)], "AABA", (WON, 3)),
        ([goal("chain", 1), goal("height", 1)], "ABA", (WON, 3)),
        ([goal("rows", 1), goal("height", 1)], "ABA", (WON, 2)),
    ],
    ids=str,
)
def test_all_conditions_must_hold_after_the_same_lock(goals, queue, result):
    assert played(goals, queue, rows_per_level=2) == result


def test_a_well_is_filled_between_its_walls():
    walls = {"=": {"wall": True}}
    assert played(
        goal("fill"), "BB", "=.==  =.==  " + "====  " * 6, legend=walls, clear="none"
    ) == (WON, 2)


def test_every_goal_has_a_case():
    """The others are with the tests of spins, stages and reactions."""
    assert {kind for kind, *_ in CASES} | {goal["kind"] for goal, *_ in LATER_CASES} == set(
        GOALS
    ) - {"spins", "outlines", "have", "set-off"}


def test_one_record_holds_all_that_a_lock_did():
    play, lock = dropped(TWO_PHASES)
    assert play.board.grid.points(lock.cells) == [(1, 1), (1, 2)]
    assert (lock.chain.clears, lock.points, lock.end) == ([2, 1], [40, 100], None)
    assert lock.tally == play.tally == Tally(1, 3, 100, longest_chain=2, combo=1, progress=(0,))
    assert attack_by_phase(lock, play.rules) == [1, 2]


def test_attack_does_not_depend_on_anyone_reading_the_events():
    duel = level(["# #"], TWO_PHASES, (4, 8), LEGEND, mode="versus", start_level=0)
    match = Match(duel, 0, [Handling()] * 2)
    for one in taps(Action.DROP):
        match.apply(0, *one)
    for _ in range(90):
        match.games[0].take_events()
        match.tick()
    assert match.games[1].waiting_garbage == 3


@pytest.mark.parametrize(
    ("board", "fields", "end"),
    [
        (".A..  ....  ....  ....", {}, End(False, "above-well")),
        (".A..  ....  ....  ....", {"kind": "height", "count": 5}, WON),
        (".A..  ....  ....  bbbb", {}, None),
        (".b..  ....  ....  ....", {}, None),
    ],
)
def test_a_piece_above_the_well_loses_unless_it_wins_clears_or_falls_in(board, fields, end):
    assert dropped(board, size=(4, 4), **fields)[1].end == end
