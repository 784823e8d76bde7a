"""The English of the names that the generator writes into files.

A seed gives the same file in every release, so these forms are fixed. No other language uses them.
"""

# not shown: other languages get the second argument of `stored_as`.

import re

from game.language import capitalized, english
from game.language.text import ENGLISH, Language, Text, said_in

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_UNCOUNTED = re.compile(
    r"(\b(ice|moss|sand|water|fire|lava|slime|glue|frost|snow|acid|gold|ink|paint|rust|mud|oil"
    r"|fog|smoke|poison|dust|steel|wood|ivy|goo|lit|hot|cold|wet|frozen|broken|heavy|sticky)"
    r"|\w\w[^e]ed|[^s]ss|[^sui]s)( \d+)?$",
    re.IGNORECASE,
)
_IRREGULAR = "s", "x", "z", "sh", "ch", "y", "o"


def _say(language: Language, stored: str, translated: str) -> str:
    return stored if language is ENGLISH else said_in(language, translated)


def stored_as(stored: str, translated: str) -> str:
    """`translated`, but for English, in which it must stay as earlier releases stored it."""
    return Text(_say, english(stored), translated)


def with_capital(name: str) -> str:
    return stored_as(name[:1].upper() + name[1:], capitalized(name))


def spelt(number: int) -> str:
    return stored_as(_NUMBERS[number] if number < len(_NUMBERS) else str(number), str(number))


def the_shape(name: str) -> str:
    return stored_as(name if name.lower().startswith("the ") else f"the {name}", name)


def so_many(name: str, count: int) -> str:
    """As in "two bombs" and "one ice cell"."""
    if _UNCOUNTED.search(name) or (
        count != 1 and (name.endswith(_IRREGULAR) or not name[-1:].isalpha())
    ):
        name += " cell"
    return f"{spelt(count)} {name}{'s' * (count != 1)}"
