"""Getting into a room, and what can be done there. The network is in memory."""

import subprocess
import sys

import pytest

from game.formats.documents import bundled_mode
from game.formats.model.level import LevelDoc
from game.formats.sources import write_code
from game.net.invitation import PUBLIC_RELAY_URLS, PUBLIC_RELAYS, Invitation, write_invitation
from game.net.links import Address
from game.net.messages import Reason
from game.ui.screens.menu import together_menu
from tests.support.boards import level_doc
from tests.support.drawn_text import harm_of_larger_text
from tests.support.window_party import WindowParty

DUEL = bundled_mode("versus")


@pytest.fixture
def party(user, tmp_path):
    return WindowParty(user, tmp_path)


def notices(user):
    return " ".join(notice.text for notice in user.app.ui.notices)


def test_the_menu_loads_nothing_of_a_room():
    code = (
        "import sys, game.ui.app, game.ui.screens.menu.main_menu, editor.screens.launch;"
        "print([n for n in sys.modules if n.endswith(('iroh', 'net.messages', 'screens.online'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_no_network_is_made_until_its_kind_is_chosen_and_then_that_is_asked_again(user, party):
    user.go("host")
    user.type("Ada")
    user.keys("Enter")
    user.click("open")
    assert user.sees("public relay") and user.sees("your IP address") and not party.relays
    user.click("way:internet", "open")
    party.until_on("RoomScreen")
    assert party.relays == [PUBLIC_RELAYS] and party.own.me.name == "Ada"
    user.keys("Esc", "Esc")
    user.click("settings", "page:online")
    user.enter("relay", "ftp://nowhere")
    assert "not a relay's address" in notices(user) and not user.app.settings.relay
    user.enter("relay", "Relay.example.org")
    user.keys("Esc")
    user.go("host")
    assert user.sees("your own relay, relay.example.org") and len(party.relays) == 1
    user.keys("Enter")
    assert party.relays[1] == "https://relay.example.org/"


def test_without_iroh_the_menu_says_why(user, monkeypatch):
    monkeypatch.setattr(together_menu, "missing_reason", lambda: "It is not installed.")
    user.click("together")
    assert user.sees("It is not installed.") and "host" not in user.app.ui.controls


def test_a_draft_is_hosted_changed_while_the_room_is_open_and_still_there_after(user, party):
    user.click("editor", "host")
    assert user.sees("This cannot be hosted yet")
    user.keys("Esc")
    editor = user.screen
    user.draw((4, 5), (6, 5))
    user.keys("Ctrl+R")
    [guest] = party.window_hosts(None, "Grace")
    user.click("edit")
    assert user.screen is editor
    user.draw((5, 6))
    user.click("host")
    party.until(lambda: guest.doc and guest.doc.shapes.shapes[0].rows == ("###", ".#."))
    assert user.screen_name == "RoomScreen" and len(party.machines) == 1
    user.keys("Esc")
    assert user.sees("closes for everybody")
    user.keys("Enter")
    party.until(lambda: guest.farewell)
    assert guest.farewell.reason is Reason.HOST_LEFT
    assert user.screen is editor and editor.history.unsaved


@pytest.mark.parametrize(
    ("way", "name"),
    [
        ("play modes", "First Steps"),
        ("play puzzles", "Thin Air"),
        ("library", "Mine"),
        ("", "Sent"),
    ],
)
def test_a_level_is_hosted_from_its_page(user, party, way, name):
    user.app.library.keep(level_doc(name="Mine"))
    if way:
        user.click(*way.split())
    else:
        party.paste(write_code(level_doc(name="Sent")))
    user.click("host")
    party.window_hosts()
    assert party.own.doc.name == name


def test_the_host_changes_the_level_removes_a_guest_and_closes_the_door(user, party):
    user.app.library.keep(level_doc(name="Mine"))
    grace, linus = party.window_hosts(DUEL, "Grace", "Linus")
    assert "Linus has joined." in notices(user) and user.sees("A battle")
    user.click("change-level", "show:library", "choose")
    party.until(lambda: grace.doc and grace.doc.name == "Mine")
    assert user.sees("A race")
    old = party.own.invitation
    user.click(f"remove:{linus.me.id}", "remove")
    party.until(lambda: linus.farewell)
    assert user.sees("The old one lets nobody in")
    user.keys("Ctrl+C")
    user.paste()
    assert "invitation to this room" in notices(user)
    assert party.join(invitation=old).farewell.reason is Reason.WRONG_INVITATION
    user.click("door")
    assert party.guest("Late").farewell.reason is Reason.DOOR_CLOSED and not grace.farewell


def test_a_full_room_of_odd_names_keeps_its_layout(user, party):
    party.window_hosts(bundled_mode("powder-keg"), "W" * 99, "形状" * 9, "", "{name}", "a\u202eb")
    for name in ("W" * 20, "Watcher"):
        party.guest(name, watches=True)
    user.app.size, user.app.ui.notices = (960, 540), []
    assert harm_of_larger_text(user.app)[0] == []
    boxes = [one.box for id, one in user.app.ui.controls.items() if id.startswith("remove")]
    assert len(boxes) == 7 and all(box.bottom < user.box("door").y for box in boxes)


def test_a_guest_reads_the_specials_and_keeps_the_level_beside_their_own(user, party):
    level = bundled_mode("powder-keg")
    own = user.app.library.keep(level_doc(name=level.name))
    before = own.read_bytes()
    party.open(level)
    user.click("editor", "name")
    party.window_joins()
    assert user.sees("blow up everything")
    user.keys("K")
    assert "Kept in your library" in notices(user)
    assert len(user.app.library.files(LevelDoc)) == 2 and own.read_bytes() == before


def test_a_cut_invitation_says_so_and_a_whole_one_names_its_relay(user, party):
    text = write_invitation(Invitation(Address(bytes(32), PUBLIC_RELAY_URLS[0]), bytes(12)))
    user.go("join")
    party.paste("Hello!")
    assert user.sees("There is no invitation")
    party.paste(text[:-3])
    assert user.sees("has been cut")
    party.paste(text)
    assert user.sees("public relay") and user.sees("your IP address") and not party.machines
    user.click("join")
    user.wait(1)
    user.click("cancel")
    assert user.screen_name == "TogetherMenu" and party.machines[0].is_closed
    party.paste(text)
    user.click("join")
    assert party.until(lambda: user.screen_name == "NoWayIn") < 10
    assert user.sees("does not answer")
    party.open(DUEL)
    party.window_joins()
    user.keys("Esc")
    assert user.sees("Leave the room?")
    user.keys("Esc")
    assert user.screen_name == "RoomScreen"
    user.keys("Esc", "Enter")
    assert user.screen_name == "TogetherMenu"


def test_a_guest_changes_the_settings_for_the_next_round_and_is_not_ready_meanwhile(user, party):
    party.open(DUEL)
    party.window_joins()
    party.until(lambda: party.own.level)
    user.click("ready", "settings")
    party.frame()
    assert user.screen_name == "SettingsScreen" and not party.own.is_ready
    before = user.app.settings.handling
    user.app.library.settings.set(handling=before.changed(shift_delay=5))
    user.keys("Esc")
    round = party.begin()
    assert round.entrants[round.own].handling == user.app.settings.handling.value != before.value


def test_a_round_comes_before_a_watchers_settings_and_an_ended_room_asks_nothing(user, party):
    party.open(DUEL)
    party.join("Grace")
    party.window_joins()
    user.click("seat", "settings", "page:keys", "add:solo:hold")
    assert user.screen_name == "KeyPrompt"
    party.begin(key="")
    names = [type(one).__name__ for one in user.app.screens]
    assert names[-2:] == ["RoomScreen", "RoundScreen"]
    user.screen.close()
    party.disperse()
    party.until(lambda: party.own.farewell)
    user.keys("Esc")
    assert not party.own


def test_a_full_room_offers_to_watch_and_another_invitation_asks_first(user, party):
    first = party.open(DUEL, players=2)
    party.join("Grace")
    party.window_joins()
    assert user.sees("The room is full")
    user.click("watch")
    party.until_on("RoomScreen")
    assert party.own.me.watches
    party.paste(party.open(DUEL, "Other").invitation)
    user.keys("Enter")
    assert user.screen_name == "RoomScreen" and len(party.machines) == 2
    user.paste()
    user.click("leave", "join")
    party.until(lambda: party.own and len(first.state.members) == 2)
    assert user.sees("Other's room")
