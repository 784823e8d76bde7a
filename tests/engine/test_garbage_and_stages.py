"""What changes during a game."""

from itertools import pairwise

import pytest

from game.engine.inputs import Handling
from game.engine.match import Match
from game.engine.play.play import Play
from game.engine.playback import Playback
from game.engine.rules.chain import resolve
from game.engine.rules.gravity import GRAVITIES
from game.engine.rules.lock import End
from game.engine.rules.rules import Rules
from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.formats.model.replay import ReplayDoc, ResultDoc
from game.formats.sources import read_text, write_code
from game.search.bot.registry import VERSUS_BOTS
from tests.support.boards import level, stack
from tests.support.bots import play_in_real_time
from tests.support.keys import after_keys

STILL = {"start_level": 0, "clear_delay": 0, "hold": False}
ROW, DOT = {"rows": ["####"]}, {"rows": ["#"]}


def gaps(board):
    return [row.index(".") for row in stack(board).split()]


def garbage_rows(game):
    return game.board.grid.rows_used(game.board.inert)


def test_garbage_follows_from_the_seed():
    subject = level(garbage={"start": 12, "anchored": 3, "anchored_rows": 18})
    assert Play(subject, 1).board == Play(subject, 1).board != Play(subject, 2).board


@pytest.mark.parametrize(
    ("chance", "moves"), [(0, range(1)), (50, range(8, 32)), (100, range(39, 40))]
)
def test_the_gap_moves_as_often_as_asked(chance, moves):
    found = gaps(Play(level(size=(10, 50), garbage={"start": 40, "gap_moves": chance})).board)
    assert sum(one != other for one, other in pairwise(found)) in moves


@pytest.mark.parametrize("gravity", GRAVITIES)
def test_garbage_never_clears_itself_and_stays_out_of_walls(gravity):
    for seed in range(10):
        play = Play(
            level(["#"], "=.....  =....=", (6, 12), gravity=gravity, garbage={"start": 6}), seed
        )
        board = play.board
        assert (resolve(board, play.rules).clears, board.filled & board.walls) == ([], 0)
        assert board.solid.bit_count() == 6 * 5


def test_rows_are_topped_up_until_the_total_has_come():
    plan = {"keep": 2, "total": 5, "gap_moves": 0}
    play = Play(
        level(["#"], size=(4, 8), garbage=plan, goal={"kind": "garbage", "count": 5}, **STILL)
    )
    left = []
    while not play.end:
        play.move(gaps(play.board)[-1] - play.x)
        play.hard_drop()
        left.append(garbage_rows(play))
    assert (left, play.end.won) == ([2, 2, 2, 1, 0], True)


def test_rows_arrive_by_pieces_and_by_the_clock():
    by_pieces = level(garbage={"every_pieces": 2, "rows": 3}, **STILL)
    assert [garbage_rows(after_keys(by_pieces, "drop " * n)) for n in range(5)] == [0, 0, 3, 3, 6]
    by_clock = level(garbage={"every_seconds": 2}, **STILL)
    waiting = after_keys(by_clock, "250")
    assert (garbage_rows(waiting), waiting.coming_garbage) == (0, 2)
    assert garbage_rows(after_keys(by_clock, "250 drop 60 drop")) == 2
    assert after_keys(by_clock, "4000 drop 4000 drop").end.won is False


@pytest.mark.parametrize("clear", ["runs", "groups"])
def test_random_anchors_share_the_colours_and_match_nothing(clear):
    plan = {"anchored": 45, "anchored_rows": 10}
    board = Play(level("capsules", size=(8, 16), clear=clear, colors=3, garbage=plan)).board
    assert (board.anchored.bit_count(), board.grid.top(board.filled)) == (45, 10)
    assert min(cells.bit_count() for cells in board.colors.values()) >= 10
    assert resolve(board, Rules(clear=clear, match=3)).clears == []


def staged(*stages, **fields):
    one_row = {"kind": "rows", "count": 1}
    return level([ROW, DOT], size=(4, 8), stages=list(stages), goal=one_row, **STILL | fields)


def test_a_stage_replaces_only_what_it_names_and_the_stack_goes_on():
    subject = staged(
        {"queue": ["B", "A"]},
        {"weights": {"B": 0}, "rules": {"scoring": "retro"}},
        {"shapes": "gentle"},
    )
    game = after_keys(subject, "drop drop")
    assert (game.play.stage_number, stack(game.board), game.score) == (1, ".#..", 10)
    game = after_keys(subject, "drop drop drop")
    assert (game.play.stage_number, game.score, game.play.rules.scoring) == (2, 50, "chain")
    assert len(game.play.level.shapes) == 5


def test_each_stage_counts_its_own_goal_and_the_last_one_wins():
    two = {"goal": {"kind": "rows", "count": 2}}
    subject = staged(two, two, queue="AAAA")
    assert [after_keys(subject, "drop " * n).end for n in (3, 4)] == [None, End(True, "goal")]


def test_a_failed_stage_ends_the_game_or_starts_again_as_it_was():
    drill = {"board": {"rows": ["X.XX"]}, "queue": ["B"]}
    assert after_keys(staged(drill), "left drop 90").end == End(False, "pieces")
    subject = staged(drill | {"on_fail": "retry"})
    paused, again = after_keys(subject, "left drop 20"), after_keys(subject, "left drop 90")
    assert (stack(paused.board), paused.in_control) == ("#...  #.##", False)
    assert (stack(again.board), again.play.misses, again.in_control) == ("#.##", 1, True)
    assert after_keys(subject, "left drop right 90 drop").end.won


def test_starting_again_takes_back_the_points():
    subject = staged({"queue": ["A"], "goal": {"kind": "rows", "count": 2}, "on_fail": "retry"})
    assert after_keys(subject, "drop 90 drop 90").score == 0


def test_a_stage_that_cannot_begin_ends_the_game():
    used_up = staged({}, {"on_fail": "retry"}, queue="A", repeat=True)
    assert after_keys(used_up, "drop 200").end == End(False, "pieces")


def test_the_list_repeats_until_the_levels_own_limit():
    subject = staged({"queue": ["A"]}, {"queue": ["A"]}, repeat=True, limits={"pieces": 5})
    game = after_keys(subject, "drop " * 9)
    assert (game.end, game.play.passed) == (End(True, "pieces"), 4)


def test_a_stage_without_a_goal_ends_with_its_time():
    wait = {"goal": {"kind": "endless"}, "limits": {"seconds": 2}}
    subject = staged(wait, wait, {"limits": {"seconds": 1}})
    numbers = [after_keys(subject, str(ticks)).play.stage_number for ticks in (118, 120, 238, 240)]
    assert numbers == [0, 1, 1, 2]
    assert after_keys(subject, "300").end == End(False, "time")


def test_a_new_speed_counts_rows_from_its_own_stage():
    fast = {"rules": {"start_level": 5}, "goal": {"kind": "rows", "count": 9}}
    subject = staged(
        {"goal": {"kind": "rows", "count": 3}}, fast, queue="A" * 9, rows_per_level=2, start_level=1
    )
    assert [after_keys(subject, "drop " * n).speed_level for n in (2, 3, 4, 5)] == [2, 5, 5, 6]


@pytest.mark.parametrize(
    "name", ["rising-tide", "capsules", "twist", "pairs-duel", "three-up", "blackout"]
)
def test_a_replay_gives_the_same_game_from_any_point(name):
    doc = bundled_mode(name)
    players = doc.mode_traits.players
    match = Match(to_level(doc), 5, [Handling()] * players)
    play_in_real_time(match, [VERSUS_BOTS["medium"]._replace(pace=4)] * players, 2200)
    replay = read_text(write_code(ReplayDoc.of(match, doc))).document
    playback = Playback(to_level(replay.level), replay.recording())
    for tick in (match.ticks, 1900, match.ticks):
        playback.seek(tick)
    assert playback.match.games[0].board == match.games[0].board
    assert ResultDoc.of(Playback(to_level(replay.level), replay.recording()).run()) == replay.result
    assert replay.result.rows > 0


@pytest.mark.parametrize(
    ("inputs", "end"),
    [("left drop drop", End(True, "goal")), ("left drop", None), ("drop", End(False, "missed"))],
)
def test_outlines_are_followed_piece_by_piece(inputs, end):
    lesson = {"goal": {"kind": "outlines"}, "queue": ["B"] * 3, "outlines": [["#"], [".#"]]}
    assert after_keys(staged(lesson), inputs).end == end


def test_the_pieces_that_were_shown_still_come_when_the_shapes_change():
    subject = staged(
        {"weights": {"B": 0}}, {"weights": {"A": 0}, "goal": {"kind": "endless"}}, previews=2
    )
    play = after_keys(subject, "drop").play
    assert [piece.form.shape.name for piece in (play.piece, *play.hand.upcoming(3))] == [*"AABB"]


def test_a_falling_piece_lands_before_the_clock_brings_the_next_stage():
    subject = staged(
        {"goal": {"kind": "endless"}, "limits": {"seconds": 1}}, {}, queue="BBB", start_level=1
    )
    assert after_keys(subject, "100").play.stage_number == 0
    game = after_keys(subject, "100 drop")
    assert (game.play.stage_number, game.play.hand.dealt, stack(game.board)) == (1, 2, ".#..")
