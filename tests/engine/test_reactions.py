"""Reactions through `settle`: the stored cases, a plain simulation, and those that never rest."""

import json
from pathlib import Path
from random import Random

import pytest

from game.engine.inputs import Action, taps
from game.engine.rules import reaction_chain
from game.engine.timing.game import Game
from game.formats.problems import BadInputError
from game.formats.settle import answer
from tests.support.boards import level
from tests.support.plain_reactions import settled

RED, BLUE = "#e05252", "#52b0e0"
SPECIALS = [
    {"name": "p", "next": "q"},
    {"name": "q", "inert": True},
    {"name": "r", "next": "p", "anchored": True},
]
LEGEND = {
    "a": {"color": RED},
    "b": {"color": BLUE},
    "p": {"color": RED, "special": "p"},
    "P": {"color": BLUE, "special": "p"},
    "q": {"color": RED, "special": "q"},
    "Q": {"color": BLUE, "special": "q", "inert": True},
    "r": {"color": BLUE, "special": "r"},
    "R": {"color": RED, "special": "r", "anchored": True},
    "=": {"wall": True},
}
TESTS = {
    "S": {"is": "solid"},
    "K": {"special": ["p", "r"], "same": ["color", "special"]},
    "N": {"same": "special"},
    "U": {"clearing": False},
    "C": {"clearing": True, "same": "color"},
    "I": {"inert": True},
    "L": {"inert": False, "special": "none"},
    "R": {"color": RED},
}
CHANGES = {
    "b": {"color": BLUE},
    "c": {"color": "same"},
    "s": {"special": "same"},
    "q": {"special": "q", "color": RED},
    "o": {"special": "none"},
    "n": {"new": True, "color": BLUE, "special": "r"},
    "m": {"new": True, "color": "same"},
}


def test_the_stored_cases_settle_as_they_should():
    lines = (Path(__file__).parents[1] / "cases/reactions.jsonl").read_text().splitlines()
    cases = list(map(json.loads, lines))
    assert len(cases) > 300
    assert [case["given"] for case in cases if answer(case["given"]) != (case["want"], [])] == []


def random_reaction(random):
    width, height = random.choice([(1, 1), (2, 1), (1, 2), (2, 2), (3, 1), (3, 2)])

    def picture(chars):
        return ["".join(random.choices(chars, k=width)) for _ in range(height)]

    finds, makes = "?????##..aa!=SS" + "".join(TESTS), "??????xxx--.k+" + "".join(CHANGES)
    reaction = {
        "when": random.choice(["lock", "rest", "rest", "turn", "clear"]),
        "find": picture(finds),
        "make": picture(makes),
        "tests": TESTS,
        "changes": CHANGES,
        "turns": random.choice(["none", "mirror", "all"]),
        "points": random.choice([0, 1, 7]),
    }
    if random.random() < 0.15:
        reaction["make"] = picture(random.choice("qo") * 3 + "?")
    if random.random() < 0.25:
        where = random.choice(["row", "column", "well"])
        reaction["also"] = {"in": where, "find": random.choice(finds), "make": random.choice(makes)}
    return reaction | {"every": random.choice([1, 2])} if reaction["when"] == "turn" else reaction


def random_request(random):
    chars = "aaaabbbb......" + "".join(LEGEND)
    given = {
        "gravity": random.choice(["block", "block", "none"]),
        "fall": random.choice(["after-lock", "after-clear"]),
        "clear": random.choice(["rows", "lines", "groups", "runs", "bridges", "none"]),
        "match": random.choice([2, 3]),
        "diagonals": random.random() < 0.5,
        "hidden_rows": random.choice([0, 0, 1]),
        "pieces": random.choice([1, 2]),
        "specials": SPECIALS,
        "reactions": [],
        "legend": LEGEND,
        "rows": ["".join(random.choices(chars, k=4)) for _ in range(4)],
    }
    while len(given["reactions"]) < 3:
        reaction = random_reaction(random)
        try:
            answer(given | {"reactions": [reaction], "rows": ["."]})
        except BadInputError:
            continue
        given["reactions"].append(reaction)
    return given


def test_random_reactions_settle_as_the_plain_simulation_does(count=120):
    random, scored = Random(count), 0
    for _ in range(count):
        given = random_request(random)
        want = settled(given)
        assert answer(given)[0] == want, json.dumps(given)
        scored += bool(want["score"] and want["changed"])
    assert scored > count / 4


BLINK = {
    "when": "rest",
    "find": ["#"],
    "make": ["+"],
    "points": 1,
}
RING = [{"name": str(n), "next": str((n + 1) % 7)} for n in range(7)]


def test_a_reaction_that_never_rests_gets_a_pass_for_each_place():
    given = {"clear": "none", "specials": RING, "reactions": [BLINK], "rows": ["a" * 40] * 80}
    result, _ = answer(given | {"legend": {"a": {"special": "0"}}})
    assert result["score"] == 3200 * 3200
    assert {one["special"] for one in result["changed"]} == {str(3200 % 7)}


def test_one_that_clears_for_ever_has_a_score_that_can_be_written():
    reactions = [
        {"when": "rest", "find": ["#"], "make": ["x"]},
        {"when": "rest", "find": ["=."], "make": ["?n"], "changes": {"n": CHANGES["n"]}},
    ]
    given = {"specials": SPECIALS, "reactions": reactions, "rows": ["." * 40] * 80}
    result, _ = answer(given)
    assert len(result["clears"]) == 1600
    assert json.dumps(result["score"]) == "1" + "0" * 1000


def test_passes_stop_when_their_effort_is_spent(monkeypatch):
    given = {"clear": "none", "specials": RING, "reactions": [BLINK], "rows": ["aaaa"] * 4}
    monkeypatch.setattr(reaction_chain, "MOST_EFFORT", 3 * (16 * 10 + 1))
    assert answer(given | {"legend": {"a": {"special": "0"}}})[0]["score"] == 3 * 16


@pytest.mark.parametrize("size", [(10, 20), (40, 80)])
def test_the_game_goes_on_soon_after_a_restless_lock(size):
    rules = {"specials": RING, "reactions": [BLINK], "sprinkle": {"special": "0", "every": 1}}
    game = Game(level(size=size, **rules))
    game.tick(taps(Action.DROP))
    for _ in range(130):
        game.tick()
    assert (game.in_control, game.score) == (True, size[0] * size[1])
