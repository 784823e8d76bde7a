"""The prover's tools, by their controls."""

from game.formats.building import to_level
from game.formats.documents import bundled_mode, read_data
from game.formats.model.json_data import to_data
from game.formats.model.level import PackDoc
from game.formats.play.solutions import why_unproven
from tests.support.boards import level_doc
from tests.support.desktop import wait_for

UNTIMED = {"start_level": 0, "hold": False, "gravity": "row"}


def dominoes(queue, **fields):
    given = {"queue": queue} if queue else {}
    goal = {"kind": "clear-board"}
    return level_doc(["##", "#"], "XX..", (4, 4), goal=goal, **given, **UNTIMED, **fields)


def test_prove_shows_the_other_solutions_and_one_change_shuts_them_out(user):
    user.app.edit(dominoes("AAA", solution={"inputs": "right drop 60"}))
    session = user.screen.session
    own = session.draft.solution
    user.keys("F6")
    user.waits_to_see("Never needed: pieces 2 and 3")
    user.waits_to_see("Simulated difficulty")
    assert all(map(user.sees, ("Shortest win: 1 piece", "This is yours")))
    user.click("solution:more", "move:more")
    assert (user.sees("Differs from yours"), user.sees("Move 1 of 3")) == (True, True)
    user.click("store-it-instead")
    assert session.draft.solution not in (None, own)
    user.keys("Ctrl+Z")
    user.click("make-unique")
    user.waits_to_see("1 solution ·")
    user.click("use")
    user.waits_to_see("Every piece is needed")
    assert (session.draft.queue, session.draft.solution) == (("A",), own)
    user.keys("Ctrl+Z")
    assert (len(session.draft.queue), user.sees("Shortest win")) == (3, False)


def test_an_impossible_level_shows_its_nearest_miss_and_is_given_a_queue(user):
    user.app.edit(dominoes("BA"))
    user.keys("F6")
    user.waits_to_see("The nearest miss leaves 1 cell.")
    user.keys("Ctrl+E")
    assert user.sees("This level is impossible")
    user.click("cancel", "find-a-queue")
    user.waits_to_see("1 solution ·")
    user.click("use")
    assert user.screen.session.proof_fault() == ""


def test_a_found_first_queue_is_untimed(user):
    user.app.edit(level_doc(["##"], "XX..", (4, 4), goal={"kind": "clear-board"}))
    user.click("tab:goal", "find-a-queue")
    user.waits_to_see("1 solution ·")
    user.click("use")
    assert (user.screen.session.draft.rules.start_level, user.screen.session.proof_fault()) == (
        0,
        "",
    )


def test_puzzles_are_made_from_a_set_and_open_as_a_pack(user):
    user.app.edit(read_data({"shapes": [{"rows": ["#.", "##"]}, {"rows": ["###"]}]}).document)
    user.click("tab:goal", "make-puzzles", "more", "goal:tiling")
    user.enter("seed", 5)
    user.enter("levels", 5)
    user.click("make")
    wait_for(lambda: user.wait(0.05) or user.screen.workshop.puzzles, "the first puzzle")
    user.click("stop")
    user.keys("Esc")
    assert user.sees("Keep these puzzles?")
    user.click("use")
    pack = user.screen.document()
    assert {why_unproven(to_level(one), one.solution) for one in pack.levels} == {""}
    assert (user.screen.history.unsaved, len(pack.levels[0].queue)) == (True, 2)


def test_prove_all_marks_each_level_and_sharing_warns(user):
    levels = [to_data(one) for one in (dominoes("A"), dominoes("B"), dominoes(""))]
    user.app.edit(read_data({"levels": levels}).document)
    user.keys("Ctrl+E")
    assert user.sees("Not proven: levels 1 and 2.")
    user.click("prove-all")
    user.waits_to_see("Proven: 1 of 2 levels. Impossible: 1. With random pieces: 1.")
    user.waits_to_see("1 solution · Easy 0.")
    assert [bool(one.solution) for one in user.screen.document().levels] == [True, False, False]
    user.keys("Ctrl+E")
    assert user.sees("Impossible: level 2.")
    user.click("share-anyway")
    assert (user.screen_name, type(user.app.screens[-2].document())) == ("Share", PackDoc)


def test_a_tower_offers_no_prover(user):
    user.app.edit(bundled_mode("tower"))
    user.click("tab:goal")
    assert (user.sees("Prove"), user.sees("Find pieces"), user.sees("Lives")) == (
        False,
        False,
        True,
    )
