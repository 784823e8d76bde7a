"""The bytes of the QR code on a card: a mark, a version, a checksum and the document."""

import struct
import zlib

from game.formats.codecs import codes, dense
from game.formats.problems import BadInputError
from game.language import tr

MARK = b"BlockFall\0"
_VERSION = 3
_HEADER = struct.Struct(">10sBI")
MOST_BYTES = 2951
"""What the largest QR code holds, beside the mark that says that it is not text."""
_USUAL_WORDS = dense.USUAL_WORDS + (
    b'{"format":"blockfall-pack","version":3,"name":"","chapters":[{"name":"","story":"",'
    b'"ending":"","levels":"skyline""horizon""cavern""blueprint""lagoon""quilt""orbits""peaks"'
    b'"night""cells":"square""round""flat""soft","music":"slow-orbit""pocket-change""night-freight"'
    b'"overflow":"vanish","double_turn":true,"scoring":{"clears":[100,300,500,800],"all_clear":'
    b'"phases":[1,2],"cell":10,"phase_bonus":[0,"color_bonus":[0,"group_bonus":[0,"colored":true'
    b'"pieces_per_level":"every_pieces":"every_seconds":"fail":[{"kind":"chain""sticky""slab""mass"'
    b'"specials":[{"name":"bomb","note":"Clear it, and it blasts the cells around it.",'
    b'"symbol":"bomb","next":" of the colour that it touches. A piece falls and clears with every "'
    b'}],"sprinkle":[{"special":"bomb","every":3}],"reactions":[{"name":"Blast","when":"clear",'
    b'"find":["?????","??B??","?????"],"make":["?xxx?","xxxxx","?xxx?"],"tests":{"B":{"special":'
    b'["bomb"],"clearing":true}},"points":50,"say":"Boom!"},{"name":"","when":"rest""turn""lock"'
    b'"same":["color"]}},"changes":{"n":{"new":true,"color":"same","special":"turns":"all"},'
    b'"also":{"in":"well","find":"#","make":"x"}}]},"entry":"place","clear":"none","tray":'
    b'"flip":true},"goal":{"kind":"fill"},"look":{"backdrop":"#f2606c""#f59d47""#f2d04b""#b5dc5a"'
    b'"#6fd46f""#4fd6a8""#3fd0e0""#52a6f0""#7b83f7""#b673ee""#f08cc3""#dfe4ee"'
    b'"shapes":{"format":"blockfall-shapes","version":3,"name":"","shapes":[{"name":"","rows":['
    b'"###",".#."],"color":"#","weight":1,"pivot":[1.5,0.5],"kicks":"auto","turn":"rotate"},{"name"'
    b'{"format":"blockfall-replay","version":3,"name":"'
    b'{"format":"blockfall-level","version":3,"name":"","description":"","mode":"solo","shapes":'
    b'"tetrominoes","well":{"width":6,"height":10},"rules":{"gravity":"piece","fall":"after-lock",'
    b'"entry":"drop","clear":"rows","match":4,"diagonals":false,"colors":4,"hold":false,'
    b'"half_turn":false,"previews":5,"deal":"bag","start_level":0,"rows_per_level":10,'
    b'"lock_delay":500,"clear_delay":250},"board":{"rows":["......"],"legend":{"a":{"color":"#",'
    b'"anchored":false,"inert":false,"bond":"none"},"=":{"anchored":false,"inert":false,"bond":'
    b'"touching","wall":true}}},"queue":[{"shape":"","colors":["#"]}],"goal":{"kind":"clear-board"}'
    b',"solution":{"seed":0,"countdown":0,"handling":{"shift_delay":10,"shift_repeat":2,'
    b'"soft_drop":20},"inputs":"hold 8 cw 8 left 8 left 8 drop 16 ccw 8 right 8 right 8 +drop"}}'
)
"""Deflate's preset dictionary. Stored cards depend on every byte."""


def pack(content: bytes) -> bytes:
    data = dense.squeezed(content, _USUAL_WORDS)
    return _HEADER.pack(MARK, _VERSION, zlib.crc32(data)) + data


def unpack(code: bytes) -> bytes:
    """Of a code that starts with the mark."""
    _, version, checksum = _HEADER.unpack(code[: _HEADER.size].ljust(_HEADER.size, b"\0"))
    if version > _VERSION:
        raise BadInputError(
            tr("a version {version} card needs a newer BlockFall", version=str(version))
        )
    data = code[_HEADER.size :]
    if version != _VERSION or zlib.crc32(data) != checksum:
        raise BadInputError(
            tr("the code on this card is damaged. Ask for the file or the share code")
        )
    return codes.inflated(data, _USUAL_WORDS)
