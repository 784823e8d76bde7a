"""Whole rooms of real processes. Each trial asserts what must hold, and says what it saw."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor
from tempfile import TemporaryDirectory

from game.net.invitation import SECRET_BYTES, find_invitation, write_invitation
from tests.support.lab.networks import Lab
from tests.support.lab.players import BATTLE, Player, agreed, hosting, logs_in, race, verify

COUNTDOWN = 3


def _room(folder, computers, level, *way, rounds=1, is_told_ip=False, bot="novice"):
    """Its players in their order, once the first round has begun."""

    def named(computer):
        return {"bot": bot, "altered": ("public-ip", computer.public_ip) * is_told_ip}

    first, *others = computers
    options = *(way or ["--lan"]), "--players", len(computers), "--rounds", rounds
    players = [hosting(first, folder, level, *options, **named(first))]
    for number, one in enumerate(others):
        guest = "join", players[0].invitation, "--rounds", rounds, "--name", f"Guest {number}"
        players.append(Player(one, folder, *guest, **named(one)))
    for player in players:
        player.hear("has begun")
    return players


def _cues(result, name="Guest 0"):
    [log] = [one for one in logs_in(result) if one["name"] == name]
    return log.get("cues", "").split()


def three_players_and_a_rematch(lab, folder):
    players = _room(folder, [lab.computer() for _ in range(3)], BATTLE, rounds=2, bot="quick")
    first, second = agreed(players, rounds=2)
    assert len(players[0].invitation) <= 120 and logs_in(first) != logs_in(second)
    return "All have the same logs and ranking in both rounds"


def delay_and_loss(lab, folder):
    computers = lab.computer(), lab.computer(delay=0.1, loss=0.05)
    [result] = agreed(_room(folder, computers, race(8)))
    assert "wait" not in _cues(result)
    return "Both agree, and the guest's game never waited"


def _disturbed(folder, computers, disturb, *way, seconds=10):
    host, guest = _room(folder, computers, race(seconds), *way)
    time.sleep(COUNTDOWN + 1)
    disturb()
    [result] = agreed([host, guest])
    cues = _cues(result)
    assert "quit" not in cues and cues.count("wait") == cues.count("resume")
    waited = sum(int(cues[at - 1]) for at, cue in enumerate(cues) if cue == "resume")
    return f"The guest played to the end, and waited {waited / 60:.1f} s"


def an_outage_of_ten_seconds(lab, folder):
    def disturb():
        far.cut_off()
        time.sleep(10)
        far.reconnect()

    return _disturbed(folder, (lab.computer(), far := lab.computer()), disturb)


def a_guest_changes_its_address(lab, folder):
    return _disturbed(folder, (lab.computer(), far := lab.computer()), far.change_address)


def the_host_changes_its_address_in_an_outage(lab, folder):
    def disturb():
        near.cut_off()
        near.change_address()
        time.sleep(10)
        near.reconnect()

    return _disturbed(folder, (near := lab.computer(), lab.computer()), disturb)


def the_host_of_a_relayed_room_is_unplugged_for_17_seconds(lab, folder):
    def disturb():
        near.run("ip link set eth0 down")
        near.change_address()
        time.sleep(17)
        near.run("ip link set eth0 up")

    computers = (near := lab.computer()), lab.behind_nat(is_strict=True)
    return _disturbed(folder, computers, disturb, "--relay", lab.start_relay())


def a_guest_is_killed(lab, folder):
    host, victim, other = _room(folder, [lab.computer() for _ in range(3)], race(6))
    time.sleep(COUNTDOWN + 1)
    victim.process.kill()
    [result] = agreed([host, other])
    assert result["players"][result["ranking"][-1]] == "Guest 0" and "quit" in _cues(result)
    assert "Guest 0 has lost the connection" in other.said
    return "The others play on and agree"


def _host_ends(lab, folder, number):
    host, guest = _room(folder, [lab.computer(), lab.computer()], race(60), bot="quick")
    time.sleep(COUNTDOWN + 2)
    host.process.send_signal(number)
    began = time.monotonic()
    [result] = guest.end(status=1)
    seconds = time.monotonic() - began
    assert not result["finished"] and len(logs_in(result)) == 2
    verify(guest, result)
    return host, guest, f"The guest is told after {seconds:.1f} s, and keeps a replay"


def the_host_is_killed(lab, folder):
    _, guest, seen = _host_ends(lab, folder, signal.SIGKILL)
    assert "The host is gone" in guest.said
    return seen


def the_host_is_asked_to_end(lab, folder):
    host, guest, seen = _host_ends(lab, folder, signal.SIGTERM)
    [result] = host.end(status=128 + signal.SIGTERM)
    assert "The host has closed the room" in guest.said and logs_in(result)
    return seen


def two_nats(lab, folder):
    computers, relay = [lab.behind_nat(), lab.behind_nat()], lab.start_relay()
    players = _room(folder, computers, race(8), "--relay", relay, is_told_ip=True)
    time.sleep(COUNTDOWN)
    lab.block_relay()
    agreed(players)
    return "They play to the end with the relay blocked, so directly"


def nats_that_allow_no_direct_path(lab, folder):
    computers, relay = [lab.behind_nat(is_strict=True) for _ in range(2)], lab.start_relay()
    for one in computers:
        one.router.run("nft -f -", _NO_UDP)
    agreed(_room(folder, computers, race(2), "--relay", relay))
    return "They play to the end through the stand-in relay"


_NO_UDP = """table ip wall {
chain through { type filter hook forward priority 0; meta l4proto udp drop; }
}
"""


def _refusal(player, cause):
    began = time.monotonic()
    assert player.end(status=1) == [] and cause in player.said, player.said
    return time.monotonic() - began


def refusals(lab, folder):
    """One after another, so that each is timed alone. The times include Python's start."""
    host, guest = _room(folder, [lab.computer(), lab.computer()], race(120))
    text, computer, offline = host.invitation, lab.computer(), lab.unplugged()
    wrong = write_invitation(find_invitation(text)._replace(secret=bytes(SECRET_BYTES)))

    def join(invitation, computer=computer, **named):
        return Player(computer, folder, "join", invitation, **named)

    seconds = {
        "wrong": _refusal(join(wrong), "wrong or has expired"),
        "cut": _refusal(join(text[:-3]), "has been cut"),
        "full": _refusal(join(text), "room is full"),
        "another version": _refusal(join(text, altered=("version", "9.9")), "another version"),
        "no network": _refusal(join(text, offline), "not connected to a network"),
        "hosting with none": _refusal(hosting(offline, folder, BATTLE), "not connected"),
    }
    host.process.terminate()
    guest.end(status=1), host.end(status=128 + signal.SIGTERM)
    seconds["expired"] = _refusal(join(text), "may have closed")
    return "The cause is named: " + ", ".join(f"{case} {at:.1f} s" for case, at in seconds.items())


TRIALS = [
    the_host_is_killed,
    a_guest_is_killed,
    refusals,
    the_host_of_a_relayed_room_is_unplugged_for_17_seconds,
    the_host_changes_its_address_in_an_outage,
    an_outage_of_ten_seconds,
    three_players_and_a_rematch,
    delay_and_loss,
    a_guest_changes_its_address,
    the_host_is_asked_to_end,
    two_nats,
    nats_that_allow_no_direct_path,
]


def _in_a_lab(trial):
    with TemporaryDirectory() as folder, Lab() as lab:
        return trial(lab, folder)


def side_by_side(trials, most=4):
    """They mostly wait. Gives a finished future for each."""
    with ThreadPoolExecutor(most) as pool:
        return [pool.submit(_in_a_lab, trial) for trial in trials]
