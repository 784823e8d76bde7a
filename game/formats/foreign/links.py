"""Links as they arrive in chat. They are only ever decoded, never fetched."""

import re
from typing import NoReturn
from urllib.parse import unquote

from game.formats.foreign.imported import UnreadableError

REST = r"(?:(?!https?[:%])[!#-&*-;=?-\\^_a-{}~…]|\](?!\())*+"
"""Of a link: up to a space, a quote, a bracket of Markdown or a letter of another script."""
JSTRIS = r"(?i:jstris\.jezevec10\.com)/(?:map/|replay/|\?[\w=&;]{0,40}?map=)\d+"
PUNCTUATION = ".,;:!?*~]}"
_NEXT_LINE = re.compile(r"[ \t]*\n[> \t]*([\w.~&=-]+)", re.ASCII)
_LONGEST_WRAPPED = 1000


def refuse_key(link: str) -> NoReturn:
    raise UnreadableError(
        "it holds only a key to that site's database, and BlockFall never goes online. "
        "Ask for the board as a fumen, a drawing or a link that holds it"
    )


def cut(where: str) -> UnreadableError:
    return UnreadableError(f"it has been cut {where}. Copy the whole of it again")


def plain_link(link: str) -> str:
    """Without the escapes of URLs, HTML and Markdown, and without a fragment."""
    if link.endswith(("…", "...")):
        raise cut("where the dots are")
    link = unquote(unquote(link)).replace("&amp;", "&").replace("\\", "")
    return link.partition("#")[0]


def unwrapped(text: str, pattern: str, ending: str) -> str:
    """The link that `text` begins with. The next lines belong to it if only they complete it."""
    first = re.match(pattern, text)
    assert first
    link, at = first[0], first.end()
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
