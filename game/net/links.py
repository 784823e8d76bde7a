"""What a room needs of a network. No call here waits: a room asks again in each frame."""

from typing import NamedTuple, Protocol

KEY_BYTES, SIGNATURE_BYTES = 32, 64
GUEST_MESSAGE_BYTES = 64 * 1024
HOST_MESSAGE_BYTES = 1024 * 1024
"""The longest holds a level."""


class Address(NamedTuple):
    """Where a host can be reached."""

    key: bytes
    relay: str = ""
    """Its URL. A room on the local network has none."""
    sockets: tuple[tuple[str, int], ...] = ()
    """IP addresses with their ports."""


class Link(Protocol):
    """Whole messages to and from one peer, in order, until it breaks."""

    @property
    def peer(self) -> bytes:
        """The other side's key, which the network has proven."""

    @property
    def failure(self) -> str:
        """A sentence, once it has broken or could not be made. What came before can be received."""

    @property
    def is_abused(self) -> bool:
        """It broke because the peer sent a message that was too long, or would not read."""

    def send(self, message: bytes) -> None:
        """Before the link is made, messages wait for it. After it has broken, they are lost."""

    def receive(self) -> bytes | None: ...

    def close(self) -> None:
        """What was sent still gets a moment to arrive."""


class Listener(Protocol):
    @property
    def address(self) -> Address | None:
        """Once guests can reach it."""

    @property
    def failure(self) -> str:
        """A sentence, if it could not be opened."""

    def accept(self) -> Link | None: ...


class Network(Protocol):
    """One player's way into one room, under a key that is new for it."""

    @property
    def key(self) -> bytes: ...

    def sign(self, data: bytes) -> bytes: ...

    def is_signed(self, data: bytes, signature: bytes, key: bytes) -> bool: ...

    def listen(self) -> Listener: ...

    def dial(self, address: Address) -> Link:
        """Each call starts afresh, under the same key."""

    def close(self) -> None:
        """Closes every link and socket."""
