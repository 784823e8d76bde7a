from gettext import NullTranslations

import pytest

from game.engine.board.specials import Special
from game.engine.rules.goal_set import GoalSet
from game.engine.rules.goals import Goal
from game.engine.rules.level import Level
from game.engine.rules.rules import Rules
from game.language import stock
from game.language.text import Language, said_in
from game.text.goals import condition_text, fails_text


@pytest.mark.parametrize(
    ("goal", "text"),
    [
        (Goal("cells", 3, special="crash gem"), "Clear 3 “crash gem” cells"),
        (Goal("cells", 3, special="ice"), "Clear 3 “ice” cells"),
        (Goal("cells", 2, exact=True, special="none"), "Clear 2 “plain” cells (exactly)"),
        (Goal("clear-board", special="moss"), "Clear every “moss” cell"),
        (Goal("have", 1, special="64"), "Get “64” on the board"),
        (Goal("cells", 1, special="key", color="#ff0000"), "Clear one “key” (red)"),
        (Goal("cells", 9, color="#ff0000", within="phase"), "Clear 9 red cells (at once)"),
        (Goal("set-off", 1, reaction="Blast"), "Make “Blast” happen once"),
        (Goal("set-off", 4, reaction="{Blast}"), "Make “{Blast}” happen 4 times"),
    ],
)
def test_goals_name_specials_and_reactions(goal, text):
    assert condition_text(goal, Rules()) == text


@pytest.mark.parametrize(
    ("goal", "clause"),
    [
        (Goal("cells", 1, special="egg"), "any “egg” is cleared"),
        (Goal("cells", 2, special="ice"), "2 “ice” cells are cleared"),
        (Goal("clear-board", special="egg"), "no “egg” cell is left"),
        (Goal("set-off", 1, reaction="Hatch"), "“Hatch” happens"),
        (Goal("have", 1, special="skull"), "“skull” appears"),
        (Goal("rows", 1), "the condition “Clear 1 row” is met"),
        (Goal("height", 9), "you build to a height of 9"),
    ],
)
def test_a_losing_condition_is_a_warning(goal, clause):
    assert fails_text(Level((), fails=GoalSet([goal]))) == f"You lose if {clause}"


def test_a_goal_shows_the_name_of_its_special_and_not_the_reference():
    class Words(NullTranslations):
        def pgettext(self, context, message):
            return "bomba"

    language, goal = Language("es", "es", Words()), Goal("cells", 2, special="bomb")
    for name, said in ((stock("bundled", "bomb"), "“bomba”"), ("bomb", "“bomb”")):
        assert said in said_in(language, condition_text(goal, Rules(specials=(Special(name),))))
