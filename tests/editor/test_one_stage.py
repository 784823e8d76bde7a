"""Every tool of the prover works on one stage, whatever the others are."""

import json
from pathlib import Path

import pytest

from editor.model.puzzle.queue_search import QueueSearch
from editor.model.puzzle.subject import subject_of
from editor.model.puzzle.uniqueness import UniquenessSearch
from game.engine.play.stages import play_of
from game.formats.building import to_level
from game.formats.documents import bundled_mode, read_json, write_json
from game.formats.play.solutions import why_unproven
from game.formats.play.stage_runs import stage_alone
from game.formats.sources import read_file
from game.search.prover.solution_count import SolutionCounter
from game.search.prover.solutions import following
from tests.support.boards import level_doc
from tests.support.command import blockfall
from tests.support.desktop import wait_for
from tests.support.local_jobs import search_locally
from tests.support.plain_search import solutions

FAULTS = Path(__file__).parents[1] / "cases/faults"
MIXED = FAULTS / "prove-mixed-stages.json"
EMPTY, ROW = {"kind": "clear-board"}, {"kind": "rows", "count": 1}
ENDLESS = {"goal": {"kind": "rows", "count": 3}, "board": {"rows": []}}


@pytest.fixture(autouse=True)
def _local(monkeypatch):
    search_locally(monkeypatch)


def stage(rows, queue, goal=EMPTY):
    given = {"board": {"rows": rows.split()}} if rows else {}
    return given | {"goal": goal} | ({"queue": list(queue)} if queue else {})


def staged(*stages, shapes=("##", "#"), **fields):
    rules = {"start_level": 0, "hold": False, "gravity": "row"} | fields
    return level_doc(list(shapes), "", (4, 4), stages=list(stages), **rules)


def subject(doc, number, **more):
    return subject_of(doc, to_level(doc), number, **more)


def counted(level):
    return SolutionCounter(level).run().findings


def first_offer(user):
    wait_for(lambda: user.wait(0.05) or user.sees("1 solution ·"), "an offer")


def test_a_stage_is_proven_beside_an_endless_one_and_the_level_is_not(user):
    session = user.open(MIXED).session
    user.keys("F6")
    user.waits_to_see("Simulated difficulty")
    assert all(map(user.sees, ("4 solutions", "Solution 1 of 4", "Idea: ", "Stage proven")))
    assert ("proven" in user.app.ui.controls, session.history.unsaved) == (False, False)
    user.click("stage:all", "prove")
    assert user.sees("Stage 2 has no list of pieces")


def test_a_queue_is_found_for_a_stage_and_undone(user):
    user.app.edit(doc := staged(stage("XXX.", "B"), stage("XX..", ""), ENDLESS, start_level=1))
    session = user.screen.session
    user.click("tab:goal", "stage:all", "find-a-queue")
    first_offer(user)
    user.click("use")
    own = doc.stages[1].changed(queue=("A",), rules=doc.stages[1].rules.changed(start_level=0))
    assert session.whole == doc.changed(stages=(doc.stages[0], own, doc.stages[2]))
    user.keys("Ctrl+Z")
    assert session.whole is doc


def test_the_queue_of_an_only_stage_proves_the_level():
    doc = read_file(FAULTS / "find-queue-in-stage.json").document
    work = QueueSearch((only := subject(doc, 0, gets_queue=True)).doc, 2)
    whole = only.put_back(doc, work.run(lambda: not work.offers).offers[0].level)
    assert (whole.queue, len(whole.stages[0].queue)) == (None, 2)
    assert why_unproven(to_level(whole), whole.solution) == ""


def test_a_later_stage_is_made_unique_and_only_it_changes(user):
    user.app.edit(doc := staged(ENDLESS, stage("XX..", "AAA"), stage("XX..", "BA")))
    session = user.screen.session
    user.click("stage:2")
    user.keys("F6")
    user.waits_to_see("Never needed: pieces 2 and 3")
    user.click("make-unique")
    first_offer(user)
    user.click("use")
    assert session.whole == doc.changed(
        stages=(doc.stages[0], doc.stages[1].changed(queue=("A",)), doc.stages[2])
    )
    user.click("stage:3", "prove")
    user.waits_to_see("The nearest miss leaves 1 cell.")


def test_a_stage_is_played_alone_with_hints_and_a_win_proves_it(user):
    user.app.edit(staged(ENDLESS, stage("X..X", "A"), ENDLESS))
    editor = user.screen
    user.click("stage:2")
    user.keys("Shift+F5", "H", "H")
    user.waits_to_see("outline")
    user.keys("Space")
    user.wait(3)
    user.click("leave")
    assert (user.screen, user.sees("Stage proven"), editor.history.unsaved) == (editor, True, False)


def test_the_whole_is_still_proven_and_its_win_shows_in_each_stage(user):
    user.app.edit(doc := staged(stage("X..X", "A"), stage("XXX.", "B")))
    session, prover = user.screen.session, user.screen.proof
    user.click("tab:goal", "stage:all", "prove")
    user.waits_to_see("Shortest win: 2 pieces")
    assert why_unproven(to_level(doc), session.whole.solution) == ""
    user.click("stage:2")
    assert [move.cells for move in prover.stored_moves()] == [[(3, 0)]]


def test_a_stage_on_an_unknown_stack_is_offered_a_board(user):
    user.app.edit(staged(ENDLESS, stage("", "", ROW)))
    session = user.screen.session
    user.click("stage:2", "tab:goal", "find-a-queue")
    assert user.sees("stage 1 has no list of pieces")
    user.click("own-board")
    assert subject(session.document(), 1).run.numbers == range(1, 2)


def test_a_stage_without_a_board_is_judged_on_the_stack_that_it_gets():
    doc = staged(ENDLESS, stage("X... XXX.", "B", ROW), stage("", "", EMPTY), ENDLESS)
    run = subject(doc, 2, gets_queue=True)
    assert run.run.name == "stages 2 and 3"
    work = QueueSearch(run.doc)
    offer = work.run(lambda: not work.offers).offers[0]
    changed = run.put_back(doc, offer.level)
    assert changed.changed(stages=()) == doc.changed(stages=())
    assert [new == old for new, old in zip(changed.stages, doc.stages, strict=True)] == [1, 1, 0, 1]
    assert len(solutions(play_of(subject(changed, 2).level))) == offer.findings.solutions > 0


def test_several_stages_are_made_unique_together():
    doc = staged(stage("XXX.", "B"), stage("XX..", "AAA"))
    found = counted(to_level(doc))
    offers = UniquenessSearch(doc, found.verdict.moves, found).run().offers
    assert offers[0].label.startswith("Stage 2: ")
    whole = subject(doc, None).put_back(doc, offers[0].level)
    assert len(solutions(play_of(to_level(whole)))) == 1
    assert why_unproven(to_level(whole), whole.solution) == ""


def test_a_stage_that_goes_on_with_the_levels_queue_needs_the_one_before():
    doc = staged(stage("XXX.", ""), stage("XX..", ""), queue="BA")
    assert counted(subject(doc, 1).level).solutions == 1
    assert subject(doc, 1, gets_queue=True).run.numbers == range(1, 2)


@pytest.mark.parametrize("seed", range(2))
def test_a_stage_alone_is_dealt_as_in_the_whole_level(seed):
    second = stage("X...", "BBBBBB", ROW) | {"garbage": {"start": 2}}
    doc = staged(stage("XXX.", "A"), second, shapes=("#", "??"), seed=seed)
    first = counted(subject(doc, 0).level).verdict.moves
    there = following(play_of(to_level(doc)), first, must_win=False)[-1][0]
    alone = play_of(subject(doc, 1).level)
    assert (alone.board, alone.piece.colors) == (there.board, there.piece.colors)
    assert [one.colors for one in alone.hand.upcoming(5)] == [
        one.colors for one in there.hand.upcoming(5)
    ]


@pytest.mark.parametrize("mode", ["first-steps", "stranger"])
def test_any_stage_is_a_level_that_can_be_saved(mode):
    doc = bundled_mode(mode)
    for number, part in enumerate(to_level(doc).parts):
        saved = to_level(read_json(write_json(stage_alone(doc, number))).document).parts[0]
        assert (saved.board, saved.goals, saved.rules) == (part.board, part.goals, part.rules)
        assert [one.cells for one in saved.dealt_shapes] == [s.cells for s in part.dealt_shapes]


def test_puzzles_are_made_from_the_chosen_stage(user, monkeypatch):
    sources = []
    user.open(MIXED)
    monkeypatch.setattr(user.app, "push", lambda dialog: None)
    monkeypatch.setattr(
        "editor.screens.goal.proof_panel.MakePuzzles", lambda host, doc, *_: sources.append(doc)
    )
    user.click("stage:2", "tab:goal", "make-puzzles")
    wanted = read_file(MIXED).document.stages[1]
    assert [(one.stages, one.goal, one.board) for one in sources] == [
        ((), wanted.goal, wanted.board)
    ]


def test_the_command_reports_each_stage_that_can_be_proven():
    status, out, err = blockfall("solve", MIXED, "--count", "--json")
    line = json.loads(out)
    assert (status, line["result"], "error" in line) == (0, "unknown", True)
    stages = [(one["stage"], one["result"], one["solutions"]) for one in line["stages"]]
    assert stages == [(1, "solved", 4), (2, "unknown", 0)]
    assert "stage 2 has no fixed queue" in err


def test_the_command_takes_one_stage_and_goes_on_past_a_level_without_it():
    status, out, err = blockfall("solve", "sprint", MIXED, "--stage", "1")
    assert (status, "there is no stage 1" in err, "stage 1: solved" in out) == (1, True, True)
