"""Text as pictures: the bundled font, and the system's for scripts that it lacks."""

import os
from functools import cache, lru_cache
from importlib import resources
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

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
_BASELINE = 1.06
_WIDER_SPACE = 0.08


@cache
def _bundled(bold: bool) -> str:
    weight = "ExtraBold" if bold else "Medium"
    return str(resources.files("font_manrope") / "files" / f"Manrope-{weight}.ttf")


@cache
def _fallback_files() -> list[str]:
    folders = (Path(folder).expanduser() for folder in _SYSTEM_FOLDERS)
    files = sorted(file for folder in folders for file in folder.rglob("*.[ot]t[fc]"))
    return [str(f) for start in _FALLBACKS for f in files if f.name.lower().startswith(start)]


@lru_cache(maxsize=64)
def _font(file: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size)


def _has(file: str, char: str) -> bool:
    try:
        font = _font(file, 16)
        return bytes(font.getmask(char)) != bytes(font.getmask("\U0010fffd"))
    except OSError:
        return False


@lru_cache(maxsize=8192)
def _file_for(char: str, bold: bool) -> str:
    own = _bundled(bold)
    if char.isascii() or _has(own, char):
        return own
    return next((file for file in _fallback_files() if _has(file, char)), own)


def _runs(text: str, size: int, bold: bool) -> list[tuple[ImageFont.FreeTypeFont, str]]:
    """Stretches in one font. A space stays with the text before it, which keeps the word order
    of right-to-left scripts; the bundled font's narrow spaces end a run, to be widened."""
    own = _bundled(bold)
    runs = [(own, "")]
    for char in text:
        file, run = runs[-1]
        wanted = file if char == " " else _file_for(char, bold)
        if wanted == file and not (file == own and run.endswith(" ")):
            runs[-1] = file, run + char
        else:
            runs.append((wanted, char))
    return [(_font(file, size), run) for file, run in runs if run]


@lru_cache(maxsize=4096)
def _advance(font: ImageFont.FreeTypeFont, run: str) -> float:
    return font.getlength(run) + font.size * _WIDER_SPACE * run.endswith(" ")


@lru_cache(maxsize=4096)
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


@lru_cache(maxsize=2048)
def shortened(text: str, size: int, bold: bool, width: float) -> str:
    if len(text) <= width and text_width(text, size, bold) <= width:
        return text
    return text[: _longest_start(text, size, bold, width, "…")].rstrip() + "…"


@lru_cache(maxsize=512)
def wrapped(text: str, size: int, bold: bool, width: float, most_lines: int) -> tuple[str, ...]:
    lines: list[str] = []
    while text and len(lines) < most_lines - 1:
        end = max(1, _longest_start(text, size, bold, width))
        if end < len(text) and " " in text[1 : end + 1]:
            end = text.rindex(" ", 1, end + 1)
        lines.append(text[:end])
        text = text[end:].lstrip()
    return (*lines, shortened(text, size, bold, width)) if text else tuple(lines)
