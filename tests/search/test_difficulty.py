"""The simulated difficulty, on boards that differ in one thing, and against another player."""

import json

import pytest

from editor.model.puzzle.appraisal import Appraisal
from game.cli.main import main
from game.formats.building import to_level
from game.formats.documents import write_json
from game.formats.play.solutions import to_solution
from game.jobs.ratings import rating_of_level
from game.replays.stored_moves import stored_moves
from game.search.difficulty import HARDEST, finished, rating_of
from game.search.prover import prove
from game.search.prover.solution_count import SolutionCounter
from tests.support.backtracker import effort, rank_correlation
from tests.support.boards import level, level_doc
from tests.support.documents import bundled_packs
from tests.support.special_levels import BLAST, bomb_level

PLAIN = {"start_level": 0, "hold": False, "gravity": "row"}
EMPTY = {"kind": "clear-board"}
TWO_AT_ONCE = {"kind": "rows", "count": 2, "within": "phase"}


def rows(count):
    return {"kind": "rows", "count": count}


def puzzle(board, queue, goal, shapes="tetrominoes", **rules):
    size = len(board.split()[0]), 8
    return level(shapes, board, size, queue=queue, goal=goal, **PLAIN | rules)


def figure(subject):
    return finished(rating_of(subject)).difficulty


def test_a_tuck_is_harder_than_the_same_gap_open_and_a_spin_harder_still():
    boards = "...... ....XX", "X..... ....XX", "X.X... ..X..X"
    open_gap, tuck, spin = (figure(puzzle(one, "AA", rows(1), ["##"])) for one in boards)
    assert open_gap < tuck < spin


def test_a_needed_hold_is_harder_than_none():
    board = "XX..XX XX..XX"
    assert figure(puzzle(board, "OS", EMPTY, hold=True)) + 0.3 < figure(
        puzzle(board, "SO", EMPTY, hold=True)
    )


def test_a_tempting_clear_that_fails_makes_it_harder():
    """Both are won by two dominoes that stand. Where the first can lie, it clears too soon."""
    boards = "XXXX.. XXXX..", "X.XXX. X.XXX."
    tempting, plain = (puzzle(one, "AA", TWO_AT_ONCE, ["##"]) for one in boards)
    assert figure(tempting) > figure(plain) + 0.5


def test_more_solutions_make_it_easier():
    few, many = (puzzle("XX....XX XX....XX", "JJ", rows(count)) for count in (2, 1))
    counts = [SolutionCounter(one).run().findings.solutions for one in (few, many)]
    assert counts[0] < counts[1]
    assert figure(few) > figure(many)


def test_a_roof_above_the_place_of_entry_makes_no_tuck():
    board = "====== ...... ...... ...... ...... ...... XX..XX XX..XX"
    assert figure(puzzle(board, "O", EMPTY, entry_at=[2, 2])) == 0


UNUSUAL = {
    "stages": lambda: level(
        ["##"], size=(4, 4), stages=[{"queue": ["A", "A"], "goal": rows(1)}] * 2, **PLAIN
    ),
    "a tray": lambda: puzzle("X..XX. XX.X..", "ABA", rows(2), ["##", "## #."], tray=3),
    "reactions": lambda: to_level(
        bomb_level("X.....", "bX....", queue=["I"], goal=EMPTY, rules=PLAIN)
    ),
    "thousands of solutions": lambda: puzzle("X.....", "LJTOI", rows(1)),
    "a hundred pieces": lambda: puzzle("....", "A" * 100, rows(100), ["####"]),
    "a score": lambda: puzzle("XX..XX XX..XX", "IO", {"kind": "score", "count": 20}),
    "a huge score": lambda: to_level(
        bomb_level(
            "X.....",
            "bX....",
            queue=["I"],
            goal={"kind": "score", "count": 10**6},
            rules=PLAIN | {"reactions": [BLAST | {"points": 10**6}]},
        )
    ),
}


@pytest.mark.parametrize("kind", UNUSUAL)
def test_any_level_with_a_win_gets_a_figure_in_a_bounded_number_of_steps(kind, monkeypatch):
    monkeypatch.setattr(
        "game.search.difficulty.surveys._STEPS_OF_A_SURVEY", 20
    )  # Only to save time.
    subject = UNUSUAL[kind]()
    stored = prove(subject, lambda: True).moves
    steps = rating_of(subject, stored)
    with pytest.raises(StopIteration) as end:
        [next(steps) for _ in range(5000)]
    assert 0 <= end.value.value.difficulty < HARDEST


def test_a_level_without_a_win_has_no_figure():
    assert finished(rating_of(puzzle("XX..XX", "I", EMPTY))) is None


@pytest.mark.parametrize("steps_of_a_survey", [300, 1])
def test_the_editor_the_command_and_lists_give_one_figure(
    steps_of_a_survey, monkeypatch, tmp_path, capsys
):
    """Also where the count finds more solutions than the survey on which a list relies."""
    monkeypatch.setattr("game.search.difficulty.surveys._STEPS_OF_A_SURVEY", steps_of_a_survey)
    doc = level_doc(board="X..... XX...X", size=(6, 8), queue="LJT", goal=rows(2), **PLAIN)
    subject = to_level(doc)
    found = SolutionCounter(subject).run().findings
    doc = doc.changed(solution=to_solution(found.verdict.recording))
    (path := tmp_path / "level.json").write_text(write_json(doc), encoding="utf-8")
    in_editor = Appraisal(subject, stored_moves(subject, doc.solution), found).run().rating
    main(["solve", str(path), "--count", "--json"])
    said = json.loads(capsys.readouterr().out)
    assert found.solutions > 3
    assert in_editor == rating_of_level(doc)
    assert said["difficulty"] == in_editor.difficulty


def test_a_player_of_another_design_finds_the_same_puzzles_hard():
    """All have two pieces, so counting them would tell nothing."""
    docs = [one for pack in bundled_packs() for one in pack.levels if len(one.queue) == 2]
    figures = [rating_of_level(one).difficulty for one in docs]
    efforts = [effort(to_level(one)) for one in docs]
    assert len(docs) > 15
    assert rank_correlation(figures, efforts) > 0.6
    assert max(figures) < 2.5, "two pieces cannot be harder than trying every move in turn"
