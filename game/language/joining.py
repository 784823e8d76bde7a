"""Several texts as one, joined as each language does it."""

from collections.abc import Iterable
from functools import reduce
from typing import Literal

from game.language.messages import tr, trc
from game.language.text import ENGLISH, Language, Text, altered, said_in

_Parts = tuple[str, ...]


def _say_joined(language: Language, joint: str, parts: _Parts) -> str:
    return said_in(language, joint).join([said_in(language, part) for part in parts])


def _say_sentences(language: Language, parts: _Parts) -> str:
    """Japanese and Chinese put no space after their own stops, which are wide."""

    def join(first: str, second: str) -> str:
        return first + second if first[-1:] in "。！？」）" else f"{first} {second}"

    return reduce(join, [said_in(language, part) for part in parts], "")


def _say_list(language: Language, style: Literal["standard", "or"], parts: _Parts) -> str:
    said = [said_in(language, part) for part in parts]
    if len(said) < 2:
        return "".join(said)
    if language is ENGLISH:
        return f"{', '.join(said[:-1])} {'or' if style == 'or' else 'and'} {said[-1]}"
    from babel.lists import format_list

    return format_list(said, style, language.locale)


def joined(joint: str, parts: Iterable[str]) -> str:
    """`joint.join(parts)`, for a joint that is layout and not grammar: a dot or a new line."""
    return Text(_say_joined, joint, tuple(parts))


def sentences(*parts: str) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    return Text(_say_sentences, tuple(filter(None, parts)))


def listed(parts: Iterable[str]) -> str:
    """Names or figures, as in "red, green, blue"."""
    return joined(trc("between the items of a list", ", "), parts)


def all_of(parts: Iterable[str]) -> str:
    """Names or figures, as in "red, green and blue"."""
    return Text(_say_list, "standard", tuple(parts))


def any_of(parts: Iterable[str]) -> str:
    """Names or figures, as in "red, green or blue"."""
    return Text(_say_list, "or", tuple(parts))


def with_label(label: str, text: str) -> str:
    """As in "Gold: 0:45". If either is empty, the other stands alone."""
    return tr("{label}: {text}", label=label, text=text) if label and text else label or text


def with_details(text: str, *details: str) -> str:
    """As in "Close (Esc)". Empty details are left out."""
    given = [*filter(None, details)]
    return tr("{text} ({details})", text=text, details=listed(given)) if given else text


def _with_capital(text: str) -> str:
    start = len(text) - len(text.lstrip("¿¡"))
    return text[: start + 1].upper() + text[start + 1 :]


def capitalized(text: str) -> str:
    """With a capital first letter, in the scripts that have them."""
    return altered(text, _with_capital)


def _say_sentence(language: Language, cause: str) -> str:
    stop = said_in(language, trc("ends a sentence", "."))
    # A script with a wide stop has no capitals, so a Latin letter there begins a field's name.
    said = said_in(language, capitalized(cause) if stop.isascii() else cause)
    return said if said.endswith((".", "?", "!", "。", "？", "！")) else said + stop


def as_a_sentence(cause: str) -> str:
    """With a capital and a stop."""
    return Text(_say_sentence, cause)
