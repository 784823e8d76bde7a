"""Where a line may break, and where one character ends as people see it.

ASCII needs no tables, so an English start does not load them.
"""

import re
from functools import lru_cache

_WIDE = "\u2e80-\U0010ffff"
_UNIT = re.compile(f"[{_WIDE}]…?|[^\\s{_WIDE}/–—-]+|\\S")
_CONTEXT = 8
"""The rules look a few characters ahead."""
_KANA = "[ぁ-ヶ]"
_AFTER_MARK = r"(?<=[、。！？：])(?=[\w「（])"
# A phrase ends with its particle or ending, and the next mostly starts in another script.
_AFTER_PHRASE = (
    "(?<=[はがをにのでともへやかてらばたるなく])(?=[一-龥ァ-ヶ0-9A-Za-z「])"
    "|(?<=を)(?=[あ-ん])|(?<=[てで])(?=ください)|(?<=\\w)(?=（)"
)
_JAPANESE_ENDS = (_AFTER_MARK, f"{_AFTER_MARK}|{_AFTER_PHRASE}")
_HAN = "[一-龥]"
_AFTER_CLAUSE = r"(?<=[，。；！？：])(?=[\w“（])"
_BEFORE_TWO_MORE = f"(?<={_HAN}|[、”） ])(?=[“（]|\\w\\W*\\w)"
_CHINESE_ENDS = (_AFTER_CLAUSE, f"{_AFTER_CLAUSE}|{_BEFORE_TWO_MORE}")


@lru_cache(maxsize=256)
def character_starts(text: str) -> tuple[int, ...]:
    """With the end of the text. An accent or a flag is not cut in two."""
    if text.isascii():
        return tuple(range(len(text) + 1))
    from uniseg.graphemecluster import grapheme_cluster_boundaries

    return tuple(grapheme_cluster_boundaries(text))


def whole_characters(text: str, most: int) -> int:
    """The length of its longest start that is no longer than `most`."""
    if most >= len(text) or text[: most + 1].isascii():
        return min(most, len(text))
    return max(start for start in character_starts(text[: most + 1]) if start <= most)


def end_of_line(text: str, most: int) -> int:
    """Where the next line starts, if `most` characters fit. Spaces may hang over the end. A word
    that is too long by itself is cut."""
    if most >= len(text):
        return len(text)
    head = text[: most + _CONTEXT]
    if head.isascii():
        return head.rfind(" ", 1, most + 1) + 1 or max(1, most)
    from uniseg.linebreak import line_break_boundaries

    fitting = [end for end in line_break_boundaries(head) if len(head[:end].rstrip(" ")) <= most]
    return max(fitting, default=0) or whole_characters(text, most) or character_starts(head)[1]


def better_ends(text: str) -> list[list[int]]:
    """Japanese may break within a word, but reads best when it breaks after a clause, and well
    after a phrase. So does Chinese after a clause, and it leaves no last character on a line of
    its own. Gives the places of each kind, and nothing for another language."""
    if text.isascii() or not re.search(f"{_KANA}|{_HAN}", text):
        return []
    kinds = _JAPANESE_ENDS if re.search(_KANA, text) else _CHINESE_ENDS
    return [[found.end() for found in re.finditer(kind, text)] for kind in kinds]


def unbroken_parts(text: str) -> list[str]:
    """Roughly its words, and each character of a script without spaces. They are the same
    however it is wrapped, unless something is cut."""
    return _UNIT.findall(text)
