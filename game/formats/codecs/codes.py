"""Share codes: a document as one line of letters and digits.

After the prefix, each 11 characters are 8 bytes in base 62. The first 8 bytes hold the length and
checksum of the rest, so a code can be picked out of other text, and a cut one told from a whole
one. The rest is `dense`, except in codes of version 1, which hold only deflated JSON.
"""

import re
import struct
import zlib
from itertools import islice

from game.formats import limits
from game.formats.codecs import dense
from game.formats.codecs.chat_text import ALPHABET, DASHES, VALUES, to_base62, without_wrapping
from game.formats.codecs.json_checks import MOST_MIB, check_size
from game.formats.problems import BadInputError
from game.language import tr, trn

_VERSION = 3
PREFIX = f"BlockFall{_VERSION}-"
_BYTES, _CHARS = 8, 11
_HEADER = struct.Struct(">II")
_PREFIX = re.compile(rf"blockfall(\d{{1,3}}){DASHES}(?=[0-9]|$)", re.IGNORECASE)
_BODY = re.compile(r"[0-9A-Za-z]*")
_ALTERED = tr("the share code has been altered or cut: its checksum does not match. Copy it again")
_TOO_LARGE = tr("unpacked, it is larger than the limit of {most} MiB", most=MOST_MIB)


def _to_text(block: bytes) -> str:
    return to_base62(int.from_bytes(block), _CHARS)


def _to_bytes(text: str) -> bytes:
    values = text.encode().translate(VALUES)
    # One place of every block at a time: as lanes of one long number, they are summed together.
    lanes, total = bytearray(len(values) // _CHARS * (_BYTES + 1)), 0
    for place in range(_CHARS):
        lanes[_BYTES :: _BYTES + 1] = values[place::_CHARS]
        total = total * len(ALPHABET) + int.from_bytes(lanes)
    data = bytearray(total.to_bytes(len(lanes)))
    if any(data[:: _BYTES + 1]):  # A block is too large for its bytes.
        raise BadInputError(_ALTERED)
    del data[:: _BYTES + 1]
    return bytes(data)


def pack(content: bytes) -> str:
    return wrap(dense.squeezed(content))


def wrap(data: bytes) -> str:
    """The code for content that is already compressed."""
    data += bytes(-len(data) % _BYTES)
    data = _HEADER.pack(len(data) // _BYTES, zlib.crc32(data)) + data
    return PREFIX + "".join(_to_text(data[at : at + _BYTES]) for at in range(0, len(data), _BYTES))


def _unpack(version: str, body: str) -> bytes:
    if not 1 <= int(version) <= _VERSION:
        raise BadInputError(
            tr("a version {version} share code needs a newer BlockFall", version=version)
        )
    if len(body) < _CHARS:
        raise BadInputError(tr("the share code has been cut just after its start"))
    blocks, checksum = _HEADER.unpack(_to_bytes(body[:_CHARS]))
    missing = (blocks + 1) * _CHARS - len(body)
    if missing > 0:
        raise BadInputError(
            trn(
                "the share code has been cut or altered: {count} character is missing",
                "the share code has been cut or altered: {count} characters are missing",
                missing,
            )
        )
    data = _to_bytes(body[_CHARS : (blocks + 1) * _CHARS])
    if zlib.crc32(data) != checksum:
        raise BadInputError(_ALTERED)
    return inflated(data, dense.USUAL_WORDS if int(version) > 1 else b"")


def inflated(data: bytes, words: bytes) -> bytes:
    """`words` is deflate's dictionary. Without one, there are no coded inputs either."""
    unpacker = zlib.decompressobj(zdict=words)
    try:
        content = unpacker.decompress(data, limits.DOCUMENT_BYTES + 1)
    except zlib.error:
        raise BadInputError(_ALTERED) from None
    check_size(len(content), _TOO_LARGE)
    if not unpacker.eof:
        raise BadInputError(_ALTERED)
    try:
        return dense.with_inputs(content, unpacker.unused_data) if words else content
    except ValueError as error:
        raise BadInputError(
            tr("the share code cannot be read: {cause}", cause=str(error))
        ) from None


def has_code(text: str) -> bool:
    return bool(_PREFIX.search(text))


def find(text: str) -> bytes | None:
    """The content of the first whole code in `text`. None if there is no code at all."""
    text = without_wrapping(text)
    faults = []
    for prefix in islice(_PREFIX.finditer(text), 3):
        body = _BODY.match(text, prefix.end())
        assert body
        try:
            return _unpack(prefix[1], body[0])
        except BadInputError as fault:
            faults.append(fault)
    if faults:
        raise faults[0]
    return None
