"""The sieves and the exact cover count what the plain search counts."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import pytest

from game.engine.play.play import Play
from game.engine.rules.level import Queued
from game.formats.building import to_level
from game.formats.documents import read_data
from game.formats.problems import BadInputError
from game.search import prover
from game.search.accelerators.bounds.base import Bounds
from game.search.accelerators.sieves import bounds, rows, tilings
from game.search.accelerators.sieves.batch import walk
from game.search.prover import batch_round, prove, rounds
from game.search.prover.queue_trial import QueueTrial
from game.search.prover.solution_count import SolutionCounter
from tests.support.boards import level
from tests.support.counting import counts_alike
from tests.support.outside_levels import pentomino_tiling, perfect_clear
from tests.support.plain_search import can_be_won
from tests.support.small_levels import LEGEND, later_level, puzzle, small_level

TILINGS = Path(__file__).parents[1] / "cases" / "tilings.jsonl"


def calls_of(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(1) or original(*given))
    return calls


def valid(make, random):
    while True:
        with suppress(BadInputError):
            return make(random)


def packed_colors(pieces, random):
    """Columns without holes, but for a cell that floats now and then."""
    height = random.choice([4, 5])
    columns = ["".join(random.choices("RRRBBBNH", k=random.randint(0, height))) for _ in range(4)]
    text = " ".join(map("".join, zip(*(one.rjust(height, ".") for one in columns), strict=True)))
    if random.random() < 0.2:
        text = text.replace(".", "R", 1)
    counts = {"chain": 2, "cells": 5, "colors": 2, "rows": 2, "group": 4, "score": 40}
    goals = []
    for kind in random.sample(
        [*counts, "chain", "clear-board", "clear-board"], random.choice([1, 1, 2])
    ):
        color = random.choice([None, "red", "blue", "inert", "colored"])
        goal = {"kind": kind, "color": color if kind in ("cells", "group", "clear-board") else None}
        if kind in counts:
            goal |= {"count": counts[kind] + random.randint(-1, 1), "exact": random.random() < 0.4}
            goal["within"] = (
                None if kind in ("chain", "score") else random.choice(["phase"] * 3 + ["game"])
            )
        goals.append(goal)
    return level(
        random.sample(["? ?", "? ?", "?", "?. ??", "?.?", {"rows": ["?"] * 3, "turn": "cycle"}], 2),
        text,
        (4, height),
        LEGEND,
        queue=random.choices("AB", k=pieces),
        goal=goals,
        seed=random.randrange(99),
        gravity="block",
        clear=random.choice(["groups", "groups", "runs"]),
        match=random.choice([2, 3, 3, 4, 4, 5]),
        diagonals=random.random() < 0.5,
        colors=["red", "blue"],
        hold=random.random() < 0.3,
        hidden_rows=random.choice([0, 0, 1]),
        overflow=random.choice(["keep", "vanish"]),
        start_level=0,
    )


def counts_of(make, monkeypatch, plainly, deeper):
    """Short queues against the plain search. Longer ones against the prover's general search,
    which is tied to that."""
    counts = [counts_alike(valid(partial(make, 2), Random(seed))) for seed in range(plainly)]
    levels = [valid(partial(make, deeper[1]), Random(-seed)) for seed in range(deeper[0])]
    fast = [SolutionCounter(one, 2, False, listed=1).run().findings[1:5] for one in levels]
    monkeypatch.setattr(prover, "rounds_for", unbounded)
    assert fast == [SolutionCounter(one, 1, False, listed=1).run().findings[1:5] for one in levels]
    return counts + [solutions for solutions, *_ in fast]


def unbounded(start, movegen, short_first):
    return [rounds.Round(start, Bounds(), movegen, 1)]


def test_the_batch_where_columns_are_packed(monkeypatch):
    monkeypatch.setattr(batch_round, "FEWEST_LINES", 0)
    batched = calls_of(monkeypatch, walk.Walk, "wins")
    counts = counts_of(packed_colors, monkeypatch, 25, (20, 3))
    assert (len(batched) > 25, 10 < sum(map(bool, counts)) < 40) == (True, True)


def low_rows(pieces, random):
    """With as many cells as its pieces need for whole rows."""
    drawings = random.sample(["#", "##", "###", "#. ##", "## ##", "### .#.", ".## ##."], 2)
    choice = random.choice([{"hold": False}, {"hold": False}, {"hold": True}, {"tray": 2}])
    queue = random.choices("AB", k=pieces)
    added = sum(drawings["AB".index(name)].count("#") for name in queue)
    cells = ["."] * added + ["X"] * (-added % 4 + random.choice([0, 4]))
    cells.sort(key=lambda cell: random.random() + 0.6 * (cell == "X"))
    text = " ".join("".join(cells[n : n + 4]) for n in range(0, len(cells), 4))
    rules = {"gravity": "row", "flip": random.random() < 0.2, "start_level": 0, **choice}
    return level(drawings, text, (4, 5), queue=queue, goal={"kind": "clear-board"}, **rules)


def test_the_sieve_of_rows(monkeypatch):
    monkeypatch.setattr(bounds, "FEWEST_PIECES", 1)
    monkeypatch.setattr(rounds, "_SIEVE_BEAMS", (2,))
    sifted = calls_of(monkeypatch, rows.RowSieve, "live")
    counts = counts_of(low_rows, monkeypatch, 25, (30, 3))
    assert (len(sifted) > 55, 10 < sum(map(bool, counts)) < 50) == (True, True)


def hollow(pieces, random):
    cells = ["="] * 16
    for place in random.sample(
        [0, 1, 2, 4, 5, 6, 7, 9][: 2 * pieces + 2], pieces + random.randint(1, 2)
    ):
        cells[place] = "."
    text = " ".join("".join(cells[n : n + 4]) for n in range(0, 16, 4))
    drawings = random.sample(["#", "##", "??", "??", "###", "#. ##", "#.#", "#. .#"], 3)
    choice = random.choice([{"hold": False}, {"hold": True}, {"tray": 2}, {"tray": 4}])
    still = {"gravity": "none", "entry": "place", "clear": "none", "flip": random.random() < 0.3}
    return puzzle(drawings, text, random.choices("ABC", k=pieces), "fill", **still, **choice)


@pytest.mark.parametrize("is_large", [False, True])
def test_the_exact_cover_and_the_count_of_tilings(monkeypatch, is_large):
    monkeypatch.setattr(rounds, "_SMALL_COVER", 0 if is_large else 99)
    counted = calls_of(monkeypatch, tilings, "tilings_by_length")
    counts = counts_of(hollow, monkeypatch, 20, (60, 4))
    assert (bool(counted), 15 < sum(map(bool, counts)) < 70) == (is_large, True)


def test_pieces_in_two_parts_fill_hollows_of_any_size():
    still = {"gravity": "none", "entry": "place", "clear": "none", "hold": False}
    # The even columns are paired across or upright, and so are the odd ones.
    rows_apart = puzzle(["#.#"], "==== .... ==== ....", "AAAA", "fill", **still)
    assert SolutionCounter(rows_apart).run().findings.solutions == 4


def on_a_table(pieces, random):
    """For the bounds of lines that never move, and of a last piece that must touch its colour."""
    clear = random.choice(["lines", "lines", "groups", "runs"])
    text = " ".join("".join(random.choices("RB....", k=4)) for _ in range(random.randint(1, 4)))
    goal = random.choice([("clear-board",), ("clear-board",), ("rows", 2)])
    rules = {"entry": "place", "gravity": "none"} if clear == "lines" else {"gravity": "piece"}
    if clear == "lines":
        row, column = random.randrange(4), random.randrange(4)
        cross = [
            [".R"[(y == row or x == column) and random.random() < 0.5] for x in range(4)]
            for y in range(4)
        ]
        text = " ".join(map("".join, cross))
    drawings, queue = random.sample(["?", "??", "?.?", "?. ??"], 2), random.choices("AB", k=pieces)
    return puzzle(drawings, text, queue, *goal, clear=clear, diagonals=True, hold=False, **rules)


def test_the_bounds_where_little_moves(monkeypatch):
    assert 8 < sum(map(bool, counts_of(on_a_table, monkeypatch, 10, (50, 2)))) < 55


def test_forgetting_positions_changes_no_count():
    subject = level(
        ["##"], size=(4, 4), queue="AAAA", goal={"kind": "rows", "count": 1}, start_level=0
    )
    forgetful = SolutionCounter(subject)
    forgetful.memory = 1
    assert (
        forgetful.run().findings.solutions == SolutionCounter(subject).run().findings.solutions > 50
    )


def test_many_queues_are_answered_as_each_alone():
    queues = [(a, b) for a in (0, 1) for b in (0, 1)]
    subjects = [small_level(gravity, seed) for gravity in ("row", "piece") for seed in range(6)]
    subjects += [
        later_level(kind, seed) for kind in ("fill", "rows", "height") for seed in range(5)
    ]
    for subject in (one for one in subjects if not (one.stages or one.is_open_ended)):
        alone = (
            replace(subject, queue=tuple(Queued(subject.shapes[n]) for n in one)) for one in queues
        )
        expected = ["solved" if can_be_won(Play(one)) else "impossible" for one in alone]
        assert [*QueueTrial(subject, queues).run().results.values()] == expected


def loaded(data):
    return to_level(read_data(data).document)


def test_ten_piece_perfect_clears_agree_with_solution_finder(outside_cases):
    for case in outside_cases("ten_pieces.jsonl")[1::2]:
        found = prove(loaded(perfect_clear(case, case["queue"])), lambda: True, watchable=False)
        assert found.result == ("solved" if case["solvable"] else "impossible"), case["queue"]


def test_tilings_are_as_many_as_xcover_finds():
    for line in TILINGS.read_text().splitlines():
        case = json.loads(line)
        found = SolutionCounter(loaded(pentomino_tiling(case["rows"])), listed=1).run().findings
        assert (found.solutions, found.complete) == (case["solutions"], True), case["name"]
