"""A level's special cells, and how they are sprinkled on its pieces."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Discriminator, Field, Tag

from game.engine.board.specials import PLAIN, Special
from game.engine.rules.rules import Sprinkle
from game.formats import limits
from game.formats.model.base import Model, folded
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

    @property
    def shown_symbol(self) -> str | tuple[str, ...]:
        """The name of an icon, a short text, or the rows of a drawing. Where it has none of
        these, its name gives one."""
        if isinstance(self.symbol, tuple) and self.symbol:
            return self.symbol
        for text in filter(None, (str(self.symbol or ""), self.name)):
            if folded(text) in ICONS:
                return folded(text)
            if len(text) <= limits.SYMBOL_TEXT:
                return text
        return self.name[:1].upper() + self.name[1:2].strip()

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
