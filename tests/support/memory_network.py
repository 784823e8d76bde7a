"""A network in memory, with a clock of its own. It delays, loses, breaks down and opens no socket.

As on a real stream, nothing is lost or reordered on a link: a lost packet is sent again, and holds
up all behind it.
"""

from collections import deque
from hashlib import sha256, sha512
from random import Random

from game.net.links import GUEST_MESSAGE_BYTES, HOST_MESSAGE_BYTES, Address

_DIAL_FAILS_AFTER = 8


def is_signed(data, signature, key):
    """Anybody could make this signature. A test that forges simply does not."""
    return signature == sha512(key + data).digest()


class Internet:
    def __init__(self, seed=0):
        self.now, self.random = 1000.0, Random(seed)
        self.listeners = {}

    def machine(self, delay=0.0, jitter=0.0, loss=0.0):
        """Its figures are for one way, and add to those of the other end."""
        return Machine(self, delay, jitter, loss)


class Machine:
    """A `Network`."""

    is_signed = staticmethod(is_signed)

    def __init__(self, internet, delay, jitter, loss):
        self.internet, self.delay, self.jitter, self.loss = internet, delay, jitter, loss
        self.key = sha256(internet.random.randbytes(8)).digest()
        self.down_until = 0.0
        self.links = []
        self.bytes_sent = self.dials = 0
        self.is_closed = False
        self.tamper = lambda message: [message]
        """Gives what is sent in place of a message."""

    def sign(self, data):
        return sha512(self.key + data).digest()

    def listen(self):
        self.internet.listeners[self.key] = listener = MemoryListener(self)
        return listener

    def dial(self, address):
        self.dials += 1
        listener = self.internet.listeners.get(address.key)
        far = listener.machine if listener else self.internet.machine()
        near_end, far_end = MemoryLink(self, far, GUEST_MESSAGE_BYTES), MemoryLink(far, self)
        near_end.other, far_end.other = far_end, near_end
        near_end.made_at = far_end.made_at = near_end.arrival() + 2 * (self.delay + far.delay)
        if listener and near_end.made_at < self.internet.now + _DIAL_FAILS_AFTER:
            listener.waiting.append(far_end)
        else:
            near_end.is_cut = True
            near_end.fail("The room does not answer.", self.internet.now + _DIAL_FAILS_AFTER)
        return near_end

    def go_down(self, seconds):
        self.down_until = self.internet.now + seconds

    def change_address(self):
        """Its links carry nothing more, and neither end is told."""
        for link in self.links:
            link.is_cut = link.other.is_cut = True
            link.inbox.clear()
            link.other.inbox.clear()

    def kill(self):
        self.change_address()
        self.internet.listeners.pop(self.key, None)

    def close(self):
        self.is_closed = True
        self.internet.listeners.pop(self.key, None)
        for link in [*self.links]:
            link.close()


class MemoryListener:
    failure = ""

    def __init__(self, machine):
        self.machine, self.waiting = machine, []
        self.address = Address(machine.key, sockets=(("192.168.1.2", 4000),))

    def accept(self):
        made = (one for one in self.waiting if one.made_at <= self.machine.internet.now)
        if link := next(made, None):
            self.waiting.remove(link)
        return link


class MemoryLink:
    def __init__(self, machine, far, longest=HOST_MESSAGE_BYTES):
        self.machine, self.far, self.peer, self._longest = machine, far, far.key, longest
        self.inbox, self.other = deque(), None
        self.made_at = self._last_arrival = 0.0
        self.is_cut = self._abused = False
        self._failure = "", 0.0
        machine.links.append(self)

    @property
    def failure(self):
        text, since = self._failure
        return text * (self.machine.internet.now >= since)

    @property
    def is_abused(self):
        return self._abused and bool(self.failure)

    def fail(self, text, since):
        self._failure = self._failure if self._failure[0] else (text, since)

    def arrival(self):
        near, far, random = self.machine, self.far, self.machine.internet.random
        delay = near.delay + far.delay
        at = max(near.internet.now, self.made_at, near.down_until, far.down_until) + delay
        at += random.random() * (near.jitter + far.jitter)
        while random.random() < near.loss + far.loss:
            at += 2 * delay + 0.05
        self._last_arrival = max(self._last_arrival, at)
        return self._last_arrival

    def send(self, message):
        for one in self.machine.tamper(message):
            if self.is_cut:
                return
            self.machine.bytes_sent += len(one)
            if len(one) > self._longest:
                self.other._abused = self.is_cut = True
                self.other.fail("A message was too long.", self.arrival())
            else:
                self.other.inbox.append((self.arrival(), one))

    def receive(self):
        is_there = self.inbox and self.inbox[0][0] <= self.machine.internet.now
        return self.inbox.popleft()[1] if is_there else None

    def close(self):
        if not self.is_cut:
            self.other.fail("The other side has closed the link.", self.arrival())
        self.is_cut = True
        if self in self.machine.links:
            self.machine.links.remove(self)
