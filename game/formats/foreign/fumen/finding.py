"""Picking a fumen out of a link or a chat message."""

import re
from itertools import accumulate
from typing import NamedTuple
from urllib.parse import unquote

from game.formats.foreign.fumen.pages import HEIGHT, MOST_PAGES, Digits, Page, read_pages
from game.formats.problems import BadInputError

_HEIGHTS = {"115": HEIGHT, "110": 21}
_START = re.compile(r"[vmdVMD]?(1[01][0-9])@")
_WORD = re.compile(r"([\s>|│`]*+)([A-Za-z0-9+/?]++)")
"""With what chat programs and mail put before it inside a long line."""
_PROSE = re.compile(r"\+*[A-Za-z][a-z]{0,11}")


def find_pages(text: str) -> list[Page]:
    """Of the fumen that `text` begins with."""
    text = unquote(unquote(text))
    start = _START.match(text)
    assert start
    if start[1] not in _HEIGHTS:
        raise BadInputError(f"fumen v{start[1]} cannot be read, only v115 and v110")
    gaps, words, at = [], [], start.end()
    while found := _WORD.match(text, at):
        gaps.append(found[1])
        words.append(found[2].replace("?", ""))
        at = found.end()
    ways = [words]
    pluses = ["" if gap.strip() else "+" * gap.count(" ") for gap in gaps]
    if any(pluses) and not any("+" in word for word in words):
        # A link that was decoded as a form has spaces for its plus signs.
        ways.append([plus + word for plus, word in zip(pluses, words, strict=True)])
    return _best_decoding(ways, _HEIGHTS[start[1]])


class _Decoding(NamedTuple):
    pages: list[Page]
    overruns: int


def _best_decoding(ways: list[list[str]], height: int) -> list[Page]:
    """The soundest; of equals, the first with the most pages."""
    found, faults = [], []
    for words in ways:
        try:
            found.append(_whole_pages(words, height))
        except BadInputError as fault:
            faults.append(fault)
    if not found:
        raise faults[0]
    return min(found, key=lambda one: (one.overruns, -len(one.pages))).pages


def _whole_pages(words: list[str], height: int) -> _Decoding:
    """A word may be more of the fumen, or the next thing said."""
    words_up_to = {end: count for count, end in enumerate(accumulate(map(len, words)), 1)}
    reader = Digits("".join(words))
    pages: list[Page] = []
    whole = used = overruns = 0
    try:
        for page in read_pages(reader, height):
            if reader.overruns > overruns and whole == len(pages) > 0:
                break  # Almost any letters make such a page.
            pages.append(page)
            if reader.at in words_up_to:
                whole, used, overruns = len(pages), words_up_to[reader.at], reader.overruns
                if not reader.repeats and used < len(words) and _PROSE.fullmatch(words[used]):
                    break
    except BadInputError:
        # Pages after the last word that ended one show that the fumen went on, and was cut.
        if not whole or (whole < len(pages) and (used > 1 or len(pages) == MOST_PAGES)):
            raise
    return _Decoding(pages[:whole], overruns)
