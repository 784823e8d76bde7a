"""Changing what a room plays, and what its rounds say of how they ended."""

import pytest

from game.engine.places import OUTLASTED, STOPPED, Standing
from game.engine.ranking import Attempt
from game.engine.rules.lock import REACHED_GOAL, End
from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.net.level_code import offered
from game.text.online import standing_text
from game.ui.screens.online.room_levels import can_switch_contest, with_other_contest
from tests.support.boards import level_doc
from tests.support.window_party import WindowParty


@pytest.fixture
def party(user, tmp_path):
    return WindowParty(user, tmp_path)


@pytest.mark.parametrize("mode", ["sprint", "duel", "capsules-duel"])
def test_a_level_can_be_offered_as_the_other_contest(mode):
    doc = bundled_mode(mode)
    is_battle = to_level(doc).has_attacks
    other = offered(with_other_contest(doc, is_battle))[1]
    assert to_level(other).has_attacks != is_battle and other.shapes == doc.shapes


def test_levels_that_take_no_garbage_stay_races():
    docs = (
        bundled_mode("tower"),
        bundled_mode("hourglass"),
        level_doc(["##"], "XX..", (4, 4), queue="A"),
    )
    assert not any(can_switch_contest(to_level(doc)) for doc in docs)


def test_a_draft_becomes_a_battle_in_the_room_alone_and_can_be_chosen_again(user, party):
    user.app.edit(bundled_mode("sprint"))
    editor, draft = user.screen, user.screen.draft_level()
    user.keys("Ctrl+R")
    party.window_hosts()
    room = party.own

    def comes(is_wanted):
        user.waits_to_see("Your room")
        party.until(lambda: user.screen_name == "RoomScreen" and room.doc and is_wanted())

    user.keys("M")
    comes(lambda: room.level.has_attacks)
    assert editor.draft_level() == draft
    user.keys("E")
    editor.rename("Mine")
    user.keys("Ctrl+R")
    comes(lambda: room.doc.name == "Mine")
    assert room.level.has_attacks
    user.screen.change_level(bundled_mode("versus"))
    comes(lambda: room.doc.name == "Chain Duel")
    user.keys("L")
    assert user.sees("Mine") and not user.sees("Your draft")
    user.keys("Enter")
    comes(lambda: room.doc.name == "Mine")
    assert user.sees("Edit the level") and user.sees("Make it a battle")
    user.keys("L")
    assert user.sees("Chain Duel")


def test_a_battle_that_the_host_ends_says_so_and_who_gave_up(user, party):
    grace, _ = party.window_hosts(bundled_mode("versus"), "Grace", "Linus")
    party.begin()
    grace.round.give_up()
    user.keys("Esc")
    user.click("call-off")
    party.until_on("RoundResult")
    assert user.sees("The host ended the round")
    assert user.sees("Gave up") and not user.sees("Left")
    grace.close()
    party.until(lambda: user.sees("Left the round"))


def test_only_one_who_outlasted_all_is_the_last_one_standing():
    level, attempt = to_level(bundled_mode("versus")), Attempt(False, 600, 70, 1, 9)
    winner = Standing(attempt, OUTLASTED, 600)
    others = Standing(attempt, STOPPED, 600), Standing(attempt, End(False, "no-room"), 500)
    texts = [standing_text(level, [winner, other], 0, has_left=False) for other in others]
    assert texts == ["70 points", "Last one standing"]


def test_what_broke_a_tie_stands_beside_the_figure():
    level = to_level(bundled_mode("sprint").changed(rank="score"))

    def told(*attempts):
        standings = [Standing(one, REACHED_GOAL, one.ticks) for one in attempts]
        return [standing_text(level, standings, player, has_left=False) for player in (0, 1)]

    won = Attempt(True, 600, 80, 8, 9)
    assert told(won, won._replace(ticks=630)) == ["80 points (0:10.00)", "80 points (0:10.50)"]
    assert told(won, won._replace(won=False)) == ["80 points", "80 points (not finished)"]
    assert told(won, won) == ["80 points", "80 points"]


def test_an_empty_paste_asks_for_the_invitation(user, party):
    user.go("join")
    party.paste("")
    assert user.screen_name == "PasteInvitation" and user.sees("invitation first")
