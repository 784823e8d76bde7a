"""Games alone, with no window: their results, undo, hints, races, saving and resuming."""

import pytest

from game.engine.inputs import Action
from game.formats.documents import bundled_mode
from game.replays.review import Review
from game.session.medals import BRONZE, GOLD, SILVER
from game.session.options import DEFAULT_OPTIONS, PlaceInPack, PlayOptions
from game.session.session import Session
from tests.support.boards import level_doc
from tests.support.desktop import wait_for
from tests.support.disk import full_disk
from tests.support.sessions import (
    BARS,
    ENDLESS,
    drop,
    library_at,
    lose,
    pieces_in_records,
    pieces_waiting,
    press,
    resumed,
    wait,
)

RACE = level_doc(**BARS, goal={"kind": "rows", "count": 2}, rows_per_level=0)
PUZZLE = level_doc(**BARS, queue="AAA", goal={"kind": "rows", "count": 3})
PRACTICE = PlayOptions(is_practice=True)
GRID_AND_TOWER = pytest.mark.parametrize(
    "doc", [level_doc(start_level=0), bundled_mode("endless-tower")], ids=["grid", "tower"]
)


@pytest.fixture
def start(home):
    return lambda doc, options=DEFAULT_OPTIONS: Session(library_at(home), doc, options)


def test_a_result_is_set_against_the_best_which_can_be_raced(start):
    session = start(RACE)
    drop(session, 2, ticks=60)
    first = session.result
    assert (first.record.won, first.best_before) == (True, None)
    session.restart()
    assert (session.result, session.to_beat.doc.seed) == (None, first.replay.seed)
    race = start(RACE, DEFAULT_OPTIONS.racing(session.to_beat.work()))
    drop(race, 2, ticks=30)
    assert (race.match.seed, race.result.is_new_best) == (first.replay.seed, True)


def test_a_result_waits_for_the_disk_and_counts_once(start, home):
    session = start(RACE)
    with full_disk():
        drop(session, 2)
        assert session.saver.is_unsaved
    session.library.pending.save_all()
    assert (session.saver.is_unsaved, session.close()) == (False, "")
    assert pieces_in_records(home) == [2]


@GRID_AND_TOWER
def test_practice_has_undo_and_leaves_no_trace(start, home, doc):
    session = start(doc, PRACTICE)
    drop(session, 3, ticks=72)
    session.undo(), session.undo()
    assert session.attempt.pieces == 1
    lose(session)
    assert (session.result.replay, session.close(), [*home.glob("*")]) == (None, "", [])


def test_after_an_undo_a_timed_game_waits_for_a_key(start):
    session = start(bundled_mode("ultra"), PRACTICE)
    drop(session, 2)
    session.undo()
    assert session.tick() is None
    press(session, Action.LEFT)
    assert session.tick() is not None


def test_an_undo_of_the_first_piece_lets_the_countdown_run(start):
    session = start(bundled_mode("ultra"), PRACTICE)
    drop(session)
    session.undo()
    wait(session, 120)
    assert session.game.clock > 0


@GRID_AND_TOWER
def test_a_game_is_left_resumed_and_counted_once(start, home, doc):
    left = start(doc)
    drop(left, 2, ticks=72)
    assert "to be resumed" in left.save(finish_later=True)
    session = resumed(home)
    assert (session.attempt.pieces, session.match.seed) == (2, left.match.seed)
    lose(session)
    assert Review(session.result.replay).work().attempt == session.result.record.attempt
    totals = session.library.records.totals
    assert (totals.games, totals.pieces) == (1, session.attempt.pieces)
    assert (pieces_in_records(home), pieces_waiting(home)) == ([totals.pieces], [])


def test_a_restart_ends_the_game_that_was_resumed(start, home):
    drop(left := start(ENDLESS), 2)
    left.save(finish_later=True)
    resumed(home).restart()
    assert (pieces_in_records(home), pieces_waiting(home)) == ([2], [])


@pytest.mark.parametrize(
    ("more", "finish_later", "furthest"), [(0, False, 6), (1, True, 6), (5, False, 7)]
)
def test_a_game_resumed_twice_counts_once(start, home, more, finish_later, furthest):
    drop(left := start(ENDLESS), 2)
    left.save(finish_later=True)
    one, other = resumed(home), resumed(home)
    drop(one, 4), drop(other, more)
    one.save(finish_later=True)
    assert ("Another window" in other.save(finish_later)) == (furthest == 6)
    assert pieces_waiting(home) == pieces_in_records(home) == [furthest]
    totals = library_at(home).records.totals
    assert (totals.games, totals.pieces) == (1, furthest)


def test_two_games_of_one_level_can_wait(start, home):
    for count in (1, 2):
        drop(session := start(ENDLESS), count)
        session.save(finish_later=True)
    assert sorted(pieces_waiting(home)) == [1, 2]


@pytest.mark.parametrize(
    ("mode", "news"), [("three-up", "The game's replay is kept."), ("ultra", "")]
)
def test_a_game_left_without_a_point_is_no_record(start, home, mode, news):
    drop(session := start(bundled_mode(mode)))
    assert (session.close(), pieces_in_records(home)) == (news, [])
    assert session.library.records.totals.pieces == 1


@pytest.mark.parametrize(
    ("hints", "undos", "medal"), [(0, 0, GOLD), (0, 1, SILVER), (1, 1, BRONZE)]
)
def test_a_puzzle_that_waits_remembers_its_hints_undos_and_place(start, home, hints, undos, medal):
    left = start(PUZZLE, PlayOptions(place=PlaceInPack("Steps", 2, 5)))
    drop(left, 1 + undos)
    if hints:
        left.ask_for_hint()
    if undos:
        left.undo()
    left.save(finish_later=True)
    drop(session := resumed(home), 2)
    assert (session.result.new_medal, session.options.place.text) == (medal, "Steps · 2 of 5")


def test_a_hint_lasts_until_its_piece_is_placed(start):
    session = start(PUZZLE)
    session.ask_for_hint()
    verdict = wait_for(lambda: session.poll_hint() or session.hint.verdict, "the hint")
    press(session, Action.LEFT)
    assert (session.hint.verdict, len(verdict.moves)) == (verdict, 3)
    drop(session)
    assert session.hint is None
