"""Undo and redo, and the medals that they leave."""

import pytest

from game.engine.inputs import Action
from game.formats.documents import bundled_mode
from game.replays.review import Review
from game.session.medals import BRONZE, SILVER
from game.session.options import PlayOptions
from game.session.session import Session
from tests.support.boards import level_doc
from tests.support.sessions import drop, library_at, press, wait

PRACTICE = PlayOptions(is_practice=True)
TWO_ROWS = level_doc(
    ["####"], size=(4, 6), queue="AAA", goal={"kind": "rows", "count": 2}, start_level=0,
    clear_delay=0,
)  # fmt: skip


def test_redo_brings_back_each_board_until_a_new_piece_is_placed(home):
    session = Session(library_at(home), level_doc(size=(10, 20), start_level=0), PRACTICE)
    seen = []
    for steps in ([Action.LEFT] * 3, [Action.RIGHT, Action.LEFT], [Action.CLOCKWISE]):
        press(session, *steps)
        drop(session)
        seen.append((session.game.board, session.live.statistics[0].latest))
    for _ in range(5):
        session.undo()
    for expected in seen[:2]:
        press(session, Action.RIGHT)
        session.redo()
        assert (session.game.board, session.live.statistics[0].latest) == expected
    assert session.can_redo
    drop(session)
    assert not session.can_redo
    assert Review(session.replay()).work().game.board == session.game.board


def test_a_tower_is_redone_by_building_it_again(home):
    session = Session(library_at(home), bundled_mode("endless-tower"), PRACTICE)
    drop(session, 2, ticks=40)
    session.undo()
    session.undo()
    counts = []
    while session.can_redo:
        session.redo()
        counts.append(session.game.play.tally.pieces)
    assert counts == [1, 2]
    session.undo()
    wait(session, 130)
    assert session.can_redo
    drop(session, ticks=40)
    assert not session.can_redo


@pytest.mark.parametrize(("hints", "medal"), [(0, SILVER), (1, BRONZE)])
def test_a_win_that_is_undone_and_redone_earns_no_better_medal(home, hints, medal):
    session = Session(library_at(home), TWO_ROWS)
    session._hints = hints
    drop(session)
    session.undo()
    session.redo()
    drop(session)
    session.undo()
    session.redo()
    wait(session, 5)
    assert session.result.record.won and session.records.medals.earned == medal
