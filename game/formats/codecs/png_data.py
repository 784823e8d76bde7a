"""The share code inside a picture card. That needs none of its pixels."""

import re
import struct
import zlib

from game.formats import limits
from game.formats.codecs.json_checks import MOST_MIB, check_size
from game.formats.problems import BadInputError
from game.language import tr

SIGNATURE = b"\x89PNG\r\n\x1a\n"
KEYWORD = "blockfall"
_OTHER_PICTURES = (b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"RIFF")
_SPOILT_PICTURE = re.compile(
    rb"[^ ->@-~]{0,24}(?:JFIF|Exif|PNG\r?\n)|(?:\xef\xbf\xbd){3}|\xc3\xbf\xc3\x98\xc3\xbf"
)
_CHUNK = struct.Struct(">I4s")
IF_STRIPPED = tr(
    "If it shows a card, that was stripped of its data, and its QR code is missing,"
    " cut off or too small: ask for the whole card at its full size, or for the "
    "share code"
)


def is_picture(data: bytes) -> bool:
    return data.startswith((SIGNATURE, *_OTHER_PICTURES)) or data[4:8] == b"ftyp"


def was_picture(data: bytes) -> bool:
    """Whether it is a PNG or JPEG that was passed on as text, which spoils its other bytes."""
    return bool(_SPOILT_PICTURE.match(data))


def _text_of(kind: bytes, content: bytes) -> bytes:
    """Tools that optimise a PNG may store the same text in any of three kinds of chunk."""
    compressed = kind == b"zTXt" or (kind == b"iTXt" and content[:1] == b"\1")
    if kind != b"tEXt":
        content = content[1:] if kind == b"zTXt" else content[2:].split(b"\0", 2)[-1]
    if not compressed:
        return content
    try:
        text = zlib.decompressobj().decompress(content, limits.DOCUMENT_BYTES + 1)
    except zlib.error:
        raise BadInputError(
            tr("the card's data is damaged: ask for the share code instead")
        ) from None
    refusal = tr("unpacked, the card's data is larger than the limit of {most} MiB", most=MOST_MIB)
    check_size(len(text), refusal)
    return text


def code_in(data: bytes) -> str | None:
    at, label = len(SIGNATURE), KEYWORD.encode() + b"\0"
    end = data.rfind(label) if data.startswith(SIGNATURE) else 0
    while at + _CHUNK.size <= end:
        length, kind = _CHUNK.unpack_from(data, at)
        at += _CHUNK.size
        if kind in (b"tEXt", b"zTXt", b"iTXt") and data.startswith(label, at):
            return _text_of(kind, data[at + len(label) : at + length]).decode("latin-1")
        at += length + 4
    return None
