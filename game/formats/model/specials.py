"""A level's special cells, and how they are sprinkled on its pieces."""

import unicodedata
from typing import Annotated, Any

from pydantic import BeforeValidator, Discriminator, Field, Tag

from game.engine.board.specials import PLAIN, Special
from game.engine.rules.rules import Sprinkle
from game.formats import limits
from game.formats.model.base import Model, folded
from game.formats.model.bundled_words import mark_name, mark_text, text_witness
from game.formats.model.fields import (
    Count,
    Flag,
    Rows,
    Share,
    ShortName,
    SpecialName,
    one_or_more,
)

ICONS = (
    "bomb", "ice", "frost", "key", "lock", "gem", "star", "leaf", "egg", "drill", "stone", "crack",
    "flame", "drop", "bolt", "skull", "heart", "shield", "eye", "crown", "sun", "moon", "spiral",
    "ring", "cross", "clock", "left", "right", "up", "down",
)  # fmt: skip
"""`game.render` draws each of them."""
_ICON_FOR_WORD = {name: name for name in ICONS} | {
    "fire": "flame", "droplet": "drop", "voltage": "bolt", "snowflake": "frost", "rock": "stone",
    "herb": "leaf", "seedling": "leaf", "eyes": "eye", "cyclone": "spiral",
}  # fmt: skip
"""By a word in an emoji's Unicode name."""
_FIRST_DINGBAT, _FIRST_PICTURE = "\u2600", "\U0001f000"


def symbol_for(text: str) -> str:
    """An icon or a short text; empty if it is neither. Our fonts have no emoji, so one of those
    stands for the icon of the same thing."""
    text = text.replace("\ufe0f", "")
    if folded(text) in ICONS:
        return folded(text)
    if len(text) == 1 and text >= _FIRST_DINGBAT and unicodedata.category(text) == "So":
        for word in unicodedata.name(text, "").lower().split():
            if word in _ICON_FOR_WORD:
                return _ICON_FOR_WORD[word]
    has_emoji = any(char >= _FIRST_PICTURE and not char.isalnum() for char in text)
    return "" if has_emoji or len(text) > limits.SYMBOL_TEXT else text


_Symbol = Annotated[
    Annotated[ShortName, Tag("<text>")] | Annotated[Rows, Tag("<rows>")],
    Discriminator(lambda value: "<rows>" if isinstance(value, list | tuple) else "<text>"),
]


class SpecialDoc(Model):
    name: SpecialName
    note: Annotated[str, Field(max_length=limits.NOTE)] = ""
    symbol: _Symbol = ""
    next: SpecialName = PLAIN
    inert: Flag = False
    anchored: Flag = False

    def model_post_init(self, context: Any, /) -> None:
        mark_name(self, "name", "special", text_witness(self.note))
        mark_text(self, "note", "note")

    @property
    def shown_symbol(self) -> str | tuple[str, ...]:
        """The name of an icon, a short text, or the rows of a drawing. Where it has none of
        these, its name gives one."""
        if isinstance(self.symbol, tuple) and self.symbol:
            return self.symbol
        letters = "".join(filter(str.isalnum, self.name))
        initials, name = letters[:1].upper() + letters[1:2], self.name
        if any(unicodedata.east_asian_width(char) in "WF" for char in letters[:2]):
            name = letters[0]  # Several wide characters cannot be read on one cell.
        return symbol_for(str(self.symbol or "")) or symbol_for(name) or initials or "?"

    @property
    def value(self) -> Special:
        after = self.next or PLAIN
        return Special(self.name, after, self.inert, self.anchored, self.shown_symbol, self.note)


class SprinkleDoc(Model):
    special: SpecialName
    every: Count | None = None
    share: Share | None = None

    @property
    def value(self) -> Sprinkle:
        return Sprinkle(self.special, self.every or 0, self.share or 0)


def _named(value: Any) -> Any:
    return {"name": value} if isinstance(value, str) else value


Specials = Annotated[
    tuple[Annotated[SpecialDoc, BeforeValidator(_named)], ...],
    Field(max_length=limits.SPECIALS),
    BeforeValidator(one_or_more),
]
Sprinkles = Annotated[
    tuple[SprinkleDoc, ...],
    Field(max_length=limits.SPECIALS),
    BeforeValidator(one_or_more),
]
