"""Numbers such as `10.000`, which mean one thing here and another there."""

import re

from game.formats.problems import quoted
from game.language import tr

GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}(?:[.,'’ \u00a0\u202f][0-9]{3})+")
"""A number with marks that may part its thousands."""


class Dotted(float):
    """Written like `10.000`, which is ten thousand in much of the world."""


def why_ambiguous(number: str) -> str:
    """Of one that is `GROUPED`."""
    digits, head = re.sub("[^0-9-]", "", number), number[:-4]
    if number[-4] in ".," and head.lstrip("+-").isdigit():
        small = f"{head}.{number[-3:]}".rstrip("0").rstrip(".")
        return tr(
            "{number} is ambiguous: write {large} or {small}",
            number=quoted(number),
            large=digits,
            small=small,
        )
    return tr(
        "write {number} without marks between its digits, as {digits}",
        number=quoted(number),
        digits=quoted(digits),
    )
