"""The rules of a level, and the changes that a stage makes to them."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import AfterValidator, Discriminator, Field, Tag, create_model

from game.engine.board.palette import MATCH_COLORS
from game.engine.board.specials import Special, by_name
from game.engine.rules.clears import CLEARS, ClearRule
from game.engine.rules.gravity import GRAVITIES, Gravity
from game.engine.rules.reactions.reaction_set import NO_REACTIONS, ReactionSet
from game.engine.rules.rules import Rules
from game.formats import limits
from game.formats.model.base import Model
from game.formats.model.fields import NUMBER, Color, Flag, key_of, keyword, listing
from game.formats.model.reactions import Reactions
from game.formats.model.specials import Specials, Sprinkles
from game.formats.model.speeds import Delay, Speeds
from game.formats.model.tables import Attack, Scoring, TableDoc

Overflow = Literal["keep", "vanish"]
ClearName = Annotated[str, listing(CLEARS), key_of(CLEARS)]
FallWhen = Literal["after-lock", "after-clear"]
Entry = Literal["drop", "place"]
Dealing = Literal["bag", "random", "memory"]
SpinRule = Literal["immobile", "corners", "both"]
LockReset = Literal["move", "fall", "none"]
DropKey = Literal["lock", "land", "none"]
GravityName = Annotated[str, listing(GRAVITIES), key_of(GRAVITIES)]
MatchSize = Annotated[int, Field(ge=1, le=limits.WELL_WIDTH * limits.WELL_HEIGHT), NUMBER]
_Speed = Annotated[int, Field(ge=0, le=limits.LEVEL), NUMBER]
_OrNever = Annotated[int, Field(ge=0, le=limits.COUNT), NUMBER]
_Remembered = Annotated[int, Field(ge=1, le=limits.MEMORY), NUMBER]
_Place = tuple[
    Annotated[int, Field(ge=0, le=limits.WELL_WIDTH - 1), NUMBER],
    Annotated[int, Field(ge=-1, le=limits.WELL_HEIGHT - 1), NUMBER],
]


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
    rows_per_level: _OrNever = 10
    lock_delay: Delay = 500
    clear_delay: Delay = 250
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
    spin: Annotated[SpinRule, keyword(SpinRule)] = "immobile"
    entry_at: _Place | None = None
    speeds: Speeds = ()
    pieces_per_level: _OrNever = 0
    seconds_per_level: _OrNever = 0
    lock_reset: Annotated[LockReset, keyword(LockReset)] = "move"
    drop_key: Annotated[DropKey, keyword(DropKey)] = "lock"
    down_locks: Flag = False
    memory: _Remembered = 4
    tries: _Remembered = 4
    opening_colors: Annotated[int, Field(ge=0, le=limits.COLORS), NUMBER] = 0
    opening_pieces: Annotated[int, Field(ge=1, le=limits.QUEUE), NUMBER] = 2
    specials: Specials = ()
    sprinkle: Sprinkles = ()
    reactions: Reactions = ()

    @property
    def named_specials(self) -> dict[str, Special]:
        return by_name(special.value for special in self.specials)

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
    lists = {name: tuple(one.value for one in values[name]) for name in ("specials", "sprinkle")}
    speeds = tuple(row.value for row in sorted(doc.speeds, key=lambda row: row.level))
    reactions = ReactionSet([one.value for one in doc.reactions]) if doc.reactions else NO_REACTIONS
    own = {"colors": doc.palette, "speeds": speeds, "reactions": reactions}
    return Rules(**{**values, **tables, **lists, **own})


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
        __doc__="Each rule that is given replaces the level's.",  # not shown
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
