"""Opening iroh's endpoints, and the addresses that lead to them."""

import asyncio
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from ipaddress import ip_address

import iroh

from game.net.invitation import (
    PUBLIC_RELAY_URLS,
    PUBLIC_RELAYS,
    Socket,
    checked_relay,
    is_local,
    useful_sockets,
)
from game.net.links import (
    Address,
)
from game.net.transport.causes import (
    NO_LOCAL_NETWORK,
    NO_NETWORK,
    NO_ROOM,
    NO_SOCKET,
    OTHER_NETWORK,
    NoWayError,
    no_relay,
)

ALPN = b"blockfall/1"
PAUSE = 0.02
_LISTEN_SECONDS, _CLOSE_SECONDS = 7.5, 0.3


def relays_of(relay: str) -> Sequence[str]:
    if relay == PUBLIC_RELAYS:
        return PUBLIC_RELAY_URLS
    return [checked_relay(relay)] if relay else []


@asynccontextmanager
async def open_endpoint(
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
        raise NoWayError(NO_SOCKET) from None
    try:
        yield endpoint
    finally:
        # It would linger for seconds over a peer that never answered. Dropping it ends that.
        with suppress(iroh.IrohError, TimeoutError):
            await asyncio.wait_for(endpoint.close(), _CLOSE_SECONDS)


async def own_sockets(endpoint: iroh.Endpoint) -> list[Socket]:
    """Without loopback. iroh learns them just after it binds."""
    for _ in range(round(1 / PAUSE)):
        if found := endpoint.addr().direct_addresses():
            break
        await asyncio.sleep(PAUSE)
    return [one for one in map(socket_of, found) if not ip_address(one[0]).is_loopback]


def socket_of(text: str) -> Socket:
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
    if relay in PUBLIC_RELAY_URLS and not await own_sockets(endpoint):
        raise NoWayError(NO_NETWORK)


async def own_address(endpoint: iroh.Endpoint, key: bytes, relays: Sequence[str]) -> Address:
    if relays:
        try:
            async with asyncio.timeout(_LISTEN_SECONDS):
                await _need_network(endpoint, relays[0])
                await endpoint.online()
        except TimeoutError:
            raise NoWayError(no_relay(relays[0])) from None
        home = endpoint.addr().relay_url() or ""
        home = home if home in relays else relays[0]
        for other in set(relays) - {home}:  # Or iroh could move, and leave the invitation behind.
            await endpoint.remove_relay(other)
        return Address(key, home)
    own = await own_sockets(endpoint)
    if not own:
        ports = [port for ip, port in map(socket_of, endpoint.bound_sockets()) if ":" not in ip]
        own = [("127.0.0.1", port) for port in ports if _has_route("127.0.0.1", port)]
    if not (sockets := useful_sockets(own)):
        raise NoWayError(NO_LOCAL_NETWORK if own else NO_NETWORK)
    return Address(key, sockets=sockets)


async def target_of(endpoint: iroh.Endpoint, address: Address) -> iroh.EndpointAddr:
    try:
        host = iroh.EndpointId.from_bytes(address.key)
    except iroh.IrohError:
        raise NoWayError(NO_ROOM) from None
    if address.relay:
        await _need_network(endpoint, address.relay)
        return iroh.EndpointAddr(host, address.relay, [])
    near = [one for one in address.sockets if is_local(one) and _has_route(*one)]
    if not near:
        raise NoWayError(OTHER_NETWORK if await own_sockets(endpoint) else NO_NETWORK)
    texts = [f"[{ip}]:{port}" if ":" in ip else f"{ip}:{port}" for ip, port in near]
    return iroh.EndpointAddr(host, None, texts)
