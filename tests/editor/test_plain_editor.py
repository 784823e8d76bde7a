"""What a newcomer is spared: file names, the keys of a file, and tools that do not apply."""

import pytest

from game.formats.problems import Problem
from game.formats.sources import read_file
from game.text.problem_sentences import as_sentence
from tests.editor.test_chapter_edits import campaign
from tests.support.boards import level_doc


def test_a_first_save_goes_into_the_library_beside_a_namesake(user, home):
    for width in (6, 7):
        user.app.edit(level_doc(size=(width, 12), name="Boom"))
        user.keys("Ctrl+S")
        assert user.sees('"Boom" is saved in your library.')
    saved = [read_file(home / f"levels/{stem}.json").document for stem in ("Boom", "Boom 2")]
    assert [(one.name, one.well.width) for one in saved] == [("Boom", 6), ("Boom", 7)]
    user.keys("Ctrl+S")
    assert (user.screen_name, len([*home.glob("levels/*.json")])) == ("Editor", 2)


def test_random_pieces_need_no_list_or_proof_until_a_list_is_asked_for(user):
    user.show_all_tools(False)
    user.app.edit(level_doc(goal={"kind": "rows", "count": 3}))
    user.keys("4")
    assert user.sees("Clear rows")
    assert not user.sees("proven")
    user.click("choose-pieces")
    user.keys("Enter")
    assert len(user.screen.document().queue) == 1


def test_a_campaigns_level_says_where_it_belongs(user):
    user.show_all_tools(False)
    user.app.edit(campaign("ab", "c", name="Cup"))
    user.keys("N", "Space")
    assert user.sees("Cup · ")
    user.keys("Esc")
    assert user.sees("The level is in its campaign")
    assert user.sees("the chapter's finale")


@pytest.mark.parametrize(
    ("place", "cause", "sentence"),
    [
        (("board", "rows", 1), "a cell will clear", "A cell will clear."),
        (("stages", 1, "goal"), "it can never be met", "Stage 2, goal: it can never be met."),
        (("rules", "specials", 0, "symbol"), "it is blank", "Special 1: it is blank."),
    ],
)
def test_a_problem_is_a_sentence(place, cause, sentence):
    assert str(as_sentence(Problem(place, cause))) == sentence
