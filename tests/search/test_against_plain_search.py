"""The prover's shortcuts never change an answer."""

from collections import Counter, defaultdict
from dataclasses import replace
from random import Random

import pytest

from game.engine.board import bodies
from game.engine.board.board import Slide
from game.engine.inputs import Action, taps
from game.engine.pieces.placement import Spot
from game.engine.play.play import Play
from game.engine.play.stages import play_of
from game.engine.rules.clears import CLEARS
from game.engine.rules.gate import STANDARD, WITH_REACTIONS, Known
from game.engine.rules.goals import GOALS, GoalKind
from game.engine.rules.gravity import GRAVITIES, Gravity
from game.engine.rules.rules import Rules
from game.engine.timing.game import Game
from game.formats.play.solutions import to_solution, why_unproven
from game.search.accelerators.bounds.selection import bounds_for
from game.search.movegen.placements import landings, landings_by_spin
from game.search.movegen.routes import actions_of, route_from
from game.search.prover import ProofSearch, has_no_goal, prove
from game.search.prover.transposition import transposition_key_for
from tests.support.boards import level
from tests.support.counting import counts_alike, subject_for
from tests.support.new_clears import NEW_CLEARS, blast
from tests.support.plain_search import can_be_won, successors
from tests.support.small_levels import (
    LEGEND,
    PLAIN_KINDS,
    later_level,
    puzzle,
    random_fields,
    small_level,
)

LEVELS, LATER_LEVELS = 36, 22


def agrees(subject):
    """Gives whether it can be won."""
    is_short = sum(len(part.queue) for part in subject.parts) < 3  # Or listing takes seconds.
    winnable = counts_alike(subject) > 0 if is_short else can_be_won(play_of(subject))
    found = ProofSearch(subject_for(subject), watchable=False).run().verdict
    assert found.result == ("solved" if winnable else "impossible")
    if has_no_goal(subject):
        return winnable
    assert not winnable or why_unproven(subject, to_solution(found.recording)) == ""
    return winnable


@pytest.mark.parametrize("gravity", GRAVITIES)
def test_the_verdict_is_that_of_the_plain_search(gravity):
    won = sum(agrees(small_level(gravity, seed)) for seed in range(LEVELS))
    assert LEVELS / 10 < won < LEVELS * 9 / 10


def wins_at_every_turn(play, identity, all_bounds, futures):
    """Searches the whole tree, and notes what becomes of each position."""
    if play.end:
        return play.end.won
    later = [wins_at_every_turn(one, identity, all_bounds, futures) for one in successors(play)]
    futures[identity(play.lean_copy())].add(any(later))
    assert not (any(later) and all(bounds.hopeless(play) for bounds in all_bounds))
    return any(later)


@pytest.mark.parametrize("gravity", GRAVITIES)
def test_no_position_on_the_way_is_mistaken_for_another_or_given_up(gravity):
    for seed in range(LEVELS, LEVELS + 15):
        start, futures = Play(small_level(gravity, seed)), defaultdict(set)
        wins_at_every_turn(
            start, transposition_key_for(start.level), list(bounds_for(start)), futures
        )
        assert all(len(answers) == 1 for answers in futures.values()), seed


@pytest.mark.parametrize("kind", PLAIN_KINDS)
def test_so_it_is_under_the_later_rules(kind):
    verdicts = set()
    for seed in range(LATER_LEVELS):
        subject = later_level(kind, seed)
        verdicts.add(agrees(subject))
        if seed % 4 == 0:
            start, futures = play_of(subject), defaultdict(set)
            if not start.end:
                wins_at_every_turn(
                    start, transposition_key_for(subject), list(bounds_for(start)), futures
                )
            assert all(len(answers) == 1 for answers in futures.values()), seed
    assert verdicts == {True, False}


@pytest.mark.parametrize("flip", [False, True])
def test_the_spins_in_reach_are_those_that_keys_lead_to(flip):
    random, spins, both = Random(flip), 0, 0
    for _ in range(150):
        rows = " ".join("".join(random.choices("X=...", k=5)) for _ in range(4))
        rules = {
            "flip": flip,
            "double_turn": random.random() < 0.5,
            "gravity": "none",
            "clear": "none",
        }
        drawing = random.choice(["###  .#.", ".##  ##.", "#.  ##", "#.  #.  ##", "#.#"])
        play = Play(level([drawing], rows, (5, 6), LEGEND, queue="A", start_level=0, **rules))
        pressed = {
            (one.board.filled ^ play.board.filled, one.tally.spins) for one in successors(play)
        }
        form, found = play.piece.form, set()
        for spin, by_state in enumerate(landings_by_spin(play.piece, play.solid, play.rules)):
            for spot in (
                Spot(n, *at) for n, ats in enumerate(by_state) for at in form.grid.points(ats)
            ):
                found.add((form.cells(*spot), spin))
                trial = Game(play.level)
                legs = route_from(play, spot, spin)
                trial.tick(taps(*actions_of(play.spot, legs), Action.DROP))
                made = trial.play.board.filled ^ play.board.filled, trial.play.tally.spins
                assert made == (form.cells(*spot), spin)
        assert found == pressed
        spins += sum(spin for _, spin in found)
        both += len(found) - len({cells for cells, _ in found})
    assert spins > 30
    assert (both > 0) == flip


def test_points_for_dropping_never_give_a_wrong_verdict():
    results = Counter()
    for count in range(2, 130, 3):
        puzzle_ = puzzle(["?? ?."], "XX.X", "A", "score", count, scoring="modern", hold=False)
        winnable, found = can_be_won(Play(puzzle_), True), prove(puzzle_, lambda: True)
        results[found.result] += 1
        assert found.result != ("impossible" if winnable else "solved")
    assert results["solved"] > 30
    assert results["impossible"] > 0


UNTURNED = [{"rows": [row], "turn": "none"} for row in ("?", "??.?")]
# Random levels seldom turn on one part of the identity. In each of these, every win passes a
# position that differs only in that part from a dead one that is searched before it.
ALIKE_BUT_FOR = {
    "anchors": puzzle(
        UNTURNED, "XX.X AA.A AA.A XX.X", "ABA", "clear-anchored",
        gravity="none", entry="place", hold=False,
    ),
    "pieces": puzzle(
        ["??", "???"], ".AX. X..A XXXX", "BAA", "score", 40, fall="after-clear", hold=False
    ),
    "colours": puzzle(
        ["??", "?? ??"], "B.BR R.B.", "BAA", "score", 60, seed=38,
        clear="groups", gravity="none", hold=False,
    ),
    "score": puzzle(
        ["??", "?? ??"], ".X.. AAXX ....", "ABAB", "score", 80, gravity="block", hold=False
    ),
    "pieces played": puzzle(
        ["?", "??"], "ABN. N.RR B...", "AABA", "score", 50, gravity="mass", hold=False
    ),
}  # fmt: skip


@pytest.mark.parametrize("part", ALIKE_BUT_FOR)
def test_a_win_is_not_lost_among_positions_that_look_alike(part):
    assert agrees(ALIKE_BUT_FOR[part])


def test_cells_are_not_counted_on_where_walls_or_garbage_do_their_work():
    assert agrees(puzzle(["?"], "==R.", "A", "rows", 1))
    assert agrees(puzzle(["?"], "", "AA", "rows", 1, hold=False, garbage={"every_pieces": 1}))


def test_a_piece_in_two_parts_can_fill_two_hollows():
    rules = {"gravity": "none", "entry": "place", "clear": "none"}
    assert agrees(puzzle(["?.?"], "=.=. ==== ==== ====", "A", "fill", **rules))


@pytest.mark.parametrize(("board", "winnable"), [("", False), ("X.XX X.XX X.XX", True)])
def test_a_double_turn_needs_a_blocked_one(board, winnable):
    """Only a half turn brings the pair upside down."""
    pair = {"rows": ["?", "?"], "pivot": [0, 1], "kicks": {"R>2": [], "L>2": []}}
    queue = [{"shape": "A", "colors": ["#ff0000", "#0000ff"]}]
    subject = level(
        [pair], board, (4, 4), queue=queue, double_turn=True, gravity="none", clear="none"
    )
    play = Play(subject)
    upside_down = any(
        one.board.colors["#ff0000"] << 5 == one.board.colors["#0000ff"] for one in successors(play)
    )
    assert upside_down == bool(landings(play.piece, play.solid, play.rules)[2]) == winnable


def test_the_ways_through_early_stages_meet_again():
    easy = {"board": {}, "queue": ["T"], "goal": {"kind": "height", "count": 1}}
    last = easy | {"goal": {"kind": "height", "count": 9}}
    turns = iter(range(100))
    found = prove(
        level(stages=[easy] * 6 + [last], start_level=0), lambda: next(turns, None) is not None
    )
    assert found.result == "impossible"


def test_the_levels_own_limit_can_finish_a_stage_that_cannot_be_won():
    stages = [{"goal": {"kind": "rows", "count": 4}}, {}]
    assert agrees(level(["#"], size=(4, 4), queue="AAA", stages=stages, limits={"pieces": 1}))


def test_two_runs_can_share_a_cell():
    rules = {"clear": "runs", "gravity": "none", "entry": "place", "colors": ["red"]}
    assert agrees(puzzle(["?"], "R... R... .RR.", "A", "rows", 2, **rules))


def red_and_loose_cells_drift_left(board):
    """It breaks every promise that a gravity can make."""
    free = board.grid.cells & ~board.filled
    drifting = board.colors.get("#ff0000", 0) | board.filled & ~sum(board.pieces)
    cells = drifting & ~board.anchored & free << 1
    return [Slide(cells, down=0, left=1)] if cells else []


def test_a_gravity_that_promises_nothing_gets_true_proofs(monkeypatch):
    stages = (red_and_loose_cells_drift_left, *GRAVITIES["block"].movements)
    monkeypatch.setitem(GRAVITIES, "drift", Gravity(stages, bodies.by_cell))
    # Its first two columns are empty, so one cell could never finish a row without the drift.
    for goal in (["clear-board"], ["rows", 1]):
        assert agrees(puzzle(["?"], "..R. ..RR", "A", *goal, gravity="drift", hold=False))
    assert sum(agrees(small_level("drift", seed)) for seed in range(LEVELS)) > LEVELS / 10


@pytest.mark.parametrize(
    "cells",
    [lambda board: board.inert, lambda board: board.colors.get("#ff0000", 0)],
    ids=["inert", "red"],
)
def test_a_goal_that_promises_nothing_gets_true_proofs(monkeypatch, cells):
    monkeypatch.setitem(GOALS, "new", GoalKind(to_clear=cells))
    won = 0
    for seed in range(LEVELS):
        fields = random_fields(Random(seed), most_pieces=2) | {"kind": "new", "count": None}
        won += agrees(puzzle(gravity="row", **fields))
    assert LEVELS / 10 < won < LEVELS * 9 / 10


def level_under(clear, seed, **more):
    random = Random(f"{clear} {seed}")
    fields = random_fields(random, most_pieces=2) | {"clear": clear, "match": random.choice([3, 5])}
    if fields["kind"] == "endless":
        fields |= {"kind": "clear-board"}
    if random.random() < 0.5:
        fields["board"] = random.choice(["RR.. RRR.", "B..B RR.R", "XX.X XX.X X.A.", "R... R.RR"])
    return puzzle(gravity=random.choice([*GRAVITIES]), **fields, **more)


# Random levels seldom turn on one bound. The bundled rules could win none of these.
WON_AGAINST_A_BOUND = {
    "blast": [("A... XX.X", "A", "clear-anchored")],
    "squares": [("R... RR..", "A", "clear-board"), ("R.R. RRR.", "A", "rows", 2)],
    "far-apart": [("", "AA", "rows", 1)],
}


@pytest.mark.parametrize("name", NEW_CLEARS)
def test_a_clear_rule_that_promises_nothing_gets_true_proofs(monkeypatch, name):
    monkeypatch.setitem(CLEARS, name, NEW_CLEARS[name])
    for board, queue, *goal in WON_AGAINST_A_BOUND.get(name, ()):
        rules = {"gravity": "none", "entry": "place", "match": 5, "colors": ["red"], "hold": False}
        assert agrees(puzzle(["?"], board, queue, *goal, clear=name, **rules))
    won = sum(agrees(level_under(name, seed)) for seed in range(LEVELS))
    assert LEVELS / 10 < won < LEVELS * 9 / 10


@pytest.fixture
def fade_is_new(monkeypatch):
    """As if `fade` had just been added, and no shortcut had been told of it."""
    rules = {name: values for name, values in STANDARD.fields[Rules].items() if name != "fade"}
    for gate in (STANDARD, WITH_REACTIONS):
        monkeypatch.setattr(gate, "_limits", Known({**STANDARD.fields, Rules: rules})._limits)


def test_a_new_field_that_changes_what_clears_gets_true_proofs(monkeypatch, fade_is_new):
    def find(board, rules):
        return max(blast(board, rules), NEW_CLEARS["red-pairs"].find(board, rules))

    monkeypatch.setitem(CLEARS, "rows", CLEARS["rows"]._replace(find=find))
    won = sum(agrees(level_under("rows", seed, fade=100)) for seed in range(LEVELS))
    assert LEVELS / 10 < won < LEVELS * 9 / 10


def test_a_new_field_that_changes_how_pieces_move_never_gets_a_false_proof(
    monkeypatch, fade_is_new
):
    def move_through_cells(play, dx, dy=0, move=Play.move):
        solid, play.solid = play.solid, 0 if play.rules.fade else play.solid
        has_moved, play.solid = move(play, dx, dy), solid
        return has_moved

    monkeypatch.setattr(Play, "move", move_through_cells)
    sealed = puzzle(["?"], "=X== X.XX", "A", "rows", 2, gravity="none")
    ghostly = replace(sealed, rules=replace(sealed.rules, fade=100))
    play = Play(ghostly)
    while play.move(0, -1):
        pass
    assert play.hard_drop().end.won
    assert prove(sealed, lambda: True).result == "impossible"
    assert prove(ghostly, lambda: True).result != "impossible"
