"""Trials of the transport with both ends in one process. test_transport.py starts each on a
computer of the lab, which has the stand-in relay."""

import asyncio
import gc
import os
import random
import socket
import subprocess
import sys
import time
from pathlib import Path

import iroh

from game.net import stream_link
from game.net.invitation import PUBLIC_RELAYS, is_loopback
from game.net.links import GUEST_MESSAGE_BYTES, HOST_MESSAGE_BYTES, Address
from game.net.transport import IrohNetwork, causes, endpoints, listening, streams
from tests.support.lab.networks import RELAY, SUBNET, is_in_a_lab

PATIENCE = 30


def until(ask):
    end = time.monotonic() + PATIENCE
    while (answer := ask()) in (None, "", False):
        assert time.monotonic() < end, "it never came"
        time.sleep(0.01)
    return answer


def opened(relay=""):
    host = IrohNetwork(relay)
    door = host.listen()
    until(lambda: door.address or door.failure)
    assert door.failure == ""
    return host, door


def joined(door, guest=None):
    """The host's end, and the guest's."""
    far = (guest or IrohNetwork()).dial(door.address)
    near = until(lambda: door.accept() or far.failure)
    assert far.failure == ""
    return near, far


def count(folder):
    return len(list(Path("/proc/self", folder).iterdir()))


def messages_arrive_whole_and_in_order():
    for relay in "", RELAY:
        (host, door), guest = opened(relay), IrohNetwork()
        assert (door.address.relay, bool(door.address.sockets)) == (relay, not relay)
        near, far = joined(door, guest)
        assert (near.peer, far.peer) == (guest.key, host.key)
        for one, other, most in (near, far, HOST_MESSAGE_BYTES), (far, near, GUEST_MESSAGE_BYTES):
            messages = [random.randbytes(size) for size in (0, most, *range(300), most, 1)]
            for message in messages:
                one.send(message)
            assert [next_message(other) for _ in messages] == messages


def next_message(link):
    return until(lambda: None if (message := link.receive()) is None else [message])[0]


def two_links_of_one_guest_overlap_at_a_relay():
    (_, door), guest = opened(RELAY), IrohNetwork()
    pairs = [joined(door, guest) for _ in range(2)]
    for number, (near, far) in enumerate(pairs):
        near.send(bytes([number]))
        assert near.peer == guest.key and next_message(far) == bytes([number])


def what_came_before_the_end_is_received():
    host, door = opened()
    near, far = joined(door)
    messages = [bytes([number]) * 4000 for number in range(200)]
    for message in messages:
        near.send(message)
    host.close()
    until(lambda: near.failure)
    assert [next_message(far) for _ in messages] == messages
    assert until(lambda: far.failure) and not far.is_abused


def a_goodbye_just_before_the_exit_arrives():
    _, door = opened()
    script = f"""
from tests.online.transport_trials import *
link = IrohNetwork().dial({door.address!r})
next_message(link)
link.send(bytes(60000))
link.send(b"bye")
"""
    guest = subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE)
    near = until(door.accept)
    near.send(b"hello")
    assert (guest.communicate()[1], guest.returncode) == (b"", 0)
    assert [next_message(near), next_message(near)] == [bytes(60000), b"bye"]
    assert until(lambda: near.failure) == causes.CLOSED


def a_long_message_and_a_deaf_peer_break_only_their_links():
    _, door = opened()
    (talker, far), (deaf, _), (good, good_far) = (joined(door) for _ in range(3))
    far.send(bytes(GUEST_MESSAGE_BYTES + 1))
    assert until(lambda: talker.failure) == stream_link.TOO_LONG and talker.receive() is None
    for _ in range(20):
        deaf.send(bytes(HOST_MESSAGE_BYTES))
        time.sleep(0.05)
    assert deaf.failure == stream_link.NOT_READING and deaf.is_abused and talker.is_abused
    good.send(b"on")
    assert next_message(good_far) == b"on"


async def _stranger(address, alpn=endpoints.ALPN, is_honest=True):
    """A connection made without the transport, and its stream after the greeting."""
    options = iroh.EndpointOptions(
        preset=iroh.preset_minimal(), relay_mode=iroh.RelayMode.disabled()
    )
    endpoint, guest = await iroh.Endpoint.bind(options), IrohNetwork()
    connection = await endpoint.connect(await endpoints.target_of(endpoint, address), alpn)
    stream = await connection.open_bi()
    proof = guest.sign(streams._PROOF + address.key + endpoint.id().to_bytes())
    await stream.send().write_all((guest if is_honest else IrohNetwork()).key + proof)
    return endpoint, connection, stream


def bad_handshakes_and_extra_streams_leave_the_door_open():
    _, door = opened()

    async def misbehave():
        with socket.socket(type=socket.SOCK_DGRAM) as noise:
            for _ in range(50):
                noise.sendto(b"\xc0\0\0\0\1" + os.urandom(1300), door.address.sockets[0])
        (refusal,) = await asyncio.gather(_stranger(door.address, b"x"), return_exceptions=True)
        assert isinstance(refusal, iroh.IrohError)
        _endpoint, connection, _stream = await _stranger(door.address, is_honest=False)
        await asyncio.wait_for(connection.closed(), PATIENCE)
        assert door.accept() is None
        for extra in "uni", "bi", "datagram":
            _endpoint, connection, _stream = await _stranger(door.address)
            near = await asyncio.to_thread(until, door.accept)
            if extra == "datagram":
                connection.send_datagram(b"x")
            else:
                more = await getattr(connection, f"open_{extra}")()
                await (more.send() if extra == "bi" else more).write_all(b"x")
            await asyncio.wait_for(connection.closed(), PATIENCE)
            assert near.is_abused

    asyncio.run(misbehave())
    assert joined(door)[0].failure == ""


def guests_that_are_not_taken_are_bounded():
    listening.MOST_ARRIVALS, listening.HANDSHAKE_SECONDS = 2, 600
    _, door = opened()
    links = [IrohNetwork().dial(door.address) for _ in range(5)]
    until(lambda: sum(bool(link.failure) for link in links) == 3)
    until(door.accept), until(door.accept)
    listening.HANDSHAKE_SECONDS = 1
    late = IrohNetwork().dial(door.address)
    assert until(lambda: late.failure) and door.accept() is None


def rooms_leave_nothing_behind():
    gc.disable()  # The game seldom collects.
    threads, files = count("task"), count("fd")
    IrohNetwork(RELAY).sign(b"")
    assert (count("task"), count("fd")) == (threads, files)

    def visit(relay):
        (host, door), guest = opened(relay), IrohNetwork()
        joined(door, guest)
        unanswered = guest.dial(Address(IrohNetwork().key, relay, ((f"{SUBNET}.1", 9),)))
        time.sleep(0.1)
        host.close(), guest.close()
        return until(lambda: unanswered.failure)

    for relay in ["", RELAY] * 4:
        visit(relay)
    # The two event loops keep a few of each.
    until(lambda: count("fd") <= files + 6 and count("task") <= threads + 3)


def failures_name_their_causes():
    start, key = time.monotonic(), IrohNetwork().key
    silent = f"http://{SUBNET}.1:9/"
    no_relay = (
        f"The relay {SUBNET}.1:9 could not be reached. It may be down, or you may be offline."
    )
    _, door = opened()
    dial = IrohNetwork().dial
    expected = [
        (IrohNetwork(silent).listen(), no_relay),
        (IrohNetwork(PUBLIC_RELAYS).listen(), causes.NO_PUBLIC_RELAY),
        (dial(Address(key, silent)), no_relay),
        (dial(Address(key, RELAY)), causes.NO_ANSWER),
        (dial(Address(key, sockets=((f"{SUBNET}.1", 9),))), causes.NO_LOCAL_ANSWER),
        (dial(Address(key, sockets=(("10.0.0.1", 9),))), causes.OTHER_NETWORK),
        (dial(door.address._replace(key=key)), causes.REFUSED),
        (dial(Address(b"\2" + bytes(31), RELAY)), causes.NO_ROOM),
    ]
    until(lambda: all(one.failure for one, _ in expected))
    assert [one.failure for one, _ in expected] == [cause for _, cause in expected]
    assert time.monotonic() - start < 20  # iroh alone would take 30.


def without_a_network_only_this_computer_can_join():
    subprocess.run(["ip", "link", "del", "eth0"], check=True)
    _, door = opened()
    assert is_loopback(door.address) and joined(door)
    subprocess.run(["ip", "addr", "flush", "dev", "lo"], check=True)
    guest = IrohNetwork()
    tries = guest.listen(), IrohNetwork(PUBLIC_RELAYS).listen(), guest.dial(door.address)
    until(lambda: all(one.failure for one in tries))
    assert {one.failure for one in tries} == {causes.NO_NETWORK}


def a_host_keeps_to_the_public_relay_that_answers():
    endpoints.PUBLIC_RELAY_URLS = f"http://{SUBNET}.1:9/", RELAY
    _, door = opened(PUBLIC_RELAYS)
    assert door.address.relay == RELAY and joined(door)


TRIALS = [
    a_host_keeps_to_the_public_relay_that_answers,
    messages_arrive_whole_and_in_order,
    two_links_of_one_guest_overlap_at_a_relay,
    what_came_before_the_end_is_received,
    a_goodbye_just_before_the_exit_arrives,
    a_long_message_and_a_deaf_peer_break_only_their_links,
    bad_handshakes_and_extra_streams_leave_the_door_open,
    guests_that_are_not_taken_are_bounded,
    rooms_leave_nothing_behind,
    failures_name_their_causes,
    without_a_network_only_this_computer_can_join,
]

if __name__ == "__main__":
    assert is_in_a_lab(), "Run it through test_transport.py."
    globals()[sys.argv[1]]()
