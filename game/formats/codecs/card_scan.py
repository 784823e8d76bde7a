"""Finding the codes of cards in a picture, which may be a shrunken copy or a screenshot."""

import warnings
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from game.formats import limits
from game.formats.codecs.card_code import MARK
from game.formats.codecs.png_data import IF_STRIPPED, SIGNATURE
from game.formats.problems import BadInputError
from game.language import tr

if TYPE_CHECKING:
    from PIL.Image import Image

PROPORTIONS = 40, 21
"""Of every card."""
_FORMATS = ["PNG", "JPEG", "WEBP", "GIF"]
_SMALLEST = 48
"""Pixels a side. No card's code can be read from fewer."""
_ENLARGEMENTS, _MOST_ENLARGED = (2, 3), 60_000_000
"""A code whose dots are under two pixels wide is often read only once it is enlarged."""
_FLAT_SHADES = 64
CARD_GROUND = 0x10, 0x13, 0x1F
"""That of cards that are out in the world, whatever the theme becomes."""
_DRIFT = 9


class Scan(NamedTuple):
    codes: list[bytes]
    """In reading order, without repeats."""
    unreadable: int = 0
    """How many other codes were seen, but could not be read."""
    refusal: str = ""
    """Why it gives no document, if it is known to be no pixel art either."""


class _Seen(NamedTuple):
    x: float
    y: float
    side: float
    content: bytes | None

    def overlaps(self, other: "_Seen") -> bool:
        return max(abs(self.x - other.x), abs(self.y - other.y)) < self.side / 2


def _opened(data: bytes) -> "Image | None":
    """None for a damaged PNG, which the reader of pixel art explains."""
    from PIL import Image  # Pillow is slow to load.

    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=_FORMATS)
            if image.width * image.height <= limits.PICTURE_PIXELS:
                if image.mode.startswith("I"):  # Pillow would clip 16 bits of grey.
                    return image.convert("I").point(lambda value: value / 257).convert("RGB")
                return image.convert("RGB")
    except Image.DecompressionBombError:
        pass
    except Exception:  # Pillow raises errors of many kinds for a damaged file.
        if data.startswith(SIGNATURE):
            return None
        raise BadInputError(
            tr(
                "this picture holds no BlockFall data that can be read: it is damaged or cut, "
                "or is not a PNG, JPEG or WebP. Save it again as one of those. {advice}",
                advice=IF_STRIPPED,
            )
        ) from None
    most = limits.PICTURE_PIXELS // 10**6
    raise BadInputError(
        tr(
            "this picture is larger than the limit of {millions} million pixels. Crop it to"
            " the card",
            millions=most,
        )
    )


def _codes_in(grey: "Image", factor: int) -> list[_Seen]:
    import zxingcpp
    from PIL.Image import Resampling

    image = grey.resize((grey.width * factor, grey.height * factor), Resampling.BICUBIC)
    kinds = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCodeModel2)
    found = []
    for code in zxingcpp.read_barcodes(
        image, kinds, try_downscale=factor == 1, try_invert=factor == 1, return_errors=True
    ):
        one, other = code.position.top_left, code.position.bottom_right
        x, y = (one.x + other.x) / 2 / factor, (one.y + other.y) / 2 / factor
        side = max(abs(other.x - one.x), abs(other.y - one.y)) / factor
        found.append(_Seen(x, y, side, code.bytes if code.valid else None))
    return found


def _is_a_card(image: "Image") -> bool:
    """By its proportions and its right margin, which is plain on the cards of every release."""
    from PIL.Image import Resampling

    across, down = PROPORTIONS
    if abs(image.width * down / across / image.height - 1) > 0.02:
        return False
    margin = image.width * 0.987, 0, image.width * 0.997, image.height
    samples = image.resize((1, 8), Resampling.BOX, margin).tobytes()
    return all(abs(got - CARD_GROUND[n % 3]) <= _DRIFT for n, got in enumerate(samples))


def _refusal(image: "Image", seen: list[_Seen], is_a_card: bool) -> str:
    if is_a_card:
        right = image.convert("L").crop((image.width * 3 // 4, 0, image.width, image.height))
        has_code = sum(right.histogram()[96:]) > right.width * right.height / 7
        if not (seen or has_code):
            return tr(
                "this card was stripped of its data when it was posted, and has no code in its "
                "picture: it is from an earlier release, or held too much for one. Ask for the "
                "file or the share code"
            )
    elif not seen:
        return ""
    elif all(one.content is not None for one in seen):
        return tr("this picture holds no BlockFall data: its QR code is not that of a card")
    if is_a_card:
        return tr(
            "the code on this card is too small, blurred, covered or cut to be read. Open "
            "the card at its full size and save or copy that, or ask for the file"
        )
    return tr(
        "the code in this picture is too small, blurred, covered or cut to be read. "
        "Open the card at its full size and save or copy that, or ask for the file"
    )


def scan(data: bytes) -> Scan:
    """Raises `BadInputError` for a picture that is too large."""
    image = _opened(data)
    if not image or min(image.size) < _SMALLEST:
        return Scan([])
    grey = image.convert("L")
    is_flat = bool(grey.getcolors(_FLAT_SHADES))  # As pixel art is, and no shrunken card.
    is_a_card, seen = not is_flat and _is_a_card(image), _without_repeats(_codes_in(grey, 1))
    for factor in () if is_flat else _ENLARGEMENTS:
        is_all_read = seen and all(one.content is not None for one in seen)
        # A screenshot may show a second, smaller card.
        is_enough = is_all_read and (is_a_card or factor > _ENLARGEMENTS[0])
        if is_enough or grey.width * grey.height * factor**2 > _MOST_ENLARGED:
            break
        seen = _without_repeats(seen + _codes_in(grey, factor))
    rows = {one: min(o.y for o in seen if abs(o.y - one.y) <= one.side / 2) for one in seen}
    seen.sort(key=lambda one: (rows[one], one.x))
    ours = [one.content for one in seen if one.content and one.content.startswith(MARK)]
    if not ours:
        return Scan([], refusal=_refusal(image, seen, is_a_card))
    return Scan([*dict.fromkeys(ours)], sum(one.content is None for one in seen))


def _without_repeats(seen: list[_Seen]) -> list[_Seen]:
    """One for each place, and one that was read if there is any."""
    kept: list[_Seen] = []
    for one in sorted(seen, key=lambda one: one.content is None):
        if not any(other.overlaps(one) for other in kept):
            kept.append(one)
    return kept
