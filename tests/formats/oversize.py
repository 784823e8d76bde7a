"""Inputs past the limits, and at them, for the tests and the benchmark."""

import json
import struct
import zlib
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from game.formats.codecs import codes, png_data
from game.formats.importers.fumen.writing import write_page
from game.formats.limits import DOCUMENT_BYTES

FULL_SHAPE = {"rows": ["#" * 12] * 12}
LARGEST_WELL = {"width": 40, "height": 80}
_TOO_WIDE = {"shapes": [{"rows": ["#" * 13]}]}
_ROOM = DOCUMENT_BYTES - 1000


class Refused(NamedTuple):
    make: Callable[[], bytes]
    cause: str
    command: str = "check"


def as_json(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode()


def filled(start, unit, end=""):
    """As near to the largest document as `unit` repeated gets."""
    return (start + unit * (_ROOM // len(unit.encode())) + end).encode()


def full_board(characters="AB"):
    """Nothing clears, since the last column is empty."""
    cells = [characters[n % len(characters)] for n in range(39 * 80)]
    return {"rows": ["".join(cells[at : at + 39]) for at in range(0, len(cells), 39)]}


def distinct_characters(count):
    return [chr(0x20000 + n) for n in range(count)]


def own_shapes(count, shape=FULL_SHAPE):
    return {"well": LARGEST_WELL, "shapes": {"shapes": [shape] * count}}


def replay(inputs, pieces=0, **level):
    result = {"pieces": pieces, "rows": 0, "score": 0, "end": "stopped"}
    level = {"rules": {"start_level": 0}} | level
    return as_json({"result": result, "seed": 1, "players": [{"inputs": inputs}], "level": level})


def chunk(kind, content):
    checksum = zlib.crc32(kind + content)
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", checksum)


def card(kind, content, side=1):
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0))
    text = chunk(kind, png_data.KEYWORD.encode() + b"\0" + content)
    return png_data.SIGNATURE + header + text + chunk(b"IEND", b"")


def _bomb(mebibytes=2048):
    """After a full flush each block stands alone, so one can be repeated."""
    packer, block = zlib.compressobj(9), b" " * (1 << 20)
    first, later = (packer.compress(block) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return first + later * (mebibytes - 1)


def _heavy_pack(level, count=999):
    """Only the last level is past a limit."""
    return lambda: as_json({"levels": [level] * count + [_TOO_WIDE]})


def _unknown_fields(number):
    return {f"é {number} {n}": 0 for n in range(10_000)}


def _fumen_pages(count):
    return (write_page([], "") + "vhAAgH" * (count - 1)).encode()


def _busy_fumen():
    """Every page has the longest comment."""
    page = write_page([], "é" * 1365).replace("?", "").removeprefix("v115@")
    return f"v115@{page * 190}".encode()


_MANY_VALUES = "more than the limit of 1,000,000 keys and values"
_LARGER = "larger than the limit of 16 MiB"
_WIDE = "shapes[0].rows: it is 13 by 1"

QUICK_TO_REFUSE = {
    "a byte too many": Refused(lambda: b" " * DOCUMENT_BYTES + b"{", _LARGER),
    "a code that unpacks to 2 GiB": Refused(lambda: codes.wrap(_bomb()).encode(), _LARGER),
    "a zTXt card of 2 GiB": Refused(lambda: card(b"zTXt", b"\0" + _bomb()), _LARGER),
    "an iTXt card of 2 GiB": Refused(lambda: card(b"iTXt", b"\1\0\0\0" + _bomb()), _LARGER),
    "lists opened without end": Refused(lambda: b"[" * 1_000_000, "nested more than 32"),
    "a number of a million digits": Refused(
        lambda: b'{"seed":' + b"9" * 1_000_000 + b"}", "too many digits"
    ),
    "a replay of a thousand years": Refused(
        lambda: replay("2" + "0" * 12), "limit of 24 hours", "verify"
    ),
    "a replay of many short waits": Refused(
        lambda: replay("600 " * 8641), "limit of 24 hours", "verify"
    ),
    "a replay of 5 million taps": Refused(
        lambda: replay("cw " * 5_000_000), "limit of 1,000,000 words", "verify"
    ),
    "a solution of 5,000 digits": Refused(
        lambda: as_json({"solution": {"inputs": "9" * 5000}}), "limit of 24 hours"
    ),
    "a pack of day-long solutions": Refused(
        lambda: as_json({"levels": [{"solution": {"inputs": "5184000"}}] * 1000}),
        "together the solutions last longer",
    ),
    "a drawing of 8 million rows": Refused(
        lambda: filled('{"shapes":[{"rows":"#', "\\n", '#"}]}'), "more than 200 rows"
    ),
    "a heap of accents": Refused(
        lambda: as_json({"shapes": [{"rows": ["a" + "\u0301\u0323" * 500_000]}]}),
        "a shape is at most 12 by 12",
    ),
    "a legend of 10,001 entries": Refused(
        lambda: as_json({"board": {"legend": {char: {} for char in distinct_characters(10_001)}}}),
        "board.legend: it has more than the limit of 10,000 keys",
    ),
    "a fumen of 10,001 pages": Refused(lambda: _fumen_pages(10_001), "at most 10,000 pages"),
    "a fumen of 6 MB": Refused(lambda: _fumen_pages(1_000_000), "limit of 1,000,000 characters"),
    "a grid of 3,000 by 3,000": Refused(
        lambda: as_json({"rows": ["A" * 3000] * 3000}), "more than 200 rows", "settle"
    ),
    "a grid of 4,000 characters": Refused(
        lambda: as_json({"rows": ["".join(distinct_characters(4000)[y::20]) for y in range(20)]}),
        "3,200 different characters",
        "settle",
    ),
    "a line without end": Refused(lambda: b"A" * (DOCUMENT_BYTES + 1), _LARGER, "settle"),
}

SLOW_TO_REFUSE = {
    "16 MiB of empty lists": Refused(lambda: filled('{"a":[', "[],", "0]}"), _MANY_VALUES),
    "16 MiB of comments": Refused(lambda: filled("{", "1#\n", "}"), "200,000 comments"),
    "16 MiB of quotes": Refused(lambda: filled("{", '","', "}"), "line 1, column 5"),
    "330,000 trailing commas": Refused(
        lambda: b'{"version":99,"seed":1,"a":[' + b"[0,]," * 330_000 + b"]}", "needs a newer"
    ),
    "800,000 lists": Refused(
        lambda: b'{"well":{"width":41},"a":[' + b"[[[[[]]]]]," * 165_000 + b"0]}", "at most 40"
    ),
    "490,000 unknown fields": Refused(
        lambda: as_json({"levels": [*map(_unknown_fields, range(49)), _TOO_WIDE]}), _WIDE
    ),
    "200,000 faults": Refused(
        lambda: as_json(
            {"levels": [own_shapes(1000, dict.fromkeys(("color", "weight", "turn"), "bleu"))] * 49}
        ),
        "is not a colour",
    ),
    "a code of 16 MiB, cut": Refused(
        lambda: codes.wrap(Random(0).randbytes(12_000_000)).encode()[:-1] + b"!", "has been cut"
    ),
    "a code of 16 MiB, altered": Refused(
        lambda: codes.wrap(Random(0).randbytes(12_000_000)).encode(), "altered"
    ),
    "16 MiB of words": Refused(lambda: filled("", "é "), "it is not JSON"),
    "a card of a million chunks": Refused(
        lambda: png_data.SIGNATURE + chunk(b"tEXt", b"") * (_ROOM // 12), "no BlockFall data"
    ),
    "12,000 links": Refused(lambda: b"puyop.com/s/1 " * 12_000, "limit of 10,000 links"),
    "a map of a million cells": Refused(lambda: b"_#" * 490_000, "limit of 10,000 cells"),
    "a drawing of 440 by 440": Refused(lambda: (b"#.#." * 110 + b"\n") * 440, "a well is at most"),
    "a fumen of long comments, cut": Refused(lambda: _busy_fumen()[:-9] + b"\nA\nA", "been cut"),
    "a pack of a million shapes": Refused(
        _heavy_pack(own_shapes(1000, {"rows": ["#"]})), _MANY_VALUES
    ),
    "a pack of 45,000 small shapes": Refused(_heavy_pack(own_shapes(45, {"rows": ["#"]})), _WIDE),
    "a pack of 45,000 full shapes": Refused(_heavy_pack(own_shapes(45)), _WIDE),
    "a pack of 45,000 tall drawings": Refused(
        _heavy_pack(own_shapes(45, {"rows": "#" + "\n.." * 39})), _WIDE
    ),
    "a pack of 1,000 full boards": Refused(
        _heavy_pack({"well": LARGEST_WELL, "board": full_board(distinct_characters(3120))}), _WIDE
    ),
    "a pack of a million queued pieces": Refused(_heavy_pack({"queue": ["i"] * 990}), _WIDE),
    "a pack of a million queued colours": Refused(
        _heavy_pack(
            own_shapes(1, {"name": "A", "rows": ["?" * 12] * 12})
            | {"queue": [{"shape": "A", "colors": ["#abc"] * 144}] * 6}
        ),
        _WIDE,
    ),
    "a pack of 300,000 kicks": Refused(
        _heavy_pack(own_shapes(5, {"rows": ["#"], "kicks": {"0>R": [[1, 1]] * 60}})), _WIDE
    ),
    "a pack of 8 million waits": Refused(_heavy_pack({"solution": {"inputs": "0 " * 8000}}), _WIDE),
    "a pack of 1,001 heavy levels": Refused(_heavy_pack(own_shapes(45), 1000), "limit is 1000"),
}


class AtTheLimit(NamedTuple):
    make: Callable[[int], bytes]
    limit: int
    command: str = "check"


def _pack_of_full_boards(count):
    return as_json({"levels": [{"well": LARGEST_WELL, "board": full_board()}] * count})


def _held_replay(seconds):
    """A key is held throughout, so that no tick can be skipped."""
    return replay(f"+left {seconds * 60}")


AT_THE_LIMITS = {
    "full shapes in a set": AtTheLimit(lambda n: as_json(own_shapes(n)), 1000),
    "queued pieces": AtTheLimit(lambda n: as_json({"queue": ["I"] * n}), 10_000),
    "full boards in a pack": AtTheLimit(_pack_of_full_boards, 1000),
    "bytes in a document": AtTheLimit(
        lambda n: as_json({"seed": 1, "description": "a" * (n - 27)}), DOCUMENT_BYTES
    ),
    "pages in a fumen": AtTheLimit(_fumen_pages, 10_000),
    "words in a replay": AtTheLimit(lambda n: replay("cw " * n), 1_000_000, "verify"),
    "seconds in a replay": AtTheLimit(_held_replay, 24 * 3600, "verify"),
    "rows in a grid": AtTheLimit(
        lambda n: as_json({"rows": ["AB." * 66, "." * 200] * (n // 2)}), 200, "settle"
    ),
}
