"""Inputs in other communities' formats. Most are damaged with the format's own characters."""

import struct
import zlib
from base64 import b64encode
from string import ascii_letters, digits, punctuation

from game.formats.codecs import png_data
from tests.formats.oversize import chunk
from tests.fuzz import corpus
from tests.fuzz.mutation import mutate_bytes
from tests.support import foreign

_GOALS = ("u03", "200", "x62", "a02", "d7c", "F02", "H1.", "I62", "Q00", "")
_CELLS = (
    "#.",
    "# ",
    "10",
    "■□",
    "xo",
    "iotszjlg ",
    "RGBYPX.",
    "ABC=.",
    "🟥🟩🟦⬛⬜",
    "🔴🟢⚫",
    "0123",
)


def _damaged(rng, text, alphabet, after=0):
    if rng.random() < 0.3:
        return text
    tail = mutate_bytes(rng, text[after:].encode(), alphabet.encode())
    return text[:after] + tail.decode(errors="ignore")


def _puyo(rng):
    rows = foreign.random_stack(rng, most=13)
    pairs = ["".join(rng.choices("RGBYP", k=2)) for _ in range(rng.randrange(6))]
    goal = f"{rng.randrange(7)}_{rng.randrange(8)}_{rng.randrange(9)}_{rng.randrange(2)}_"
    loose = "".join(rng.choices("01234569.", k=rng.randrange(40)))
    width = rng.randint(4, 16)
    link = rng.choice(
        [
            foreign.ishikawa(rows, pairs, rng.choice(_GOALS)),
            foreign.ishikawa([], pairs).replace("?", f"?~{loose}"),
            foreign.pon2(rows, pairs, goal + rng.choice(("", "0", "4"))),
            foreign.puyop(rows, pairs),
            foreign.nexus(foreign.random_stack(rng, width, 13, "RGBYPXH=I"), f"w={width}&hr=2"),
        ]
    )
    return _damaged(rng, link, digits * 4 + ascii_letters + "____.~-=&[]%", after=30)


def _stack(rng, width=10):
    return foreign.random_stack(rng, width, rng.choice((3, 20, 39)), "IOTSZJLX")


def _tetrio(rng):
    width = rng.choice((10, 10, 10, 4, 13, 40, 41))
    text = foreign.tetrio(_stack(rng, width), rng.choice(("", "?", "?iot", "?i,j?s", "??t")), width)
    return _damaged(rng, text, "____#@iotszjlG?,\n")


def _techmino(rng):
    def some(first, last, most):
        return "".join(chr(rng.randint(first, last)) for _ in range(rng.randrange(most)))

    pieces = "".join(piece + some(34, 96, 2) for piece in some(97, 125, 9))
    missions = "".join(
        rng.choice('"#$%&*TUVl') + some(115, 118, 2) for _ in range(rng.randrange(4))
    )
    rules = rng.choice(("1ZZfixed", "0OMloop", "5ZMbag", "1ZZrnd", "1ZZhis"))
    board = b64encode(zlib.compress(bytes(rng.choices(range(29), k=rng.choice((0, 10, 25, 820))))))
    code = rng.choice(
        [
            foreign.quest(_stack(rng), pieces, missions, rules),
            f"Techmino Field:{board.decode()}",
            f"Techmino SEQ:{pieces}",
            f"Techmino Target:{missions}",
        ]
    )
    return _damaged(rng, code, ascii_letters + digits + punctuation + "!!!!\n ", after=12)


def _field(rng):
    rows = "\n".join(foreign.random_stack(rng, 10, 5, "XXXT")).replace(".", "_")
    return _damaged(rng, f"# a field\n{rng.randint(1, 9)}\n{rows}\n", "X_#\n 4")


def _rows(rng, cells):
    width, height = (rng.choice((1, 2, 3, 4, 6, 10, 13, 41)) for _ in range(2))
    return [rng.choices(cells, k=width) for _ in range(height)]


def _drawing(rng):
    cells = rng.choice(_CELLS)
    frame, gap = (
        rng.choice(("{}", "{}", "||{}||", "> {}", '"{}",')),
        rng.choice(("", "", " ", *"\t,;|")),
    )
    if cells.isdigit() and rng.random() < 0.7:
        frame, gap = rng.choice(("[{}],", "({})")), ","
    elif rng.random() < 0.1:
        frame, gap = "{{{{pfrow|{}}}}}", "|"
    blocks = [
        "\n".join(frame.format(gap.join(row)) for row in _rows(rng, cells))
        for _ in range(rng.choice((1, 1, 2, 5)))
    ]
    return _damaged(rng, rng.choice(("\n\n", "\nA name:\n")).join(blocks), cells + " \n|[]-\u3000")


def _many(rng):
    makers = (_puyo, _puyo, _tetrio, _techmino, lambda rng: rng.choice(corpus.fumens()))
    parts = [rng.choice(makers)(rng) for _ in range(rng.randint(2, 6))]
    return rng.choice(("\n", " ", "", "\nNext: ")).join(parts)


TEXTS = {
    "puyo": _puyo,
    "tetrio": _tetrio,
    "techmino": _techmino,
    "field": _field,
    "drawing": _drawing,
    "many": _many,
}


def picture_input(rng):
    rows = ["".join(row) for row in _rows(rng, rng.choice(("r.", "rrr.", "rgbk..", "rgb")))]
    ground = rng.choice(((0, 0, 0, 0), (255, 255, 255), (0, 0, 0)))
    mode = rng.choice(("RGBA", "RGB", "P", "L", "LA", "1"))
    data = foreign.png(rows, rng.choice((1, 1, 2, 7)), ground, mode, rng.choice((0, 0, 3)))
    if rng.random() < 0.2:
        return mutate_bytes(rng, data)
    # With its checksum put right, damage gets through to the decoder.
    chunks, at = [], len(png_data.SIGNATURE)
    while at < len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        content = data[at + 8 : at + 8 + length]
        chunks.append(chunk(kind, mutate_bytes(rng, content) if rng.random() < 0.15 else content))
        at += length + 12
    return png_data.SIGNATURE + b"".join(chunks)
