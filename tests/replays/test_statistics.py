import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.inputs import Action, Handling, taps
from game.engine.match import Match
from game.engine.playback import Playback, Recording
from game.engine.timing.game import Game
from game.formats.building import to_level
from game.formats.documents import bundled_mode, read_json, write_json
from game.formats.play.positions import position_as_level
from game.replays.lead import Lead, lead_over
from game.replays.review import Review
from game.session.live_match import LiveMatch
from tests.support.boards import drawings, level, level_doc
from tests.support.humans import played_by_hand, recorded

HOOK = ["#.. ###"]


def totals(inputs, *arguments, **fields):
    return Review(recorded(level_doc(*arguments, **fields), inputs)).work().totals


@pytest.mark.parametrize(
    ("inputs", "wasted"),
    [
        ("drop", 0),
        ("left right drop", 2),
        ("left left left drop", 2),  # One held key reaches the wall.
        ("+left 30 -left drop", 0),
        ("+right 30 -right left drop", 0),
        ("cw cw cw drop", 2),
        ("cw cw drop", 0),
        ("left left hold drop", 0),  # They were meant for another piece.
        ("left right drop 1 right left drop", 4),
    ],
)
def test_wasted_keys_are_those_beyond_the_fewest(inputs, wasted):
    assert totals(f"{inputs} 5", HOOK).wasted == wasted


def test_a_turn_that_changes_nothing_to_see_is_wasted_unless_colours_tell():
    assert totals("cw cw drop 5", ["##"]).wasted == 2
    pair = {"shape": "A", "colors": ["red", "green"]}
    assert totals("cw cw drop 5", ["??"], queue=[pair], clear="groups").wasted == 0


def test_a_tuck_is_not_judged():
    inputs = "right +down 200 -down left drop 5"
    assert (
        totals(
            inputs, ["#"], "XXXXX..... X......... XXXXXXXXX.", gravity="row", start_level=0
        ).wasted
        == 0
    )


@given(drawings(4), st.lists(st.sampled_from(["left", "right", "cw", "ccw"]), max_size=8))
def test_for_any_shape_a_step_there_and_back_costs_two(drawing, keys):
    plain, longer = (
        totals(" ".join([*more, *keys, "drop 5"]), [drawing]) for more in ([], ["left", "right"])
    )
    assert 0 <= plain.wasted <= len(keys)
    assert (longer.wasted, longer.keys) == (plain.wasted + 2, len(keys) + 3)


def test_rates_follow_from_the_clock():
    doc = {"size": (4, 8), "attack": "modern", "clear_delay": 0, "board": "X.X."}
    moment = totals("30 drop 30 left drop 59", ["#### #### #### ####"], **doc)
    assert (moment.clock, moment.pieces_per_second, moment.keys_per_piece) == (120, 1, 1.5)
    assert moment.attack_per_minute == 30 * moment.attack > 0


def test_the_lead_in_a_race_is_the_time_between_the_two_at_one_row():
    doc = level_doc(
        ["####"], size=(4, 6), goal={"kind": "rows", "count": 3}, rows_per_level=0, clear_delay=0
    )
    slow = Review(recorded(doc, "100 drop 100 drop 100 drop 5")).work()
    quick = Review(recorded(doc, "40 drop 100 drop 100 drop 5")).work()
    early = Review(quick.doc, until=60).work().statistics
    assert lead_over(slow, early, 60) == Lead(60, True)
    waiting = Review(slow.doc, until=90).work().statistics
    assert lead_over(quick, waiting, 91) == Lead(-50, True)


@given(st.lists(st.sampled_from([*Action, Action.DROP, "undo", "wait"]), max_size=40))
def test_a_game_with_undos_replays_to_where_it_stands(steps):
    run = LiveMatch(Match(level(["##", "#. ##"], size=(4, 12)), 3, [Handling()]), undoer=0)
    for step in steps:
        if step == "undo":
            run.undo()
        for one in taps(step) if isinstance(step, Action) else ():
            run.apply(0, *one)
        for _ in range(30 if step == "wait" else 1):
            run.tick()
    again = Playback(run.match.level, Recording.of(run.match))
    again.seek(run.match.ticks)
    assert again.match.games[0].board == run.match.games[0].board
    assert run.statistics[0].latest.pieces == run.match.games[0].play.tally.pieces


def facts_of(play):
    board = play.board
    pieces = [(one.form.shape.name, one.colors) for one in (play.piece, *play.hand.spares)]
    return board._replace(pieces=sorted(board.pieces), marks={}), pieces


@pytest.mark.parametrize(
    "mode", ["levels", "pairs", "capsules", "quarry", "hourglass", "sticky", "three-up", "stranger"]
)
def test_a_position_becomes_a_level_with_the_same_board_and_pieces(mode):
    replay = played_by_hand(bundled_mode(mode), slowness=1, fumbles=0, most_pieces=13)
    game = Review(replay).work().playback.match.games[0]
    game.skip_chain()
    doc = read_json(write_json(position_as_level(replay.level, game.play))).document
    board, pieces = facts_of(game.play)
    copy = Game(to_level(doc)).play
    assert (facts_of(copy)[0], doc.is_puzzle) == (board, True)
    dealt = [*facts_of(copy)[1], *((p.form.shape.name, p.colors) for p in copy.hand.upcoming(1))]
    assert dealt[: len(pieces)] == pieces
