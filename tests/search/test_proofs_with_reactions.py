"""The prover under specials, reactions, conditions that lose, and any timing."""

from collections import Counter
from itertools import product
from random import Random
from time import sleep

import pytest

from game.engine.inputs import STEPS, TURNS, Action, taps
from game.engine.match import Match
from game.engine.pieces.spins import MINI
from game.engine.play.deal import Deal
from game.engine.play.play import Play
from game.engine.timing.game import Game
from game.formats.play.solutions import to_solution, why_unproven
from game.search.prover import ProofSearch, prove
from game.search.prover.nearest_miss import NearestMiss
from game.search.prover.queue_trial import QueueTrial
from game.search.prover.solution_count import SolutionCounter
from game.search.prover.solutions import key_of, moves_in
from game.search.prover.spare_pieces import SparePieces, fixed_queue
from game.search.shared_work import SHARES
from game.session.hints import Hint
from game.text import proofs
from tests.support.boards import level
from tests.support.counting import counts_alike
from tests.support.reactive_levels import reactive_level

BLAST = {"name": "Blast", "when": "clear", "find": ["?", "B"], "make": ["x", "?"]}
BLAST["tests"] = {"B": {"special": "bomb", "clearing": True}}
SPECIALS = [{"name": "bomb"}, {"name": "egg"}]
LEGEND = {char: {"color": "red", "special": name} for char, name in (("o", "bomb"), ("e", "egg"))}
INSTANT = {"level": 1, "rows_per_second": "instant"}


def bombs(board, queue, goal, shapes=("##",), size=(4, 6), **fields):
    fields = {"specials": SPECIALS, "reactions": [BLAST], "hold": False, "start_level": 0} | fields
    return level(shapes, board, size, LEGEND, queue=queue, goal=goal, **fields)


def verdict_on(subject):
    found = prove(subject, lambda: True)
    if found.recording and not subject.depends_on_chance:
        assert why_unproven(subject, to_solution(found.recording)) == ""
        assert key_of(moves_in(subject, found.recording)) == key_of(found.moves)
    return found


def test_the_count_is_that_of_the_plain_search_under_random_reactions():
    won = sum(counts_alike(reactive_level(seed)) > 0 for seed in range(40))
    assert 8 < won < 32


NO_EGG = {"kind": "clear-board", "special": "egg"}


def test_a_piece_is_turned_to_bring_its_special_to_the_right_place():
    subject = bombs("...e XX..", [{"shape": "A", "specials": ["bomb", "none"]}], NO_EGG,
                    gravity="none")  # fmt: skip
    [move] = verdict_on(subject).moves
    assert (move.cells, [one and one.name for one in move.specials]) == (
        [(2, 0), (3, 0)],
        [None, "bomb"],
    )
    assert counts_alike(subject) == 1


def test_a_win_needs_no_row_that_is_full_as_the_piece_locks():
    crush = {"when": "lock", "find": ["#", "E"], "make": ["?", "x"]}
    crush["tests"] = {"E": {"special": "egg"}}
    by_reaction = bombs("e...", "A", NO_EGG, gravity="row", reactions=[crush])
    by_falling = bombs("e.X.", "A", NO_EGG, ["###"], gravity="block")
    assert [verdict_on(one).result for one in (by_reaction, by_falling)] == ["solved"] * 2


def test_a_win_that_also_fails_is_no_win_and_the_nearest_miss_says_so():
    rows, fail = {"kind": "rows", "count": 1}, [{"kind": "cells", "special": "egg", "count": 1}]
    assert verdict_on(bombs("e... oX..", "A", rows)).result == "solved"
    subject = bombs("e... oX..", "A", rows, fail=fail)
    assert verdict_on(subject).result == "impossible"
    text = proofs.miss(NearestMiss(subject).run().miss, subject)
    assert text == "The nearest miss meets the goal. But it loses: any “egg” is cleared."


@pytest.mark.parametrize(("pieces", "result"), [(2, "solved"), (3, "impossible")])
def test_outlasting_a_condition_that_loses_is_a_goal(pieces, result):
    fail = [{"kind": "height", "count": 2}]
    subject = level(["##"], "", (5, 4), queue="A" * pieces, fail=fail, gravity="none")
    assert verdict_on(subject).result == result


GROW = {"name": "Grow", "when": "turn", "find": [".", "B"], "make": ["N", "?"]}
GROW |= {"tests": {"B": {"special": "bomb"}}}
GROW |= {"changes": {"N": {"new": True, "color": "red", "special": "bomb"}}}


@pytest.mark.parametrize(("pieces", "result"), [(3, "impossible"), (4, "solved")])
def test_a_beat_is_counted_in_pieces(pieces, result):
    goal, reactions = {"kind": "have", "special": "bomb", "count": 3}, [GROW | {"every": 2}]
    assert verdict_on(bombs("o...", "A" * pieces, goal, reactions=reactions)).result == result


ROW, SCORE = {"kind": "rows", "count": 1}, {"kind": "score", "count": 10}
BY_SECONDS = {"start_level": 1, "seconds_per_level": 5}


@pytest.mark.parametrize(
    ("goal", "fields", "cause"),
    [
        (ROW, {"reactions": [GROW | {"every_seconds": 9}]}, '"Grow" goes by the clock'),
        ({"kind": "level", "count": 2}, BY_SECONDS, "rises by the clock"),
        (SCORE, BY_SECONDS | {"scoring": "retro"}, "rises by the clock"),
        (ROW, BY_SECONDS | {"fail": [{"kind": "level", "count": 2}]}, "rises by the clock"),
        (ROW, {"sprinkle": [{"special": "egg", "every": 1}]}, "sprinkled at random"),
        (SCORE, BY_SECONDS, ""),
        (ROW, BY_SECONDS | {"scoring": "retro"}, ""),
        (SCORE, BY_SECONDS | {"scoring": "retro", "max_level": 1}, ""),
        ({"kind": "level", "count": 2}, {"start_level": 1, "pieces_per_level": 1}, ""),
        (ROW, {"sprinkle": [{"special": "egg", "every": 1}], "seed": 1}, ""),
        (ROW, {"sprinkle": [{"special": "egg", "every": 2}]}, ""),
    ],
)
def test_the_answer_is_unknown_just_where_time_or_chance_decides(goal, fields, cause):
    subject = bombs("oX..", "A", goal, **fields)
    found = verdict_on(subject)
    assert found.result == ("unknown" if cause else "solved")
    assert cause in found.note
    assert QueueTrial(subject, [(0,)]).run().results == {0: found.result}


def test_a_hint_never_says_that_the_clock_cannot_help():
    goal, beat = {"kind": "have", "special": "bomb", "count": 2}, GROW | {"every_seconds": 9}
    hints = (
        ProofSearch(Match(bombs("oX..", "A", one, reactions=[beat]))).run().verdict.result
        for one in (goal, ROW)
    )
    assert list(hints) == ["unknown", "solved"]


def test_a_fixed_queue_keeps_the_sprinkled_specials_of_each_piece():
    fields = {"sprinkle": [{"special": "bomb", "every": 2}], "seed": 3, "gravity": "none"}
    subject = bombs("..ee XX..", "AAA", NO_EGG, **fields)
    names = [entry.specials for entry in fixed_queue(subject)]
    assert [sorted(one) for one in names] == [["none"] * 2, ["bomb", "none"], ["none"] * 2]
    assert Deal(subject, 0).piece(1).specials[names[1].index("bomb")].name == "bomb"


def test_a_spare_piece_is_told_from_its_twin_with_a_special():
    queue = ["A", {"shape": "A", "specials": ["bomb", "none"]}]
    subject = bombs("...e XX..", queue, NO_EGG, gravity="none", hold=True)
    win = SolutionCounter(subject).run().verdict.moves
    assert SparePieces(subject, win).run().unplayed == {0}


@pytest.mark.parametrize(("count", "spins", "spin"), [(5, [], MINI), (7, [7], None)])
def test_a_mini_is_paid_as_one(count, spins, spin):
    fields = {"scoring": {"spins": spins, "minis": [5]}, "spin": "corners", "start_level": 0}
    goal = {"kind": "score", "count": count, "exact": True}
    subject = level(board=".XX...", size=(6, 6), queue="T", goal=goal, gravity="none", **fields)
    assert [move.spin for move in verdict_on(subject).moves] == [spin] * bool(spin)


def test_a_search_pauses_after_each_lock_that_takes_long(monkeypatch):
    flicker = {"when": "rest", "find": ["#"], "make": ["+"], "points": 10}
    specials = [{"name": "bomb", "next": "egg"}, {"name": "egg", "next": "bomb"}]
    subject = bombs("oe..", "AAAA", {"kind": "chain", "count": 9}, size=(4, 60),
                    specials=specials, reactions=[flicker])  # fmt: skip
    locks, play_lock = [], Play.after_placing
    monkeypatch.setattr(Play, "after_placing", lambda *one: locks.append(1) or play_lock(*one))
    found = ProofSearch(subject, SHARES).run(lambda: False).verdict
    assert (found.note, len(locks)) == ("time ran out", 1)


def test_a_score_too_large_for_a_float_has_a_nearest_miss():
    regrow = GROW | {"when": "rest"}
    burn = {"when": "rest", "find": ["B", "B"], "make": ["x", "?"], "tests": GROW["tests"]}
    goal = {"kind": "score", "count": 7, "exact": True}
    subject = bombs("o...", "A", goal, ["#"], (4, 60), reactions=[burn, regrow])
    assert verdict_on(subject).result == "impossible"
    assert NearestMiss(subject).run().miss.unmet


@pytest.mark.parametrize("speed", [{"level": 1}, INSTANT], ids=["slow", "instant"])
def test_a_win_is_played_however_pieces_lock(speed):
    for key, down_locks, delay in product(["lock", "land", "none"], [False, True], [0, 300]):
        rules = {"drop_key": key, "down_locks": down_locks, "hold": False, "gravity": "row"}
        rules["speeds"] = [speed | {"entry_delay": delay}]
        goal = {"kind": "clear-board"}
        subject = level(["##", "###"], "XX... X..XX", (5, 8), queue="AB", goal=goal, **rules)
        assert verdict_on(subject).result == "solved", rules


def wins_by_keys(game):
    """Keys are pressed faster than anything falls, unless it falls at once."""
    pieces, found, seen = game.play.tally.pieces, [game], set()
    for here in found:
        for action in (*STEPS, *TURNS, Action.DROP):
            after = here.copy()
            for one in taps(action):
                after.apply(*one)
            if after.play.tally.pieces > pieces:
                after.skip_chain()
                if after.end.won if after.end else wins_by_keys(after):
                    return True
            elif after.play.steering not in seen:
                seen.add(after.play.steering)
                found.append(after)
    return False


def test_under_instant_fall_the_verdict_is_that_of_the_keys():
    random, results = Random(0), Counter()
    for _ in range(20):
        heights = random.choices([1, 1, 2, 3], k=6)
        heights[random.choice([0, 1, 4, 5])] = 0
        rows = " ".join("".join("X."[top <= y] for top in heights) for y in (2, 1, 0))
        fields = {"queue": "A", "goal": ROW, "gravity": "none", "hold": False, "entry_at": [2, 0]}
        shapes = [random.choice(["#", "# #", "#. ##"])]
        fast = level(shapes, rows, (6, 6), speeds=[INSTANT], **fields)
        result = verdict_on(fast).result
        assert (result == "solved") == wins_by_keys(Game(fast))
        results[result, verdict_on(level(shapes, rows, (6, 6), **fields)).result] += 1
    assert min(results["impossible", "solved"], results["solved", "solved"]) >= 2


def test_a_piece_is_turned_before_it_appears_where_it_cannot_be_turned_later():
    """On the stack it has no room to stand up, and no kick lifts it."""
    shapes = [{"rows": ["#####"], "turn": "none"}, {"rows": ["###"], "kicks": "none"}]
    fields = {"queue": "AB", "goal": {"kind": "rows", "count": 4}, "gravity": "none", "hold": False}
    fields["clear_delay"], board = 0, "XXXX. " * 3
    results = (
        verdict_on(level(shapes, board, (5, 8), speeds=[speed], **fields)).result
        for speed in (INSTANT | {"entry_delay": 200}, INSTANT)
    )
    assert list(results) == ["solved", "unknown"]


def test_a_hint_tells_the_keys_of_one_piece_though_no_key_drops_it():
    rules = {"drop_key": "none", "hold": False, "gravity": "row", "goal": {"kind": "clear-board"}}
    shapes = [{"rows": [row], "turn": "none"} for row in ("#", "####")]
    hint = Hint(Match(level(shapes, "X.... ..XXX", (5, 8), queue="AAB", **rules)), 0)
    while not hint.poll():
        sleep(0.01)
    assert hint.way_in == (["left", *["down"] * 7], [(1, 0)], ["left"])
