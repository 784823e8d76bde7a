"""The rules of a level, and the changes that a stage makes to them."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    Discriminator,
    Field,
    Tag,
    create_model,
)

from game.engine.board.palette import MATCH_COLORS
from game.engine.rules.clears import CLEARS, ClearRule
from game.engine.rules.gravity import GRAVITIES, Gravity
from game.engine.rules.rules import Rules
from game.formats import limits
from game.formats.model.fields import (
    NUMBER,
    Color,
    Flag,
    LaterModel,
    Model,
    key_of,
    keyword,
    listing,
)
from game.formats.model.tables import Attack, Scoring, TableDoc
from game.formats.model.versions import FirstValues, Since, first_names

Overflow = Literal["keep", "vanish"]
ClearName = Annotated[str, listing(CLEARS), key_of(CLEARS), first_names("rows lines groups runs")]
FallWhen = Literal["after-lock", "after-clear"]
Entry = Literal["drop", "place"]
Dealing = Literal["bag", "random"]
GravityName = Annotated[
    str,
    listing(GRAVITIES),
    key_of(GRAVITIES),
    first_names("none row row-column block slab piece sticky mass"),
]
MatchSize = Annotated[int, Field(ge=1, le=limits.WELL_WIDTH * limits.WELL_HEIGHT), NUMBER]
_Speed = Annotated[int, Field(ge=0, le=limits.LEVEL), NUMBER]
_Delay = Annotated[int, Field(ge=0, le=limits.DELAY_MS), NUMBER]


def _count_if_from_palette(colors: tuple[str, ...]) -> tuple[str, ...] | int:
    return len(colors) if colors == MATCH_COLORS[: len(colors)] else colors


_Colors = Annotated[
    Annotated[int, Field(ge=1, le=len(MATCH_COLORS)), NUMBER, Tag("<count>")]
    | Annotated[
        tuple[Color, ...],
        Field(min_length=1, max_length=limits.COLORS, fail_fast=True),
        AfterValidator(_count_if_from_palette),
        Tag("<list>"),
    ],
    Discriminator(lambda value: "<list>" if isinstance(value, list | tuple) else "<count>"),
]


class RulesDoc(Model):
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
    hidden_rows: Annotated[int, Field(ge=0, le=limits.WELL_HEIGHT), NUMBER, Since(2)] = 0
    overflow: Annotated[Overflow, keyword(Overflow), Since(2)] = "keep"
    tray: Annotated[int, Field(ge=0, le=limits.TRAY), NUMBER, Since(2)] = 0
    flip: Annotated[Flag, Since(2)] = False
    double_turn: Annotated[Flag, Since(2)] = False
    half_kicks: Annotated[Flag, Since(2)] = False
    hide_queue: Annotated[Flag, Since(2)] = False
    fade: Annotated[int, Field(ge=0, le=limits.FADE_MS), NUMBER, Since(2)] = 0
    scoring: Annotated[Scoring, Since(2)] = "chain"
    attack: Annotated[Attack, Since(2)] = "chain"

    @property
    def gravity_traits(self) -> Gravity:
        return GRAVITIES[self.gravity]

    @property
    def clear_traits(self) -> ClearRule:
        return CLEARS[self.clear]

    def with_palette(self, colors: tuple[str, ...]) -> "RulesDoc":
        return self.changed(colors=_count_if_from_palette(colors))

    @property
    def palette(self) -> tuple[str, ...]:
        return MATCH_COLORS[: self.colors] if isinstance(self.colors, int) else self.colors


def to_rules(doc: RulesDoc) -> Rules:
    values = {name: getattr(doc, name) for name in RulesDoc.model_fields}
    tables = {name: own.value for name, own in values.items() if isinstance(own, TableDoc)}
    return Rules(**{**values, **tables, "colors": doc.palette})


def _optional(name: str) -> Any:
    field = RulesDoc.model_fields[name]
    checks = [one for one in field.metadata if not isinstance(one, Since | FirstValues)]
    extra = Field(json_schema_extra=field.json_schema_extra)
    return Annotated[field.annotation, extra, *checks] | None, None


if TYPE_CHECKING:

    class RuleChanges(LaterModel):
        pass

else:
    RuleChanges = create_model(
        "RuleChanges",
        __base__=LaterModel,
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
