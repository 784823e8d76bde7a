"""Why a link or a room could not be made, or has ended."""

from game.net.invitation import (
    private_relay,
)
from game.net.links import (
    Address,
)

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


class NoWayError(Exception):
    """Its argument is a sentence for the player."""


def no_relay(relay: str) -> str:
    name = private_relay(Address(b"", relay))
    return NO_PRIVATE_RELAY.format(name=name) if name else NO_PUBLIC_RELAY
