"""Pixel art in a PNG, also when it has been enlarged."""

import struct
import warnings
from collections import Counter
from functools import partial
from io import BytesIO
from string import ascii_letters, digits
from typing import TYPE_CHECKING

from game.engine.board.grid import Point
from game.formats import limits
from game.formats.codecs.png_data import IF_STRIPPED
from game.formats.importers.drawings.figures import Alphabet, Drawing, Figure, regions
from game.formats.importers.drawings.forms import pages_of
from game.formats.importers.drawings.pixel_grid import on_its_grid
from game.formats.importers.imported import Doubts, Imported, Sheet, UnreadableError
from game.formats.model.colors import to_hex
from game.formats.rows.characters import PLAIN
from game.language import tr, trc

if TYPE_CHECKING:
    from PIL.Image import Image

_CHARS = (ascii_letters + digits).replace("X", "").replace("x", "")
_CLEAR, _NONE = "clear", "solid"
_SIZE = struct.Struct(">16xII")
_TINY = 8
_DARK, _LIGHT = 48, 224

_Pixels = list[list[str]]


def _not_pixel_art(cause: str) -> UnreadableError:
    return UnreadableError(
        # Translators: {cause} is a whole clause, and {advice} a sentence.
        tr("it holds no BlockFall data, and {cause}. {advice}", cause=cause, advice=IF_STRIPPED)
    )


def _opened(data: bytes) -> "Image":
    """In RGBA, with every pixel that is mostly clear made wholly so."""
    from PIL import Image  # Pillow is slow to load.

    width, height = _SIZE.unpack(data[: _SIZE.size].ljust(_SIZE.size, b"\0"))
    if data[12:16] != b"IHDR":
        raise _not_pixel_art(trc("a picture", "it is damaged"))
    if max(width, height) > limits.PICTURE_SIDE:
        raise _not_pixel_art(
            tr("it is larger than the limit of {most} pixels a side", most=limits.PICTURE_SIDE)
        )
    try:
        with warnings.catch_warnings(action="ignore"):
            Image.open(BytesIO(data), formats=["PNG"]).verify()
            image: Image.Image = Image.open(BytesIO(data), formats=["PNG"])
            if image.size != (width, height):
                raise ValueError  # A second header.
            if image.mode.startswith("I"):  # Pillow would clip 16 bits of grey, not scale them.
                image = image.convert("I").point(lambda value: value / 257)
            image = image.convert("RGBA")
    except Exception:  # Pillow raises errors of many kinds for a damaged file.
        raise _not_pixel_art(tr("it is damaged or cut")) from None
    solid = image.getchannel("A").point(lambda alpha: 255 * (alpha >= 128))
    image.putalpha(255)
    return Image.composite(image, Image.new("RGBA", image.size), solid)


def _pixels(image: "Image", scale: int) -> _Pixels:
    from PIL.Image import Resampling

    width, height = image.width // scale, image.height // scale
    data = image.resize((width, height), Resampling.NEAREST).tobytes()
    colors = [
        to_hex(*data[at : at + 3]) if data[at + 3] else _CLEAR for at in range(0, len(data), 4)
    ]
    return [colors[at : at + width] for at in range(0, len(colors), width)]


def _is_dark(color: str) -> bool:
    return max(bytes.fromhex(color[1:])) <= _DARK


def _is_light(color: str) -> bool:
    return min(bytes.fromhex(color[1:])) >= _LIGHT


def _grounds(pixels: _Pixels) -> dict[str, str]:
    """What may stand for empty, the likeliest first."""
    colors = {color for row in pixels for color in row}
    if _CLEAR in colors or len(colors) == 1:
        return {_CLEAR: tr("Clear is empty")}
    rim = Counter([*pixels[0], *(color for row in pixels for color in (row[0], row[-1]))])

    def likelihood(color: str) -> tuple[bool, bool, int, str]:
        is_paper = _is_light(color) and len(colors) == 2
        return is_paper, rim[color] > 0 and (_is_light(color) or _is_dark(color)), rim[color], color

    def label(color: str) -> str:
        if _is_light(color):
            return tr("White is empty")
        return tr("Black is empty") if _is_dark(color) else tr("{color} is empty", color=color)

    likeliest = sorted(colors, key=likelihood, reverse=True)[:4]
    grounds = {color: label(color) for color in likeliest}
    _, is_neutral, on_the_rim, _ = likelihood(likeliest[0])
    nothing = {_NONE: tr("Nothing is empty")}
    is_full = not is_neutral and 2 * on_the_rim <= rim.total() and len(colors) > 2
    return nothing | grounds if is_full else grounds | nothing


def _outside(pixels: _Pixels, ground: str) -> set[Point]:
    """The ground that reaches the rim, if some does not: a sprite's eyes may be as white."""
    cells = {(x, y): c for y, row in enumerate(pixels) for x, c in enumerate(row) if c == ground}
    xs, ys = (0, len(pixels[0]) - 1), (0, len(pixels) - 1)
    parts = regions(cells, by_color=False)
    outside = {at for part in parts if any(x in xs or y in ys for x, y in part) for at in part}
    return outside if len(outside) < len(cells) else set()


def _sheet(image: "Image", scales: list[int], doubts: Doubts) -> Imported:
    labels = {f"x{scale}": tr("{pixels} px a cell", pixels=scale) for scale in scales}
    pixels = _pixels(image, int(doubts.pick("scale", labels)[1:]))
    ground = doubts.pick("ground", _grounds(pixels))
    if ground != _CLEAR and (outside := _outside(pixels, ground)):
        ways = {"holes": tr("Holes inside"), "no-holes": tr("No holes inside")}
        if doubts.pick("inside", ways) == "no-holes":
            pixels = [
                [_CLEAR if (x, y) in outside else color for x, color in enumerate(row)]
                for y, row in enumerate(pixels)
            ]
            ground = _CLEAR
    colors = [*dict.fromkeys(color for row in pixels for color in row if color != ground)]
    if not colors:
        raise UnreadableError(tr("it is blank"))
    chars = dict(zip(colors, _CHARS, strict=False)) | {ground: "."}
    # Black ink would not show in a dark well.
    chars |= {color: PLAIN for color in colors if _is_dark(color)}
    figures = [Figure(["".join(chars[color] for color in row) for row in pixels])]
    inks = {chars[color]: color for color in colors if chars[color] != PLAIN}
    drawing = Drawing(
        figures,
        {"own": Alphabet(tr("Its own colours"), {}, inks)},
        figures,
        name=trc("name of an imported level", "Picture"),
    )
    return pages_of(drawing)[0](doubts)


def read(data: bytes) -> list[Sheet]:
    image, scale = on_its_grid(_opened(data))
    if not image.getcolors(len(_CHARS)):
        raise _not_pixel_art(
            tr("it has more than the {most} colours that pixel art may have", most=len(_CHARS))
        )
    most = limits.GRID_SIDE
    scales = [n for n in range(scale, 0, -1) if scale % n == 0 and max(image.size) <= n * most]
    if not scales:
        raise _not_pixel_art(
            tr("it is finer than the {most} by {most} cells that pixel art may have", most=most)
        )
    if max(image.size) <= _TINY:  # So small a picture has not been enlarged.
        scales.reverse()
    if image.size == (scales[0], scales[0]):
        raise _not_pixel_art(tr("it is of one colour all over"))
    return [partial(_sheet, image, scales)]
