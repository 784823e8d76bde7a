"""The right-hand part of a card: what BlockFall is, the code, and how to open it."""

from math import ceil

from PIL import Image, ImageOps

from game.formats.codecs.card_scan import CARD_GROUND, PROPORTIONS
from game.language import tr
from game.render import theme
from game.render.art import emblem, logo
from game.render.sheet import Sheet

_LEAST_HEIGHT, _LEAST_WIDTH = 630, 350
_MARGIN, _ABOVE, _BELOW = 24, 140, 82
_USUAL_SIDE = 300
_QUIET = 3
"""Light dots on each side of the code."""
_BYTES_WELL_GUARDED = 1370
"""Up to here a seventh of the code may be lost. A larger one gains more from fewer dots."""
_MOST_LARGE_DOTS = 85
_LOGO_CELL = 7
_WHAT_IT_IS = tr("The falling-block game in which you draw the shapes")
_HOW = {
    "play": tr("Paste or drop this into BlockFall to play it"),
    "use": tr("Paste or drop this into BlockFall to play with them"),
    "race": tr("Paste or drop this into BlockFall to race it"),
    "watch": tr("Paste or drop this into BlockFall to watch it"),
}


def code_picture(code: bytes) -> Image.Image:
    """A dot has at least three pixels, and is still read when the card is shrunk to half."""
    import zxingcpp

    guard = "M" if len(code) <= _BYTES_WELL_GUARDED else "L"
    symbol = zxingcpp.create_barcode(code, zxingcpp.BarcodeFormat.QRCode, ec_level=guard)
    view = memoryview(zxingcpp.write_barcode_to_image(symbol, add_quiet_zones=False))  # type: ignore[arg-type]
    count = len(view)
    dots = ImageOps.expand(Image.frombytes("L", (count, count), view.tobytes()), _QUIET, 255)
    side = dots.width * max(_USUAL_SIDE // dots.width, 4 if count <= _MOST_LARGE_DOTS else 3)
    enlarged = dots.resize((side, side), Image.Resampling.NEAREST)
    return ImageOps.colorize(enlarged, theme.GROUND, theme.TEXT)


def card_size(code: Image.Image | None) -> tuple[int, int]:
    """The card grows with a large code."""
    across, down = PROPORTIONS
    unit = ceil(max(_LEAST_HEIGHT, _ABOVE + (code.height if code else 0) + _BELOW) / down)
    return across * unit, down * unit


def stub_width(code: Image.Image | None) -> int:
    return max(_LEAST_WIDTH, (code.width if code else 0) + 2 * _MARGIN)


def draw_stub(sheet: Sheet, code: Image.Image | None, use: str) -> None:
    """`use` is what opening it is for: a key of `_HOW`."""
    (right, height), width = sheet.image.size, stub_width(code)
    left, words = right - width, right - (width + _USUAL_SIDE) // 2
    sheet.draw.rectangle((left, 0, right, height), CARD_GROUND)
    sheet.draw.line((left, 0, left, height), theme.LINE, 2)
    spare = height - _ABOVE - _BELOW - (code.height if code else _USUAL_SIDE)
    top, name = spare // 4, logo()
    sheet.cells(
        name, "mass", left + (width - name.grid.width * _LOGO_CELL) / 2, top + 76, _LOGO_CELL
    )
    sheet.text(
        _WHAT_IT_IS,
        (words, top + 78, _USUAL_SIDE, 56),
        21,
        theme.MUTED,
        align=0.5,
    )
    top = _ABOVE + spare * 6 // 10
    if code:
        sheet.inset(code, left + (width - code.width) // 2, top, theme.RADIUS)
        how, top = _HOW[use], top + code.height
    else:
        picture = emblem("TTT. .T.S L.SS LLS.")  # not shown
        sheet.cells(picture, "piece", left + width / 2 - 60, top + 170, 30)
        how = tr("Drop the original file on BlockFall. A copy from a chat will not open.")
        top += 210
    where = words, top + 14, _USUAL_SIDE, height - top - 14
    sheet.text(how, where, 22, theme.ACCENT, True, 0.5)
