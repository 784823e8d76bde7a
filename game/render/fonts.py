"""Text as pictures: the bundled fonts, and the system's for scripts that they lack."""

# not shown: its strings name fonts
import os
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache, wraps
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple, ParamSpec, TypeVar

from PIL import Image, ImageDraw, ImageFont

from game.language.breaks import end_of_line, lines_by_sense, whole_characters
from game.language.text import spoken
from game.render.theme import LINE_HEIGHT

_SYSTEM_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    os.environ.get("WINDIR", "C:/Windows") + "/Fonts",
)
# The starts of file names of fonts with wide coverage, best first.
_FALLBACKS = (
    "dejavusans.", "segoeui.", "notosanscjk-regular", "wqy-", "droidsansfallback", "msyh.",
    "yugothm.", "malgun.", "nirmala.", "seguisym.", "pingfang", "hiragino sans", "applesdgothic",
    "arial unicode", "notosansarabic-regular", "notosanshebrew-regular", "notosansthai-regular",
    "notosansdevanagari-regular", "unifont.",
)  # fmt: skip
TYPEFACES = Path(__file__).with_name("typefaces")
_JAPANESE, _CHINESE = 0, 1
"""The two draw many characters that they share in different ways."""
_BASELINE = 1.06
_WIDER_SPACE = 0.08
_CHINESE_QUOTES = "“”"
"""Chinese shares them with English, but gives each a whole square."""

P = ParamSpec("P")
T = TypeVar("T")


class _Face(NamedTuple):
    file: str
    number: int = 0


@cache
def _latin(bold: bool) -> _Face:
    weight = "ExtraBold" if bold else "Medium"
    return _Face(str(resources.files("font_manrope") / "files" / f"Manrope-{weight}.ttf"))


def _bundled(bold: bool, is_chinese: bool) -> list[_Face]:
    file = str(TYPEFACES / ("NotoSansCJK-Bold.ttc" if bold else "NotoSansCJK-Regular.ttc"))
    return [_latin(bold), *[_Face(file, _CHINESE)] * is_chinese, _Face(file, _JAPANESE)]


@cache
def _of_the_system() -> list[_Face]:
    folders = (Path(folder).expanduser() for folder in _SYSTEM_FOLDERS)
    files = sorted(file for folder in folders for file in folder.rglob("*.[ot]t[fc]"))
    found = (f for start in _FALLBACKS for f in files if f.name.lower().startswith(start))
    return [_Face(str(file)) for file in found]


@lru_cache(maxsize=96)
def _font(face: _Face, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face.file, size, face.number)


@cache
def _missing_glyph(face: _Face) -> bytes:
    return bytes(_font(face, 16).getmask("\U0010fffd"))


def _has(face: _Face, char: str) -> bool:
    try:
        return bytes(_font(face, 16).getmask(char)) != _missing_glyph(face)
    except OSError:
        return False


def is_bundled(char: str) -> bool:
    """Whether it can be drawn on a system that has no fonts."""
    return any(_has(face, char) for face in _bundled(False, False))


@lru_cache(maxsize=8192)
def _face_for(char: str, bold: bool, is_chinese: bool) -> _Face:
    if char.isascii():
        return _latin(bold)
    faces = _bundled(bold, is_chinese)
    if is_chinese and char in _CHINESE_QUOTES:
        return faces[1]
    own = next((face for face in faces if _has(face, char)), None)
    return own or next((face for face in _of_the_system() if _has(face, char)), _latin(bold))


def _runs(text: str, size: int, bold: bool) -> list[tuple[ImageFont.FreeTypeFont, str]]:
    """Stretches in one font. A space stays with the text before it, which keeps the word order
    of right-to-left scripts; the bundled font's narrow spaces end a run, to be widened. An
    ellipsis stays with Japanese or Chinese, where its dots are at half height."""
    own, is_chinese = _latin(bold), spoken().code.startswith("zh")
    runs = [(own, "")]
    for char in unicodedata.normalize("NFC", text):
        face, run = runs[-1]
        stays = char == ("…" if face.file.startswith(str(TYPEFACES)) else " ")
        wanted = face if stays else _face_for(char, bold, is_chinese)
        if wanted == face and not (face == own and run.endswith(" ")):
            runs[-1] = face, run + char
        else:
            runs.append((wanted, char))
    return [(_font(face, size), run) for face, run in runs if run]


@lru_cache(maxsize=4096)
def _advance(font: ImageFont.FreeTypeFont, run: str) -> float:
    return font.getlength(run) + font.size * _WIDER_SPACE * run.endswith(" ")


def _kept_by_language(most: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """An `lru_cache` for what depends on widths, since the language chooses the fonts."""

    def keep(measure: Callable[P, T]) -> Callable[P, T]:
        @lru_cache(maxsize=most)
        def kept(_code: str, *given: Any, **named: Any) -> T:
            return measure(*given, **named)

        @wraps(measure)
        def in_language(*given: Any, **named: Any) -> T:
            return kept(spoken().code, *given, **named)

        return in_language

    return keep


@_kept_by_language(4096)
def text_width(text: str, size: int, bold: bool = False) -> float:
    return sum(_advance(font, run) for font, run in _runs(text, size, bold))


def text_mask(text: str, size: int, bold: bool = False) -> Image.Image:
    """One line, with a pixel to spare on each side."""
    mask = Image.new("L", (int(text_width(text, size, bold)) + 3, round(size * LINE_HEIGHT)))
    draw = ImageDraw.Draw(mask)
    x = 1.0
    for font, run in _runs(text, size, bold):
        draw.text((x, round(size * _BASELINE)), run, 255, font, anchor="ls")
        x += _advance(font, run)
    return mask


def _longest_start(text: str, size: int, bold: bool, width: float, tail: str = "") -> int:
    low, high = 0, min(len(text), int(width) + 1)
    while low < high:
        middle = (low + high + 1) // 2
        if text_width(text[:middle] + tail, size, bold) <= width:
            low = middle
        else:
            high = middle - 1
    return low


@_kept_by_language(2048)
def shortened(text: str, size: int, bold: bool, width: float) -> str:
    if len(text) <= width and text_width(text, size, bold) <= width:
        return text
    end = whole_characters(text, _longest_start(text, size, bold, width, "…"))
    return text[:end].rstrip() + "…"


@_kept_by_language(512)
def wrapped(text: str, size: int, bold: bool, width: float, most_lines: int) -> tuple[str, ...]:
    """It breaks by the sense only where that takes no more lines."""
    lines: list[str] = []
    rest = text
    while rest and len(lines) < most_lines - 1:
        end = end_of_line(rest, _longest_start(rest, size, bold, width))
        lines.append(rest[:end].rstrip(" "))
        rest = rest[end:].lstrip()
    if rest:
        lines.append(shortened(rest, size, bold, width))
    if len(lines) > 1 and width > 0 and (not rest or lines[-1] == rest):
        better = lines_by_sense(text, lambda part: text_width(part, size, bold) / (width + 0.01))
        # The parts were measured one by one, without the kerning between them.
        if 0 < len(better) <= len(lines) and all(
            text_width(line, size, bold) <= width for line in better
        ):
            return tuple(better)
    return tuple(lines)
