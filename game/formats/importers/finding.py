"""Finding what the importers can read in a text or a file."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from game.formats import limits
from game.formats.importers.imported import Sheet, UnreadableError
from game.formats.importers.registry import IMPORTERS, Importer
from game.formats.problems import BadInputError, Problem
from game.language import tr

_LONGEST_TITLE, _LOOKED_AT = 60, 400
_AROUND = " \t-–—:：*#>|[](<`\"',"
_START_OF_A_LINK = re.compile(r"(?:https?:|www\.)\S*$|(?<!\S)[\w.-]+\.\w*/?\S*$")
_LABEL = re.compile(r"""["'][^<>]*>([^<>]+)</a>""")


class Find(NamedTuple):
    importer: Importer
    sheets: Sequence[Sheet]
    faults: Sequence[Problem] = ()
    """Why it has no sheets."""
    line: int = 1
    title: str = ""


def explained(importer: Importer, error: UnreadableError | BadInputError) -> list[Problem]:
    if isinstance(error, BadInputError):
        return error.problems
    # Translators: {format} is such as "a fumen", and {cause} is a whole clause.
    return [Problem((), tr("it is {format}, but {cause}", format=importer.name, cause=str(error)))]


def _tried(importer: Importer, given: str | bytes) -> Find | None:
    try:
        sheets = importer.read(given)
    except (UnreadableError, BadInputError) as error:
        return Find(importer, (), explained(importer, error))
    return Find(importer, sheets) if sheets else None


def _title_of(before: str, after: str, is_first: bool) -> str:
    """A link's label in HTML, the words before it, or the line above. Empty if none will do."""
    *above, line = _START_OF_A_LINK.sub("", before[-_LOOKED_AT:]).split("\n")
    # The first of those lines is what followed the link before.
    above = above[0 if is_first else 1 :]
    if label := _LABEL.match(after[:_LOOKED_AT]):
        line = html.unescape(label[1])
    title = line.strip(_AROUND) or "".join(above[-1:]).strip(_AROUND)
    is_usable = len(title) <= _LONGEST_TITLE and title.isprintable()
    return title if is_usable and not re.search("[<>]", title) else ""


def _marked(text: str) -> Iterator[Find]:
    importers = {f"n{number}": one for number, one in enumerate(IMPORTERS) if one.pattern}
    either = "|".join(f"(?P<{group}>{one.pattern})" for group, one in importers.items())
    matches = list(islice(re.finditer(either, text), limits.FINDS + 1))
    if len(matches) > limits.FINDS:
        raise BadInputError(
            tr("it holds more than the limit of {most} links and codes", most=limits.FINDS)
        )
    line, start, end, last = 1, 0, 0, None
    for match, following in pairwise([*matches, None]):
        assert match
        importer, stop = importers[str(match.lastgroup)], following.start() if following else None
        line += text.count("\n", start, match.start())
        before, (start, end) = text[end : match.start()], match.span()
        find = _tried(importer, text[start:stop] if importer.wraps else match[0])
        # A link in Markdown is often its own label.
        if find and not (find == last and "](" in before):
            yield find._replace(
                line=line, title=_title_of(before, text[end:stop], is_first=not last)
            )
        last = find


def find_marked(text: str) -> list[Find]:
    """The links and codes in a text, in their order."""
    finds = list(_marked(text[: limits.FOREIGN_TEXT]))
    if finds and len(text) > limits.FOREIGN_TEXT:
        raise BadInputError(
            tr(
                "it holds {format}, but is longer than the limit of {most} characters",
                format=finds[0].importer.name,
                most=limits.FOREIGN_TEXT,
            )
        )
    return finds


def has_marked(text: str) -> bool:
    try:
        return any(_marked(text[: limits.FOREIGN_TEXT]))
    except BadInputError:
        return True


def _first_read(importers: Sequence[Importer], given: str | bytes) -> list[Find]:
    return list(islice(filter(None, (_tried(one, given) for one in importers)), 1))


def find_unmarked(given: str | bytes) -> list[Find]:
    """The text or the file as a whole."""
    if isinstance(given, bytes):
        suited = [one for one in IMPORTERS if one.signature and given.startswith(one.signature)]
        return _first_read(suited, given)
    # One character past the limit is enough to tell what it is, and to name the limit.
    suited = [one for one in IMPORTERS if not (one.pattern or one.signature)]
    finds = _first_read(suited, given[: limits.DRAWING_TEXT + 1])
    if finds and finds[0].sheets and len(given) > limits.DRAWING_TEXT:
        raise BadInputError(
            tr(
                "it is {format}, but longer than the limit of {most} characters",
                format=finds[0].importer.name,
                most=limits.DRAWING_TEXT,
            )
        )
    return finds
