"""The level and pack documents."""

from functools import cache
from itertools import accumulate, pairwise
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Discriminator, Field, Tag

from game.engine.rules.level import GarbagePlan
from game.engine.rules.modes import MODES, Mode
from game.formats import limits
from game.formats.model.base import Model
from game.formats.model.board import BoardDoc
from game.formats.model.bundled_words import (
    drawing_witness,
    mark_name,
    mark_references,
    mark_text,
    text_witness,
)
from game.formats.model.fields import (
    NUMBER,
    Color,
    Count,
    Flag,
    Header,
    Name,
    Rows,
    Share,
    SpecialName,
    key_of,
    keyword,
    listing,
    name_or_object,
)
from game.formats.model.goal import Fails, GoalDoc, GoalField, conditions_of
from game.formats.model.look import LookDoc
from game.formats.model.medals import MedalsDoc
from game.formats.model.recording import Seed, Solution
from game.formats.model.rules import RuleChanges, RulesDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.language import tr

ModeName = Annotated[str, listing(MODES), key_of(MODES)]


_Outlines = Annotated[tuple[Rows, ...], Field(max_length=limits.OUTLINES)]


def _joined_lines(value: Any) -> Any:
    is_lines = isinstance(value, list) and all(isinstance(line, str) for line in value)
    return "\n".join(value) if is_lines else value  # not shown


class WellDoc(Model):
    ALWAYS_WRITTEN = "width", "height"

    width: Annotated[int, Field(ge=limits.WELL_LEAST, le=limits.WELL_WIDTH), NUMBER] = 10
    height: Annotated[int, Field(ge=limits.WELL_LEAST, le=limits.WELL_HEIGHT), NUMBER] = 20


class LimitsDoc(Model):
    pieces: Count | None = None
    seconds: Count | None = None
    lives: Annotated[int, Field(ge=1, le=limits.LIVES), NUMBER] | None = None


class QueueEntry(Model):
    shape: Name
    colors: Annotated[
        tuple[Color, ...], Field(max_length=limits.SHAPE_SIZE**2, fail_fast=True)
    ] = ()
    specials: Annotated[
        tuple[SpecialName, ...], Field(max_length=limits.SHAPE_SIZE**2, fail_fast=True)
    ] = ()


def queue_entry(
    shape: str, colors: tuple[str, ...], specials: tuple[str, ...] = ()
) -> str | QueueEntry:
    """In its shortest form."""
    if not (colors or specials):
        return shape
    return QueueEntry(shape=shape, colors=colors, specials=specials)


_Shapes = Annotated[
    Annotated[Name, Tag("<name>")] | Annotated[ShapeSetDoc, Tag("<object>")],
    Discriminator(name_or_object),
]
_Queued = Annotated[
    Annotated[Name, Tag("<name>")] | Annotated[QueueEntry, Tag("<object>")],
    Discriminator(name_or_object),
]


_Queue = Annotated[tuple[_Queued, ...], Field(max_length=limits.QUEUE, fail_fast=True)]
_Height = Annotated[int, Field(ge=0, le=limits.WELL_HEIGHT), NUMBER]
_OrNever = Annotated[int, Field(ge=0, le=limits.COUNT), NUMBER]
_Weight = Annotated[int, Field(ge=0, le=limits.WEIGHT), NUMBER]
OnFail = Literal["end", "retry"]
Rank = Literal["score", "time", "survival"]


class GarbageDoc(Model):
    start: _Height = 0
    keep: _Height = 0
    every_pieces: _OrNever = 0
    every_seconds: _OrNever = 0
    rows: Annotated[int, Field(ge=1, le=limits.WELL_HEIGHT), NUMBER] = 1
    total: _OrNever = 0
    gap_moves: Annotated[int, Field(ge=0, le=100), NUMBER] = 100
    anchored: Annotated[int, Field(ge=0, le=limits.ANCHORED), NUMBER] = 0
    anchored_rows: _Height = 0
    special: SpecialName = ""
    special_share: Share = 100
    colored: Flag = False

    @property
    def value(self) -> GarbagePlan | None:
        """None if it brings nothing."""
        plan = GarbagePlan(**self.__dict__)
        return plan if plan.start or plan.anchored or plan.goes_on else None


_StageText = Annotated[str, Field(max_length=limits.STAGE_TEXT), BeforeValidator(_joined_lines)]
_SHORT_TEXT = 32
"""Anybody might write a shorter one, so that needs a witness."""
_Story = Annotated[str, Field(max_length=limits.STORY), BeforeValidator(_joined_lines)]


class StageDoc(Model):
    """What it leaves out is the level's. Without a board, the stack goes on."""

    name: Name = ""
    text: _StageText = ""
    goal: GoalField | None = None
    fail: Fails | None = None
    limits: LimitsDoc = Field(default_factory=LimitsDoc)
    on_fail: Annotated[OnFail, keyword(OnFail)] = "end"
    shapes: _Shapes | None = None
    weights: dict[Name, _Weight] = Field(default_factory=dict)
    rules: RuleChanges = Field(default_factory=RuleChanges)
    garbage: GarbageDoc | None = None
    board: BoardDoc | None = None
    queue: _Queue | None = None
    outlines: _Outlines = ()
    look: LookDoc = Field(default_factory=cache(LookDoc))

    def model_post_init(self, context: Any, /) -> None:
        witness = text_witness(self.text)
        if self.board and not witness:
            witness = drawing_witness(self.board.rows[::-1]) or "."
        mark_name(self, "name", "stage", witness)
        kind = "stage text" + f": {self.name}" * (len(self.text) < _SHORT_TEXT)  # not shown
        mark_text(self, "text", kind)
        _share_name(self)


def _share_name(part: "StageDoc | LevelDoc") -> None:
    """A set that is called after its level or stage needs no translation of its own."""
    if isinstance(part.shapes, ShapeSetDoc) and part.name and part.shapes.name == part.name:
        part.__dict__["shapes"] = part.shapes.changed(name=part.name)


_Stages = Annotated[tuple[StageDoc, ...], Field(max_length=limits.STAGES)]


class LevelDoc(Header):
    ALWAYS_WRITTEN = "format", "version", "mode", "shapes", "well", "rules", "goal"

    format: Literal["blockfall-level"] = "blockfall-level"
    mode: ModeName = "solo"
    shapes: _Shapes = "tetrominoes"
    well: WellDoc = Field(default_factory=WellDoc)
    rules: RulesDoc = Field(default_factory=RulesDoc)
    board: BoardDoc = Field(default_factory=BoardDoc)
    garbage: GarbageDoc = Field(default_factory=cache(GarbageDoc))
    queue: _Queue | None = None
    seed: Seed | None = None
    goal: GoalField = Field(default_factory=GoalDoc)
    fail: Fails = ()
    limits: LimitsDoc = Field(default_factory=LimitsDoc)
    stages: _Stages = ()
    repeat: Flag = False
    rank: Annotated[Rank, keyword(Rank)] | None = None
    medals: MedalsDoc = Field(default_factory=cache(MedalsDoc))
    look: LookDoc = Field(default_factory=cache(LookDoc))
    solution: Solution | None = None

    def model_post_init(self, context: Any, /) -> None:
        super().model_post_init(context)
        if len(self.name) >= _SHORT_TEXT and not self.description:
            mark_text(self, "name", "caption")
        elif self.name and not self.description:
            mark_name(self, "name", "title in a room", self._witness())  # not shown
        _share_name(self)
        rules = [self.rules.__dict__, *(stage.rules.__dict__ for stage in self.stages)]
        specials, reactions = (
            {one.name: one.name for own in rules for one in own[field] or ()}
            for field in ("specials", "reactions")
        )
        if specials or reactions:
            mark_references(self, specials, reactions)

    def _witness(self) -> str:
        """A room that makes a battle of a race, or the reverse, drops the description."""
        rules, well = self.rules, self.well
        facts = self.mode, well.width, well.height, rules.gravity, rules.clear, rules.previews
        return " ".join(map(str, (*facts, self.look.backdrop, self.medals.gold)))  # not shown

    @property
    def mode_traits(self) -> Mode:
        return MODES[self.mode]

    @property
    def conditions(self) -> tuple[GoalDoc, ...]:
        return conditions_of(self.goal)

    @property
    def looks(self) -> list[LookDoc]:
        """That of each stage, or else its own."""
        return [stage.look.over(self.look) for stage in self.stages] or [self.look]

    def with_look_of(self, pack_look: LookDoc) -> "LevelDoc":
        return self.changed(look=self.look.over(pack_look)) if pack_look.given_fields() else self

    @property
    def can_be_won(self) -> bool:
        """An open-ended goal is won when a limit or the queue runs out."""
        has_end = bool(self.queue or self.limits.pieces or self.limits.seconds)
        if self.stages:
            return has_end or not self.repeat
        return has_end or not all(goal.traits.is_open_ended for goal in self.conditions)

    @property
    def gives_a_medal(self) -> bool:
        """In a campaign, where any win does."""
        return self.can_be_won or self.mode_traits.has_opponent or bool(self.medals.targets)

    @property
    def is_puzzle(self) -> bool:
        is_plain = not (self.stages or self.rank)
        return self.mode_traits.is_provable and self.queue is not None and is_plain


def _not_the_levels(value: Any) -> Any:
    if isinstance(value, list):
        raise ValueError(tr('give their number here, and the levels in the pack\'s own "levels"'))
    return value


class ChapterDoc(Model):
    """It holds so many of the pack's levels, after those of the chapters before it."""

    name: Name = ""
    story: _Story = ""
    ending: _Story = ""
    levels: Annotated[
        int, Field(ge=1, le=limits.PACK_LEVELS), NUMBER, BeforeValidator(_not_the_levels)
    ]
    medals: Annotated[int, Field(ge=0, le=limits.PACK_LEVELS), NUMBER] = 0
    look: LookDoc = Field(default_factory=cache(LookDoc))

    def model_post_init(self, context: Any, /) -> None:
        mark_name(self, "name", "chapter", text_witness(self.story))
        mark_text(self, "story", "story")
        mark_text(self, "ending", "story")


class PackDoc(Header):
    format: Literal["blockfall-pack"] = "blockfall-pack"
    look: LookDoc = Field(default_factory=cache(LookDoc))
    chapters: Annotated[tuple[ChapterDoc, ...], Field(max_length=limits.CHAPTERS)] = ()
    levels: Annotated[tuple[LevelDoc, ...], Field(max_length=limits.PACK_LEVELS)]

    @property
    def chapter_spans(self) -> list[range]:
        """The indices of each chapter's levels."""
        ends = accumulate((chapter.levels for chapter in self.chapters), initial=0)
        return [range(start, end) for start, end in pairwise(ends)]

    def chapter_of(self, index: int) -> int | None:
        return next((n for n, span in enumerate(self.chapter_spans) if index in span), None)

    def look_around(self, index: int) -> LookDoc:
        """What a level takes from its chapter and from the pack."""
        chapter = self.chapter_of(index)
        return self.look if chapter is None else self.chapters[chapter].look.over(self.look)

    def level_alone(self, index: int) -> LevelDoc:
        """To be played or shared apart from the pack."""
        return self.levels[index].with_look_of(self.look_around(index))


def entry_of(queued: str | QueueEntry) -> QueueEntry:
    return QueueEntry.model_construct(shape=queued) if isinstance(queued, str) else queued
