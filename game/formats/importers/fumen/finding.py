"""Picking a fumen out of a link or a chat message."""

import re
from itertools import accumulate
from typing import NamedTuple
from urllib.parse import unquote

from game.formats.importers.fumen.pages import HEIGHT, MOST_PAGES, Digits, Page, read_pages
from game.formats.problems import BadInputError
from game.language import tr

_HEIGHTS = {"115": HEIGHT, "110": 21}
_START = re.compile(r"[vmdVMD]?(1[01][0-9])@")
_WORD = re.compile(r"([\s>|│`]*+)([A-Za-z0-9+/?]++)")
"""With what chat programs and mail put before it inside a long line."""
_PROSE = re.compile(r"\+*(?:[A-Za-z][a-z]{0,11})?\?*")
_SAID = re.compile(rf"{_PROSE.pattern}|\+*(?:[A-Z]{{1,4}}|[0-9]++[a-z]*+)\?*")
"""Prose with its abbreviations and numbers, as short parts of a fumen can look too."""
_LONGEST_WORD = 20
_RARE = 8
"""Gaps that come more often than once in so many digits are not lost plus signs."""


def _cut_after(page: int) -> BadInputError:
    return BadInputError(
        tr(
            "the fumen cannot be read: it has been cut or altered after page {page}. Copy it again",
            page=str(page),
        )
    )


def find_pages(text: str) -> list[Page]:
    """Of the fumen that `text` begins with."""
    text = unquote(unquote(text))
    start = _START.match(text)
    assert start
    if start[1] not in _HEIGHTS:
        raise BadInputError(
            tr("fumen v{version} cannot be read, only v115 and v110", version=start[1])
        )
    gaps, words, at = [], [], start.end()
    while found := _WORD.match(text, at):
        gaps.append(found[1])
        words.append(found[2])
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
    ends_in_prose: bool
    goes_on: bool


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
    best = min(found, key=lambda one: (one.overruns, -len(one.pages), one.ends_in_prose))
    if best.goes_on:
        raise _cut_after(len(best.pages))
    return best.pages


def _is_even(words: list[str], start: int, end: int) -> bool:
    """Whether these go on in parts of the size that the fumen has been broken into."""
    if start < 2:
        return False
    *full, last = (len(word.lstrip("+")) for word in words[max(1, start - 2) : end])
    return len(set(full)) == 1 and max(len(words[0]), last) <= full[0]


def _whole_pages(words: list[str], height: int) -> _Decoding:
    """A word may be more of the fumen, or the next thing said. Words that end with a page are
    taken by two of three signs: their fields are sound, they are no prose, and they are even."""
    digits = [word.replace("?", "") for word in words]
    words_up_to = {end: count for count, end in enumerate(accumulate(map(len, digits)), 1)}
    reader = Digits("".join(digits))
    pages: list[Page] = []
    whole = used = overruns = sound = 0
    is_in_doubt = False
    try:
        for page in read_pages(reader, height):
            pages.append(page)
            if reader.repeats or not (end := words_up_to.get(reader.at)):
                continue
            if whole and not is_in_doubt:
                is_sound = reader.fields - reader.overruns > sound
                is_code = not all(map(_PROSE.fullmatch, words[used:end]))
                if is_sound + is_code + _is_even(words, used, end) < 2:
                    is_in_doubt = True
                    continue
            elif whole and reader.fields - reader.overruns < sound + 2:
                continue
            whole, used, overruns = len(pages), end, reader.overruns
            sound, is_in_doubt = reader.fields - overruns, False
    except BadInputError:
        if not whole or len(pages) == MOST_PAGES:
            raise
    if not whole:
        raise _cut_after(len(pages))
    goes_on = used < len(words) and _goes_on(words, used, reader.fields - reader.overruns - sound)
    has_few_gaps = sum(map(len, words[:used])) > _RARE * used
    ends_in_prose = bool(has_few_gaps and _SAID.fullmatch(words[used - 1]))
    ends_in_prose &= not _is_even(words, used - 1, used)
    return _Decoding(pages[:whole], overruns, ends_in_prose, goes_on)


def _goes_on(words: list[str], used: int, sound_fields: int) -> bool:
    """Whether the words that made no whole pages are of the fumen all the same."""
    end = min(len(words), used + 3)
    while end > used + 1 and not _is_even(words, used, end):
        end -= 1
    if all(map(_SAID.fullmatch, words[used:end])):
        return sound_fields > 1
    return bool(sound_fields) or len(words[used]) > _LONGEST_WORD or _is_even(words, used, end)
