"""Matches of three to eight at one computer: elimination, places, aiming and replays."""

from random import Random

import pytest

from game.engine.inputs import Action, taps
from game.engine.places import BEATEN, OUTLASTED
from game.engine.rules.lock import REACHED_GOAL
from game.formats.model.replay import ReplayDoc
from game.formats.sources import read_text, write_code
from game.replays.review import Review
from game.replays.settled_places import settled_place
from tests.support.boards import level_doc
from tests.support.crowds import drop, match_for

STILL = {"mode": "versus", "start_level": 0, "clear_delay": 0}
POSTS = level_doc(["# #"], size=(4, 6), **STILL)
"""Three of them fill a column, and nothing clears."""
SLABS = level_doc(["#### ####"], size=(4, 12), **STILL)
"""Each clears two rows, which sends one."""


def run(match, ticks=8):
    for _ in range(ticks):
        match.tick()


def knock_out(match, *players):
    while not match.games[players[0]].end:
        drop(match, *players)
        run(match)


def attack(match, player):
    """Gives the garbage that then waits for each."""
    drop(match, player)
    run(match)
    return [game.waiting_garbage for game in match.games]


def settled(match):
    return [settled_place(match, player) for player in range(len(match.games))]


@pytest.mark.parametrize("count", range(3, 9))
def test_places_go_by_the_order_of_elimination_and_are_told_at_once(count):
    match, expected = match_for(POSTS, count), [0] * count
    *losers, winner = Random(count).sample(range(count), count)
    for place, loser in zip(range(count, 1, -1), losers, strict=True):
        assert not match.over and settled(match) == expected
        knock_out(match, loser)
        expected[loser] = place
    expected[winner] = 1
    assert (match.over, match.winner, match.games[winner].end) == (True, winner, OUTLASTED)
    assert match.places == settled(match) == expected


def test_players_who_go_out_together_share_a_place():
    match = match_for(POSTS, 5)
    knock_out(match, 0, 3)
    assert settled(match) == [4, 0, 0, 4, 0]
    knock_out(match, 1)
    knock_out(match, 2, 4)
    assert (match.over, match.places, match.winner) == (True, [4, 3, 1, 4, 1], None)


def test_an_attack_goes_to_the_target_alone():
    match = match_for(SLABS, 4)
    assert attack(match, 3) == [1, 0, 0, 0]
    match.aim(3, 1)
    assert attack(match, 3) == [1, 1, 0, 0]
    match.aim(3, 3)
    assert attack(match, 3) == [1, 2, 0, 0]


def test_the_aim_goes_round_the_rivals_who_still_play():
    match, aimed = match_for(POSTS, 5), []
    knock_out(match, 2)
    assert match.targets[1] == 3
    match.aim(1, 2)
    for _ in range(4):
        aimed.append(match.targets[1])
        match.aim(1, match.next_target(1))
    assert aimed == [3, 4, 0, 3]


def test_the_first_to_the_goal_wins_and_those_still_in_go_by_points():
    doc = level_doc(["####"], size=(4, 6), goal={"kind": "rows", "count": 3}, **STILL)
    match = match_for(doc, 4)
    for player in (1, 1, 3, 2, 2, 2):
        attack(match, player)
    assert [game.end for game in match.games] == [BEATEN, BEATEN, REACHED_GOAL, BEATEN]
    assert (match.over, match.places) == (True, [4, 2, 1, 3])


def test_an_online_place_waits_for_those_whose_logs_are_behind():
    match = match_for(POSTS, 3, is_online=True)
    while not match.clocks[0].is_done:
        drop(match, 0)
        for _ in range(8):
            match.tick_player(0), match.tick_player(1)
    assert settled(match) == [0, 0, 0]
    while match.clocks[2].ticks <= match.clocks[0].ticks:
        match.tick_player(2), match.tick_player(1)
    assert settled(match) == [3, 0, 0]


@pytest.mark.parametrize("count", [3, 5, 8])
def test_a_replay_with_aiming_gives_the_same_boards_and_places(count):
    doc = level_doc(["## ##", "#### ####"], size=(4, 10), **STILL)
    match, random = match_for(doc, count), Random(count)
    while not match.over:
        player, side = random.randrange(count), random.choice((Action.LEFT, Action.RIGHT))
        for one in taps(side, Action.DROP):
            match.apply(player, *one)
        match.aim(player, random.randrange(count))
        run(match, random.randrange(1, 5))
    assert any(match.cues) and any(game.board.inert or game.waiting_garbage for game in match.games)
    review = Review(read_text(write_code(ReplayDoc.of(match, doc, own=count - 1))).document).work()
    again = review.playback.match
    assert [game.board for game in again.games] == [game.board for game in match.games]
    assert (again.places, again.targets, review.false_claims) == (match.places, match.targets, [])
