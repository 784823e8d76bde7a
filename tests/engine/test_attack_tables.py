"""Tables that carry points, hold an all-clear, cap what lands and grow with time."""

import json
from pathlib import Path

import pytest

from game.engine.inputs import Action, Handling, taps
from game.engine.match import Match
from game.engine.play.play import Play
from game.formats.building import to_level
from game.formats.documents import bundled_mode, read_data
from game.formats.model.json_data import to_data
from game.replays.review import Review
from tests.support.boards import level, level_doc
from tests.support.humans import recorded

FAULTS = Path(__file__).parents[1] / "cases" / "faults"
QUIET = {"start_level": 0, "clear_delay": 0, "hold": False}
RED = "#e05252"


def fault(name):
    return json.loads((FAULTS / f"{name}.json").read_text(encoding="utf-8"))


def rules_of(mode, *names):
    rules = to_data(bundled_mode(mode))["rules"]
    return {name: rules[name] for name in names}


def retuned(data, mode, *names):
    return data | {"version": 3, "rules": data["rules"] | rules_of(mode, *names)}


@pytest.mark.parametrize(
    ("name", "as_stored", "now"), [("mini-after-four", 4, 5), ("mini-under-ledge", 2, 0)]
)
def test_minis_send_what_their_players_expect(name, as_stored, now):
    data = fault(name)
    stored = Review(read_data(data).document).work()
    assert (stored.totals.attack, stored.false_claims) == (as_stored, [])
    data |= {"version": 3, "level": retuned(data["level"], "duel", "spin", "scoring", "attack")}
    assert Review(read_data(data).document).work().totals.attack == now


def drop(match, player=0, *moves):
    for one in taps(*moves, Action.DROP):
        match.apply(player, *one)
    match.tick()
    while match.games[player].step:
        match.tick()


def duel(subject):
    return Match(subject, 1, [Handling()] * 2)


@pytest.mark.parametrize(("names", "cells"), [((), 0), (("scoring", "attack"), 4)])
def test_seven_small_pops_send_their_leftover_points(names, cells):
    match = duel(
        to_level(read_data(retuned(fault("leftover-points"), "pairs-duel", *names)).document)
    )
    for _ in range(14):
        drop(match)
    assert (match.games[0].score, match.games[1].waiting_garbage) == (280, cells)


def red_pairs(mode, count):
    queue = [{"shape": "Pair", "colors": [RED, RED]}] * count
    return read_data(to_data(bundled_mode(mode)) | {"queue": queue}).document


def test_a_duel_holds_an_all_clear_for_the_next_chain_and_sends_it_once():
    match, course = duel(to_level(red_pairs("pairs-duel", 9))), []
    for _ in range(6):
        drop(match)
        course.append((match.games[0].score, match.games[1].waiting_garbage))
    assert course == [(0, 0), (40, 0), (40, 0), (2180, 31), (2180, 31), (4320, 61)]


def test_pairs_pays_a_held_all_clear_with_the_next_chain():
    doc = red_pairs("pairs", 9)
    results = [Review(recorded(doc, "drop 90 " * n)).work() for n in (2, 3, 4)]
    assert [(one.attempt.score, one.totals.attack) for one in results] == [
        (40, 0), (40, 0), (2180, 31),
    ]  # fmt: skip


def test_held_points_count_towards_a_goal_and_go_by_the_level_they_were_earned_at():
    scoring = {"clears": [1], "all_clear": 100, "holds_all_clear": True, "times_level": True}
    goal = {"kind": "score", "count": 203}
    rules = {"scoring": scoring, "start_level": 2, "rows_per_level": 1, "goal": goal}
    play = Play(level(["####"], size=(4, 6), **rules))
    play.hard_drop()
    assert (play.tally.score, play.end) == (2, None)
    play.hard_drop()
    assert (play.tally.score, play.end.won) == (2 + 200 + 3, True)


def bars(**attack):
    """Each piece clears a row, which sends ten."""
    rules = {"mode": "versus", "attack": {"clears": [10]} | attack} | QUIET
    return level(["####"], size=(4, 20), **rules)


@pytest.mark.parametrize(("seconds", "sent"), [(0, 10), (30, 10), (60, 15), (150, 30)])
def test_attack_grows_once_its_time_has_come(seconds, sent):
    match = duel(bars(growth=100, growth_after=30))
    match.games[0].skip(seconds * 60)
    drop(match)
    assert match.games[1].waiting_garbage == sent


def test_growth_multiplies_new_points_and_not_the_leftover():
    match = duel(
        to_level(
            red_pairs("pairs-duel", 9).changed(board=level_doc(board="X.....", size=(6, 13)).board)
        )
    )
    for skipped in (0, 0, 111 * 60, 0):  # The second pop's 40 points count double, and a little.
        match.games[0].skip(skipped)
        drop(match)
    assert match.games[1].waiting_garbage == (40 + 80) // 70


@pytest.mark.parametrize(("most", "landed"), [(0, 6), (2, 2), (8, 8)])
def test_a_table_caps_the_rows_that_land_at_once(most, landed):
    rules = {"mode": "versus", "attack": {"most_at_once": most}} | QUIET
    match = duel(level(["#"], size=(4, 20), **rules))
    match.games[0].threaten(10)
    drop(match)
    assert match.games[0].waiting_garbage == 10 - landed


def test_five_rows_of_cells_land_at_once_in_the_duel_of_pairs():
    match = duel(to_level(bundled_mode("pairs-duel")))
    game = match.games[0]
    game.threaten(40)
    drop(match)
    assert (game.play.board.inert.bit_count(), game.waiting_garbage) == (30, 10)


def paying(points, make, **attack):
    """Each lock's dot is paid for by a reaction, which marks it or removes it."""
    reaction = {"name": "Pay", "when": "lock", "find": ["#"], "make": [make], "points": points}
    rules = {"reactions": [reaction], "scoring": {"cell": 1}, "attack": {"points": 70} | attack}
    return level(["#"], size=(4, 8), mode="versus", **rules | QUIET)


@pytest.mark.parametrize(("make", "points"), [("x", 49), (".", 50)])
@pytest.mark.parametrize(("carries", "sent"), [(False, 0), (True, 2)])
def test_the_points_of_reactions_attack_with_or_without_a_clear(make, points, carries, sent):
    match = duel(paying(points, make, carries_points=carries))
    for _ in range(3):
        drop(match)
    assert (match.games[0].score, match.games[1].waiting_garbage) == (150, sent)


def test_a_reactions_attack_cancels_waiting_garbage_before_any_lands():
    match = duel(paying(210, "."))
    match.games[0].threaten(2)
    drop(match)
    first, second = match.games
    assert (first.play.board.filled, first.waiting_garbage, second.waiting_garbage) == (0, 0, 1)


@pytest.mark.parametrize("mode", ["pairs", "pairs-duel"])
def test_pairs_open_with_three_colours_and_lose_at_the_marked_place(mode):
    subject = to_level(bundled_mode(mode))
    plays = [Play(subject, seed) for seed in range(30)]
    openings = [{*play.piece.colors, *play.hand.ahead().colors} for play in plays]
    assert max(map(len, openings)) == 3
    for height, is_lost in ((11, False), (12, True)):
        rows = ["..X..."] * height
        piled = read_data(to_data(bundled_mode(mode)) | {"board": {"rows": rows}, "queue": None})
        play = Play(to_level(piled.document))
        assert bool(play.end) == is_lost
        assert is_lost or (play.x, play.y) == (2, 11)
