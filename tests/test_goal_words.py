import pytest

from game.engine.rules.goal_set import GoalSet
from game.engine.rules.goals import GOALS, Goal
from game.engine.rules.level import Level
from game.engine.rules.rules import Rules
from game.text.goals import condition_text, failed_text, fails_text


@pytest.mark.parametrize(
    ("goal", "text"),
    [
        (Goal("cells", 3, special="crash gem"), "Clear 3 crash gems"),
        (Goal("cells", 3, special="ice"), "Clear 3 ice cells"),
        (Goal("cells", 2, exact=True, special="none"), "Clear exactly 2 plain cells"),
        (Goal("clear-board", special="moss"), "Clear all the moss"),
        (Goal("have", 1, special="64"), "Make a 64"),
        (Goal("clear-board", special="heart"), "Clear all the hearts"),
        (Goal("clear-board", special="fizzy"), "Clear all the fizzy cells"),
        (Goal("set-off", 1, reaction="Blast"), "Make “Blast” happen once"),
        (Goal("set-off", 4, reaction="{Blast}"), "Make “{Blast}” happen 4 times"),
    ],
)
def test_goals_name_specials_and_reactions(goal, text):
    assert condition_text(goal, Rules()) == text


@pytest.mark.parametrize(
    ("goal", "clause", "past"),
    [
        (Goal("cells", 1, special="egg"), "an egg is cleared", "An egg was cleared"),
        (Goal("cells", 2, special="ice"), "2 ice cells are cleared", "2 ice cells were cleared"),
        (Goal("clear-board", special="egg"), "no egg is left", "No egg was left"),
        (Goal("set-off", 1, reaction="Hatch"), "“Hatch” happens", "“Hatch” happened"),
        (Goal("have", 1, special="skull"), "a skull appears", "A skull appeared"),
        (Goal("rows", 1), "you clear a row", "You cleared a row"),
        (Goal("height", 9), "you build to a height of 9", "You built to a height of 9"),
    ],
)
def test_a_losing_condition_is_a_warning_and_then_a_reason(goal, clause, past):
    assert (fails_text(Level((), fails=GoalSet([goal]))), failed_text(goal, Rules())) == (
        f"You lose if {clause}",
        past,
    )


def test_every_kind_has_a_past():
    for goal in (Goal(kind, 2) for kind, traits in GOALS.items() if traits.can_be_met):
        assert (
            failed_text(goal, Rules()).lower()
            not in fails_text(Level((), fails=GoalSet([goal]))).lower()
        )
