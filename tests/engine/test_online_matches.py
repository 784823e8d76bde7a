"""Matches in which each game advances by itself, and garbage comes by cues."""

from random import Random

import pytest

from game.engine.crossfire import Crossfire
from game.engine.cues import QUIT, RESUME, STOP, TAKE, WAIT, Cue
from game.engine.inputs import Action, Handling, taps
from game.engine.match import Match
from game.engine.places import is_decided_for
from game.formats.documents import read_data
from game.formats.problems import BadInputError
from tests.support.boards import level

BATTLE = level(["##"], size=(4, 8), mode="versus", start_level=0, attack={"clears": [2]})
ROW = Action.LEFT, Action.DROP, Action.RIGHT, Action.DROP


def online(subject, players=2):
    return Match(subject, 1, [Handling()] * players, is_online=True)


def play(match, player, *actions, ticks=60):
    for one in taps(*actions):
        match.apply(player, *one)
    for _ in range(ticks):
        match.tick_player(player)


def waiting(match):
    return [game.waiting_garbage for game in match.games]


def test_an_attack_arrives_only_when_it_is_taken_and_never_before_it_was_sent():
    match = online(BATTLE)
    play(match, 0, ticks=100), play(match, 0, *ROW), play(match, 1)
    assert (match.can_take(1, 0), waiting(match)) == (False, [0, 0])
    play(match, 1)
    match.cue(1, Cue(TAKE, (0,)))
    assert (match.can_take(1, 0), waiting(match)) == (False, [0, 2])


def test_attacks_that_cross_cancel():
    match = online(BATTLE)
    play(match, 0, *ROW), play(match, 0, *ROW), play(match, 1, *ROW, ticks=120)
    for player, rival in ((0, 1), (1, 0), (1, 0)):
        match.cue(player, Cue(TAKE, (rival,)))
    assert waiting(match) == [0, 2]


@pytest.mark.parametrize("seed", range(30))
def test_both_sides_cancel_the_same_amount_in_any_order(seed):
    random, sides, sent, arrived = Random(seed), [Crossfire()] * 2, [0, 0], [0, 0]
    for step in range(200):
        one = random.randrange(2)
        if step < 60 and random.random() < 0.5:
            sides[one], shot = sides[one].sending(step, random.randint(1, 9))
            sides[1 - one], sent[one] = sides[1 - one].awaiting(shot), sent[one] + shot.amount
        elif sides[one].incoming:
            sides[one], amount = sides[one].taking()
            arrived[one] += amount
    assert 0 <= sent[0] - arrived[1] == sent[1] - arrived[0]


def test_whoever_tops_out_later_wins_though_neither_knew():
    match = online(BATTLE)
    play(match, 0, ticks=5), play(match, 0, *[Action.DROP] * 9), play(match, 1, *[Action.DROP] * 9)
    assert (match.places, [game.end.won for game in match.games]) == ([1, 2], [True, False])


def test_waiting_is_left_out_of_a_racers_time():
    match = online(level(["##"], size=(4, 8), goal={"kind": "rows", "count": 1}, rank="time"))
    match.cue(0, Cue(WAIT))
    play(match, 0, *ROW, ticks=600)
    assert match.games[0].play.tally.pieces == 0
    match.cue(0, Cue(RESUME))
    play(match, 0, *ROW), play(match, 1, ticks=30), play(match, 1, *ROW)
    assert (match.over, match.places) == (True, [1, 2])


def test_waiting_outlasts_no_time_limit():
    timed = level(["##"], size=(4, 8), mode="versus", start_level=0, limits={"seconds": 2})
    match = online(timed)
    match.cue(0, Cue(WAIT))
    play(match, 0, ticks=200), play(match, 1, *ROW, ticks=200)
    match.cue(0, Cue(RESUME))
    assert not is_decided_for(timed, match.standings, 0)
    play(match, 0, ticks=200)
    assert match.places == [2, 1]


def test_an_endless_race_goes_by_score_and_ends_after_three_minutes():
    endless = level(["##"], size=(4, 8), start_level=0)
    match = online(endless, 4)
    play(match, 0, *ROW), play(match, 0, *[Action.DROP] * 9)
    play(match, 3, *ROW), play(match, 3, *ROW), match.cue(3, Cue(QUIT)), play(match, 3)
    for player in (1, 2):
        play(match, player, ticks=180 * 60 - 1)
        assert not is_decided_for(endless, match.standings, player)
        play(match, player, ticks=1)
        assert is_decided_for(endless, match.standings, player)
        match.cue(player, Cue(STOP)), play(match, player)
    assert match.places == [1, 2, 2, 4]


@pytest.mark.parametrize(
    ("fields", "has_attacks"),
    [
        ({}, False),
        ({"mode": "versus"}, True),
        ({"attack": "modern"}, True),
        ({"attack": "modern", "queue": "IO"}, False),
        ({"mode": "tower"}, False),
    ],
)
def test_which_levels_are_battles(fields, has_attacks):
    assert level(**fields).has_attacks == has_attacks


@pytest.mark.parametrize(
    ("fields", "cues", "told"),
    [
        ({}, "fly", "word 1, .fly., is not a cue"),
        ({}, "3 aim", "word 2"),
        ({}, "aim:0", "must name another player"),
        ({}, "take:2", "must name another player"),
        ({}, "999999999 stop", "longer than the limit"),
        ({}, "wait " * 100_001, "more than the limit of 100,000 words"),
        ({"online": False}, "wait", "only for an online match"),
        ({"level": {}}, "take:1", "only for a level with attacks"),
        ({"players": [{"inputs": "108002"}, {}]}, "", "limit of 30 minutes"),
        ({"own": 2}, "", "no player 2"),
        ({"challenge": True}, "", "cannot be a challenge"),
        ({"players": [{}] * 9}, "", "players"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_replay_with_unfit_cues_is_refused(fields, cues, told):
    replay = {
        "version": 3,
        "online": True,
        "seed": 1,
        "result": {"pieces": 0, "rows": 0, "score": 0, "end": "stopped"},
        "players": [{"cues": cues}, {}],
        "level": {"mode": "versus"},
    }
    with pytest.raises(BadInputError, match=told):
        read_data(replay | fields)
