"""Records, replays, challenges, finesse and undo, in levels with reactions or their own timing."""

import json

import pytest

from game.cli.main import main
from game.engine.inputs import Action
from game.formats.sources import read_text, write_code
from game.replays.challenges import challenge_of
from game.replays.review import Review
from game.session.options import DEFAULT_OPTIONS
from game.session.session import Session
from tests.support.boards import level_doc
from tests.support.humans import recorded
from tests.support.sessions import drop, library_at, press, resumed, wait

GROW = {
    "name": "Grow",
    "when": "rest",
    "find": ["=.", "=="],
    "make": ["?n", "??"],
    "changes": {"n": {"new": True, "color": "#ff0000"}},
}
BURN = {"name": "Burn", "when": "rest", "find": ["#"], "make": ["x"], "points": 5}
RESTLESS = level_doc(
    ["#"], size=(30, 32), reactions=[GROW, BURN], start_level=0, attack={"points": 1},
    name="Fountain", limits={"pieces": 2},
)  # fmt: skip
BEAT = {"name": "Beat", "when": "turn", "every_seconds": 1, "find": ["B"], "make": ["x"]}
FAST = level_doc(
    specials=[{"name": "bomb"}], sprinkle=[{"special": "bomb", "every": 2}],
    reactions=[BEAT | {"tests": {"B": {"special": "bomb"}}, "points": 7}],
    speeds=[{"level": 1, "rows_per_second": 30, "entry_delay": 200},
            {"level": 3, "rows_per_second": "instant"}],
    seconds_per_level=1, entry_at=[4, 1], deal="memory", lock_reset="fall", down_locks=True,
    name="Fast", seed=3,
)  # fmt: skip


def place(session, *moves):
    while not session.game.in_control:
        session.tick()
    press(session, *moves)
    wait(session, 20)
    drop(session, ticks=1)


def place_six(session):
    for number in range(6):
        place(session, *[(Action.LEFT, Action.RIGHT)[number % 2]] * (number % 4))


def state_of(session):
    """Without the present time, which has moved on by a few ticks."""
    board, tally = session.game.play.board, session.game.play.tally
    return board, tally._replace(clock=tally.clock.last_ticks)


def test_a_score_of_a_thousand_digits_is_stored_listed_and_verified(home, capsys):
    session = Session(library_at(home), RESTLESS)
    while not session.result:
        drop(session, ticks=30)
    score, replay = session.attempt.score, session.result.replay
    assert score > 10**1000
    assert library_at(home).records.table(session.records.key).best.points == score
    assert main(["scores", "--json"]) == main(["scores"]) == 0
    as_json, _, as_text = capsys.readouterr().out.splitlines()
    assert (json.loads(as_json)["score"], "e1000" in as_text) == (score, True)
    review = Review(read_text(write_code(challenge_of(replay))).document).work()
    assert (review.is_verified, review.attempt.score) == (True, score)
    assert 0 < review.totals.attack_per_minute < float("inf")


def test_a_game_by_the_clock_is_resumed_and_verified_with_its_statistics(home):
    session = Session(library_at(home), FAST)
    place_six(session)
    while session.game.step:
        session.tick()
    assert session.game.speed_level > 2
    assert session.attempt.score > 0
    review = Review(read_text(write_code(challenge_of(session.replay()))).document).work()
    assert review.false_claims == []
    assert review.statistics.course == session.live.statistics[0].course
    session.save(finish_later=True)
    assert state_of(resumed(home)) == state_of(session)


def test_undo_takes_back_the_clock_of_reactions_and_the_speed(home):
    session = Session(library_at(home), FAST, DEFAULT_OPTIONS._replace(is_practice=True))
    place(session)
    before, speed = state_of(session), session.game.speed_level
    place_six(session)
    assert session.game.speed_level > speed
    for _ in range(6):
        session.undo()
    assert (state_of(session), session.game.speed_level) == (before, speed)
    assert session.game.in_control
    place_six(session)
    assert Review(session.replay()).work().false_claims == []


def wasted(inputs, *shapes, **fields):
    return (
        Review(recorded(level_doc(list(shapes), **fields), f"{inputs} drop 30"))
        .work()
        .totals.wasted
    )


def test_turning_a_special_to_the_other_end_wastes_no_key():
    plain = {"specials": [{"name": "bomb"}], "start_level": 0}
    assert wasted("cw cw", "####", queue="A", **plain) == 2
    queue = [{"shape": "A", "specials": ["bomb", "none", "none", "none"]}]
    assert wasted("cw cw", "####", queue=queue, **plain) == 0


@pytest.mark.parametrize(("inputs", "keys"), [("right", 0), ("left right", 2), ("right " * 8, 7)])
def test_keys_are_judged_from_the_place_of_entry(inputs, keys):
    assert wasted(inputs, "#", entry_at=[1, 5]) == keys


@pytest.mark.parametrize(("inputs", "keys"), [("cw", 0), ("ccw", 0), ("cw cw", 2), ("cw cw cw", 2)])
def test_keys_are_judged_by_a_shapes_own_drawings(inputs, keys):
    flat, upright = ["...", "###", "..."], [".#.", ".#.", ".#."]
    assert wasted(inputs, {"rows": flat, "drawings": [upright, flat, upright]}) == keys


@pytest.mark.parametrize(("speed", "keys"), [(30, 2), ("instant", 0)])
def test_no_keys_are_judged_where_the_table_of_speeds_leaves_no_time(speed, keys):
    assert wasted("left right", "#", speeds=[{"level": 1, "rows_per_second": speed}]) == keys
