"""The level and pack documents."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Discriminator, Field, Tag

from game.engine.clears import CLEARS, ClearRule
from game.engine.goals import GOALS, GoalKind
from game.engine.gravity import GRAVITIES, Gravity
from game.engine.modes import MODES, Mode
from game.engine.palette import MATCH_COLORS
from game.formats import limits
from game.formats.model.board import BoardDoc
from game.formats.model.fields import (
    NUMBER,
    Color,
    Flag,
    FormatVersion,
    Model,
    Name,
    key_of,
    keyword,
    listing,
)
from game.formats.model.recording import Seed, Solution
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.model.versions import FirstNames

FallWhen = Literal["after-lock", "after-clear"]
Entry = Literal["drop", "place"]
ClearName = Literal["rows", "lines", "groups", "runs"]
Dealing = Literal["bag", "random"]

GravityName = Annotated[
    str,
    listing(GRAVITIES),
    key_of(GRAVITIES),
    FirstNames("none row row-column block slab piece sticky mass"),
]
ModeName = Annotated[str, listing(MODES), key_of(MODES), FirstNames("solo versus tower")]
GoalName = Annotated[
    str,
    listing(GOALS),
    key_of(GOALS),
    FirstNames("endless clear-board clear-anchored rows score chain height outlast"),
]
MatchSize = Annotated[int, Field(ge=1, le=limits.WELL_WIDTH * limits.WELL_HEIGHT), NUMBER]
_Count = Annotated[int, Field(ge=1, le=limits.COUNT), NUMBER]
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


class WellDoc(Model):
    width: Annotated[int, Field(ge=limits.WELL_LEAST, le=limits.WELL_WIDTH), NUMBER] = 10
    height: Annotated[int, Field(ge=limits.WELL_LEAST, le=limits.WELL_HEIGHT), NUMBER] = 20


class RulesDoc(Model):
    gravity: GravityName = "piece"
    fall: Annotated[FallWhen, keyword(FallWhen)] = "after-lock"
    entry: Annotated[Entry, keyword(Entry)] = "drop"
    clear: Annotated[ClearName, keyword(ClearName)] = "rows"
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


class GoalDoc(Model):
    kind: GoalName = "endless"
    count: _Count | None = None

    @property
    def traits(self) -> GoalKind:
        return GOALS[self.kind]


class LimitsDoc(Model):
    pieces: _Count | None = None
    seconds: _Count | None = None


class QueueEntry(Model):
    shape: Name
    colors: Annotated[
        tuple[Color, ...], Field(max_length=limits.SHAPE_SIZE**2, fail_fast=True)
    ] = ()


def _name_or_object(value: Any) -> str:
    return "<object>" if isinstance(value, dict | Model) else "<name>"


_Shapes = Annotated[
    Annotated[Name, Tag("<name>")] | Annotated[ShapeSetDoc, Tag("<object>")],
    Discriminator(_name_or_object),
]
_Queued = Annotated[
    Annotated[Name, Tag("<name>")] | Annotated[QueueEntry, Tag("<object>")],
    Discriminator(_name_or_object),
]


class LevelDoc(Model):
    format: Literal["blockfall-level"] = "blockfall-level"
    version: FormatVersion = 1
    name: Name = ""
    author: str = ""
    description: str = ""
    mode: ModeName = "solo"
    shapes: _Shapes = "tetrominoes"
    well: WellDoc = Field(default_factory=WellDoc)
    rules: RulesDoc = Field(default_factory=RulesDoc)
    board: BoardDoc = Field(default_factory=BoardDoc)
    queue: Annotated[tuple[_Queued, ...], Field(max_length=limits.QUEUE, fail_fast=True)] | None = (
        None
    )
    seed: Seed | None = None
    goal: GoalDoc = Field(default_factory=GoalDoc)
    limits: LimitsDoc = Field(default_factory=LimitsDoc)
    solution: Solution | None = None

    @property
    def mode_traits(self) -> Mode:
        return MODES[self.mode]

    @property
    def is_puzzle(self) -> bool:
        return self.mode_traits.is_provable and self.queue is not None


class PackDoc(Model):
    format: Literal["blockfall-pack"] = "blockfall-pack"
    version: FormatVersion = 1
    name: Name = ""
    author: str = ""
    description: str = ""
    levels: Annotated[tuple[LevelDoc, ...], Field(max_length=limits.PACK_LEVELS)]


def entry_of(queued: str | QueueEntry) -> QueueEntry:
    return QueueEntry.model_construct(shape=queued) if isinstance(queued, str) else queued
