"""The base class of every part of a document."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, ClassVar, NamedTuple, Self, get_args, get_origin
from unicodedata import normalize

from pydantic import (
    BaseModel,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    model_validator,
)

from game.formats.problems import MOST_PROBLEMS, Place, quoted
from game.language import tr

UNUSED = "unused"
"""The unknown field in which a migration keeps what would otherwise get a meaning."""
_PLAIN = frozenset((str, int, bool, type(None)))
FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_LONGEST_KEYWORD = 60


def folded(word: str) -> str:
    """What is left of a key or keyword without case, spacing and spelling differences."""
    word = word.strip()
    return word if len(word) > _LONGEST_KEYWORD else _folded_keyword(word)


@lru_cache(maxsize=512)
def _folded_keyword(word: str) -> str:
    letters = "".join(normalize("NFKC", word).split()).replace("_", "").replace("-", "")
    return letters.casefold().replace("colour", "color")


def spelt(field: str) -> str:
    """A field whose name is a keyword of Python ends in an underscore."""
    return field.removesuffix("_")


@dataclass
class Validation:
    """The context in which a file's data is validated. Only there are unknown fields taken."""

    faults: int = 0


@cache
def field_names(model: type[BaseModel]) -> dict[str, str]:
    """As a file spells each, by itself and by its `folded` form."""
    return {key: name for name in map(spelt, model.model_fields) for key in (name, folded(name))}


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
            for name in sorted(values.keys() - known - set(map(spelt, known))):
                raise TypeError(f"{cls.__name__} has no field {name!r}")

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
                raise ValueError(tr("the key {key} is repeated", key=quoted(name)))
            tidy[name] = value
        if None in tidy.values():
            tidy = {key: item for key, item in tidy.items() if not (item is None and key in known)}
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


class InnerField(NamedTuple):
    model: type[Model]
    is_legend: bool
    """The field holds one for each of its keys, and otherwise one or a list of them."""


def _inner_of(annotation: Any, is_legend: bool = False) -> InnerField | None:
    if isinstance(annotation, type) and _is_model(annotation):
        return InnerField(annotation, is_legend)
    is_legend = is_legend or get_origin(annotation) is dict
    return next(filter(None, (_inner_of(one, is_legend) for one in get_args(annotation))), None)


@cache
def inner_fields(model: type[Model]) -> dict[str, InnerField]:
    """The fields that can hold other models."""
    fields = model.model_fields.items()
    return {name: inner for name, field in fields if (inner := _inner_of(field.annotation))}
