"""The one stream of a connection.

A guest dials from a new endpoint each time, so that no stale path holds it up. A relay serves
only one endpoint of a key, so that endpoint has a key of its own. The guest's stream begins with
the guest's lasting key, and its signature of the keys of both endpoints.
"""

import asyncio
import ctypes
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, NoReturn

import iroh
from iroh import iroh_ffi

from game.net.links import (
    KEY_BYTES,
    SIGNATURE_BYTES,
)
from game.net.network_thread import first_of
from game.net.stream_link import StreamLink
from game.net.transport.causes import (
    CLOSED,
    LOST,
    UNEXPECTED,
)

_PROOF = b"BlockFall dials\0"
"""Keeps this signature apart from all else that a player signs."""
_GOODBYE_SECONDS = 3.0
_READ_BYTES = 16 * 1024


class UnexpectedError(Exception):
    """The peer sent what no BlockFall would."""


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


async def greet(
    connection: iroh.Connection, endpoint: iroh.Endpoint, guest: iroh.SecretKey
) -> iroh.BiStream:
    stream = await connection.open_bi()
    proof = guest.sign(_PROOF + connection.remote_id().to_bytes() + endpoint.id().to_bytes())
    await stream.send().write_all(guest.public().to_bytes() + proof.to_bytes())
    return stream


async def greeting_on(connection: iroh.Connection, host: bytes) -> tuple[bytes, iroh.BiStream]:
    """The guest's key and stream."""
    stream = await first_of(connection.accept_bi(), _forbid(connection.accept_uni))
    reading = stream.recv().read_exact(KEY_BYTES + SIGNATURE_BYTES)
    proof = await first_of(reading, *_guards(connection))
    key, signature = proof[:KEY_BYTES], proof[KEY_BYTES:]
    if not is_signed(_PROOF + host + connection.remote_id().to_bytes(), signature, key):
        raise UnexpectedError
    return key, stream


async def _forbid(arrival: Callable[[], Awaitable[object]]) -> NoReturn:
    try:
        await arrival()
    except iroh.IrohError:
        await asyncio.Event().wait()  # The reader tells of the end, once it has read all.
    raise UnexpectedError


def _guards(connection: iroh.Connection) -> list[Awaitable[NoReturn]]:
    """iroh would keep a megabyte for each of 200 further streams, and cannot be told not to."""
    arrivals = connection.accept_bi, connection.accept_uni, connection.read_datagram
    return [_forbid(arrival) for arrival in arrivals]


async def carry(link: StreamLink, connection: iroh.Connection, stream: iroh.BiStream) -> None:
    writing = asyncio.create_task(_write(link, stream.send()))
    try:
        await first_of(_read(link, stream.recv()), link.ended.wait(), *_guards(connection))
        if not link.failure:
            await asyncio.wait([writing], timeout=_GOODBYE_SECONDS)
    except UnexpectedError:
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
