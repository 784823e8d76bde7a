"""Links over iroh: QUIC, encrypted from end to end, direct or through a relay."""

import asyncio
from contextlib import suppress
from weakref import WeakSet

import iroh

from game.net.invitation import (
    Socket,
)
from game.net.links import (
    GUEST_MESSAGE_BYTES,
    HOST_MESSAGE_BYTES,
    Address,
    Link,
    Listener,
)
from game.net.network_thread import first_of, network_thread
from game.net.stream_link import StreamLink
from game.net.transport.causes import (
    LOST,
    NO_ANSWER,
    NO_LOCAL_ANSWER,
    REFUSED,
    NoWayError,
    no_relay,
)
from game.net.transport.endpoints import (
    ALPN,
    PAUSE,
    open_endpoint,
    socket_of,
    target_of,
)
from game.net.transport.listening import IrohListener
from game.net.transport.streams import carry, greet, is_signed

__all__ = ["IrohNetwork", "is_signed"]
_DIAL_SECONDS = 6.5


class IrohNetwork:
    def __init__(self, relay: str = "") -> None:
        """`relay` is where it listens: "" for the local network, `PUBLIC_RELAYS`, or a URL."""
        self._relay = relay
        self._secret = iroh.SecretKey.generate()
        self.key = self._secret.public().to_bytes()
        self._opened: WeakSet[StreamLink | IrohListener] = WeakSet()
        self._knocks: tuple[Socket, ...] = ()

    def sign(self, data: bytes) -> bytes:
        return self._secret.sign(data).to_bytes()

    def is_signed(self, data: bytes, signature: bytes, key: bytes) -> bool:
        return is_signed(data, signature, key)

    def listen(self) -> Listener:
        listener = IrohListener(self.key)
        self._opened.add(listener)
        network_thread().start(listener.run(self._secret.to_bytes(), self._relay), listener.close)
        return listener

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
            async with open_endpoint([address.relay] if address.relay else []) as endpoint:
                made = await first_of(self._call(endpoint, link, address), link.ended.wait())
                if isinstance(made, tuple):
                    await first_of(carry(link, *made), self._hear_knocks(endpoint))
        except NoWayError as error:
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
                        self._knocks = (socket_of(origin.addr),)
                    await incoming.refuse()
            await asyncio.sleep(10 * PAUSE)

    async def _call(
        self, endpoint: iroh.Endpoint, link: StreamLink, address: Address
    ) -> tuple[iroh.Connection, iroh.BiStream] | None:
        at_relay = asyncio.create_task(endpoint.online())
        try:
            async with asyncio.timeout(_DIAL_SECONDS):
                connection = await endpoint.connect(await target_of(endpoint, address), ALPN)
                return connection, await greet(connection, endpoint, self._secret)
        except NoWayError as error:
            link.fail(str(error))
        except iroh.IrohError:
            link.fail(REFUSED)
        except TimeoutError:
            if not address.relay:
                link.fail(NO_LOCAL_ANSWER)
            else:
                link.fail(NO_ANSWER if at_relay.done() else no_relay(address.relay))
        finally:
            at_relay.cancel()
        return None
