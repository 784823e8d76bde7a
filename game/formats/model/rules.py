"""The rules of a level, and the changes that a stage makes to them."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import AfterValidator, Discriminator, Field, Tag, create_model

from game.engine.board.palette import MATCH_COLORS
from game.engine.rules.clears import CLEARS, ClearRule
from game.engine.rules.gravity import GRAVITIES, Gravity
from game.engine.rules.rules import Rules
from game.formats import limits
from game.formats.model.base import Model
from game.formats.model.fields import NUMBER, Color, Flag, key_of, keyword, listing
from game.formats.model.tables import Attack, Scoring, TableDoc

Overflow = Literal["keep", "vanish"]
ClearName = Annotated[str, listing(CLEARS), key_of(CLEARS)]
FallWhen = Literal["after-lock", "after-clear"]
Entry = Literal["drop", "place"]
Dealing = Literal["bag", "random"]
GravityName = Annotated[str, listing(GRAVITIES), key_of(GRAVITIES)]
MatchSize = Annotated[int, Field(ge=1, le=limits.WELL_WIDTH * limits.WELL_HEIGHT), NUMBER]
_Speed = Annotated[int, Field(ge=0, le=limits.LEVEL), NUMBER]
_Delay = Annotated[int, Field(ge=0, le=limits.DELAY_MS), NUMBER]


def count_if_from_palette(colors: tuple[str, ...]) -> tuple[str, ...] | int:
    return len(colors) if colors == MATCH_COLORS[: len(colors)] else colors


_Colors = Annotated[
    Annotated[int, Field(ge=1, le=len(MATCH_COLORS)), NUMBER, Tag("<count>")]
    | Annotated[
        tuple[Color, ...],
        Field(min_length=1, max_length=limits.COLORS, fail_fast=True),
        AfterValidator(count_if_from_palette),
        Tag("<list>"),
    ],
    Discriminator(lambda value: "<list>" if isinstance(value, list | tuple) else "<count>"),
]


class RulesDoc(Model):
    ALWAYS_WRITTEN = (
        *("gravity", "fall", "entry", "clear", "match", "diagonals", "colors", "hold", "half_turn"),
        *("previews", "deal", "start_level", "rows_per_level", "lock_delay", "clear_delay"),
    )

    gravity: GravityName = "piece"
    fall: Annotated[FallWhen, keyword(FallWhen)] = "after-lock"
    entry: Annotated[Entry, keyword(Entry)] = "drop"
    clear: ClearName = "rows"
    match: MatchSize = 4
    diagonals: Flag = False
    colors: _Colors = 4
    hold: Flag = True
    half_turn: Flag = False
    previews: Annotated[int, Field(ge=0, le=limits.PREVIEWS), NUMBER] = 5
    deal: Annotated[Dealing, keyword(Dealing)] = "bag"
    start_level: _Speed = 1
    max_level: _Speed | None = None
    rows_per_level: Annotated[int, Field(ge=0, le=limits.COUNT), NUMBER] = 10
    lock_delay: _Delay = 500
    clear_delay: _Delay = 250
    hidden_rows: Annotated[int, Field(ge=0, le=limits.WELL_HEIGHT), NUMBER] = 0
    overflow: Annotated[Overflow, keyword(Overflow)] = "keep"
    tray: Annotated[int, Field(ge=0, le=limits.TRAY), NUMBER] = 0
    flip: Flag = False
    double_turn: Flag = False
    half_kicks: Flag = False
    hide_queue: Flag = False
    fade: Annotated[int, Field(ge=0, le=limits.FADE_MS), NUMBER] = 0
    scoring: Scoring = "chain"
    attack: Attack = "chain"

    @property
    def gravity_traits(self) -> Gravity:
        return GRAVITIES[self.gravity]

    @property
    def clear_traits(self) -> ClearRule:
        return CLEARS[self.clear]

    def with_palette(self, colors: tuple[str, ...]) -> "RulesDoc":
        return self.changed(colors=count_if_from_palette(colors))

    @property
    def palette(self) -> tuple[str, ...]:
        return MATCH_COLORS[: self.colors] if isinstance(self.colors, int) else self.colors


SPECIAL_RULES = RulesDoc.model_fields.keys() - {*RulesDoc.ALWAYS_WRITTEN, "max_level"}
"""Those that most levels do without, and that a custom game has no controls for."""


def to_rules(doc: RulesDoc) -> Rules:
    values = {name: getattr(doc, name) for name in RulesDoc.model_fields}
    tables = {name: own.value for name, own in values.items() if isinstance(own, TableDoc)}
    return Rules(**{**values, **tables, "colors": doc.palette})


def _optional(name: str) -> Any:
    field = RulesDoc.model_fields[name]
    extra = Field(json_schema_extra=field.json_schema_extra)
    return Annotated[field.annotation, extra, *field.metadata] | None, None


if TYPE_CHECKING:

    class RuleChanges(Model):
        pass

else:
    RuleChanges = create_model(
        "RuleChanges",
        __base__=Model,
        __module__=__name__,
        __doc__="Each rule that is given replaces the level's.",
        **{name: _optional(name) for name in RulesDoc.model_fields},
    )


def changed_rules(rules: RulesDoc, changes: RuleChanges) -> RulesDoc:
    given = {name: value for name, value in changes.__dict__.items() if value is not None}
    return rules.changed(**given) if given else rules


def rule_changes(base: RulesDoc, wanted: RulesDoc, kept: RuleChanges) -> RuleChanges:
    """`kept` gives the unknown fields."""
    if wanted.max_level is None and base.max_level is not None:
        wanted = wanted.changed(max_level=limits.LEVEL)  # A change cannot say "none".
    pairs = ((name, value, getattr(base, name)) for name, value in wanted.__dict__.items())
    return kept.changed(**{name: None if new == old else new for name, new, old in pairs})
