"""The batch plays as the engine does: lock by lock, key by key, and over whole searches."""

from random import Random

import numpy as np
import pytest

from game.engine.board.grid import few_indices
from game.engine.play.play import Play
from game.engine.rules.lock import lock_piece, moment_of
from game.search import prover
from game.search.accelerators.bounds.base import Bounds
from game.search.accelerators.sieves.batch import reach, walk
from game.search.accelerators.sieves.batch.admission import can_be_batched
from game.search.accelerators.sieves.batch.chains import Chains, Needs
from game.search.accelerators.sieves.batch.lanes import UndecidedError, lane_for, plane_of
from game.search.accelerators.sieves.batch.layout import PlaneLayout
from game.search.accelerators.sieves.batch.placers import Placer, moves_in
from game.search.accelerators.sieves.batch.reactions_in_play import starters
from game.search.accelerators.sieves.batch.triggers import TriggerTest
from game.search.movegen.placements import landings, landings_by_spin
from game.search.prover import batch_round
from game.search.prover.round import Round
from game.search.prover.solution_count import SolutionCounter
from tests.support.batch_levels import batch_level, bundled_reactions
from tests.support.boards import level
from tests.support.counting import counts_alike, subject_for

TURNING = ("flip", "half_turn", "double_turn", "half_kicks")
SHAPES = ["####", "### .#.", ".## ##.", "#.. ###", "#.#", "##", "#. .#", "##. .## .#.", "#### #..."]


@pytest.fixture
def always_batched(monkeypatch):
    monkeypatch.setattr(batch_round, "FEWEST_LINES", 0)


def every_lock(play):
    """The board with the piece laid in each way, and the engine's chain from there."""
    piece, moment = play.piece, moment_of(play.tally)
    for state, corners in enumerate(landings(piece, play.solid, play.rules)):
        for at in few_indices(corners):
            lock = lock_piece(play.level, play.board, play.tally, piece, state, at, False)
            yield piece.laid_on(play.board, state, at), lock.chain, moment


def without_order(layout, planes):
    """Which plane a piece has makes no difference. One that falls in slabs may keep it longer."""
    parts = np.bitwise_or.reduce(planes[layout.wholes], keepdims=True)
    parts *= not layout.rules.gravity_traits.flattens_pieces
    return np.concatenate([planes[: layout.wholes.start], parts]).tolist()


def settles_alike(seed):
    """Gives how many phases and reactions there were."""
    play = Play(batch_level(seed)).lean_copy()
    if play.end or not can_be_batched(play) or not (locks := [*every_lock(play)]):
        return 0, 0
    (boards, expected, moments), layout, lane = (
        zip(*locks, strict=True),
        PlaneLayout(play),
        lane_for(32),
    )
    numbers = range(len(play.rules.reactions))
    chains = Chains(layout, layout.packed(boards, lane), Needs(True, numbers))
    try:
        chains.resolve(moments[0], at_rest=False)
    except UndecidedError:
        assert any(chain.is_restless or len(chain.steps) > 15 for chain in expected), seed
        return 0, 0
    settled = layout.packed([expected[number].board for number in chains.order], lane)
    assert without_order(layout, chains.planes) == without_order(layout, settled), seed
    clears = [[] for _ in boards]
    for phase in chains.phases:
        for number, count in zip(phase.which, phase.clears, strict=True):
            clears[number].append(count)
    assert clears == [chain.clears for chain in expected], seed
    firings = [[one for step in chain.reacted for one in step.firings] for chain in expected]
    times = [[sum(f.times for f in own if f.reaction == n) for own in firings] for n in numbers]
    assert chains.times.tolist() == times, seed
    return len(chains.phases), int(chains.times.sum())


def test_boards_come_to_rest_as_in_the_engine():
    phases, reactions = zip(*map(settles_alike, range(120)), strict=True)
    assert sum(count > 1 for count in phases) > 10
    assert sum(map(bool, reactions)) > 15


def events_foreseen(seed):
    """Of the second piece. Gives how many locks set something off, and how many were ruled out."""
    play = Play(batch_level(seed)).lean_copy()
    if play.end or not can_be_batched(play):
        return 0, 0
    layout = PlaneLayout(play)
    play.move(seed % 3 - 1)
    if not play.can_lock() or play.hard_drop().chain.is_restless or play.end:
        return 0, 0
    placer = Placer(play.piece, layout, bool(play.board.walls))
    planes = layout.packed([play.board], lane_for(32))
    due = [one for own in layout.reactions.due(moment_of(play.tally)) for one in starters(own)]
    loud, events, quiet = TriggerTest(layout, placer, planes, due).corners(), 0, 0
    resting = moves_in(placer.resting(layout.well(planes.dtype).solid(planes[0])))
    for slot, row in zip(resting.slots, resting.rows.tolist(), strict=True):
        at = (row.bit_length() - 1) * layout.grid.stride + int(placer.columns[slot])
        lock = play.level, play.board, play.tally, play.piece, int(placer.states[slot]), at, False
        chain, is_loud = lock_piece(*lock).chain, bool(loud[slot, 0] & row)
        assert is_loud or not (chain.clears or chain.reacted), seed
        events, quiet = events + bool(chain.clears or chain.reacted), quiet + (not is_loud)
    return events, quiet


def test_no_lock_that_sets_something_off_is_ruled_out():
    events, quiet = zip(*map(events_foreseen, range(500, 590)), strict=True)
    assert min(sum(events), sum(quiet)) > 100


def reaches_alike(seed):
    """Gives how many resting places could not be reached, and how many spins could."""
    random = Random(seed)
    shape = {
        "rows": random.choice(SHAPES).split(),
        "kicks": random.choice(["auto", "srs", "srs-i"]),
    }
    rules = {name: random.random() < 0.3 for name in TURNING}
    rules |= {"spin": random.choice(["immobile", "corners", "both"])}
    rules |= {"entry_at": random.choice([None, None, [2, 1]])}
    play = Play(level([shape], size=(7, random.choice([7, 20])), queue="A", **rules))
    piece, grid, layout, minds_spins = play.piece, play.board.grid, PlaneLayout(play), seed % 2
    places = [(x, y) for x in range(7) for y in range(random.randint(4, 7))]
    boards = [grid.mask(random.sample(places, random.randint(4, 14))) for _ in range(30)]
    placer, solid = Placer(piece, layout, False), plane_of(boards, grid, lane_for(16))
    moves, refused, spins = moves_in(placer.resting(solid)), 0, 0
    if minds_spins:
        ways = [landings_by_spin(piece, board, play.rules) for board in boards]
    else:
        ways = [[landings(piece, board, play.rules)] for board in boards]
    for is_spin in range(1 + minds_spins):
        allowed = reach.Reach(placer, layout, minds_spins).allows(solid, moves, bool(is_spin))
        ours = {
            (board, piece.form.cells(placer.states[slot], int(placer.columns[slot]), y))
            for board, slot, row in zip(*(one[allowed].tolist() for one in moves), strict=True)
            for y in [row.bit_length() - 1]
        }
        assert ours == {
            (board, piece.form.masks[state] << at)
            for board, own in enumerate(ways)
            for by_state in (own[1:] if is_spin else own[:1])
            for state, corners in enumerate(by_state)
            for at in few_indices(corners)
        }, seed
        refused, spins = (refused, len(ours)) if is_spin else (int((~allowed).sum()), 0)
    return refused, spins


@pytest.mark.parametrize("fewest", [0, 99], ids=["flooded", "asking the engine"])
def test_a_piece_reaches_what_keys_lead_to(monkeypatch, fewest):
    monkeypatch.setattr(reach, "_FEWEST_TO_FLOOD", fewest)
    refused, spins = zip(*map(reaches_alike, range(8 if fewest else 30)), strict=True)
    assert min(sum(refused), sum(spins)) > 20


def solutions_of(subject):
    counter = SolutionCounter(subject_for(subject), 1, False, listed=2)
    return counter.run()._lengths


def unbounded(start, movegen, short_first):
    return [Round(start, Bounds(), movegen, 1)]


def test_the_solutions_are_those_of_the_engine_alone(always_batched, monkeypatch):
    monkeypatch.setattr(walk, "_FIRST_LAYER", 40)
    levels = [one for one in map(batch_level, range(200, 270)) if one.board.grid.width == 4]
    levels = [one for one in levels if not (one.rules.hovers or one.rules.hold or one.rules.flip)]
    batched = [*map(solutions_of, levels)]
    monkeypatch.setattr(prover, "rounds_for", unbounded)
    assert batched == [*map(solutions_of, levels)]
    assert 5 < sum(map(bool, batched)) < len(levels)


BOMB = bundled_reactions()["01-bomb"]
ICE = bundled_reactions()["02-ice"]
LEGEND = {
    "o": {"color": "red", "special": "bomb"},
    "i": {"color": "red", "special": "ice"},
    "A": {"color": "red", "anchored": True},
    "=": {"wall": True},
}


@pytest.mark.parametrize(
    ("board", "goal", "rules"),
    [
        ("X... X..X", {"kind": "rows", "count": 2}, {}),
        ("=... =..X", {"kind": "rows", "count": 2}, {}),
        (".X.. X... =.XX X.XX", {"kind": "rows", "count": 2}, {"gravity": "row"}),
        (".A.. oA.. XA..", {"kind": "clear-anchored"}, BOMB),
        ("iii.", {"kind": "rows", "count": 2}, ICE),
    ],
)
def test_a_board_with_just_enough_cells_is_not_given_up(always_batched, board, goal, rules):
    legend = {char: kind for char, kind in LEGEND.items() if char in board}
    fields = {"goal": goal, "hold": False, "start_level": 0, **rules}
    assert counts_alike(level(["#", "##"], board, (4, 5), legend, queue="ABB", **fields))


HOLD_AND_STRIKE = {"when": "clear", "find": ["!"], "make": ["-"], "tests": {"R": {"color": "red"}}}
HOLD_AND_STRIKE["also"] = {"in": "well", "find": "R", "make": "x"}


@pytest.mark.parametrize(
    ("board", "rules"),
    [
        ("B... B... GGRR", {"gravity": "sticky", "clear": "groups", "match": 3}),
        ("XXXX", {"reactions": [HOLD_AND_STRIKE]}),
    ],
    ids=["a cell falls to its match", "a row is spared again"],
)
def test_a_last_lock_sets_off_what_it_does_not_touch(always_batched, board, rules):
    shapes = [{"rows": ["#"], "color": "blue"}, {"rows": ["#.#"], "color": "red"}]
    fields = {"goal": {"kind": "cells", "count": 2}, "hold": False, "start_level": 0, **rules}
    legend = {"R": {"color": "red"}, "B": {"color": "white"}, "G": {"color": "green"}}
    assert counts_alike(level(shapes, board, (4, 5), legend, queue="AB", **fields))


@pytest.mark.parametrize(
    ("source", "board", "goal"),
    [
        ("downbeat", "R... RR..", {"kind": "rows", "count": 2}),
        ("downbeat", "R... RR..", {"kind": "have", "count": 4, "special": "lit"}),
        ("double-up", "s... R.s.", {"kind": "have", "count": 1, "special": "8"}),
    ],
)
def test_shortcuts_past_reactions_lose_no_solution(always_batched, source, board, goal):
    rules = bundled_reactions()[source]
    name = rules["specials"][0]["name"]
    legend = {"R": {"color": "red"}, "s": {"color": "red", "special": name}}
    shapes = [{"name": "A", "rows": ["##"], "color": "red"}]
    queue = ["A", {"shape": "A", "specials": [name, name]} if name == "2" else "A", "A"]
    fields = {"goal": goal, "hold": False, "start_level": 0, "queue": queue, **rules}
    assert counts_alike(level(shapes, board, (4, 7), legend, **fields))


def test_steps_are_the_same_every_time_and_progress_moves_within_a_task():
    fields = {"queue": "TSLJ", "goal": {"kind": "chain", "count": 2}, "start_level": 0}
    subject = level(board="X..XXX XXXX.X X.XXXX", size=(6, 12), **fields)
    counters = [SolutionCounter(subject, listed=1) for _ in range(2)]
    first, second = ([one.progress for _ in one.steps()] for one in counters)
    assert first == second == sorted(first)
    assert len(set(first)) > counters[0].tasks + 2


def test_reactions_that_never_rest_are_left_to_the_engine(always_batched):
    specials = [{"name": "bomb", "next": "egg"}, {"name": "egg", "next": "bomb"}]
    flicker = {"when": "rest", "find": ["#"], "make": ["+"], "points": 1}
    fields = {"specials": specials, "reactions": [flicker], "hold": False, "start_level": 0}
    goal, legend = {"kind": "score", "count": 30}, {"o": LEGEND["o"]}
    assert counts_alike(level(["#"], "o...", (4, 4), legend, queue="AA", goal=goal, **fields))


def test_the_counts_are_those_of_the_plain_search(always_batched):
    counts = [counts_alike(batch_level(seed, 2)) for seed in range(300, 316)]
    assert 2 < sum(map(bool, counts)) < 14
