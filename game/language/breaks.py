"""Where a line may break, and where one character ends as people see it.

ASCII needs no tables, so an English start does not load them.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

_NARROW = "\0-\u2e7f"
_UNIT = f"[^{_NARROW}]…?|(?:(?![\\s/–—-])[{_NARROW}])+|\\S"
_CONTEXT = 8
"""The rules look a few characters ahead."""
_KANA = "[ぁ-ヶ]"
_HAN = "[一-龥]"
_AFTER_CLAUSE = r"(?<=[、。，；！？：])(?=[\w「“（])"
_CHINESE_CLAUSE = r"(?<=[。，；！？：])(?=[\w“（])"
# A phrase ends with its particle or ending, and the next mostly starts in another script.
_AFTER_PHRASE = (
    "(?<=[はがをにのでともへやかてらばたるなくつ])(?=[一-龥ァ-ヶ0-9A-Za-z「])"
    "|(?<=を)(?=[あ-ん])|(?<=[てで])(?=ください)|(?<=\\w)(?=（)"
    "|(?<=[がはもに])(?=あり|なり|なく|でき)"
)
_QUOTED = "「[^」]{1,8}」|“[^”]{1,8}”"
_KATAKANA_WORD = "(?<![ァ-ヶー])[ァ-ヶー]{2,8}(?![ァ-ヶー])"
_KEPT_WHOLE = f"{_QUOTED}|{_KATAKANA_WORD}|ましょう|ました|ません"
_STRANDED = re.compile(r"(?<=\w)(?=\w[。，、！？])|(?=(\w\W*|..)$)")
_CLAUSE, _PHRASE, _WITHIN_A_WORD, _BETWEEN_KANJI, _BAD = 0, 1, 4, 6, 12
_RAGGED = 4
"""What a break costs at each kind of place, and what a line costs that is left all empty."""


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


def _is_unspaced(text: str) -> bool:
    return not text.isascii() and bool(re.search(f"{_KANA}|{_HAN}", text))


def _bad_places(text: str) -> set[int]:
    whole = re.finditer(_KEPT_WHOLE, text)
    inside = {at for one in whole for at in range(one.start() + 1, one.end())}
    return inside | {one.start() for one in _STRANDED.finditer(text)}


def breaks_badly(lines: Sequence[str]) -> bool:
    """Whether Japanese or Chinese lines part a short name, katakana word or polite ending, or
    strand the last character or two."""
    text = "".join(lines)
    return _is_unspaced(text) and not _bad_places(text).isdisjoint(accumulate(map(len, lines)))


@lru_cache(maxsize=256)
def _break_costs(text: str) -> dict[int, int]:
    """For each place where a line may end, in order."""
    from uniseg.linebreak import line_break_boundaries

    is_japanese = bool(re.search(_KANA, re.sub(_QUOTED, "", text)))
    kinds = {f"{_HAN}(?={_HAN})": _BETWEEN_KANJI, _AFTER_PHRASE: _PHRASE, _AFTER_CLAUSE: _CLAUSE}
    known = {
        found.end(): cost
        for kind, cost in (kinds if is_japanese else {_CHINESE_CLAUSE: _CLAUSE}).items()
        for found in re.finditer(kind, text)
    }
    known |= dict.fromkeys(_bad_places(text), _BAD)
    usual = _WITHIN_A_WORD if is_japanese else _PHRASE
    return {
        at: known.get(at, _PHRASE if text[at - 1] == " " else usual)
        for at in line_break_boundaries(text)
        if at
    }


def lines_by_sense(text: str, share_of: Callable[[str], float]) -> list[str]:
    """Japanese and Chinese may break within a word, but read best when they break after a clause,
    and well after a phrase. Gives the best of the ways with the fewest lines, and nothing for
    another language or if a word must be cut. `share_of` measures a text in lines."""
    if not _is_unspaced(text):
        return []
    costs = _break_costs(text)
    places = [0, *costs]
    parts = [text[start:end] for start, end in pairwise(places)]
    lefts = [0, *accumulate(map(share_of, parts))]
    # For each place: the lines before it, their cost, and where the last of them starts.
    best: list[tuple[int, float, int]] = [(0, 0, 0)]
    for end, part in enumerate(parts, 1):
        right, ways = lefts[end - 1] + share_of(part.rstrip(" ")), []
        for start in reversed(range(end)):
            if (empty := 1 - right + lefts[start]) < 0:
                break
            cost = costs[places[end]] + _RAGGED * empty**2 if end < len(parts) else 0
            ways.append((best[start][0] + 1, best[start][1] + cost, start))
        if not ways:
            return []
        best.append(min(ways))
    lines, end = [], len(parts)
    while end:
        start = best[end][2]
        lines.append(text[places[start] : places[end]].rstrip(" "))
        end = start
    return lines[::-1]


def unbroken_parts(text: str) -> list[str]:
    """Roughly its words, and each character of a script without spaces. They are the same
    however it is wrapped, unless something is cut."""
    return re.findall(_UNIT, text)
