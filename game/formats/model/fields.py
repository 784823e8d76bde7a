"""Field types that take values as people write them."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, partial
from typing import Annotated, Any, ClassVar, Final, Literal, TypeVar, get_args
from unicodedata import normalize

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    WrapValidator,
)

from game.formats import limits
from game.formats.codecs.thousands import GROUPED, Dotted, why_ambiguous
from game.formats.model.base import FULL_WIDTH, Model, folded
from game.formats.model.bundled_words import mark_text, mark_title
from game.formats.model.colors import parse_color
from game.formats.problems import code_point, quoted, with_suggestion
from game.language import listed, tr, trn

VERSION: Final = 3
"""Of the format. Older files are brought up to it by `migrations`."""
_MARK = r"[^\w\0-\x7f]"
_HEAP_OF_ACCENTS = re.compile(rf"(?<!{_MARK}){_MARK}{{64}}")
"""Python takes quadratic time to normalize one."""


def composed(text: str) -> str:
    """Some systems store an accented letter as two characters; it is still one cell."""
    return text if text.isascii() or _HEAP_OF_ACCENTS.search(text) else normalize("NFC", text)


@cache
def _keywords(choices: tuple[str, ...]) -> dict[str, str]:
    return {folded(choice): choice for choice in choices}


def pick_keyword(value: object, choices: tuple[str, ...]) -> str:
    if isinstance(value, str) and (choice := _keywords(choices).get(folded(value))):
        return choice
    cause = tr("{value} is not one of {choices}", value=quoted(value), choices=listed(choices))
    raise ValueError(with_suggestion(cause, str(value).lower(), choices))


def keyword(literal: Any) -> BeforeValidator:
    """Lets a `Literal` take its words in any case and spacing."""
    return BeforeValidator(partial(pick_keyword, choices=get_args(literal)))


def key_of(table: Mapping[str, object]) -> BeforeValidator:
    """Lets a text be any name in one of the engine's tables, in any case and spacing."""
    return BeforeValidator(lambda value: pick_keyword(value, tuple(table)))


def listing(table: Mapping[str, object]) -> Any:
    """Puts those names in the schema."""
    return Field(json_schema_extra={"enum": [*table]})


def _number(value: Any, check: ValidatorFunctionWrapHandler) -> Any:
    if type(value) is int:
        return check(value)
    if isinstance(value, bool):
        raise ValueError(tr("it should be a number, not {found}", found=str(value).lower()))
    value = f"{value:.3f}" if isinstance(value, Dotted) else _stripped(value)  # not shown
    value = value.translate(FULL_WIDTH) if isinstance(value, str) else value
    if not (isinstance(value, str) and GROUPED.fullmatch(value)):
        return check(value)
    # The fields that take fractions are coordinates, which never reach a thousand.
    with suppress(ValidationError):
        if isinstance(number := check(value), float):
            return number
    raise ValueError(why_ambiguous(value))


def _stripped(value: Any) -> Any:
    return value.strip() if isinstance(value, str) else value


def _dotted(text: str) -> str:
    return composed(text).replace("_", ".").replace(" ", ".").replace("\u00a0", ".")


def _rows(value: Any, check_each: ValidatorFunctionWrapHandler) -> Any:
    if isinstance(value, str):
        value = value.strip("\n").split("\n", limits.GRID_SIDE)
    if isinstance(value, list):
        if len(value) > limits.GRID_SIDE:
            raise ValueError(
                trn(
                    "it has more than {count} row, which no well holds",
                    "it has more than {count} rows, which no well holds",
                    limits.GRID_SIDE,
                )
            )
        # All rows at once is far quicker. One at a time names the place of a fault.
        with suppress(TypeError):
            rows = _dotted("\n".join(map(str.rstrip, value))).split(
                "\n", len(value) - 1
            )  # not shown
            if value and "".join(rows).isprintable():
                return tuple(rows)
    return check_each(value)


def _row(text: str) -> str:
    row = _dotted(text.rstrip())
    if not row.isprintable():
        odd = next(char for char in row if not char.isprintable())
        raise ValueError(
            tr("it holds the invisible character {code}; write gaps as dots", code=code_point(odd))
        )
    return row


def _legend_key(key: str) -> str:
    key = composed(key)
    if len(key) != 1:
        raise ValueError(tr("a legend key is one character, not {found}", found=quoted(key)))
    if key in "._" or key.isspace():
        raise ValueError(tr("{key} always means an empty cell", key=quoted(key)))
    return key


def _legend(entries: Any) -> Any:
    if isinstance(entries, dict):
        [(key, times)] = Counter(map(composed, entries)).most_common(1) or [("", 0)]
        if times > 1:
            raise ValueError(tr("the key {key} is repeated", key=quoted(key)))
    return entries


def one_or_more(value: Any) -> Any:
    """One entry stands for a list of one."""
    return value if isinstance(value, list | tuple) else [value]


def _special_name(name: str) -> str:
    """The words that stand for a special are keywords, so they may be in any case."""
    return name.lower() if name.lower() in ("none", "next", "same") else name


def _percent(value: Any) -> Any:
    if isinstance(value, float) and 0 < value < 1:
        raise ValueError(
            tr(
                "it is in percent, so write {percent} for {share}",
                percent=round(value * 100) or 1,
                share=str(value),
            )
        )
    return value.strip().removesuffix("%") if isinstance(value, str) else value


def name_or_object(value: Any) -> str:
    return "<object>" if isinstance(value, dict | Model) else "<name>"


NUMBER = WrapValidator(_number)
Count = Annotated[int, Field(ge=1, le=limits.COUNT), NUMBER]
Share = Annotated[int, Field(ge=1, le=100), NUMBER, BeforeValidator(_percent)]
Whole = Annotated[int, NUMBER]
Flag = Annotated[bool, BeforeValidator(_stripped)]
Name = Annotated[str, AfterValidator(lambda name: composed(name).strip())]
ShortName = Annotated[
    str, Field(max_length=limits.SHORT_NAME), AfterValidator(lambda name: composed(name).strip())
]
SpecialName = Annotated[ShortName, AfterValidator(_special_name)]
Color = Annotated[
    str,
    BeforeValidator(parse_color),
    WithJsonSchema(
        {"type": "string", "description": "#rrggbb, #rgb or a CSS colour name"}
    ),  # not shown
]
Rows = Annotated[
    tuple[Annotated[str, AfterValidator(_row)], ...], Field(fail_fast=True), WrapValidator(_rows)
]
_Entry = TypeVar("_Entry")
Legend = Annotated[
    dict[Annotated[str, AfterValidator(_legend_key)], _Entry], BeforeValidator(_legend)
]


class Header(Model):
    """The fields that every kind of document begins with."""

    ALWAYS_WRITTEN: ClassVar[tuple[str, ...]] = "format", "version"

    format: str
    version: Literal[3] = VERSION
    name: Name = ""
    author: str = ""
    description: str = ""

    def model_post_init(self, context: Any, /) -> None:
        mark_title(self, self.description)
        mark_text(self, "description", "description")
