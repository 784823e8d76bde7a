"""Invitations: the one line that leads to a room and lets its reader in.

After the prefix, two digits count the bytes, and the rest is those bytes in base 62: the host's
key, the secret, the way to the host, and a checksum. With the count, an invitation can be picked
out of other text, and a cut one told from a whole one.
"""

import re
import struct
import zlib
from collections import deque
from collections.abc import Iterable
from enum import IntEnum
from ipaddress import ip_address
from math import ceil, log
from typing import NamedTuple

from game.formats.codecs.chat_text import (
    ALPHABET,
    DASHES,
    from_base62,
    to_base62,
    without_wrapping,
)
from game.formats.problems import BadInputError, quoted
from game.language import tr, trn
from game.net.links import KEY_BYTES, Address

SECRET_BYTES = 12
PUBLIC_RELAYS = "public"
"""In place of a relay's URL: the nearest of those that iroh's makers run."""
PUBLIC_RELAY_URLS = tuple(
    f"https://{region}-1.relay.n0.iroh.link./" for region in ("use1", "usw1", "euc1", "aps1")
)
"""An invitation holds a place in this list, so it may only grow at its end."""
LONGEST_RELAY_NAME = 41
"""With its port. No more fits into 120 characters."""

_VERSION = 1
_PREFIX = re.compile(rf"blockfallroom([0-9]{{1,3}}){DASHES}(?=[0-9]|$)", re.IGNORECASE)
_BODY = re.compile(r"([0-9]{2})?([0-9A-Za-z]{0,140})")
_CHECKSUM_BYTES = 3
_MOST_IPV4 = 4
_IPV4, _IPV6 = struct.Struct(">4sH"), struct.Struct(">16sH")
_NAME_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789.-:[]"
_RELAY = re.compile(
    r"(?:(https?)://)?((?:[a-z0-9][a-z0-9-]*\.)*[a-z0-9][a-z0-9-]*\.?|\[[0-9a-f:]+\])"
    r"(?::([0-9]{1,5}))?(?:/|/relay)?"
)
_ALTERED = tr("the invitation has been altered or cut. Copy the whole of it again")

Socket = tuple[str, int]


class Invitation(NamedTuple):
    address: Address
    secret: bytes


class _Way(IntEnum):
    IPV4 = 0
    IPV6 = 1
    PUBLIC_RELAY = 2
    HTTPS_RELAY = 3
    HTTP_RELAY = 4


def checked_relay(url: str) -> str:
    """The URL of a relay of one's own, in the spelling that an invitation gives back."""
    found = _RELAY.fullmatch(url.strip().lower()[:300])
    if not (found and _is_host(found[2]) and 0 < int(found[3] or 1) < 1 << 16):
        raise BadInputError(
            tr(
                "{address} is not a relay's address. Write it like https://relay.example.org or "
                "http://192.168.1.5:3340, with no path or password",
                address=quoted(url),
            )
        )
    scheme, name, port = found[1] or "https", found[2], int(found[3] or 0)
    if port not in (0, 443 if scheme == "https" else 80):
        name += f":{port}"
    if len(name) > LONGEST_RELAY_NAME:
        raise BadInputError(
            trn(
                "the relay's name and port have {count} character, and an invitation has room "
                "for {most}. Give the relay a shorter name, or use its IP address",
                "the relay's name and port have {count} characters, and an invitation has room "
                "for {most}. Give the relay a shorter name, or use its IP address",
                len(name),
                most=LONGEST_RELAY_NAME,
            )
        )
    return f"{scheme}://{name}/"


def _is_host(name: str) -> bool:
    """What looks like an IP address must be one, or it could hide where it leads."""
    if not re.search(r"^\[|(^|\.)([0-9]+|0x[0-9a-f]*)\.?$", name):
        return True
    try:
        return ip_address(name.strip("[]")).version == (6 if name[0] == "[" else 4)
    except ValueError:
        return False


def private_relay(address: Address) -> str:
    """The name of the relay that the host chose. It is "" for a public one, and for none."""
    return "" if address.relay in PUBLIC_RELAY_URLS else _name_of(address.relay)


def _name_of(relay: str) -> str:
    return relay.partition("://")[2].rstrip("/")


def is_local(socket: Socket) -> bool:
    """Whether a packet to it stays on the local network."""
    ip = ip_address(socket[0])
    if socket[1] == 0 or ip.is_multicast or ip.is_unspecified:
        return False
    if ip.version == 6:  # Its other private ranges need an interface's name, or hold an IPv4.
        return ip.is_loopback or ip.packed[0] == 0xFD
    return not (ip.is_global or ip.is_reserved)


def is_loopback(address: Address) -> bool:
    """Only this computer can reach the room, since it is on no network."""
    return not address.relay and all(ip_address(ip).is_loopback for ip, _ in address.sockets)


def useful_sockets(sockets: Iterable[Socket]) -> tuple[Socket, ...]:
    """The local ones that an invitation has room for, likeliest first."""
    ranked = sorted(filter(is_local, sockets), key=_rank)
    if not ranked or ":" in ranked[0][0]:
        return tuple(ranked[:1])
    outward = [one for one in ranked if ":" not in one[0] and not ip_address(one[0]).is_loopback]
    return tuple(outward[:_MOST_IPV4] or ranked[:1])


def _rank(socket: Socket) -> tuple[bool, ...]:
    """Containers and virtual machines take addresses in 172.16/12, and those that end in 1."""
    text, ip = socket[0], ip_address(socket[0])
    is_virtual = text.startswith("172."), text.endswith(".1")
    return ip.is_loopback, ip.version == 6, ip.is_link_local, *is_virtual


def write_invitation(invitation: Invitation) -> str:
    """With a relay it holds no IP address, since a chat has more readers than a room."""
    way, place = _packed(invitation.address)
    data = invitation.address.key + invitation.secret + bytes([way]) + place
    data += _checksum(data)
    body = to_base62(int.from_bytes(data), _length(len(data)))
    return f"BlockFallRoom{_VERSION}-{len(data)}{body}"


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)[:_CHECKSUM_BYTES]


def _length(size: int) -> int:
    return ceil(size * log(256, len(ALPHABET)))


def _packed(address: Address) -> tuple[_Way, bytes]:
    if address.relay in PUBLIC_RELAY_URLS:
        return _Way.PUBLIC_RELAY, bytes([PUBLIC_RELAY_URLS.index(address.relay)])
    if address.relay:
        relay, number = checked_relay(address.relay), 0
        for letter in reversed(_name_of(relay)):
            number = number * len(_NAME_LETTERS) + _NAME_LETTERS.index(letter) + 1
        way = _Way.HTTPS_RELAY if relay.startswith("https") else _Way.HTTP_RELAY
        return way, number.to_bytes(ceil(number.bit_length() / 8))
    sockets = useful_sockets(address.sockets)
    if not sockets:
        raise BadInputError(tr("this computer has no address on a local network"))
    place = b"".join(ip_address(ip).packed + port.to_bytes(2) for ip, port in sockets)
    return _Way.IPV6 if ":" in sockets[0][0] else _Way.IPV4, place


def _unpacked(key: bytes, way: int, place: bytes) -> Address:
    layout = _IPV4 if way == _Way.IPV4 else _IPV6
    if way in (_Way.IPV4, _Way.IPV6) and place and len(place) % layout.size == 0:
        sockets = tuple((str(ip_address(ip)), port) for ip, port in layout.iter_unpack(place))
        if not all(map(is_local, sockets)):
            raise BadInputError(
                tr("the invitation is for a local network, but leads outside it. Ask for a new one")
            )
        return Address(key, sockets=sockets)
    if way == _Way.PUBLIC_RELAY and len(place) == 1 and place[0] < len(PUBLIC_RELAY_URLS):
        return Address(key, PUBLIC_RELAY_URLS[place[0]])
    if way in (_Way.HTTPS_RELAY, _Way.HTTP_RELAY):
        number, name = int.from_bytes(place), ""
        while number:
            number, letter = divmod(number - 1, len(_NAME_LETTERS))
            name += _NAME_LETTERS[letter]
        scheme = "https" if way == _Way.HTTPS_RELAY else "http"
        try:
            return Address(key, checked_relay(f"{scheme}://{name}"))
        except BadInputError:
            raise BadInputError(_ALTERED) from None
    raise BadInputError(tr("the invitation needs a newer BlockFall"))


def _read(prefix: re.Match[str]) -> Invitation:
    if int(prefix[1]) > _VERSION:
        raise BadInputError(tr("the invitation needs a newer BlockFall"))
    body = _BODY.match(prefix.string, prefix.end())
    assert body
    if not body[1] and len(body[2]) < 2:
        raise BadInputError(tr("the invitation has been cut. Copy the whole of it again"))
    size, start = int(body[1] or 0), KEY_BYTES + SECRET_BYTES
    if len(body[2]) < _length(size):
        raise BadInputError(
            tr("the invitation has been cut, so its end is missing. Copy the whole of it again")
        )
    number = from_base62(body[2][: _length(size)])
    if size <= start + _CHECKSUM_BYTES or number >> 8 * size or int(prefix[1]) != _VERSION:
        raise BadInputError(_ALTERED)
    whole = number.to_bytes(size)
    data = whole[:-_CHECKSUM_BYTES]
    if whole != data + _checksum(data):
        raise BadInputError(_ALTERED)
    address = _unpacked(data[:KEY_BYTES], data[start], data[start + 1 :])
    return Invitation(address, data[KEY_BYTES:start])


def has_invitation(text: str) -> bool:
    """Whole or not."""
    return bool(_PREFIX.search(without_wrapping(text)))


def find_invitation(text: str) -> Invitation | None:
    """The last whole one in `text`, since a new one replaces the old. None if there is none."""
    faults = []
    for prefix in reversed(deque(_PREFIX.finditer(without_wrapping(text)), maxlen=20)):
        try:
            return _read(prefix)
        except BadInputError as fault:
            faults.append(fault)
    if faults:
        raise faults[0]
    return None
