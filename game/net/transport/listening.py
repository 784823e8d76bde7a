"""A host's endpoint, and the guests who come to it.

A relay finds a host whose address has changed. Without one, the host knocks at each guest's
endpoint, and the guest's next dial also tries the address that the knock came from.
"""

import asyncio
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import iroh

from game.formats.problems import BadInputError
from game.net.links import (
    GUEST_MESSAGE_BYTES,
    HOST_MESSAGE_BYTES,
    Address,
    Link,
)
from game.net.network_thread import first_of, network_thread
from game.net.stream_link import StreamLink
from game.net.transport.causes import (
    LOST,
    NoWayError,
)
from game.net.transport.endpoints import (
    ALPN,
    PAUSE,
    open_endpoint,
    own_address,
    own_sockets,
    relays_of,
)
from game.net.transport.streams import UnexpectedError, carry, greeting_on

HANDSHAKE_SECONDS = 7.0
MOST_ARRIVALS = 32
"""Connections that the room has not taken yet."""
_MOST_KNOCKS = 30
"""One a second, since the guest may not hear at once."""


class IrohListener:
    def __init__(self, key: bytes) -> None:
        self.address: Address | None = None
        self.failure = ""
        self._key = key
        self._closed = asyncio.Event()
        self._handshakes: deque[asyncio.Task[Any]] = deque()
        self._waiting: deque[StreamLink] = deque()
        self._links: dict[StreamLink, iroh.EndpointAddr] = {}
        self._guests: set[asyncio.Task[None]] = set()

    def accept(self) -> Link | None:
        with suppress(IndexError):  # The network's thread also takes from it.
            return self._waiting.popleft()
        return None

    def close(self) -> None:
        network_thread().call(self._closed.set)

    async def run(self, secret: bytes, relay: str) -> None:
        try:
            relays = relays_of(relay)
            while not self._closed.is_set():
                async with open_endpoint(relays, secret) as endpoint:
                    await first_of(self._serve(endpoint, relays), self._closed.wait())
                    await self._see_off()
                relays = [self.address.relay] if self.address and relay else relays
        except NoWayError as error:
            self.failure = str(error)
        except BadInputError as error:
            self.failure = error.problems[0].sentence

    async def _serve(self, endpoint: iroh.Endpoint, relays: Sequence[str]) -> None:
        """Returns if a new endpoint would serve better."""
        self.address = self.address or await own_address(endpoint, self._key, relays)
        watching = _back_without_relay(endpoint) if relays else self._knock_on_moving(endpoint)
        await first_of(self._let_in(endpoint), watching)

    async def _see_off(self) -> None:
        for handshake in self._handshakes:
            handshake.cancel()
        for link in self._links:
            if self._closed.is_set():
                link.close()
            else:
                link.fail(LOST)
        await asyncio.gather(*self._guests, return_exceptions=True)

    async def _knock_on_moving(self, endpoint: iroh.Endpoint) -> None:
        known, knocks_left = set(await own_sockets(endpoint)), dict[StreamLink, int]()
        while True:
            before, known = known, set(await own_sockets(endpoint))
            if known - before:
                knocks_left = dict.fromkeys(self._links, _MOST_KNOCKS)
            knocks_left = {one: n - 1 for one, n in knocks_left.items() if n and one in self._links}
            knocks = (_knock(endpoint, self._links[link]) for link in knocks_left)
            await first_of(asyncio.sleep(1), *knocks)

    async def _let_in(self, endpoint: iroh.Endpoint) -> None:
        while True:
            with suppress(iroh.IrohError):
                if not (incoming := await endpoint.accept_next()):
                    return
                # The oldest gives way, or those who never finish would keep everyone out.
                if len(self._handshakes) >= MOST_ARRIVALS:
                    self._handshakes.popleft().cancel()
                guest = asyncio.create_task(self._meet(incoming))
                self._handshakes.append(guest)
                self._guests.add(guest)
                guest.add_done_callback(self._guests.discard)
                del incoming, guest
            await asyncio.sleep(PAUSE)  # So that a flood of them takes no frames.

    async def _meet(self, incoming: iroh.Incoming) -> None:
        connection = greeting = None
        try:
            async with asyncio.timeout(HANDSHAKE_SECONDS):
                connection = await (await incoming.accept()).connect()
                greeting = await greeting_on(connection, self._key)
        except (iroh.IrohError, TimeoutError, UnexpectedError):
            pass
        finally:
            if connection and not greeting:
                connection.close(0, b"")
            with suppress(ValueError):
                self._handshakes.remove(asyncio.current_task())  # type: ignore[arg-type]
        if not (connection and greeting):
            return
        key, stream = greeting
        link = StreamLink(key, GUEST_MESSAGE_BYTES, HOST_MESSAGE_BYTES, network_thread().call)
        origins = [path.remote_addr for path in connection.paths() if path.is_ip]
        self._links[link] = iroh.EndpointAddr(connection.remote_id(), None, origins)
        self._waiting.append(link)
        if len(self._waiting) > MOST_ARRIVALS:
            with suppress(IndexError):
                self._turn_away(self._waiting[0])
        timer = asyncio.get_running_loop().call_later(HANDSHAKE_SECONDS, self._turn_away, link)
        await carry(link, connection, stream)
        timer.cancel()
        del self._links[link]

    def _turn_away(self, link: StreamLink) -> None:
        with suppress(ValueError):  # The room has taken it.
            self._waiting.remove(link)
            link.fail(LOST)


async def _back_without_relay(endpoint: iroh.Endpoint) -> None:
    """Returns when the computer has a network again, but not its relay. iroh would wait as long
    again as it was offline before it tried the relay, and by then the guests would have left."""
    known, has_lost_one = set(await own_sockets(endpoint)), False
    while True:
        await asyncio.sleep(0.5)
        before, known = known, set(await own_sockets(endpoint))
        has_lost_one |= bool(before - known)
        if has_lost_one and known - before:
            has_lost_one = False
            try:
                await asyncio.wait_for(endpoint.online(), 1)
            except TimeoutError:
                return


async def _knock(endpoint: iroh.Endpoint, guest: iroh.EndpointAddr) -> None:
    """It lasts until it is cancelled."""
    with suppress(iroh.IrohError):
        await endpoint.connect(guest, ALPN)
    await asyncio.Event().wait()
