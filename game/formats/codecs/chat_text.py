"""Bytes as text that survives a chat: base 62, since base 64's punctuation is read as markup."""

import re
from string import ascii_letters, digits

ALPHABET = digits + ascii_letters
VALUES = bytes.maketrans(ALPHABET.encode(), bytes(range(len(ALPHABET))))
DASHES = r"[-\u2010-\u2015\u2043\u2212\ufe58\ufe63\uff0d]{1,2}"
"""Word processors and chat programs turn a hyphen into one of its relatives."""
_WRAPPING = re.compile(r"[\s>|│┃¦»`\\\u00ad\u200b-\u200f\u2060\ufeff]+")


def to_base62(number: int, length: int) -> str:
    chars = []
    for _ in range(length):
        number, digit = divmod(number, len(ALPHABET))
        chars.append(ALPHABET[digit])
    return "".join(reversed(chars))


def from_base62(text: str) -> int:
    number = 0
    for digit in text.encode().translate(VALUES):
        number = number * len(ALPHABET) + digit
    return number


def without_wrapping(text: str) -> str:
    """Takes out what chat programs and mail put inside a long line."""
    return _WRAPPING.sub("", text)
