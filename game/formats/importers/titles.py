"""The name that a text gives to one of its links."""

import html
import re

_LONGEST, _LOOKED_AT = 60, 400
_AROUND = " \t-–—:：*#>|[](<`\"',"
_START_OF_A_LINK = re.compile(r"(?:https?:|www\.)\S*$|(?<!\S)[\w.-]+\.\w*/?\S*$")
_LABEL = re.compile(r"""["'][^<>]*>([^<>]+)</a>""")


def title_of(before: str, after: str, is_first: bool) -> str:
    """Its label in HTML, the words before it, or the line above. Empty if none will do."""
    *above, line = _START_OF_A_LINK.sub("", before[-_LOOKED_AT:]).split("\n")
    # The first of those lines is what followed the link before.
    above = above[0 if is_first else 1 :]
    if label := _LABEL.match(after[:_LOOKED_AT]):
        line = html.unescape(label[1])
    title = line.strip(_AROUND) or "".join(above[-1:]).strip(_AROUND)
    return (
        title
        if len(title) <= _LONGEST and title.isprintable() and not re.search("[<>]", title)
        else ""
    )
