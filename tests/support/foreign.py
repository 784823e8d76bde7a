"""Writers of other programs' formats, which share nothing with the readers."""

import zlib
from base64 import b64encode
from io import BytesIO
from string import ascii_letters, digits

import pytest
from PIL import Image

from game.formats.importers.imported import Wishes
from game.formats.model.json_data import to_data
from game.formats.problems import BadInputError
from game.formats.sources import reader_of

_DIGITS = digits + ascii_letters + "[]"
_PUYO = ".RGBYPX"
INKS = {"r": (220, 40, 60), "g": (60, 190, 90), "b": (50, 90, 230), "k": (0, 0, 0)}


def reading(given, *answers, page=1, guess=False):
    data = given.encode() if isinstance(given, str) else given
    return reader_of(data)(Wishes(page, answers, guess))


def opened(given, *answers, **wishes):
    """As parsed JSON."""
    return to_data(reading(given, *answers, **wishes).loaded.document)


def rows_in(given, *answers, **wishes):
    return " ".join(opened(given, *answers, **wishes).get("board", {}).get("rows", []))


def notes_on(given, *answers):
    return " | ".join(map(str, reading(given, *answers).loaded.warnings))


def refusal(given, *answers, **wishes):
    with pytest.raises(BadInputError) as error:
        reading(given, *answers, **wishes)
    return str(error.value)


def random_stack(random, width=6, most=12, cells="RGBYPX"):
    heights = [random.randint(0, most) for _ in range(width - 1)] + [random.randint(1, most)]
    return [
        "".join(random.choice(cells) if y < height else "." for height in heights)
        for y in reversed(range(max(heights)))
    ]


def _packed(rows):
    cells = [_PUYO.index(cell) for cell in "".join(rows)]
    return "".join(_DIGITS[8 * a + b] for a, b in zip(cells[::2], cells[1::2], strict=True)).lstrip(
        "0"
    )


def _colors(pair):
    return ("RGBYP".index(letter) for letter in pair)


def ishikawa(rows, pairs=(), goal="u03"):
    steps = "".join(_DIGITS[2 * (a + 6 * b)] + "1" for a, b in map(_colors, pairs))
    return f"https://ishikawapuyo.net/simu/pn.html?{_packed(rows)}_{steps}__{goal}"


def pon2(rows, pairs=(), goal="0_0_3_0_"):
    cells = "".join(rows).lstrip(".").lower().replace("x", "o")
    query = f"field=0_{cells}&steps={''.join(pairs).lower()}&goal={goal}"
    return f"https://24ik.github.io/pon2/stable/studio/?{query}"


def puyop(rows, pairs=()):
    steps = "".join(_DIGITS[5 * a + b] + "0" for a, b in map(_colors, pairs))
    return f"https://www.puyop.com/s/{_packed(rows)}" + f"_{steps}" * bool(pairs)


def nexus(rows, sizes="w=6&h=12"):
    cells = "".join(rows).translate(str.maketrans(".RGBYPXH=I", "0475681A23")).lstrip("0")
    return f"https://puyonexus.com/chainsim/?{sizes}&chain={cells}"


def tetrio(rows, rest="", width=10):
    return "".join(rows).lower().replace(".", "_").replace("x", "#").rjust(40 * width, "_") + rest


def techmino_board(rows):
    ids = {".": 0, "Z": 1, "L": 3, "O": 4, "S": 7, "I": 9, "J": 11, "T": 14, "X": 20, "a": 2}
    return b64encode(zlib.compress(bytes(ids[c] + 1 for row in rows[::-1] for c in row))).decode()


def quest(rows, pieces="", missions="", rules="1ZZfixed"):
    return f"Techmino Quest:{rules}!{pieces}!{missions}!{techmino_board(rows)}!"


def png(rows, scale=1, ground=(0, 0, 0, 0), mode="RGBA", margin=0):
    picture = Image.new("RGBA", (len(rows[0]), len(rows)))
    picture.putdata([INKS.get(char, ground) for row in rows for char in row])
    picture = picture.resize([round(side * scale) for side in picture.size], Image.NEAREST)
    whole = Image.new("RGBA", [side + 2 * margin for side in picture.size], ground)
    whole.paste(picture, (margin, margin))
    whole.convert(mode).save(file := BytesIO(), "PNG")
    return file.getvalue()
