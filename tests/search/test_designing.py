"""What the prover tells a designer, and what it offers."""

import json

import pytest

from editor.model.puzzle.queue_search import QueueSearch
from editor.model.puzzle.uniqueness import UniquenessSearch
from game.engine.play.play import Play
from game.formats.building import to_level
from game.formats.documents import write_json
from game.formats.play.queue_patterns import queues_in
from game.formats.play.solutions import recording_of, why_unproven
from game.formats.problems import BadInputError
from game.jobs.scheduler import Scheduler
from game.search.prover.nearest_miss import NearestMiss
from game.search.prover.solution_count import SolutionCounter
from game.search.prover.solutions import key_of, moves_in, plays_through
from game.search.prover.spare_pieces import SparePieces
from game.text import proofs
from game.ui.views.solution_view import in_one_picture
from tests.support.boards import level, level_doc
from tests.support.command import blockfall
from tests.support.desktop import wait_for
from tests.support.outside_levels import perfect_clear
from tests.support.plain_search import solutions

EMPTY = {"kind": "clear-board"}
UNTIMED = {"start_level": 0, "hold": False, "gravity": "row"}


def dominoes(queue, board="XX..", goal=EMPTY, **fields):
    return level_doc(["##", "#"], board, (4, 4), queue=queue, goal=goal, **UNTIMED | fields)


def found_in(doc, **limits):
    return SolutionCounter(to_level(doc), **limits).run().findings


def written(tmp_path, doc):
    (path := tmp_path / "level.json").write_text(write_json(doc))
    return path


def test_count_gives_the_shortest_win_and_how_many_there_are(tmp_path):
    path = written(tmp_path, doc := dominoes("AAA"))
    status, out, _ = blockfall("solve", path, "survival", "--count", "--json")
    first, refused = map(json.loads, out.splitlines())
    assert (first["solutions"], first["complete"]) == (len(solutions(Play(to_level(doc)))), True)
    assert (first["shortest"], first["moves"][0]["cells"]) == (1, [[2, 0], [3, 0]])
    assert (status, refused["solutions"], refused["complete"]) == (1, 0, False)


def test_a_count_that_is_cut_short_says_so_and_why():
    found = found_in(dominoes("A" * 6, "", {"kind": "rows", "count": 1}), most=20)
    assert (found.complete, found.shortest, found.is_shortest) == (False, 2, True)
    assert (found.solutions > 20, "stops after 20" in found.note) == (True, True)
    hurried = SolutionCounter(level(queue="IOTSZJL", goal={"kind": "rows", "count": 2})).run(
        lambda: False
    )
    assert (hurried.findings.complete, hurried.findings.verdict.result) == (False, "unknown")


def test_wins_that_the_speed_prevents_are_not_counted():
    board, goal = "........X. " * 5 + "XXXXXXXXX.", {"kind": "rows", "count": 1}
    found = found_in(level_doc(["#"], board, queue="A", goal=goal, start_level=20))
    assert (found.solutions, found.complete, found.verdict.result) == (0, False, "unknown")


def test_other_processes_count_the_same():
    doc = dominoes("AABBA", "X...", {"kind": "rows", "count": 2}, hold=True)
    scheduler = Scheduler(SolutionCounter(to_level(doc), shares=32), 2)
    scheduler.start()
    try:
        wait_for(lambda: scheduler.poll() and scheduler.is_done, "the count")
    finally:
        scheduler.cancel()
    assert scheduler.work.findings[1:5] == found_in(doc)[1:5]


@pytest.mark.parametrize(
    ("queue", "unplayed", "removable"),
    [("BB", set(), set()), ("ABB", {1, 2}, {0}), ("BA", set(), {0})],
)
def test_which_pieces_a_level_can_do_without(queue, unplayed, removable):
    doc = dominoes(queue, goal={"kind": "rows", "count": 1})
    work = SparePieces(to_level(doc), found_in(doc).verdict.moves).run()
    assert (work.unplayed, work.removable, work.are_all_needed) == (
        unplayed,
        removable,
        queue == "BB",
    )


@pytest.mark.parametrize(
    ("goal", "said"),
    [(EMPTY, "leaves 1 cell"), ({"kind": "rows", "count": 2}, "gets only this far: Clear 1 row")],
)
def test_the_nearest_miss(goal, said):
    subject = to_level(dominoes("BA", goal=goal))
    assert proofs.miss(NearestMiss(subject).run().miss, subject) == f"The nearest miss {said}."


def test_one_picture_shows_later_moves_where_their_rows_were():
    subject = level(["#"], ".XXX .XXX", (4, 4), queue="AA", goal=EMPTY, **UNTIMED)
    moves = SolutionCounter(subject).run().findings.verdict.moves
    together = in_one_picture(plays_through(subject, moves), moves)
    assert [one.cells for one in moves + together] == [[(0, 0)], [(0, 0)], [(0, 0)], [(0, 1)]]


PAIRS = {"gravity": "block", "clear": "groups", "match": 3, "colors": ["red", "blue"]}
BOARDS = {
    "rows": level_doc("tetrominoes", "X....X XX..XX", (6, 6), goal={"kind": "rows", "count": 2}),
    "colours": level_doc(
        ["? ?"], "R... BB..", (4, 5), {"R": {"color": "red"}, "B": {"color": "blue"}},
        goal={"kind": "chain", "count": 2}, **PAIRS,
    ),
    "tiling": level_doc(
        "pentominoes", "===== ..... ..... .....", (5, 4),
        goal={"kind": "fill"}, gravity="none", entry="place", clear="none",
    ),
}  # fmt: skip


@pytest.mark.parametrize("kind", BOARDS)
def test_each_queue_that_is_found_wins_and_needs_its_length(kind):
    work = QueueSearch(BOARDS[kind])
    offers = work.run(lambda: len(work.offers) < 2).offers
    assert offers
    for offer in offers:
        assert why_unproven(to_level(offer.level), offer.level.solution) == ""
        assert found_in(offer.level).shortest == len(offer.level.queue)


def test_no_queue_is_offered_for_a_board_that_none_can_win():
    assert QueueSearch(level_doc(["## ##"], "X...", (4, 4), goal=EMPTY), 2).run().offers == []


@pytest.mark.parametrize(
    "doc",
    [
        dominoes("AAA"),
        dominoes("AB", "X... X.XX", {"kind": "rows", "count": 1}, hold=True),
        dominoes("AA", "X..X X..X"),
    ],
)
def test_each_repair_leaves_the_intended_solution_alone(doc):
    found = found_in(doc)
    intended = found.verdict.moves
    offers = UniquenessSearch(doc, intended, found).run().offers
    assert (found.solutions > 1, len(offers) > 0) == (True, True)
    for offer in offers:
        changed = to_level(offer.level)
        assert len(solutions(Play(changed))) == 1, offer.label
        assert key_of(moves_in(changed, recording_of(offer.level.solution))) == key_of(intended)


def test_patterns_expand_as_solution_finder_expands_them(outside_cases):
    for case in outside_cases("imports/queue_patterns.jsonl"):
        if case.get("refuse"):
            with pytest.raises(BadInputError):
                queues_in(case["text"], "IOTSZJL")
        else:
            queues = sorted(map("".join, queues_in(case["text"], "IOTSZJL")))
            assert (len(queues), queues) == (case["distinct"], case.get("queues", queues)), case


def test_a_pattern_takes_longer_names():
    names = ["Y", "Y'", "Big L", "l", "L", "a,b"]
    assert queues_in('big l, [Y\' Y]! "a,b"', names) == [
        ("Big L", "Y", "Y'", "a,b"),
        ("Big L", "Y'", "Y", "a,b"),
    ]
    assert queues_in("lL # and a comment", names) == [("l", "L")]


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("T,Q", "character 3"),
        ("T;TT", "different lengths"),
        ("*!*!", "more than the limit"),
        (" ", "names no piece"),
        ("*p" + "9" * 5000, "must draw from 1 to 7"),
    ],
    ids=range(5),
)
def test_a_bad_pattern_is_refused_with_place_and_cause(pattern, cause):
    with pytest.raises(BadInputError, match=cause):
        queues_in(pattern, "IOTSZJL")


def test_queues_agree_with_solution_finder(outside_cases, tmp_path):
    board = outside_cases("perfect_clears.json")["boards"][0]
    data = {key: value for key, value in perfect_clear(board, "").items() if key != "queue"}
    status, out, _ = blockfall("solve", "-", "--queues", "*p4", "--json", given=json.dumps(data))
    assert (status, json.loads(out)) == (0, {"queues": 840, "solved": 514, "unknown": 0})


def test_a_board_without_a_goal_is_to_be_emptied():
    board = json.dumps({"rules": {"gravity": "row"}, "board": {"rows": ["XXXXXXXX.."] * 2}})
    status, out, err = blockfall("solve", "-", "--queues", "*", given=board)
    assert (status, "1 of 7 queues" in out, "These cannot: I T S Z J L" in out) == (0, True, True)
    assert "an empty board" in err
