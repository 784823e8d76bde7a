"""A level's own speeds, delays and ways of locking, in the ticking game."""

from random import Random

import pytest

from game.engine.inputs import Action, Handling, Input, taps
from game.engine.match import Match
from game.engine.playback import Playback, Recording
from game.engine.timing.events import EventKind
from game.engine.timing.game import Game
from game.formats.building import to_level
from game.formats.model.replay import ReplayDoc
from game.replays.review import Review
from game.replays.undo_stack import UndoStack
from tests.support.boards import level, level_doc, stack

LEFT, RIGHT, DOWN, UP, DROP, CW, CCW, HALF, HOLD, *_ = Action
INSTANT = {"rows_per_second": "instant"}


def timed(row=None, *, handling=None, countdown=0, **fields):
    """A game whose table of speeds has one row."""
    speeds = [{"level": 1, **row}] if row else []
    well = level(**{"gravity": "row", "speeds": speeds, **fields})
    return Game(well, handling=handling or Handling(), countdown=countdown)


def ticks_until(game, is_there, most=3000):
    for ticks in range(most):
        if is_there():
            return ticks
        game.tick()
    raise AssertionError("it never came")


def ticks_to_lock(game):
    pieces = game.play.tally.pieces
    return ticks_until(game, lambda: game.play.tally.pieces > pieces)


def ticks_to_piece(game):
    return ticks_until(game, lambda: game.in_control)


@pytest.mark.parametrize(("speed", "rows"), [(0.5, 1), (1.25, 2), (7.5, 15)])
def test_a_piece_falls_so_many_rows_per_second(speed, rows):
    game = timed({"rows_per_second": speed})
    for _ in range(120):
        game.tick()
    assert 19 - game.play.y == rows


@pytest.mark.parametrize(
    ("start", "typed", "ticks"), [(20, None, 30), (30, None, 20), (99, None, 9), (30, 500, 30)]
)
def test_only_the_levels_lock_delay_shrinks(start, typed, ticks):
    game = timed({**INSTANT, "lock_delay": typed}, start_level=start)
    assert ticks_to_lock(game) == ticks


def test_each_value_holds_until_a_later_row_gives_it_again():
    speeds = [{"level": 5, "lock_delay": 100}, {"level": 3, **INSTANT, "entry_delay": 200}]
    found = []
    for start in (2, 3, 7):
        game = timed(speeds=speeds, start_level=start)
        row = game.play.y
        ticks_until(game, game.play.is_grounded)
        found.append((row, ticks_to_lock(game), ticks_to_piece(game)))
    assert found == [(19, 30, 0), (0, 30, 12), (0, 6, 12)]


def test_the_entry_delay_follows_the_clear_delay():
    game = timed({"entry_delay": 200, "clear_delay": 500}, board="XXX....XXX", queue="IO")
    game.apply(DROP)
    assert ticks_to_piece(game) == 30 + 12


@pytest.mark.parametrize("countdown", [0, 5])
@pytest.mark.parametrize("entry", [0, 100])
def test_at_instant_fall_a_piece_is_on_the_stack_whenever_it_can_be_moved(countdown, entry):
    random, game = Random(entry), timed({**INSTANT, "entry_delay": entry}, countdown=countdown)
    while not game.end:
        assert not game.in_control or game.play.is_grounded()
        game.apply(random.choice(list(Action)), random.random() < 0.5)
        assert not game.in_control or game.play.is_grounded()
        game.tick()
    assert game.play.tally.pieces > 8


def between_pieces(**fields):
    """At instant fall, with a pit beside the middle. An O has just locked on the right."""
    board = "XX.XXXXXX. " * 4
    game = timed({**INSTANT, "entry_delay": 300}, board=board, queue="OIJT", **fields)
    game.tick(taps(*[RIGHT] * 3, DROP))
    assert not game.in_control
    return game


def test_early_turns_come_before_an_instant_fall_and_early_moves_after_it():
    game = between_pieces()
    game.tick(taps(*[LEFT] * 5, CW))
    ticks_to_piece(game)
    assert game.play.spot == (1, 2, 0)


def test_a_held_piece_is_turned_before_it_falls():
    game = between_pieces()
    game.tick([Input(CW), Input(HOLD)])
    ticks_to_piece(game)
    assert (game.play.piece.form.shape.name, game.play.state) == ("J", 1)


def test_a_shift_charges_during_the_entry_delay():
    game = between_pieces(handling=Handling(10, 1, buffer=False))
    game.apply(LEFT)
    ticks_to_piece(game)
    start = game.play.x
    game.tick()
    game.tick()
    assert game.play.x == start - 2


@pytest.mark.parametrize(("entry", "ahead", "state"), [(400, 0, 1), (100, 0, 0), (100, 9, 1)])
def test_a_turn_key_that_stays_down_on_purpose_turns_the_next_piece(entry, ahead, state):
    game = timed({"entry_delay": entry}, queue="TT")
    game.apply(CW)
    for _ in range(ahead):
        game.tick()
    game.apply(DROP)
    ticks_to_piece(game)
    assert game.play.state == state


@pytest.mark.parametrize(("reset", "ticks"), [("move", 30), ("fall", 20), ("none", 10)])
def test_what_restarts_the_lock_delay(reset, ticks):
    game = timed(INSTANT, board="....X.....", queue="OO", lock_reset=reset)
    for action in (RIGHT, RIGHT):  # Off the ledge, and then along the floor.
        for _ in range(10):
            game.tick()
        game.apply(action)
        game.apply(action, False)
    assert ticks_to_lock(game) == ticks


@pytest.mark.parametrize("reset", ["fall", "none"])
def test_turning_off_the_floor_does_not_put_a_lock_off_for_ever(reset):
    bar = {"rows": ["#", "#"], "drawings": [["##", ".."], ["#", "#"], ["##", ".."]]}
    game = timed(shapes=[bar | {"kicks": "none"}], lock_reset=reset, handling=Handling(soft_drop=0))
    game.tick(taps(DOWN, CW))
    for _ in range(200):
        if not game.play.tally.pieces:
            game.tick(taps(CW, DOWN, CW))
    assert game.play.tally.pieces


@pytest.mark.parametrize(
    ("key", "pieces", "row"), [("lock", 1, 19), ("land", 0, 0), ("none", 0, 19)]
)
def test_what_the_drop_key_does(key, pieces, row):
    game = timed(drop_key=key)
    game.tick(taps(DROP))
    assert (game.play.tally.pieces, game.play.y) == (pieces, row)


@pytest.mark.parametrize("fields", [{"start_level": 0}, {"entry": "place"}])
def test_a_piece_that_does_not_fall_is_always_locked_by_the_drop_key(fields):
    game = timed(INSTANT, drop_key="none", down_locks=True, **fields)
    game.tick(taps(*[DOWN] * 25))
    assert not game.play.tally.pieces
    game.tick(taps(DROP))
    assert game.play.tally.pieces == 1


@pytest.mark.parametrize("soft_drop", [0, 20])
def test_down_drops_at_thirty_rows_per_second_and_locks_only_its_own_piece(soft_drop):
    game = timed(down_locks=True, start_level=5, handling=Handling(soft_drop=soft_drop))
    game.apply(DOWN)
    assert ticks_to_lock(game) == 2 * 18 + 1
    assert ticks_to_lock(game) > 300


@pytest.mark.parametrize("entry", [0, 300])
def test_a_late_down_does_not_lock_a_piece_that_appears_on_the_stack(entry):
    game = timed({**INSTANT, "entry_delay": entry}, down_locks=True)
    ticks_to_lock(game)
    game.apply(DOWN)
    ticks_to_piece(game)
    for _ in range(20):
        game.tick()
    assert game.play.tally.pieces == 1
    game.tick([Input(DOWN, False), Input(DOWN)])
    assert game.play.tally.pieces == 2


def test_pieces_raise_the_level_and_win_a_goal_of_levels():
    game, levels = timed(pieces_per_level=2, goal={"kind": "level", "count": 3}), []
    while not game.end:
        game.tick(taps(DROP))
        levels.append(game.speed_level)
    assert (levels, game.end.won) == ([1, 2, 2, 3], True)


def test_time_raises_the_level_while_a_piece_falls_and_not_in_the_countdown():
    speeds = [{"level": 3, **INSTANT}]
    game = timed(speeds=speeds, seconds_per_level=2, max_level=3, countdown=50)
    rises = [game.clock for _ in range(500) for e in game.tick() if e.what is EventKind.LEVEL_UP]
    assert (rises, game.play.tally.pieces > 5) == ([120, 240], True)


def test_a_stage_brings_its_own_timing_and_counts_from_its_start():
    fast = {"speeds": [{"level": 2, **INSTANT}], "pieces_per_level": 2, "drop_key": "land"}
    stages = [{"limits": {"pieces": 3}}, {"rules": fast | {"down_locks": True}}]
    game = timed({"entry_delay": 200}, stages=stages)
    for _ in range(3):
        game.apply(DROP)
        game.apply(DROP, False)
        assert ticks_to_piece(game) == 12
    grounded = []
    for _ in range(3):
        grounded.append(game.play.is_grounded())
        game.tick(taps(DROP, DOWN))
    assert (grounded, game.play.tally.pieces) == ([False, False, True], 6)


def test_an_entry_delay_ends_with_the_levels_time():
    game = timed({"entry_delay": 5000}, limits={"seconds": 1})
    game.apply(DROP)
    assert ticks_until(game, lambda: game.end) == 60


SWEEP = {"when": "turn", "every_seconds": 2, "find": ["#"], "make": ["x"]}


def test_a_timed_reaction_runs_at_the_first_lock_after_each_beat():
    game, swept = timed(start_level=0, reactions=[SWEEP], countdown=100), []
    for clock in (100, 119, 130, 230, 500, 590, 600):
        ticks_until(game, lambda clock=clock: game.clock >= clock and game.in_control)
        game.tick(taps(DROP))
        swept.append(not game.play.board.filled)
    assert swept == [False, False, True, False, True, False, True]


def facts(match):
    return [
        (one.clock, one.speed_level, one.score, one.play.spot, one.end, stack(one.play.board))
        for one in match.games
    ]


RISING = [{"level": 1, "entry_delay": 100}, {"level": 3, **INSTANT, "entry_delay": 250}]
ARCADE = {"lock_reset": "fall", "drop_key": "land", "down_locks": True, "deal": "memory"}
TWO_STAGES = [{"limits": {"seconds": 4}}, {"rules": {"pieces_per_level": 3, "speeds": []}}]


@pytest.mark.parametrize(
    "fields",
    [
        ARCADE,
        ARCADE | {"mode": "versus", "garbage": {"every_seconds": 3}},
        ARCADE | {"stages": TWO_STAGES},
        {"entry": "place", "gravity": "none"},
    ],
)
def test_a_game_is_the_same_when_replayed_sought_or_undone(fields):
    sweep = SWEEP | {"every_seconds": 3}
    well = level(speeds=RISING, seconds_per_level=2, reactions=[sweep], size=(8, 30), **fields)
    players, random = 1 + (well.mode == "versus"), Random(3)
    match = Match(well, 5, [Handling()] * players, countdown=20)
    undo, moments = UndoStack(match, 0), {}
    while match.ticks < 2000 and not match.over:
        player, action = random.randrange(players), random.choice([*Action, DROP])
        for pressed in (True, False):
            match.apply(player, action, pressed)
            for _ in range(random.choice((1, 2, 9, 40))):
                match.tick()
                undo.note(match)
                moments[match.ticks] = facts(match)
    assert match.games[0].play.tally.pieces > 5
    playback = Playback(well, Recording.of(match))
    for tick in (match.ticks - 1, 150, match.ticks - 100):
        playback.seek(tick)
        assert facts(playback.match) == moments[tick]
    for ended in (match, undo.before_last_piece(match)):
        hurried = Playback(well, Recording.of(ended)).run()
        ended.tick()
        assert facts(hurried) == facts(ended)


def test_a_game_left_between_two_pieces_goes_on_from_there():
    doc = level_doc(speeds=[{"level": 1, **INSTANT, "entry_delay": 1000}])
    match = Match(to_level(doc))
    for _ in range(50):
        match.tick()
    resumed = Review(ReplayDoc.of(match, doc), until=match.ticks).work().hand_over()
    assert (ticks_to_piece(resumed.games[0]), resumed.games[0].play.is_grounded()) == (40, True)


def test_skipped_time_raises_the_level_as_ticks_would():
    game = timed(speeds=RISING, seconds_per_level=1, entry="place", gravity="none")
    assert game.is_idle
    game.skip(125)
    game.apply(DROP)
    game.skip_chain()
    assert (game.speed_level, game.clock) == (3, 125 + 15)
