"""A level without a goal is asked for one, and is never called proven."""

import json

import pytest

from editor.model.pack.proofs import PackProof
from game.engine.match import Match
from game.formats.building import to_level
from game.formats.sources import read_text
from game.search.prover import ProofSearch, prove
from tests.support.command import blockfall

NO_GOAL = '{"format": "blockfall-level", "queue": ["T", "I"], "rules": {"start_level": 0}}'
DOC = read_text(NO_GOAL).document


@pytest.mark.parametrize("more", [(), ("--count",)])
def test_the_command_asks_for_a_goal(more):
    status, out, err = blockfall("solve", "-", "--json", *more, given=NO_GOAL)
    assert (status, json.loads(out)["result"], "has no goal" in err) == (1, "unknown", True)


def test_prove_and_a_pack_give_the_reason():
    [standing] = PackProof([DOC]).run().proofs.values()
    for verdict in prove(to_level(DOC), lambda: True), standing.findings.verdict:
        assert (verdict.result, "has no goal" in verdict.note) == ("unknown", True)
    assert (standing.solution, standing.findings.solutions) == (None, 0)


def test_a_goal_in_any_stage_is_enough():
    stages = [{"goal": {"kind": "rows", "count": 1}, "queue": ["I"]}, {"queue": ["O"]}]
    fields = {"board": {"rows": ["XXX....XXX"]}, "stages": stages}
    level = to_level(read_text(json.dumps(json.loads(NO_GOAL) | fields)).document)
    assert prove(level, lambda: True).result == "solved"


def test_the_editor_asks_for_a_goal(user):
    user.app.edit(DOC)
    editor = user.screen
    user.keys("F6")
    user.waits_to_see("The level has no goal")
    assert (editor.session.draft.solution, user.sees("solutions")) == (None, False)


def test_playing_out_the_queue_is_no_proof(user):
    user.app.edit(DOC)
    editor, hint = user.screen, ProofSearch(Match(to_level(DOC))).run().verdict
    editor.proof.designer_won(hint.recording)
    user.waits_to_see("The level has no goal")
    assert editor.session.draft.solution is None
