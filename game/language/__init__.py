"""Sentences, numbers and dates that can be shown in any of the game's languages.

`tr` and its like give a `Text`. As a `str` it is English, so commands, files and logs never change
with the language. The window draws `shown(text)`. A plain `str`, such as a name that a user typed,
is drawn as it is.
"""

from game.language.figures import day, decimal, moment, number_in, percent, whole
from game.language.joining import (
    all_of,
    any_of,
    as_a_sentence,
    capitalized,
    joined,
    listed,
    sentences,
    with_details,
    with_label,
)
from game.language.messages import stock, tr, trc, trn
from game.language.text import Text, altered, english, shown

__all__ = [
    "Text",
    "all_of",
    "altered",
    "any_of",
    "as_a_sentence",
    "capitalized",
    "day",
    "decimal",
    "english",
    "joined",
    "listed",
    "moment",
    "number_in",
    "percent",
    "sentences",
    "shown",
    "stock",
    "tr",
    "trc",
    "trn",
    "whole",
    "with_details",
    "with_label",
]
