"""Goals, and the record of a lock from which they follow."""

import pytest

from game.engine.attack import attack_by_phase
from game.engine.goals import GOALS
from game.engine.inputs import Action, Handling, taps
from game.engine.lock import End
from game.engine.match import Match
from game.engine.play import Play
from game.engine.tally import Tally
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


def test_every_goal_has_a_case():
    assert {kind for kind, *_ in CASES} == set(GOALS)


def test_one_record_holds_all_that_a_lock_did():
    play, lock = dropped(TWO_PHASES)
    assert play.board.grid.points(lock.cells) == [(1, 1), (1, 2)]
    assert (lock.chain.clears, lock.points, lock.end) == ([2, 1], [40, 100], None)
    assert lock.tally == play.tally == Tally(pieces=1, rows=3, score=100, longest_chain=2)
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
