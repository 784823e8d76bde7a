"""What `--lan`, `--relay` and INVITATION mean on the command line."""

import sys
from argparse import Namespace

from game.formats.codecs import json_text
from game.formats.problems import BadInputError
from game.formats.sources import enough_of, naming
from game.net.invitation import Invitation, checked_relay, find_invitation, private_relay
from game.net.links import Address
from game.systems.terminal import say
from game.text.online import relay_text


def chosen_relay(options: Namespace) -> str | None:
    """It is "" for the local network, and None if the command does not say."""
    if options.relay is None:
        return "" if options.lan else None
    with naming("--relay"):
        return checked_relay(options.relay)


def given_invitation(options: Namespace) -> Invitation:
    text = " ".join(options.invitation)
    if text == "-":
        text = json_text.decode(enough_of(sys.stdin.buffer))
    if not (invitation := find_invitation(text)):
        raise BadInputError(
            "that is not an invitation. Ask the host for the line that begins with BlockFallRoom"
        )
    return invitation


def tell_privacy(relay: str, is_host: bool) -> None:
    if relay:
        say(relay_text(private_relay(Address(b"", relay)), is_host))
