"""From a catalogue as translators edit it (.po) to the form that gettext reads (.mo).

The wheel's build runs this file alone, so it imports nothing of the game.
"""

from io import BytesIO
from pathlib import Path
from string import Formatter

from babel.messages import Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

BUNDLED = "bundled"
"""Starts the context of the words of a bundled document, in which a brace is only a brace."""


def places_in(pattern: str) -> set[str]:
    """Raises ValueError for a stray brace. Anything but a bare name is given whole."""
    return {
        f"{name}{'!' + how if how else ''}{':' + spec if spec else ''}"
        for _, name, spec, how in Formatter().parse(pattern)
        if name is not None
    }


def forms_of(words: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (words or "",) if words is None or isinstance(words, str) else tuple(words)


def fault_of(message: Message) -> str:
    """Why its translation cannot be shown, if it cannot."""
    forms = forms_of(message.string)
    if message.fuzzy or not all(forms):
        return "it is not translated"
    if (message.context or "").startswith(BUNDLED):
        return ""
    wanted = set().union(*map(places_in, forms_of(message.id)))
    try:
        found = [*map(places_in, forms)]
    except ValueError:
        return "it has a stray brace"
    if unknown := set().union(*found) - wanted:
        return f"it has no place {{{min(unknown)}}}"
    # A form for one number alone may say it in words, as "once" does.
    lacking = (wanted - found[-1]).union(*(wanted - one - {"count"} for one in found))
    return f"the place {{{min(lacking)}}} is missing" if lacking else ""


def compiled(source: Path) -> bytes:
    """A message with a fault is left out, and so is shown in English. Babel prints a warning
    for a line that it cannot read."""
    catalogue = read_po(source.read_text(encoding="utf-8-sig").split("\n"))
    for message in [one for one in catalogue if one.id and fault_of(one)]:
        catalogue.delete(forms_of(message.id)[0], message.context)
    result = BytesIO()
    write_mo(result, catalogue)
    return result.getvalue()
