"""Guests and hosts that break the protocol, on links in memory."""

import json

import pytest

from game.engine.cues import WAIT, Cue
from game.formats.codecs import codes
from game.formats.documents import bundled_pack
from game.formats.sources import write_code
from game.net import round_play
from game.net.invitation import find_invitation
from game.net.messages import Reason
from tests.fuzz.peers import fuzz_room
from tests.support.online_matches import outcome
from tests.support.rooms import DUEL, attack, names


def rewriting(room, kind, change):
    def tamper(data):
        if (message := json.loads(data))["kind"] == kind:
            change(message)
        return [json.dumps(message).encode()]

    room.machine.tamper = tamper


def in_excerpts(**fields):
    def tamper(party, room):
        rewriting(room, "log", lambda log: [one.update(fields) for one in log.get("excerpts", ())])

    return tamper


def sending(*messages):
    return lambda party, room: setattr(room.machine, "tamper", lambda _: messages)


def with_clock(speed):
    def tamper(party, room):
        began, update = party.internet.now, room.update
        rewriting(party.host, "echo", lambda echo: echo.update(tick=1))
        room.update = lambda now: update(began + (now - began) * speed)

    return tamper


def stalling(party, room):
    rewriting(room, "log", lambda log: log.pop("excerpts", None))


def waiting_for_ever(party, room):
    play = room.round.play
    play.match.cue(1, Cue(WAIT))
    play._wait_or_resume = lambda *_: None


def dodging(party, room):
    room.round.match.can_take = lambda *_: False
    attack(party.host)


def signing_wrongly(party, room):
    room.machine.sign = lambda data: bytes(64)
    party.top_out(room)


FOULS = {
    "not JSON": (sending(b"\xff\x00"), Reason.NONSENSE),
    "deep JSON": (sending(b"[" * 60_000), Reason.NONSENSE),
    "a host's message": (sending(b'{"kind":"end","places":[],"signatures":[]}'), Reason.NONSENSE),
    "an unknown key": (in_excerpts(keys="warp"), Reason.NONSENSE),
    "time going back": (in_excerpts(keys="2 left -1 left"), Reason.NONSENSE),
    "a key after its excerpt": (in_excerpts(keys="900 left"), Reason.NONSENSE),
    "an attack that nobody sent": (in_excerpts(cues="take:0"), Reason.NONSENSE),
    "aiming at nobody": (in_excerpts(cues="aim:7"), Reason.NONSENSE),
    "a long message": (sending(b" " * 70_000), Reason.FLOOD),
    "many messages": (sending(*[b'{"kind":"log"}'] * 200), Reason.FLOOD),
    "many keys": (in_excerpts(keys="left " * 2000), Reason.FLOOD),
    "many drops": (in_excerpts(keys="drop " * 50), Reason.FLOOD),
    "another's keys": (in_excerpts(player=2), Reason.FORGERY),
    "a false signature": (signing_wrongly, Reason.FORGERY),
    "a fast clock": (with_clock(1.5), Reason.WRONG_CLOCK),
    "a slow clock": (with_clock(0.6), Reason.WRONG_CLOCK),
    "no log": (stalling, Reason.STALLED),
    "waiting for ever": (waiting_for_ever, Reason.STALLED),
    "untaken garbage": (dodging, Reason.DODGED_GARBAGE),
}


@pytest.mark.parametrize("foul", FOULS)
def test_a_guest_is_dropped_with_its_reason_and_the_others_play_on(party, foul):
    host, cheat, friend = party.open(DUEL), party.join("Cheat"), party.join("Friend")
    party.start()
    tamper, reason = FOULS[foul]
    tamper(party, cheat)
    party.until(lambda: friend.state.departures)
    assert [(one.name, one.reason) for one in friend.state.departures] == [("Cheat", reason)]
    party.top_out(host)
    party.frozen.add(cheat)
    party.finish()
    assert outcome(friend.round.match) == outcome(host.round.match)
    assert (friend.round.match.ranking, friend.round.match.clocks[2].waited) == ([2, 0, 1], 0)


def test_a_guest_who_plays_on_after_winning_is_stopped(party, monkeypatch):
    host, cheat = party.open(DUEL), party.join()
    party.start()
    monkeypatch.setattr(round_play, "is_decided_for", lambda *_: False)
    party.top_out(host)
    assert party.until(lambda: cheat.farewell) < 7
    assert cheat.farewell.reason is Reason.PLAYED_ON


def test_strangers_who_say_nothing_do_not_block_the_door(party):
    host = party.open(DUEL)
    stranger, address = party.internet.machine(), find_invitation(host.invitation).address
    links = [stranger.dial(address) for _ in range(100)]
    assert party.join("Friend").level
    party.run(11)
    assert all(link.failure and not link.receive() for link in links)
    assert names(host) == ["Host", "Friend"]


def _with_keys_for(player, once):
    def change(echo):
        for excerpt in echo.get("excerpts", ()):
            if excerpt["player"] == player and not once:
                once.append(excerpt.update(keys="hold " + excerpt.get("keys", "")))

    return change


@pytest.mark.parametrize("hides_signature", [False, True])
def test_a_host_cannot_put_keys_into_a_log(party, hides_signature):
    host, victim, other = party.open(DUEL), party.join(), party.join()
    party.start()
    [link] = [one for one in host.machine.links if one.peer == other.machine.key]
    send, change = link.send, _with_keys_for(1, [])

    def tampered(data):
        change(message := json.loads(data))
        if hides_signature and message["kind"] == "end":
            message["signatures"][1] = ""
        send(json.dumps(message).encode())

    link.send = tampered
    party.top_out(host), party.top_out(victim)
    party.until(lambda: other.farewell, 3)
    assert "altered a player's moves" in other.failure


def test_a_player_sees_at_once_that_the_host_alters_their_own_log(party):
    host, victim = party.open(DUEL), party.join()
    party.start()
    rewriting(host, "echo", _with_keys_for(1, []))
    assert party.until(lambda: victim.farewell) < 1
    assert "altered a player's moves" in victim.failure


@pytest.mark.parametrize(
    ("code", "told"),
    [
        (lambda: "/etc/passwd", "cannot be played online"),
        (lambda: write_code(bundled_pack("journey"))[:200], "has been cut"),
        (lambda: codes.pack(b'{"goal": {}, "shapes": "../modes/sprint"}'), "shapes"),
        (lambda: write_code(bundled_pack("1-row")), "not a level"),
    ],
)
def test_a_level_from_the_host_is_checked_like_a_pasted_one(party, code, told):
    host = party.open(DUEL)
    rewriting(host, "level", lambda offer: offer.update(code=code()))
    assert told in party.join().failure


def test_a_host_cannot_fill_a_guests_disk_with_rounds(party):
    host, watcher = party.open(DUEL), party.join(watches=True)
    host.add_bot("easy")
    party.start()
    start = host._host.round.start
    [link] = host.machine.links
    for number in range(2, 50):
        link.send(start.model_copy(update={"number": number}).model_dump_json().encode())
    party.until(lambda: watcher.farewell, 1)
    assert "sent too much" in watcher.failure


@pytest.mark.parametrize("seed", range(4))
def test_garbled_messages_raise_nothing(tmp_path, seed):
    """`python -m tests.fuzz.peers` goes on for longer."""
    assert fuzz_room(tmp_path, seed) > 0
