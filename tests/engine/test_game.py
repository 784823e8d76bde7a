from collections import Counter
from random import Random

import pytest

from game.engine.inputs import Action, Handling, Input, taps
from game.engine.play.deal import Deal
from game.engine.play.play import Play
from game.engine.rng import Rng
from game.engine.rules.lock import End
from game.engine.rules.rules import Rules
from game.engine.timing.events import EventKind
from game.engine.timing.game import Game
from game.engine.timing.ticks import ROW, pace_at
from game.formats.building import to_level
from game.formats.documents import read_data
from tests.support.boards import SAMPLE, level, stack

LEFT, RIGHT, DOWN, UP, DROP, CW, CCW, HALF, HOLD, *_ = Action


def run(game, ticks, *inputs):
    events = game.tick(inputs)
    for _ in range(ticks - 1):
        events += game.tick()
    return events


def ticks_until_lock(game, each_tick=lambda tick: ()):
    for tick in range(1, 20_000):
        game.tick(each_tick(tick))
        if game.play.tally.pieces:
            return tick
    raise AssertionError("it never locked")


def name(piece):
    return piece.form.shape.name


def test_the_sample_level_is_won_for_1050():
    game = Game(to_level(read_data(SAMPLE).document))
    events = run(game, 200, *taps(CW, *[RIGHT] * 4, DROP))
    assert (game.score, game.rows, game.end) == (1050, 6, End(True, "goal"))
    assert [(e.clear.phase, e.lock.points[e.clear.phase - 1]) for e in events if e.clear] == [
        (1, 160),
        (2, 340),
        (3, 1050),
    ]


def test_fall_speeds_follow_the_formula():
    for speed_level in range(1, 26):
        steps = min(speed_level, 20) - 1
        seconds = (0.8 - 0.007 * steps) ** steps
        assert ROW / pace_at(Rules(), speed_level).fall / 60 == pytest.approx(seconds, rel=1e-4)


def test_a_piece_spawns_left_of_centre_one_row_down_and_falls_a_row_a_second():
    game = Game(level(queue="T"))
    assert game.play.spot == (0, 3, 19)
    run(game, 59)
    assert game.play.y == 19
    run(game, 1)
    assert game.play.y == 18


def test_at_level_0_only_a_hard_drop_locks():
    game = Game(level(queue="TT", start_level=0))
    run(game, 30, Input(DOWN))
    assert game.play.y == 19 - 1 - 10
    run(game, 600)
    assert (game.play.y, game.play.tally.pieces) == (0, 0)
    run(game, 1, *taps(DROP))
    assert game.play.tally.pieces == 1


def test_the_lock_delay_is_half_a_second_at_any_speed():
    assert ticks_until_lock(Game(level(start_level=20))) == 1 + 30
    assert ticks_until_lock(Game(level(start_level=1))) == 19 * 60 + 30


def test_past_level_20_the_lock_delay_shrinks_to_150_ms():
    assert [pace_at(Rules(), n).lock_ticks for n in (20, 21, 30, 99)] == [30, 29, 20, 9]


def test_moving_resets_the_lock_delay_15_times():
    def wiggle(tick):
        return taps(LEFT if tick % 40 else RIGHT) if tick % 20 == 0 else ()

    assert ticks_until_lock(Game(level(queue="OO", start_level=20)), wiggle) == 15 * 20 + 29


def test_a_new_lowest_row_refills_the_resets():
    game = Game(level(board="....XX....", queue="OO", start_level=20, gravity="none"))
    run(game, 2)
    run(game, 1, *taps(*[LEFT, RIGHT] * 6, LEFT, LEFT))
    assert game.play.y == 0
    assert ticks_until_lock(game, lambda tick: taps(LEFT) if tick in (20, 40) else ()) == 69


@pytest.mark.parametrize("speed", [1, 20])
@pytest.mark.parametrize(
    "kicks", ["auto", "srs", {t: [[0, 1]] for t in ("0>R", "R>2", "2>L", "L>0")}]
)
def test_no_amount_of_turning_keeps_a_piece_from_locking(kicks, speed):
    for seed in range(3):
        random = Random(seed)
        game = Game(level([{"rows": ["#..", "###"], "kicks": kicks}], start_level=speed))
        ticks = ticks_until_lock(
            game, lambda _, r=random: taps(r.choice([CW, CW, CW, LEFT, RIGHT]))
        )
        assert ticks < 80 * 60


def test_auto_shift_waits_then_repeats():
    game = Game(level(queue="O", size=(20, 20)))
    columns = []
    for tick in range(15):
        game.tick([Input(LEFT)] if not tick else ())
        columns.append(game.play.x)
    assert columns == [8] * 10 + [7, 7, 6, 6, 5]


def test_the_last_direction_wins_and_the_charge_carries_over():
    game = Game(level(queue="OO"), handling=Handling(5, 0, 20))
    run(game, 10, Input(LEFT))
    assert game.play.x == 0
    run(game, 10, Input(RIGHT))
    assert game.play.x == 8
    run(game, 1, *taps(DROP))
    assert (game.play.tally.pieces, game.play.x) == (1, 8)
    run(game, 1, Input(RIGHT, False))
    assert game.play.x == 0


def test_an_instant_soft_drop_lands_without_locking():
    game = Game(level(), handling=Handling(soft_drop=0))
    run(game, 1, *taps(DOWN))
    assert (game.play.y, game.play.tally.pieces) == (0, 0)


def test_a_held_hard_drop_drops_one_piece():
    game = Game(level())
    run(game, 30, Input(DROP), Input(DROP))
    assert game.play.tally.pieces == 1


def test_a_hard_drop_just_after_a_piece_locked_by_itself_is_ignored():
    game = Game(level(start_level=20))
    ticks_until_lock(game)
    run(game, 4, *taps(DROP))
    assert game.play.tally.pieces == 1
    run(game, 1, *taps(DROP))
    assert game.play.tally.pieces == 2


def test_inputs_in_one_tick_apply_in_order():
    game = Game(level(queue="OO"))
    game.tick(taps(LEFT, LEFT, DROP, RIGHT, DROP))
    assert stack(game.board) == "..##.##...  ..##.##..."


def test_a_turn_and_a_hold_held_during_a_chain_apply_to_the_next_piece():
    game = Game(level(board="XXX....XXX", queue="ITL"))
    run(game, 2, *taps(DROP))
    assert game.step
    run(game, 30, Input(CW), Input(HOLD))
    assert (name(game.play.hand.held), name(game.play.piece), game.play.state) == ("T", "L", 1)


def test_hold_works_once_a_piece_and_the_held_piece_is_played_last():
    play = Play(level(queue="ITO"))
    assert play.hold()
    assert not play.hold()
    played = []
    while play.piece:
        played.append(name(play.piece))
        play.hard_drop()
    assert (played, play.end) == (["T", "O", "I"], End(True, "pieces"))


def test_a_bag_holds_each_shape_as_often_as_its_weight():
    deal = Deal(level([{"rows": ["#"], "weight": 3}, "##"]), 5)
    for bag in range(20):
        assert Counter(name(deal.piece(bag * 4 + n)) for n in range(4)) == {"A": 3, "B": 1}


def test_random_draws_follow_the_weights_without_a_bag():
    deal = Deal(level([{"rows": ["#"], "weight": 3}, "##"], deal="random"), 5)
    names = "".join(name(deal.piece(n)) for n in range(2000))
    assert 1400 < names.count("A") < 1600
    assert "BBB" in names


def test_the_generator_is_splitmix64():
    assert Rng(0).below(2**64) == 0xE220A8397B1DCDAF


@pytest.mark.parametrize(
    ("fields", "end"),
    [
        ({"limits": {"pieces": 2}}, End(True, "pieces")),
        ({"limits": {"pieces": 2}, "goal": {"kind": "rows", "count": 1}}, End(False, "pieces")),
        ({"limits": {"seconds": 1}}, End(True, "time")),
        ({"limits": {"seconds": 1}, "goal": {"kind": "clear-board"}}, End(False, "time")),
        ({"size": (10, 4), "queue": "OOO"}, End(False, "above-well")),
        ({"size": (10, 5), "queue": "OOOO"}, End(False, "no-room")),
    ],
)
def test_endings(fields, end):
    game = Game(level(**fields))
    events = run(game, 100, *taps(DROP, DROP, DROP))
    assert game.end == end
    assert [event.what for event in events].count(EventKind.END) == 1


def test_a_board_is_played_as_drawn_until_the_first_lock():
    game = Game(level(["#"], "A...  ....", (4, 4)))
    run(game, 30)
    assert stack(game.board) == "#...  ...."
    run(game, 30, *taps(DROP))
    assert stack(game.board) == "##.."


def test_the_level_rises_with_clears_up_to_its_cap():
    game = Game(level(["####"], size=(4, 4), rows_per_level=2, max_level=3))
    levels = []
    for _ in range(6):
        run(game, 20, *taps(DROP))
        levels.append(game.speed_level)
    assert levels == [1, 2, 2, 3, 3, 3]


def test_a_placed_piece_goes_anywhere_it_fits_and_nowhere_else():
    game = Game(level(["##"], ".X..  ....", (4, 4), entry="place", gravity="none"))
    run(game, 600, *taps(DROP))
    assert game.play.tally.pieces == 0
    run(game, 1, *taps(UP, UP, UP, RIGHT, DROP))
    assert stack(game.board) == "..##  ....  .#..  ...."


def test_placing_is_lost_only_when_the_piece_from_hold_does_not_fit_either():
    fields = {
        "board": "X.X.  .X.X  X.X.  .X.X",
        "size": (4, 4),
        "entry": "place",
        "gravity": "none",
    }
    assert Play(level(["##", "#"], queue="AB", **fields)).end is None
    assert Play(level(["##", "#"], queue="AA", **fields)).end == End(False, "no-room")
