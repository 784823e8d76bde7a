"""The base of all documents, and field types that take values as people write them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Annotated, Any, ClassVar, Final, Literal, Self, TypeVar, get_args
from unicodedata import normalize

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    WrapValidator,
    model_validator,
)

from game.formats import limits
from game.formats.model.colors import parse_color
from game.formats.problems import MOST_PROBLEMS, Place, did_you_mean, quoted
from game.formats.thousands import GROUPED, Dotted, why_ambiguous

VERSION: Final = 3
"""Of the format. Older files are brought up to it by `migrations`."""
UNUSED = "unused"
"""The unknown field in which a migration keeps what would otherwise get a meaning."""
_PLAIN = frozenset((str, int, bool, type(None)))
_LONGEST_KEYWORD = 60
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_MARK = r"[^\w\0-\x7f]"
_HEAP_OF_ACCENTS = re.compile(rf"(?<!{_MARK}){_MARK}{{64}}")
"""Python takes quadratic time to normalize one."""


def composed(text: str) -> str:
    """Some systems store an accented letter as two characters; it is still one cell."""
    return text if text.isascii() or _HEAP_OF_ACCENTS.search(text) else normalize("NFC", text)


def folded(word: str) -> str:
    """What is left of a key or keyword without case, spacing and spelling differences."""
    word = word.strip()
    return word if len(word) > _LONGEST_KEYWORD else _folded_keyword(word)


@lru_cache(maxsize=512)
def _folded_keyword(word: str) -> str:
    letters = "".join(normalize("NFKC", word).split()).replace("_", "").replace("-", "")
    return letters.casefold().replace("colour", "color")


@dataclass
class Validation:
    """The context in which a file's data is validated. Only there are unknown fields taken."""

    faults: int = 0


@cache
def field_names(model: type[BaseModel]) -> dict[str, str]:
    """Each by itself and by its `folded` form."""
    return {key: name for name in model.model_fields for key in (name, folded(name))}


@cache
def _defaults(model: type[BaseModel]) -> dict[str, object]:
    fields = model.model_fields.items()
    return {name: field.get_default(call_default_factory=True) for name, field in fields}


class Model(BaseModel):
    """Immutable. A file's unknown fields are kept, so that a save does not lose them."""

    ALWAYS_WRITTEN: ClassVar[tuple[str, ...]] = ()
    """Other fields are written only when they are not at their defaults. Never add to these:
    they tell a stored file from a typed one, so the files stored so far would count as typed."""

    model_config = ConfigDict(
        frozen=True, extra="allow", coerce_numbers_to_str=True, defer_build=True
    )

    @model_validator(mode="wrap")
    @classmethod
    def _read(cls, data: Any, check: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
        validation: Validation | None = info.context
        if not validation:  # Our own code is making the model.
            if isinstance(data, dict):
                cls._refuse_unknown(data)
            return check(cls._tidy_keys(data))
        earlier = validation.faults
        if earlier >= MOST_PROBLEMS:
            return data  # There are more faults than anyone is shown.
        try:
            return check(cls._tidy_keys(data))
        except ValueError as error:
            validation.faults = earlier + (
                error.error_count() if isinstance(error, ValidationError) else 1
            )
            raise

    @classmethod
    def _refuse_unknown(cls, values: Mapping[str, object]) -> None:
        if not values.keys() <= (known := _defaults(cls)).keys():
            raise TypeError(f"{cls.__name__} has no field {min(values.keys() - known)!r}")

    @classmethod
    def model_validate(cls, obj: Any, **options: Any) -> Self:
        return super().model_validate(obj, **{"context": Validation(), **options})

    @classmethod
    def model_construct(cls, **values: Any) -> Self:  # type: ignore[override]
        cls._refuse_unknown(values)
        return super().model_construct(**values)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        self._refuse_unknown(update or {})
        return super().model_copy(update=update, deep=deep)

    @classmethod
    def _tidy_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = field_names(cls)
        tidy = {}
        for key, value in data.items():
            name: str = known.get(key) or known.get(folded(key)) or key
            if name in tidy:
                raise ValueError(f"the key {quoted(name)} is repeated")
            tidy[name] = value
        if None in tidy.values():
            fields = cls.model_fields
            tidy = {key: item for key, item in tidy.items() if not (item is None and key in fields)}
        return tidy

    def inner_models(self) -> Iterator[tuple[Place, "Model"]]:
        for name, value in self.__dict__.items():
            if type(value) in _PLAIN or not value:
                continue
            if _is_model(type(value)):
                yield (name,), value
            elif isinstance(value, dict):
                yield from (((name, k), v) for k, v in value.items() if _is_model(type(v)))
            elif isinstance(value, tuple) and any(map(_is_model, set(map(type, value)))):
                yield from (((name, n), v) for n, v in enumerate(value) if _is_model(type(v)))

    def given_fields(self) -> set[str]:
        """Those that are not at their defaults."""
        values = self.__dict__
        return {name for name, default in _defaults(type(self)).items() if values[name] != default}

    def changed(self, **changes: Any) -> Self:
        """A copy with other values. They are not checked, so a draft can be unfinished."""
        self._refuse_unknown(changes)
        copy = self.__copy__()
        copy.__dict__.update(changes)
        return copy

    def with_extra(self, name: str, value: Any) -> Self:
        """A copy with one more unknown field, which is saved with it."""
        return super().model_copy(update={name: value})


def _is_model(kind: type) -> bool:
    """Pydantic's own `isinstance` is too slow to ask of every value."""
    return Model in kind.__mro__


@cache
def _keywords(choices: tuple[str, ...]) -> dict[str, str]:
    return {folded(choice): choice for choice in choices}


def pick_keyword(value: object, choices: tuple[str, ...]) -> str:
    if isinstance(value, str) and (choice := _keywords(choices).get(folded(value))):
        return choice
    hint = did_you_mean(str(value).lower(), choices)
    raise ValueError(f"{quoted(value)} is not one of {', '.join(choices)}{hint}")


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
        raise ValueError(f"it should be a number, not {str(value).lower()}")
    value = f"{value:.3f}" if isinstance(value, Dotted) else _stripped(value)
    value = value.translate(_FULL_WIDTH) if isinstance(value, str) else value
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
            raise ValueError(f"it has more than {limits.GRID_SIDE} rows, which no well holds")
        # All rows at once is far quicker. One at a time names the place of a fault.
        with suppress(TypeError):
            rows = _dotted("\n".join(map(str.rstrip, value))).split("\n", len(value) - 1)
            if value and "".join(rows).isprintable():
                return tuple(rows)
    return check_each(value)


def _row(text: str) -> str:
    row = _dotted(text.rstrip())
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


def _legend(entries: Any) -> Any:
    if isinstance(entries, dict):
        [(key, times)] = Counter(map(composed, entries)).most_common(1) or [("", 0)]
        if times > 1:
            raise ValueError(f"the key {quoted(key)} is repeated")
    return entries


def name_or_object(value: Any) -> str:
    return "<object>" if isinstance(value, dict | Model) else "<name>"


NUMBER = WrapValidator(_number)
Count = Annotated[int, Field(ge=1, le=limits.COUNT), NUMBER]
Whole = Annotated[int, NUMBER]
FormatVersion = Literal[3]
Flag = Annotated[bool, BeforeValidator(_stripped)]
Name = Annotated[str, AfterValidator(lambda name: composed(name).strip())]
Color = Annotated[
    str,
    BeforeValidator(parse_color),
    WithJsonSchema({"type": "string", "description": "#rrggbb, #rgb or a CSS colour name"}),
]
Rows = Annotated[
    tuple[Annotated[str, AfterValidator(_row)], ...], Field(fail_fast=True), WrapValidator(_rows)
]
_Entry = TypeVar("_Entry")
Legend = Annotated[
    dict[Annotated[str, AfterValidator(_legend_key)], _Entry], BeforeValidator(_legend)
]
