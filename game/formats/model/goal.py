"""A level's goal: one condition, or a list of them."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Discriminator, Field, Tag, WithJsonSchema

from game.engine.board.grid import Grid
from game.engine.rules.goals import COLORED, GOALS, IN_GAME, IN_PHASE, INERT, Goal, GoalKind
from game.formats import limits
from game.formats.model.base import Model, folded
from game.formats.model.board import cells_of
from game.formats.model.colors import parse_color
from game.formats.model.fields import (
    NUMBER,
    Count,
    Flag,
    Name,
    Rows,
    SpecialName,
    key_of,
    keyword,
    listing,
    one_or_more,
)

Within = Literal["game", "phase"]
GoalName = Annotated[str, listing(GOALS), key_of(GOALS)]


def _color_or_class(value: object) -> str:
    word = folded(value) if isinstance(value, str) else ""
    return word if word in (INERT, COLORED) else parse_color(value)


_Cells = Annotated[
    str,
    BeforeValidator(_color_or_class),
    WithJsonSchema({"type": "string", "description": "A colour, inert or colored"}),  # not shown
]


class GoalDoc(Model):
    ALWAYS_WRITTEN = ("kind",)

    kind: GoalName = "endless"
    count: Count | None = None
    exact: Flag = False
    within: Annotated[Within, keyword(Within)] | None = None
    color: _Cells | None = None
    rows: Annotated[int, Field(ge=0, le=limits.WELL_HEIGHT), NUMBER] | None = None
    picture: Rows = ()
    special: SpecialName = ""
    reaction: Name = ""

    @property
    def traits(self) -> GoalKind:
        return GOALS[self.kind]

    @property
    def usual_scope(self) -> str:
        return IN_PHASE if self.traits.is_momentary else IN_GAME

    def unread_fields(self) -> list[str]:
        """Those that are given, and mean nothing for its kind."""
        traits = self.traits
        is_read = {
            "count": self.count is None or traits.is_counted,
            "exact": not self.exact or traits.is_counted,
            "within": self.within in (None, self.usual_scope, *traits.scopes),
            "color": not self.color or "color" in traits.takes,
            "rows": self.rows is None or "rows" in traits.takes,
            "picture": not self.picture or "picture" in traits.takes,
            "special": not self.special or "special" in traits.takes,
            "reaction": not self.reaction or "reaction" in traits.takes,
        }
        return [name for name, read in is_read.items() if not read]

    def without_unread(self) -> "GoalDoc":
        fields = GoalDoc.model_fields
        unread = self.unread_fields()
        return self.changed(**{name: fields[name].default for name in unread}) if unread else self


Goals = GoalDoc | tuple[GoalDoc, ...]


def conditions_of(goal: Goals) -> tuple[GoalDoc, ...]:
    return goal if isinstance(goal, tuple) else (goal,)


def as_goal(conditions: tuple[GoalDoc, ...]) -> Goals:
    return conditions[0] if len(conditions) == 1 else conditions


GoalField = Annotated[
    Annotated[GoalDoc, Tag("<one>")]
    | Annotated[
        tuple[GoalDoc, ...],
        Field(min_length=1, max_length=limits.CONDITIONS),
        AfterValidator(as_goal),
        Tag("<list>"),
    ],
    Discriminator(lambda value: "<list>" if isinstance(value, list | tuple) else "<one>"),
]
Fails = Annotated[
    tuple[GoalDoc, ...], Field(max_length=limits.CONDITIONS), BeforeValidator(one_or_more)
]


def to_goal(doc: GoalDoc, grid: Grid) -> Goal:
    doc = doc.without_unread()
    within = "" if doc.within in (None, doc.usual_scope) else str(doc.within)
    picture = cells_of(doc.picture, grid)
    goal = Goal(doc.kind, doc.count or 0, doc.exact, within, doc.color or "", doc.rows, picture)
    return goal._replace(special=doc.special, reaction=doc.reaction)
