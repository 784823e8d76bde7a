"""The Specials tab, by mouse and keyboard."""

from editor.model.drafts import new_draft
from editor.model.edit_session import SpecialsView, Tab
from game.formats.model.json_data import to_data
from game.formats.model.level import LevelDoc
from game.formats.problems import Problem
from game.render import theme
from game.ui.toolkit.controls import Pointer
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
    assert user.sees("After every 2 pieces, each “vine” grows into any empty place above it")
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
    assert user.sees("When things come to rest, each “off” or “on”")


def test_the_sandbox_steps_through_a_lock_and_back(user):
    user.app.edit(level_doc(board="AAA. BBB.", size=(4, 4), gravity="row"))
    user.click("tab:specials")
    take_bomb(user)
    user.click("page:sandbox")
    user.drag(user.box("sandbox-specials").columns(6)[1])
    user.drag(user.box("sandbox-well").grid(4, 4)[3])
    user.keys("P")
    assert user.sees("When any “bomb” clears")
    assert user.sees("Blast pass 1 · On a clear 5 cells clear pass 1")
    user.click("step-on")
    assert not user.sees("When any “bomb” clears")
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


def test_f2_in_a_new_specials_name_goes_on_typing_and_so_does_a_key_without_a_use(user):
    user.app.edit(new_draft())
    user.click("tab:specials", "add-special")
    user.app.build()
    user.keys("F2", "F12")
    user.type("mochi")
    user.keys("Enter", "F2")
    assert rules(user).specials[0].name == user.app.ui.typing.text == "mochi"


def tooltip_of(user, name):
    box = user.box(name)
    for pointer in (Pointer(0, 0), Pointer(box.cx, box.cy)):
        user.app.mouse_move(pointer)
        user.app.build()
    user.wait(0.6)
    user.app.build()
    p, (bubble,) = user.app.ui.p, user.app.ui.floating
    return " ".join(
        one.text
        for one in p.written
        if one.color == theme.GROUND and bubble.holds(one.box.cx, one.box.cy)
    )


def test_a_note_or_a_warning_that_is_cut_can_be_read_in_a_tooltip(user, monkeypatch):
    note = "It melts. " * 15 + "The end."
    user.app.edit(new_draft())
    user.click("tab:specials", "add-special")
    user.enter("note", note)
    assert note in tooltip_of(user, "note")
    warning = Problem((), "It never comes. " * 20 + "That is all.")
    monkeypatch.setattr(type(user.screen.session), "shape_problems", lambda _: [warning])
    assert not user.sees("That is all.") and "That is all." in tooltip_of(user, "first-problem")


def test_the_plain_goal_tab_offers_the_kind_of_cell_and_the_file_menu_the_settings(user):
    user.show_all_tools(False)
    user.app.edit(level_doc(rules=FLICKER, goal={"kind": "cells", "count": 2}))
    user.click("tab:goal", "special:more")
    assert user.screen.session.whole.conditions[0].special == "on"
    user.click("file", "settings")
    assert user.screen_name == "SettingsScreen"
