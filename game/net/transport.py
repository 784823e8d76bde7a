"""Links over iroh: QUIC, encrypted from end to end, direct or through a relay.

A guest dials from a new endpoint each time, so that no stale path holds it up. A relay serves
only one endpoint of a key, so that endpoint has a key of its own. The guest's stream begins with
the guest's lasting key, and its signature of the keys of both endpoints.

A relay finds a host whose address has changed. Without one, the host knocks at each guest's
endpoint, and the guest's next dial also tries the address that the knock came from.
"""

import asyncio
import ctypes
import socket
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from ipaddress import ip_address
from typing import Any, NoReturn
from weakref import WeakSet

import iroh
from iroh import iroh_ffi

from game.formats.problems import BadInputError
from game.net.invitation import (
    PUBLIC_RELAY_URLS,
    PUBLIC_RELAYS,
    Socket,
    checked_relay,
    is_local,
    private_relay,
    useful_sockets,
)
from game.net.links import (
    GUEST_MESSAGE_BYTES,
    HOST_MESSAGE_BYTES,
    KEY_BYTES,
    SIGNATURE_BYTES,
    Address,
    Link,
    Listener,
)
from game.net.network_thread import first_of, network_thread
from game.net.stream_link import StreamLink

ALPN = b"blockfall/1"
_PROOF = b"BlockFall dials\0"
"""Keeps this signature apart from all else that a player signs."""
LISTEN_SECONDS, DIAL_SECONDS, HANDSHAKE_SECONDS, GOODBYE_SECONDS = 7.5, 6.5, 7.0, 3.0
MOST_ARRIVALS = 32
"""Connections that the room has not taken yet."""
_READ_BYTES = 16 * 1024
_PAUSE, _CLOSE_SECONDS = 0.02, 0.3

NO_NETWORK = "This computer is not connected to a network."
NO_LOCAL_NETWORK = "This computer has no address on a local network. Host on the Internet instead."
NO_SOCKET = "This computer did not let BlockFall use the network."
NO_PUBLIC_RELAY = "The public relay could not be reached. Check your Internet connection."
NO_PRIVATE_RELAY = "The relay {name} could not be reached. It may be down, or you may be offline."
OTHER_NETWORK = "The room is on a local network that this computer is not connected to."
NO_LOCAL_ANSWER = (
    "The room did not answer. It may have closed, or be on another network or behind a firewall."
)
NO_ANSWER = "The room did not answer. It has probably closed, so ask for a new invitation."
REFUSED = "The room did not take the connection. It may have closed, so ask for a new invitation."
NO_ROOM = "The invitation does not lead to a room. Ask for a new one."
LOST = "The connection was lost."
CLOSED = "The other computer closed the connection."
UNEXPECTED = "The other computer sent something that is no part of the game."


class _NoWayError(Exception):
    """Its argument is a sentence for the player."""


class _UnexpectedError(Exception):
    pass


def _copy_at_once(builder: Any, data: bytes) -> None:
    with builder._reserve(len(data)):
        start = ctypes.addressof(builder.rbuf.data.contents)
        ctypes.memmove(start + builder.rbuf.len, bytes(data), len(data))


# The bindings copy byte by byte in Python, which would cost a large level many frames.
iroh_ffi._UniffiRustBufferBuilder.write = _copy_at_once  # type: ignore[method-assign]


def is_signed(data: bytes, signature: bytes, key: bytes) -> bool:
    try:
        iroh.EndpointId.from_bytes(key).verify(data, iroh.Signature.from_bytes(signature))
    except iroh.IrohError:
        return False
    return True


class IrohNetwork:
    def __init__(self, relay: str = "") -> None:
        """`relay` is where it listens: "" for the local network, `PUBLIC_RELAYS`, or a URL."""
        self._relay = relay
        self._secret = iroh.SecretKey.generate()
        self.key = self._secret.public().to_bytes()
        self._opened: WeakSet[StreamLink | _Door] = WeakSet()
        self._knocks: tuple[Socket, ...] = ()

    def sign(self, data: bytes) -> bytes:
        return self._secret.sign(data).to_bytes()

    def is_signed(self, data: bytes, signature: bytes, key: bytes) -> bool:
        return is_signed(data, signature, key)

    def listen(self) -> Listener:
        door = _Door(self.key)
        self._opened.add(door)
        network_thread().start(door.run(self._secret.to_bytes(), self._relay), door.close)
        return door

    def dial(self, address: Address) -> Link:
        thread = network_thread()
        address = address._replace(sockets=address.sockets + self._knocks)
        link = StreamLink(address.key, HOST_MESSAGE_BYTES, GUEST_MESSAGE_BYTES, thread.call)
        self._opened.add(link)
        thread.start(self._dial(link, address), link.close)
        return link

    def close(self) -> None:
        for one in list(self._opened):
            one.close()

    async def _dial(self, link: StreamLink, address: Address) -> None:
        try:
            async with _endpoint([address.relay] if address.relay else []) as endpoint:
                made = await first_of(self._call(endpoint, link, address), link.ended.wait())
                if isinstance(made, tuple):
                    await first_of(_carry(link, *made), self._hear_knocks(endpoint))
        except _NoWayError as error:
            link.fail(str(error))
        finally:
            link.fail(LOST)

    async def _hear_knocks(self, endpoint: iroh.Endpoint) -> None:
        """Anyone may knock, but only the host's key can answer the dial."""
        while True:
            with suppress(iroh.IrohError):
                if incoming := await endpoint.accept_next():
                    origin = await incoming.remote_addr()
                    if isinstance(origin, iroh.IncomingAddr.IP):
                        self._knocks = (_socket(origin.addr),)
                    await incoming.refuse()
            await asyncio.sleep(10 * _PAUSE)

    async def _call(
        self, endpoint: iroh.Endpoint, link: StreamLink, address: Address
    ) -> tuple[iroh.Connection, iroh.BiStream] | None:
        at_relay = asyncio.create_task(endpoint.online())
        try:
            async with asyncio.timeout(DIAL_SECONDS):
                connection = await endpoint.connect(await _target(endpoint, address), ALPN)
                stream = await connection.open_bi()
                proof = self.sign(_PROOF + address.key + endpoint.id().to_bytes())
                await stream.send().write_all(self.key + proof)
                return connection, stream
        except _NoWayError as error:
            link.fail(str(error))
        except iroh.IrohError:
            link.fail(REFUSED)
        except TimeoutError:
            if not address.relay:
                link.fail(NO_LOCAL_ANSWER)
            else:
                link.fail(NO_ANSWER if at_relay.done() else _no_relay(address.relay))
        finally:
            at_relay.cancel()
        return None


class _Door:
    """A host's endpoint, and the guests who come to it."""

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
            async with _endpoint(_relays(relay), secret) as endpoint:
                await first_of(self._serve(endpoint, relay), self._closed.wait())
                for handshake in self._handshakes:
                    handshake.cancel()
                for link in self._links:
                    link.close()
                await asyncio.gather(*self._guests, return_exceptions=True)
        except _NoWayError as error:
            self.failure = str(error)
        except BadInputError as error:
            self.failure = error.problems[0].sentence

    async def _serve(self, endpoint: iroh.Endpoint, relay: str) -> None:
        try:
            self.address = await _own_address(endpoint, self._key, _relays(relay))
        except _NoWayError as error:
            self.failure = str(error)
            return
        await first_of(self._let_in(endpoint), *[] if relay else [self._knock_on_moving(endpoint)])

    async def _knock_on_moving(self, endpoint: iroh.Endpoint) -> None:
        known = set(await _own_sockets(endpoint))
        while True:
            await asyncio.sleep(1)
            before, known = known, set(await _own_sockets(endpoint))
            if known - before:
                knocks = (endpoint.connect(guest, ALPN) for guest in self._links.values())
                await first_of(
                    asyncio.gather(*knocks, return_exceptions=True), asyncio.sleep(DIAL_SECONDS)
                )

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
            await asyncio.sleep(_PAUSE)  # So that a flood of them takes no frames.

    async def _meet(self, incoming: iroh.Incoming) -> None:
        connection = greeting = None
        try:
            async with asyncio.timeout(HANDSHAKE_SECONDS):
                connection = await (await incoming.accept()).connect()
                greeting = await self._greeting(connection)
        except (iroh.IrohError, TimeoutError, _UnexpectedError):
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
        await _carry(link, connection, stream)
        timer.cancel()
        del self._links[link]

    async def _greeting(self, connection: iroh.Connection) -> tuple[bytes, iroh.BiStream] | None:
        stream = await first_of(connection.accept_bi(), _forbid(connection.accept_uni))
        reading = stream.recv().read_exact(KEY_BYTES + SIGNATURE_BYTES)
        proof = await first_of(reading, *_guards(connection))
        signed = _PROOF + self._key + connection.remote_id().to_bytes()
        key = proof[:KEY_BYTES]
        return (key, stream) if is_signed(signed, proof[KEY_BYTES:], key) else None

    def _turn_away(self, link: StreamLink) -> None:
        with suppress(ValueError):  # The room has taken it.
            self._waiting.remove(link)
            link.fail(LOST)


def _relays(relay: str) -> Sequence[str]:
    if relay == PUBLIC_RELAYS:
        return PUBLIC_RELAY_URLS
    return [checked_relay(relay)] if relay else []


@asynccontextmanager
async def _endpoint(
    relays: Sequence[str], secret: bytes | None = None
) -> AsyncIterator[iroh.Endpoint]:
    """The minimal preset has no relay and no discovery of its own."""
    try:
        relay_map = iroh.RelayMap.from_urls([url for url in relays if url.startswith("https:")])
        for url in relays:
            if url.startswith("http:"):  # Without a certificate it cannot tell us our address.
                relay_map.insert(iroh.RelayConfig(url=url, quic_port=None))
        options = iroh.EndpointOptions(
            preset=iroh.preset_minimal(),
            relay_mode=iroh.RelayMode.custom(relay_map) if relays else iroh.RelayMode.disabled(),
            secret_key=secret,
            alpns=[ALPN],
        )
        endpoint = await iroh.Endpoint.bind(options)
    except iroh.IrohError:
        raise _NoWayError(NO_SOCKET) from None
    try:
        yield endpoint
    finally:
        # It would linger for seconds over a peer that never answered. Dropping it ends that.
        with suppress(iroh.IrohError, TimeoutError):
            await asyncio.wait_for(endpoint.close(), _CLOSE_SECONDS)


async def _own_sockets(endpoint: iroh.Endpoint) -> list[Socket]:
    """Without loopback. iroh learns them just after it binds."""
    for _ in range(round(1 / _PAUSE)):
        if found := endpoint.addr().direct_addresses():
            break
        await asyncio.sleep(_PAUSE)
    return [one for one in map(_socket, found) if not ip_address(one[0]).is_loopback]


def _socket(text: str) -> Socket:
    ip, _, port = text.rpartition(":")
    return ip.strip("[]"), int(port)


def _has_route(ip: str, port: int) -> bool:
    """To connect a UDP socket sends nothing."""
    family = socket.AF_INET6 if ":" in ip else socket.AF_INET
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.connect((ip, port))
        return True
    return False


async def _need_network(endpoint: iroh.Endpoint, relay: str) -> None:
    """A relay of one's own may run on this very computer."""
    if relay in PUBLIC_RELAY_URLS and not await _own_sockets(endpoint):
        raise _NoWayError(NO_NETWORK)


def _no_relay(relay: str) -> str:
    name = private_relay(Address(b"", relay))
    return NO_PRIVATE_RELAY.format(name=name) if name else NO_PUBLIC_RELAY


async def _own_address(endpoint: iroh.Endpoint, key: bytes, relays: Sequence[str]) -> Address:
    if relays:
        try:
            async with asyncio.timeout(LISTEN_SECONDS):
                await _need_network(endpoint, relays[0])
                await endpoint.online()
        except TimeoutError:
            raise _NoWayError(_no_relay(relays[0])) from None
        home = endpoint.addr().relay_url()
        return Address(key, home if home and home in relays else relays[0])
    own = await _own_sockets(endpoint)
    if not own:
        ports = [port for ip, port in map(_socket, endpoint.bound_sockets()) if ":" not in ip]
        own = [("127.0.0.1", port) for port in ports if _has_route("127.0.0.1", port)]
    if not (sockets := useful_sockets(own)):
        raise _NoWayError(NO_LOCAL_NETWORK if own else NO_NETWORK)
    return Address(key, sockets=sockets)


async def _target(endpoint: iroh.Endpoint, address: Address) -> iroh.EndpointAddr:
    try:
        host = iroh.EndpointId.from_bytes(address.key)
    except iroh.IrohError:
        raise _NoWayError(NO_ROOM) from None
    if address.relay:
        await _need_network(endpoint, address.relay)
        return iroh.EndpointAddr(host, address.relay, [])
    near = [one for one in address.sockets if is_local(one) and _has_route(*one)]
    if not near:
        raise _NoWayError(OTHER_NETWORK if await _own_sockets(endpoint) else NO_NETWORK)
    texts = [f"[{ip}]:{port}" if ":" in ip else f"{ip}:{port}" for ip, port in near]
    return iroh.EndpointAddr(host, None, texts)


async def _forbid(arrival: Callable[[], Awaitable[object]]) -> NoReturn:
    try:
        await arrival()
    except iroh.IrohError:
        await asyncio.Event().wait()  # The reader tells of the end, once it has read all.
    raise _UnexpectedError


def _guards(connection: iroh.Connection) -> list[Awaitable[NoReturn]]:
    """iroh would keep a megabyte for each of 200 further streams, and cannot be told not to."""
    arrivals = connection.accept_bi, connection.accept_uni, connection.read_datagram
    return [_forbid(arrival) for arrival in arrivals]


async def _carry(link: StreamLink, connection: iroh.Connection, stream: iroh.BiStream) -> None:
    writing = asyncio.create_task(_write(link, stream.send()))
    try:
        await first_of(_read(link, stream.recv()), link.ended.wait(), *_guards(connection))
        if not link.failure:
            await asyncio.wait([writing], timeout=GOODBYE_SECONDS)
    except _UnexpectedError:
        link.fail(UNEXPECTED, is_abused=True)
    finally:
        writing.cancel()
        link.fail(LOST)
        connection.close(0, b"")


async def _read(link: StreamLink, stream: iroh.RecvStream) -> None:
    cause = LOST
    with suppress(iroh.IrohError):
        while data := await stream.read(_READ_BYTES):
            await link.take_in(data)
        cause = CLOSED
    await link.end_of_input(cause)


async def _write(link: StreamLink, stream: iroh.SendStream) -> None:
    with suppress(iroh.IrohError):
        while data := await link.output():
            await stream.write_all(data)
        await stream.finish()
        await stream.stopped()  # To close before all is acknowledged would discard the rest.
