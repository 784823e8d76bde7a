"""The Specials tab, by mouse and keyboard."""

from editor.model.drafts import new_draft
from editor.model.edit_session import SpecialsView, Tab
from game.formats.model.json_data import to_data
from game.formats.model.level import LevelDoc
from tests.support.boards import level_doc

FLICKER = {
    "specials": [{"name": "on", "next": "off"}, {"name": "off", "next": "on"}],
    "reactions": [
        {
            "name": "Flip",
            "when": "rest",
            "find": ["A"],
            "make": ["+"],
            "tests": {"A": {"special": ["on", "off"]}},
        }
    ],
}


def rules(user):
    return user.screen.session.whole.rules


def take_bomb(user):
    user.drag(user.box("shelf").grid(3, 4)[0])


def paint(user, side, brush, place):
    """In a picture of three by three."""
    getattr(user.screen.specials.reaction, side)._chosen = brush
    user.drag(user.box(side).grid(3, 3)[place])


def test_a_newcomer_plays_with_bombs_after_three_clicks(user):
    user.app.edit(new_draft())
    user.click("tab:specials")
    take_bomb(user)
    assert isinstance(user.screen.session.whole, LevelDoc)
    user.click("play")
    assert [one.name for one in user.screen.match.games[0].play.rules.specials] == ["bomb"]


def test_a_special_is_invented_removed_and_brought_back(user):
    user.app.edit(level_doc())
    user.click("tab:specials", "add-special")
    user.type("vine")
    user.keys("Enter")
    user.click("sprinkle:share", "symbol:drawing")
    user.drag(*user.box("symbol-drawing").grid(7, 7)[0:7:6])
    user.click("add-its-reaction", "when:turn", "every:more")
    paint(user, "before", "empty", 1)
    paint(user, "after", "special:vine", 1)
    assert user.sees("Each “vine” reacts after every 2 pieces. Above it: each empty place gets")
    made = rules(user)
    assert made.specials[0].symbol[:2] == ("#######", ".......")
    assert to_data(made.reactions[0].changes) == {
        "A": {"color": "same", "special": "vine", "new": True}
    }
    user.drag(user.box("specials"))
    user.click("remove-special")
    assert rules(user) == level_doc().rules
    user.keys("Ctrl+Z")
    assert (rules(user), user.screen.session.place.page) == (made, SpecialsView.SPECIAL)


def test_a_reaction_is_painted_by_keyboard(user):
    user.app.edit(level_doc())
    user.click("tab:specials", "add-reaction")
    user.keys("Up", "Space", "Shift+Right")
    assert rules(user).reactions[0].make == ("?xx", "???", "???")


def test_the_paint_button_leads_to_the_board_with_that_brush(user):
    user.app.edit(level_doc())
    user.click("tab:specials")
    take_bomb(user)
    user.click("paint-on-board", "board")
    session = user.screen.session
    assert session.place.tab is Tab.BOARD
    assert [kind.special for kind in session.whole.board.legend.values()] == ["bomb"]


def test_a_problem_leads_to_its_reaction(user):
    user.app.edit(level_doc(**FLICKER))
    user.wait(0.3)
    assert user.sees('Reaction 1: "Flip" can never match')
    user.click("first-problem")
    assert user.sees("Each “off” or “on” reacts when things come to rest")


def test_the_sandbox_steps_through_a_lock_and_back(user):
    user.app.edit(level_doc(board="AAA. BBB.", size=(4, 4), gravity="row"))
    user.click("tab:specials")
    take_bomb(user)
    user.click("page:sandbox")
    user.drag(user.box("sandbox-specials").columns(6)[1])
    user.drag(user.box("sandbox-well").grid(4, 4)[3])
    user.keys("P")
    assert user.sees("Each “bomb” reacts when it clears")
    assert user.sees("Blast pass 1 · On a clear 5 cells clear pass 1")
    user.click("step-on")
    assert not user.sees("Each “bomb” reacts when it clears")
    user.click("step-back", "open-the-reaction")
    assert user.screen.session.place.page is SpecialsView.REACTION
    assert user.screen.session.whole.board.rows == ("AAA.", "BBB.")


def test_the_sandbox_says_when_a_chain_never_ends(user):
    user.app.edit(level_doc(board="a", size=(4, 4), legend={"a": {"special": "on"}}, **FLICKER))
    user.click("tab:specials", "page:sandbox", "lock-now")
    assert user.sees("never come to rest")


def test_a_tower_says_that_it_takes_none(user):
    user.app.edit(level_doc(**FLICKER))
    user.click("tab:rules", "mode:tower", "tab:specials")
    assert user.sees("A tower takes no specials or reactions")
    user.click("remove-specials")
    assert (rules(user).specials, rules(user).reactions) == ((), ())
