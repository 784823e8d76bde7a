import json

import pytest

from game.formats.building import to_level
from game.formats.documents import read_data
from game.formats.play.solutions import to_solution, why_unproven
from game.search.prover import prove
from tests.support.boards import SAMPLE, level
from tests.support.command import blockfall


def verdict(puzzle):
    return prove(puzzle, lambda: True)


def test_solve_prints_the_moves_of_each_source_in_order(tmp_path):
    for name, count in (("a", 1050), ("b", 1051)):
        (tmp_path / name).write_text(
            json.dumps(SAMPLE | {"goal": {"kind": "score", "count": count}})
        )
    status, out, _ = blockfall("solve", tmp_path / "a", tmp_path / "b", "--json")
    move = {"shape": "I", "hold": False, "state": 1, "cells": [[9, 3], [9, 4], [9, 5], [9, 6]]}
    answers = [{"result": "solved", "moves": [move]}, {"result": "impossible", "moves": []}]
    assert (status, [json.loads(line) for line in out.splitlines()]) == (0, answers)


def test_solve_refuses_an_endless_level():
    status, _, err = blockfall("solve", "survival")
    assert (status, "needs a fixed queue" in err) == (1, True)


def test_perfect_clears_agree_with_solution_finder(outside_cases):
    for board in outside_cases("perfect_clears.json")["boards"]:
        for result, queues in (("solved", board["solvable"]), ("impossible", board["unsolvable"])):
            for queue in queues:
                fields = {"gravity": "row", "hold": board["hold"], "start_level": 0}
                puzzle = level(
                    board=" ".join(board["rows"]),
                    queue=queue,
                    goal={"kind": "clear-board"},
                    **fields,
                )
                assert verdict(puzzle).result == result, queue


def test_running_out_of_time_is_unknown_not_impossible():
    puzzle = level(queue="SZ" * 10, goal={"kind": "chain", "count": 7})
    assert prove(puzzle, lambda: False).result == "unknown"


def test_a_long_easy_level_is_solved_without_a_complete_search():
    puzzle = level(queue="IOTSZJL" * 8, goal={"kind": "rows", "count": 20}, start_level=0)
    steps = iter(range(1, 2000))
    assert prove(puzzle, lambda: next(steps, 0) > 0).result == "solved"


@pytest.mark.parametrize(("speed", "result"), [(0, "solved"), (5, "solved"), (20, "unknown")])
def test_a_solution_must_survive_the_levels_real_speed(speed, result):
    board = "........X. " * 5 + "XXXXXXXXX."
    puzzle = level(["#"], board, queue="A", goal={"kind": "rows", "count": 1}, start_level=speed)
    assert verdict(puzzle).result == result


def test_a_stored_solution_is_replayed_and_never_trusted():
    puzzle = to_level(read_data(SAMPLE).document)
    solution = to_solution(verdict(puzzle).recording)
    assert why_unproven(puzzle, solution) == ""
    assert "does not win" in why_unproven(puzzle, solution.changed(inputs="drop 300"))


def test_random_pieces_are_proven_only_with_a_fixed_seed():
    fields = {"size": (4, 4), "goal": {"kind": "rows", "count": 1}, "start_level": 0}
    solution = read_data({"goal": {}, "solution": {"inputs": "drop 30"}}).document.solution
    assert "seed is not fixed" in why_unproven(level(["####"], **fields), solution)
    assert why_unproven(level(["####"], seed=7, **fields), solution) == ""
