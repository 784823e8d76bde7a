"""What a player is told of a puzzle: its idea, and its simulated difficulty."""

import json

import pytest

from game.engine.playback import Recording
from game.formats.building import to_level
from game.formats.model.level import PackDoc
from game.formats.play.solutions import to_solution
from game.jobs.ratings import rating_of_level
from game.search.prover import prove
from game.session.options import PlaceInPack, PlayOptions
from game.storage.ratings import KeptRatings
from game.ui.screens.browse.launch import play_document
from game.ui.services import ratings
from tests.support.boards import level_doc
from tests.support.desktop import wait_for
from tests.support.documents import bundled_packs
from tests.support.player import win_by_proof

ROW = {"kind": "rows", "count": 1}
TUCK = level_doc(["##"], "X..... ....XX", (6, 5), queue="AA", goal=ROW, start_level=0, hold=False)


def proven(doc):
    return doc.changed(solution=to_solution(prove(to_level(doc), lambda: True).recording))


def ask(user):
    user.keys("H")
    wait_for(lambda: user.wait(0.05) or user.screen.session.hint.verdict, "the hint")


@pytest.mark.parametrize("store", [proven, lambda doc: doc], ids=["stored", "by the prover"])
def test_an_idea_about_the_next_move_of_a_short_puzzle_comes_with_that_move(user, store):
    play_document(user.app, store(TUCK))
    assert not user.sees("A tuck")
    ask(user)
    assert user.sees("Fill the dashed outline") and user.sees("A tuck: lower piece 1")


@pytest.mark.parametrize("in_campaign", [False, True])
def test_the_first_hint_tells_a_later_idea_unless_a_campaign_has_told_it(user, in_campaign):
    goal, words = {"kind": "rows", "count": 3}, "Fill the gap on the left, and then fill it again."
    doc = level_doc(["###"], "..XX ..XX ..XX", (4, 7), queue="AA", goal=goal, start_level=0)
    place = PlaceInPack("Rim", 1, 1, is_in_campaign=in_campaign)
    user.app.play(proven(doc).changed(description=words), PlayOptions(place=place))
    assert user.sees("A full row clears") != in_campaign
    ask(user)
    assert (user.sees("outline"), user.sees("THE IDEA")) == (in_campaign, not in_campaign)
    ask(user)
    assert user.sees("Fill the dashed outline") and user.sees("fill it again.")
    user.keys("Esc")
    assert user.sees("A full row clears")


def test_a_hint_to_hold_names_the_key(user):
    doc = level_doc(["## ##", "#"], "XX.X", (4, 5), queue="AB", goal=ROW, start_level=0)
    play_document(user.app, proven(doc.changed(limits=doc.limits.changed(pieces=1))))
    ask(user)
    ask(user)
    assert user.sees("Press C to hold this piece, and use the next.")


def test_the_idea_is_told_in_a_lost_position_and_outlasts_finishing_later(user):
    play_document(user.app, proven(TUCK))
    user.keys("Right", "Right", "Space")
    ask(user)
    assert (user.sees("A tuck"), user.sees("It cannot be won from here")) == (True, True)
    assert user.sees("Undo 1 move")
    user.screen.finish_later()
    user.restart()
    user.click("resume")
    user.keys("U")
    wait_for(lambda: user.wait(0.05) or user.sees("A tuck"), "the idea")
    win_by_proof(user)
    assert user.sees("Bronze is yours") and user.sees("because you used 1 hint")


def test_the_result_tells_the_idea_also_to_one_who_won_without_it(user):
    doc = level_doc(
        ["##"],
        "XX.. XX..",
        (4, 5),
        queue="AA",
        goal={"kind": "clear-board"},
        start_level=0,
        hold=False,
    )
    play_document(user.app, doc)
    user.keys("Right", "Space")
    user.wait(1)
    user.keys("Right", "Space")
    user.wait(4)
    user.click("details")
    user.waits_to_see("Clear after clear")
    lying = to_solution(Recording.of(user.screen.session.match))
    play_document(user.app, doc.changed(solution=lying))
    user.keys("X", *["Right"] * 3, "Space", "X", *["Right"] * 3, "Left", "Space")
    user.wait(4)
    user.click("details")
    user.waits_to_see("YOU FOUND ANOTHER WAY")
    assert user.sees("Clear after clear")


def test_a_long_pack_is_rated_only_where_it_is_in_view_and_only_once(user, home, monkeypatch):
    levels = tuple(TUCK.changed(name=f"Level {number}") for number in range(24))
    pack, rated = PackDoc(levels=levels), []

    def worker(serve, doc):
        rated.append(doc.name)
        return real(serve, doc)

    real = ratings.Worker
    monkeypatch.setattr(ratings, "Worker", worker)
    said = f"Simulated difficulty: {rating_of_level(TUCK).difficulty}"
    play_document(user.app, pack)
    wait_for(lambda: user.wait(0.05) or (user.sees(said) and len(rated) == 9), "the ratings")
    user.restart()
    play_document(user.app, pack)
    assert user.sees(said)
    assert rated == [f"Level {number}" for number in range(9)]


def test_a_kept_rating_outlives_neither_its_method_nor_damage(tmp_path):
    kept, path = KeptRatings(tmp_path), tmp_path / "ratings.json"
    kept.put("key", (0.5, 0.5, 1))
    kept.save()
    data = json.loads(path.read_bytes())
    assert KeptRatings(tmp_path).get("key") == (0.5, 0.5, 1)
    spoilt = {"method": "another"}, {"ratings": {"key": [0, 0, 0]}}, {"ratings": 3}
    for text in (*(json.dumps(data | one) for one in spoilt), "[", "[]"):
        path.write_text(text, encoding="utf-8")
        assert KeptRatings(tmp_path).get("key") is None


def test_a_bundled_pack_rises():
    """One pack stands for all, since rating them all takes seconds."""
    figures = [rating_of_level(level).difficulty for level in bundled_packs()[0].levels]
    assert figures == sorted(figures)
