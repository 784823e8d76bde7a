"""The limits of what is imported."""

from io import BytesIO

from PIL import Image

from game.formats import limits as of
from game.formats.importers import techmino, tetrio
from game.formats.importers.drawings import pixel_art, tiling
from game.formats.importers.fumen import pages
from tests.formats.oversize import AT_THE_LIMITS
from tests.limits.limit import FILE, Limit, span
from tests.support import foreign

_LINK = foreign.puyop(["R....."])
_BOARD = "#########.\n####.#####\n"


def _quest(boards):
    rows = ["XXXXXXXXX."]
    return (foreign.quest(rows) + f"{foreign.techmino_board(rows)}!" * (boards - 1)).encode()


def _png(width, height, color_at, scale=1):
    picture = Image.new("RGBA", (width, height))
    picture.putdata([color_at(x, y) for y in range(height) for x in range(width)])
    picture.resize((width * scale, height * scale), Image.NEAREST).save(file := BytesIO(), "PNG")
    return file.getvalue()


def _bars(width, side):
    """Two shapes whose cells are `side` pixels, with a margin on their right."""

    def color_at(x, y):
        return (
            (220, 40, 60, 255) if x // side in (0, 1, 3) and y // side < 1 + x // side else (0,) * 4
        )

    return _png(width, 5 * side, color_at)


def _colored(colors):
    def color_at(x, y):
        n = (y * 10 + x) % colors
        return n % 4 * 85, n // 4 % 4 * 85, n // 16 * 85, 255

    return _png(10, 8, color_at, 4)


def _outline(cells):
    rows = ("#" * cells).ljust(cells + -cells % 5, ".")
    width = 20 if cells > 100 else 5
    return "\n".join(
        rows[at : at + width].ljust(width, ".") for at in range(0, cells, width)
    ).encode()


LIMITS = {
    "a text with links": Limit(
        of.FOREIGN_TEXT, "links or codes | {} characters", lambda n: _LINK.ljust(n).encode()
    ),
    "links": Limit(of.FINDS, "and {} links or codes", lambda n: f"{_LINK}\n".encode() * n),
    "pages of a fumen": Limit(
        pages.MOST_PAGES, "| A fumen | {} pages", AT_THE_LIMITS["pages in a fumen"].make
    ),
    "cells of a map": Limit(
        tetrio._MOST_CELLS,
        "| A TETR.IO map | {} cells",
        lambda n: ("#########_" * 4).rjust(n, "_").encode() + b"?iot",
    ),
    "boards of a quest": Limit(techmino._MOST_BOARDS, "| A Techmino quest | {} boards", _quest),
    "a text with drawings": Limit(
        of.DRAWING_TEXT, "drawings | {} characters", lambda n: _BOARD.ljust(n).encode()
    ),
    "lines with drawings": Limit(
        of.DRAWING_LINES,
        "characters; {} lines",
        lambda n: (_BOARD + "\n" * (n - 4) + _BOARD.strip()).encode(),
    ),
    "lines with drawings, with a last line break": Limit(
        of.DRAWING_LINES,
        "characters; {} lines",
        lambda n: (_BOARD + "\n" * (n - 4) + _BOARD).encode(),
    ),
    "pixels of pixel art": Limit(
        of.PICTURE_SIDE, "| Pixel art | {} pixels", lambda n: _bars(n, 64)
    ),
    "cells of pixel art": Limit(
        of.GRID_SIDE,
        "and {} cells a side",
        lambda n: _bars(n, 1),
        command=("check", FILE, "--as", "shapes"),
    ),
    "colours of pixel art": Limit(len(pixel_art._CHARS), "a side; {} colours", _colored),
    **span(
        "an outline",
        tiling._LEAST_CELLS,
        tiling._MOST_CELLS,
        "| An outline for a tiling | {} to {} cells",
        _outline,
        command=("check", FILE, "--as", "tiling"),
    ),
}
