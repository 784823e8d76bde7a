"""A link over a stream of bytes: each message follows its length, and both queues are bounded.

The game's thread uses the methods of `Link`, and the network's thread the others. Each counter
is written by only one of them, so they need no lock.
"""

import asyncio
import struct
from collections import deque
from collections.abc import Callable

from game.language import tr

_LENGTH = struct.Struct(">I")
_OVERHEAD = 64
"""Bytes that a waiting message takes besides its own, so that empty ones count too."""
_INBOX_BYTES = 256 * 1024
_OUTBOX_MESSAGES = 8
"""Of the longest kind."""
_WRITE_BYTES = 64 * 1024
_PAUSE, _LAST_READ = 0.02, 0.25

TOO_LONG = tr("The other computer sent a message that was too long.")
NOT_READING = tr("The other computer stopped reading its messages.")


class StreamLink:
    def __init__(
        self,
        peer: bytes,
        longest_in: int,
        longest_out: int,
        call: Callable[[Callable[[], object]], None],
    ) -> None:
        """`call` runs a function in the network's thread."""
        self.peer = peer
        self.failure = ""
        self.is_abused = False
        self.ended = asyncio.Event()
        """It was closed, or it broke."""
        self._longest_in, self._most_out = longest_in, longest_out * _OUTBOX_MESSAGES
        self._call = call
        self._inbox: deque[bytes] = deque()
        self._outbox: deque[bytes] = deque()
        self._partial = bytearray()
        self._arrived = self._received = self._sent = self._written = 0
        self._has_output = asyncio.Event()
        self._is_writer_asleep = self._is_closed = False

    def send(self, message: bytes) -> None:
        if self._is_closed or self.failure:
            return
        if self._sent - self._written > self._most_out:
            self.fail(NOT_READING, is_abused=True)
            return
        self._sent += len(message) + _OVERHEAD
        self._outbox.append(message)
        if self._is_writer_asleep:
            self._is_writer_asleep = False
            self._call(self._has_output.set)

    def receive(self) -> bytes | None:
        if not self._inbox:
            return None
        message = self._inbox.popleft()
        self._received += len(message) + _OVERHEAD
        return message

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            self._call(self.ended.set)
            self._call(self._has_output.set)

    def fail(self, cause: str, is_abused: bool = False) -> None:
        """From either thread. The first cause holds."""
        if not self.failure:
            self.is_abused, self.failure = is_abused, cause
            self._call(self.ended.set)

    async def output(self) -> bytes:
        """All that waits, since a write costs more than its bytes. Empty once it is closed."""
        while True:
            self._has_output.clear()
            # In this order, a message sent meanwhile is either seen here or wakes the writer.
            self._is_writer_asleep, was_closed = True, self._is_closed
            if self._outbox or was_closed:
                break
            await self._has_output.wait()
        self._is_writer_asleep = False
        data = bytearray()
        while self._outbox and len(data) < _WRITE_BYTES:
            message = self._outbox.popleft()
            self._written += len(message) + _OVERHEAD
            data += _LENGTH.pack(len(message)) + message
        return bytes(data)

    async def take_in(self, data: bytes) -> None:
        """Returns when there is room for more, which holds back a peer that sends too fast."""
        partial = self._partial
        partial += data
        while len(partial) >= _LENGTH.size and not self.failure:
            (length,) = _LENGTH.unpack_from(partial)
            if length > self._longest_in:
                self.fail(TOO_LONG, is_abused=True)
            elif len(partial) < (end := _LENGTH.size + length):
                break
            else:
                self._arrived += length + _OVERHEAD
                self._inbox.append(bytes(partial[_LENGTH.size : end]))
                del partial[:end]
        while self.failure or self._arrived - self._received > _INBOX_BYTES:
            await asyncio.sleep(_PAUSE)

    async def end_of_input(self, cause: str) -> None:
        """A reader that has just found nothing must not see the failure before a goodbye."""
        for _ in range(round(_LAST_READ / _PAUSE)):
            if self._inbox:
                await asyncio.sleep(_PAUSE)
        self.fail(cause)
