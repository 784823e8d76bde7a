"""Links as they arrive in chat. They are only ever decoded, never fetched."""

import re
from typing import NoReturn
from urllib.parse import unquote

from game.formats.importers.imported import UnreadableError
from game.language import tr

REST = r"(?:(?!https?[:%])[!#-&*-;=?-\\^_a-{}~…]|\](?!\())*+"
"""Of a link: up to a space, a quote, a bracket of Markdown or a letter of another script."""
GAP = r"(?:[ \t]*+\n[> \t]*+|[ \u00a0\u00ad\u200b])"
"""What chat programs and mail put inside a long line."""
_NO_PROSE = (
    r"[0-9][A-Za-z]|[A-Za-z][0-9]|[a-z][A-Z]|[0-9A-Za-z]_[0-9A-Z_]|\b0[0-9]|[0-9]{3}(?![.,])"
)
_MORE_CODE = rf"(?:(?:(?![a-z]{{4}})[0-9A-Za-z_]|{GAP}){{0,8}}?(?:{_NO_PROSE})){{3}}"
BROKEN = rf"(?:{GAP}(?!\w{{1,40}}+[:@])(?={_MORE_CODE}))?"
"""After a link, it takes in the gap if what follows is more of a code. `plain_link` refuses it."""
JSTRIS = r"(?i:jstris\.jezevec10\.com)/(?:map/|replay/|\?[\w=&;]{0,40}?map=)\d+"
PUNCTUATION = ".,;:!?*~]}"
_NEXT_LINE = re.compile(r"[ \t]*\n[> \t]*([\w.~&=-]+)", re.ASCII)
_LONGEST_WRAPPED = 1000


def refuse_key(link: str) -> NoReturn:
    raise UnreadableError(
        tr(
            "it holds only a key to that site's database, and BlockFall never goes online. "
            "Ask for the board as a fumen, a drawing or a link that holds it"
        )
    )


def cut(cause: str) -> UnreadableError:
    # Translators: {cause} is a whole clause, such as "it has been cut in its board".
    return UnreadableError(tr("{cause}. Copy the whole of it again", cause=cause))


def broken(cause: str) -> UnreadableError:
    return UnreadableError(
        # Translators: {cause} is a whole clause about a space or a line break.
        tr("{cause}. Take that out; or, if it ends there, leave out what follows", cause=cause)
    )


def plain_link(link: str) -> str:
    """Without the escapes of URLs, HTML and Markdown, and without a fragment."""
    if re.search(GAP, link):
        raise broken(tr("a space or a line break seems to have got into it"))
    if link.endswith(("…", "...")):
        raise cut(tr("it has been cut where the dots are"))
    link = unquote(unquote(link)).replace("&amp;", "&").replace("\\", "")
    return link.partition("#")[0]


def unwrapped(text: str, pattern: str, ending: str) -> str:
    """The link that `text` begins with. The next lines belong to it if only they complete it."""
    first = re.match(pattern, text)
    assert first
    link = re.split(GAP, first[0])[0]
    at = len(link)
    while not re.search(ending, link):
        if len(link) > _LONGEST_WRAPPED or not (more := _NEXT_LINE.match(text, at)):
            return first[0]
        link, at = link + more[1], more.end()
    return link


def query_of(link: str) -> dict[str, str]:
    """Of a link that may end a sentence."""
    head, mark, query = plain_link(link).rstrip(PUNCTUATION).partition("?")
    pairs = (part.partition("=") for part in (query if mark else head).split("&"))
    return {key: value for key, is_set, value in pairs if is_set}
