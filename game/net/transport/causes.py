"""Why a link or a room could not be made, or has ended."""

from game.language import tr
from game.net.invitation import (
    private_relay,
)
from game.net.links import (
    Address,
)

NO_NETWORK = tr("This computer is not connected to a network.")
NO_LOCAL_NETWORK = tr(
    "This computer has no address on a local network. Host on the Internet instead."
)
NO_SOCKET = tr("This computer did not let BlockFall use the network.")
NO_PUBLIC_RELAY = tr("The public relay could not be reached. Check your Internet connection.")
OTHER_NETWORK = tr("The room is on a local network that this computer is not connected to.")
NO_LOCAL_ANSWER = tr(
    "The room did not answer. It may have closed, or be on another network or behind a firewall."
)
NO_ANSWER = tr("The room did not answer. It has probably closed, so ask for a new invitation.")
REFUSED = tr(
    "The room did not take the connection. It may have closed, so ask for a new invitation."
)
NO_ROOM = tr("The invitation does not lead to a room. Ask for a new one.")
LOST = tr("The connection was lost.")
CLOSED = tr("The other computer closed the connection.")
UNEXPECTED = tr("The other computer sent something that is no part of the game.")


class NoWayError(Exception):
    """Its argument is a sentence for the player."""


def no_relay(relay: str) -> str:
    name = private_relay(Address(b"", relay))
    if not name:
        return NO_PUBLIC_RELAY
    return tr(
        "The relay {name} could not be reached. It may be down, or you may be offline.", name=name
    )
