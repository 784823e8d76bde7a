"""The flood and its routes give what keys give, under every spin rule, entry and instant fall."""

from collections import Counter
from random import Random

import pytest

from game.engine.inputs import STEPS, TURNS
from game.engine.pieces.placement import Spot
from game.engine.pieces.spins import MINI, SPIN
from game.engine.play.play import Play
from game.search.movegen.placements import landings, landings_by_spin
from game.search.movegen.routes import actions_of, route_from
from tests.support.boards import level

T = {"rows": [".#.", "###"], "pivot": [1, 1]}
SHAPES = [
    T,
    T | {"kicks": "srs"},
    T | {"kicks": "srs"},
    {"rows": ["###", ".#."], "drawings": [[".#", "##", ".#"], [".#.", "###"], ["#.", "##", "#."]]},
    {"rows": [".##", "##."]},
    {"rows": ["?", "?"], "pivot": [0, 1]},
]


def random_play(random):
    rows = " ".join("".join(random.choices("X=....", k=5)) for _ in range(4))
    rules = {
        "spin": random.choice(["immobile", "corners", "corners", "both"]),
        "flip": random.random() < 0.2,
        "half_turn": random.random() < 0.2,
        "double_turn": random.random() < 0.3,
        "entry_at": random.choice([None, [2, 0], [1, 1]]),
    }
    shape = random.choice(SHAPES)
    return Play(level([shape], rows, (5, 6), queue="A", gravity="none", clear="none", **rules))


def pressed(play, action, instant):
    play = play.copy()
    if action in STEPS:
        play.move(*STEPS[action])
    elif action:
        play.turn(TURNS[action])
    if instant:
        play.descend(play.y)
    return play


def locked(play):
    after = play.copy()
    lock = after.lock()
    return lock.spin, lock.cells, tuple(sorted(after.board.colors.items()))


def by_keys(play, instant):
    found, seen = [pressed(play, None, instant)], set()
    for here in found:
        for after in (pressed(here, action, instant) for action in (*STEPS, *TURNS)):
            if after.steering not in seen:
                seen.add(after.steering)
                found.append(after)
    return {locked(one) for one in found if one.is_grounded()}


@pytest.mark.parametrize("instant", [False, True])
def test_each_placement_and_its_kind_of_spin_is_what_keys_lead_to(instant):
    random, kinds = Random(instant), Counter()
    for _ in range(70):
        if (play := random_play(random)).end:
            continue
        earlier = 0 if play.rules.double_turn else random.choice([0, 12])
        for action in random.choices([*STEPS, *TURNS], k=earlier):
            play = pressed(play, action, instant)
        piece, solid, rules, found = play.piece, play.solid, play.rules, set()
        by_spin = landings_by_spin(piece, solid, rules, play.spot, play.spin, instant)
        for spin, by_state in enumerate(by_spin):
            for state, corners in enumerate(by_state):
                for at in piece.form.grid.points(corners):
                    trial = start = pressed(play, None, instant)
                    legs = route_from(start, Spot(state, *at), spin, instant)
                    for action in actions_of(start.spot, legs):
                        trial = pressed(trial, action, instant)
                    assert locked(trial)[:2] == (spin, piece.form.cells(state, *at))
                    found.add(locked(trial))
                    kinds[spin] += 1
        assert found == by_keys(play, instant)
        plain = enumerate(landings(piece, solid, rules, play.spot, instant))
        points = piece.form.grid.points
        cells = {piece.form.cells(state, *at) for state, ats in plain for at in points(ats)}
        assert cells == {one[1] for one in found}
    assert min(kinds[SPIN], kinds[MINI]) > 10


def test_the_last_kick_of_five_makes_a_full_spin_of_a_mini():
    rules = {"gravity": "none", "clear": "none", "spin": "corners"}
    play = Play(level([SHAPES[1]], "X... ...X .X.X .... ....", (4, 8), queue="A", **rules))
    form, target = play.piece.form, Spot(1, 0, 0)
    assert form.spin_at("corners", play.solid, target) == MINI
    spun = landings_by_spin(play.piece, play.solid, play.rules)[SPIN]
    assert spun[target.state] & form.grid.bit(target.x, target.y)
    for action in actions_of(play.spot, route_from(play, target, SPIN)):
        play = pressed(play, action, False)
    assert locked(play)[:2] == (SPIN, form.cells(*target))
