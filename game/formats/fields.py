"""The base of all documents, and field types that take values as people write them."""

import re
from functools import cache
from typing import Annotated, Any, Self, get_args
from unicodedata import normalize

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    WithJsonSchema,
    model_validator,
)

from game.formats.colors import parse_color
from game.formats.problems import did_you_mean, quoted

_SEPARATORS = re.compile(r"[\s_-]+")


def composed(text: str) -> str:
    """Some systems store an accented letter as two characters; it is still one cell."""
    return normalize("NFC", text)


def folded(word: str) -> str:
    """What is left of a key or keyword without case, spacing and spelling differences."""
    return _SEPARATORS.sub("", normalize("NFKC", word)).casefold().replace("colour", "color")


@cache
def _field_names(model: type[BaseModel]) -> dict[str, str]:
    return {folded(name): name for name in model.model_fields}


class Model(BaseModel):
    """Immutable. Unknown fields are kept, so that a save does not lose them."""

    model_config = ConfigDict(
        frozen=True, extra="allow", coerce_numbers_to_str=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = _field_names(cls)
        tidy = {}
        for key, value in data.items():
            name = known.get(key) or known.get(folded(key), key)
            if name in tidy:
                raise ValueError(f"the key {quoted(name)} is repeated")
            tidy[name] = value
        fields = cls.model_fields
        return {key: value for key, value in tidy.items() if value is not None or key not in fields}

    def changed(self, **changes: Any) -> Self:
        """A copy with other values. They are not checked, so a draft can be unfinished."""
        return self.model_copy(update=changes)


def pick_keyword(value: object, choices: tuple[str, ...]) -> str:
    if isinstance(value, str):
        for choice in choices:
            if value == choice or folded(value) == folded(choice):
                return choice
    hint = did_you_mean(str(value).lower(), choices)
    raise ValueError(f"{quoted(value)} is not one of {', '.join(choices)}{hint}")


def keyword(literal: Any) -> BeforeValidator:
    """Lets a `Literal` take its words in any case and spacing."""
    return BeforeValidator(lambda value: pick_keyword(value, get_args(literal)))


def _not_a_truth_value(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(f"it should be a number, not {str(value).lower()}")
    return value.strip() if isinstance(value, str) else value


def _stripped(value: Any) -> Any:
    return value.strip() if isinstance(value, str) else value


def _rows(value: Any) -> Any:
    return value.strip("\n").split("\n") if isinstance(value, str) else value


def _row(text: str) -> str:
    row = composed(text).rstrip().replace("_", ".").replace(" ", ".").replace("\u00a0", ".")
    if not row.isprintable():
        odd = next(char for char in row if not char.isprintable())
        raise ValueError(f"it holds the invisible character U+{ord(odd):04X}; write gaps as dots")
    return row


def _legend_key(key: str) -> str:
    key = composed(key)
    if len(key) != 1:
        raise ValueError(f"a legend key is one character, not {quoted(key)}")
    if key in "._" or key.isspace():
        raise ValueError(f"{quoted(key)} always means an empty cell")
    return key


NUMBER = BeforeValidator(_not_a_truth_value)
Whole = Annotated[int, NUMBER]
Flag = Annotated[bool, BeforeValidator(_stripped)]
Name = Annotated[str, AfterValidator(lambda name: composed(name).strip())]
Color = Annotated[
    str,
    BeforeValidator(parse_color),
    WithJsonSchema({"type": "string", "description": "#rrggbb, #rgb or a CSS colour name"}),
]
Rows = Annotated[
    tuple[Annotated[str, AfterValidator(_row)], ...], Field(fail_fast=True), BeforeValidator(_rows)
]
LegendKey = Annotated[str, AfterValidator(_legend_key)]
