"""Cuts Noto Sans CJK down to everyday Japanese and Simplified Chinese, for game/render/typefaces.

Run it with fontTools, on the folder that holds NotoSansCJK-Regular.ttc and NotoSansCJK-Bold.ttc.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTCollection, TTFont

TYPEFACES = Path(__file__).parents[1] / "game/render/typefaces"
_FACES = {0: ("cp932", "gb2312"), 2: ("gb2312",)}
"""The Japanese and the Chinese face, with the character sets that each must have."""
_SIGNS = (*range(0x2010, 0x2700), *range(0x3000, 0x3100), *range(0xFF00, 0xFFF0))
_BEYOND_THE_SETS = "𠮟𠮷塡剝頰"
"""Everyday kanji that Windows' set lacks."""


def characters(encodings: tuple[str, ...]) -> set[int]:
    codes = range(0xA0, 0x10000)
    found = {code for code in codes for one in encodings if chr(code).encode(one, "ignore")}
    return found | {*_SIGNS, *map(ord, _BEYOND_THE_SETS)}


def cut(source: Path) -> TTCollection:
    """The faces keep the same glyphs, so that the file holds their outlines once."""
    faces = {
        TTFont(source, fontNumber=n, recalcTimestamp=False): sets for n, sets in _FACES.items()
    }
    glyphs = set()
    for face, encodings in faces.items():
        names = face.getBestCmap()
        glyphs |= {names[code] for code in characters(encodings) & names.keys()}
    options = subset.Options(layout_features=[], hinting=False, notdef_outline=True, name_IDs="*")
    options.drop_tables += ["vhea", "vmtx", "VORG", "BASE", "GPOS", "GSUB", "GDEF"]
    result = TTCollection()
    for face in faces:
        face["cmap"].tables = [table for table in face["cmap"].tables if table.format != 14]
        cutter = subset.Subsetter(options)
        cutter.populate(glyphs=glyphs)
        cutter.subset(face)
        result.fonts.append(face)
    return result


if __name__ == "__main__":
    for name in ("NotoSansCJK-Regular.ttc", "NotoSansCJK-Bold.ttc"):
        cut(Path(sys.argv[1]) / name).save(TYPEFACES / name)
