"""Rules version 2: no key is eaten or doubled. Version 1 keeps its faults."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine.inputs import Action, Handling, Input, taps
from game.engine.playback import Playback
from game.engine.timing.events import EventKind
from game.engine.timing.game import Game
from game.formats.building import to_level
from game.formats.documents import read_data
from game.formats.model.replay import ResultDoc
from game.physics.tower import Tower
from tests.support.boards import drawings, level

LEFT, RIGHT, DOWN, UP, DROP, CW, CCW, HALF, HOLD, *_ = Action
FAULTS = Path(__file__).parents[1] / "cases/faults"


def result_of(name, **changes):
    data = json.loads((FAULTS / f"{name}.json").read_text(encoding="utf-8")) | changes
    replay = read_data(data).document
    return ResultDoc.of(Playback(to_level(replay.level), replay.recording()).run()), replay.result


@pytest.mark.parametrize(
    ("name", "first_release"),
    [
        ("early-move", (2, 1, 10, "lost")),
        ("instant-shift", (1, 0, 0, "lost")),
        ("fatal-hold", (1, 0, 0, "lost")),
    ],
)
def test_a_fault_is_mended_and_stays_in_old_replays(name, first_release):
    found, right = result_of(name)
    assert found == right
    for says in (1, None):
        old, _ = result_of(name, rules_version=says)
        assert (old.pieces, old.rows, old.score, old.end) == first_release


def clearing(handling=None, queue="ITLO", **fields):
    """A game in the first tick of a clear."""
    game = Game(level(board="XXX....XXX", queue=queue, **fields), handling=handling or Handling())
    game.tick(taps(DROP))
    assert game.step
    return game


def until_piece(game):
    while not (game.in_control or game.end):
        game.tick()
    return game


def position(game):
    play = game.play
    return play.piece, play.hand.held, play.spot, play.tally.pieces


@settings(max_examples=150)
@given(
    st.lists(drawings(3), min_size=1, max_size=3),
    st.fixed_dictionaries(
        {
            "gravity": st.sampled_from(["row", "piece", "block"]),
            "entry": st.sampled_from(["drop", "drop", "place"]),
            "start_level": st.sampled_from([0, 1, 20]),
            "clear_delay": st.sampled_from([0, 50, 250]),
        }
    ),
    st.sampled_from([0, 6]),
    st.lists(st.sampled_from([LEFT, RIGHT, CW, DROP, DROP, None]), min_size=8, max_size=40),
    st.booleans(),
)
def test_at_any_tick_a_key_acts_or_waits_for_the_next_piece(shapes, rules, countdown, script, held):
    well = level(shapes, "XXX. X.XX", (4, 10), half_turn=True, **rules)
    game = Game(well, handling=Handling(shift_delay=60), countdown=countdown)
    script = list(script)
    while script and not game.end:
        for action in (LEFT, RIGHT, DOWN, UP, CW, CCW, HALF, HOLD):
            early, on_time = game.copy(), until_piece(game.copy())
            early.apply(action)
            if not held:
                early.apply(action, False)
            on_time.apply(action)
            assert position(until_piece(early)) == position(on_time)
        action = script.pop() if game.in_control else None
        game.tick(taps(action) if action else ())


def test_early_keys_act_in_order_after_any_hold_and_a_hard_drop_never_waits():
    game = clearing()
    game.tick(taps(LEFT, CW, DROP, LEFT, HOLD, LEFT, RIGHT))
    play = until_piece(game).play
    assert (play.hand.held.form.shape.name, play.state, play.x, play.tally.pieces) == ("T", 1, 2, 1)


def test_without_buffering_only_auto_shift_reaches_the_next_piece():
    game = clearing(Handling(shift_delay=5, shift_repeat=0, buffer=False))
    game.tick([*taps(HOLD), Input(CW), Input(LEFT)])
    assert (until_piece(game).play.spot, game.play.hand.held) == ((0, 3, 19), None)
    game.tick()
    assert game.play.x == 0


@pytest.mark.parametrize(("clear_delay", "state"), [(50, 0), (250, 1)])
def test_a_turn_key_counts_again_only_if_held_through_a_long_clear(clear_delay, state):
    game = Game(level(["####", "#. ##"], "XXX....XXX", queue="AB", clear_delay=clear_delay))
    game.tick([*taps(CCW), Input(CW), *taps(DROP)])
    assert (game.rows, until_piece(game).play.state) == (1, state)


@pytest.mark.parametrize("brings_piece", [DROP, HOLD])
def test_the_cut_keeps_a_held_direction_off_a_new_piece(brings_piece):
    game = Game(level(queue="OOO"), handling=Handling(3, 0, shift_cut=4))
    for _ in range(6):
        game.tick([Input(LEFT)])
    columns = [game.play.x]
    for tick in range(6):
        game.tick(() if tick else taps(brings_piece))
        columns.append(game.play.x)
    assert columns == [0, 4, 4, 4, 4, 0, 0]


@pytest.mark.parametrize(("speed", "soft_drop"), [(1, None), (16, None), (20, None), (1, 0)])
@pytest.mark.parametrize("board", ["XXXXXX..XX XXXXXX..XX", "XXXXXXX..X", "XXXXXX...X XXXXXXX..X"])
def test_an_instant_shift_ends_where_a_step_in_each_tick_does(board, speed, soft_drop):
    def spot(repeat):
        well = level(board=board, queue="O", start_level=speed, lock_delay=5000)
        game = Game(well, handling=Handling(8, repeat, 20 if soft_drop is None else soft_drop))
        game.tick([Input(RIGHT), *[Input(DOWN)] * (soft_drop is not None)])
        for _ in range(30):
            game.tick()
        return game.play.spot

    assert spot(0) == spot(1)


def test_a_hold_without_room_is_refused_and_reported():
    game = Game(level(board="..XX...... " * 19, queue="OOT", start_level=0, gravity="row"))
    game.tick(taps(LEFT, LEFT, DROP))
    events = until_piece(game).tick(taps(HOLD))
    assert ([e.what for e in events], game.end) == ([EventKind.HOLD_REFUSED], None)
    assert (game.play.piece.form.shape.name, game.play.hand.hold_used) == ("O", False)


def tower(handling=None, countdown=0):
    return Tower(
        level(queue="TLO", mode="tower", start_level=0), 0, handling or Handling(), countdown
    )


def press(tower, *inputs, ticks=1):
    for one in inputs:
        tower.apply(*one)
    for _ in range(ticks):
        tower.tick()


def test_a_tower_takes_keys_from_the_countdown_and_from_between_pieces():
    game = tower(countdown=10)
    start = game.x
    press(game, Input(CW), *taps(DROP), ticks=12)
    assert (game.state, game.y) == (1, game.top + 5)
    press(game, Input(CW, False), *taps(DROP, LEFT, LEFT, HOLD), ticks=60)
    assert (game.tally.pieces, game.hand.held.form.shape.name, game.x) == (
        1,
        "L",
        start + 0.5 - 1,
    )


def test_a_tower_shifts_instantly():
    game = tower(Handling(2, 0))
    press(game, Input(RIGHT), ticks=3)
    assert game.x == 9.5
