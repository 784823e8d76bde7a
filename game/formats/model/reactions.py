"""A reaction as it is written: two pictures, and what their characters mean."""

from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    WithJsonSchema,
)

from game.engine.rules.reactions.reaction import (
    CELL,
    EMPTY,
    MARK,
    NEW,
    NEXT,
    REMOVE,
    SAME,
    SET,
    SPARE,
    WALL,
    Also,
    Change,
    Reaction,
    Test,
)
from game.engine.rules.tally import TICKS_PER_SECOND
from game.formats import limits
from game.formats.model.base import Model, folded
from game.formats.model.bundled_words import drawing_witness, mark_name
from game.formats.model.colors import parse_color
from game.formats.model.fields import (
    NUMBER,
    Color,
    Count,
    Flag,
    Legend,
    ShortName,
    SpecialName,
    composed,
    keyword,
    one_or_more,
)
from game.formats.problems import code_point, quoted
from game.language import tr

ANY = "?"
BUILT_IN_TESTS: dict[str, Test | None] = {
    ANY: None,
    ".": Test(EMPTY),
    "#": Test(),
    "=": Test(WALL),
    "a": Test(same_color=True),
    "!": Test(clearing=True),
}
BUILT_IN_CHANGES: dict[str, Change | None] = {
    ANY: None,
    "x": Change(MARK),
    "-": Change(SPARE),
    ".": Change(REMOVE),
    "k": Change(),
    "+": Change(special=NEXT),
}
_AS_BUILT_IN = str.maketrans(
    {chr(ord(char) + 0xFEE0): char for char in {*BUILT_IN_TESTS, *BUILT_IN_CHANGES}}
    | {"_": ".", "\u2013": "-", "\u2014": "-", "\u2212": "-"}
)
"""Full-width forms, and the dashes that a word processor puts in."""
When = Literal["lock", "rest", "turn", "clear"]
Turns = Literal["none", "mirror", "all"]
Within = Literal["row", "column", "well"]
Kind = Literal["empty", "wall", "solid"]
Shared = Literal["color", "special"]


def _plain_characters(text: str) -> str:
    return composed(text).strip().translate(_AS_BUILT_IN)


def _picture_row(text: str) -> str:
    """Spaces may stand between all its characters. Elsewhere one could be a gap or nothing."""
    row = _plain_characters(text)
    places = row.split()
    if len(places) > 1 and any(len(place) > 1 for place in places):
        raise ValueError(
            tr("{row} has a space; write . for an empty place and ? for any", row=quoted(row))
        )
    if len(row := "".join(places)) > limits.PICTURE:
        raise ValueError(
            tr("it is {width} wide; the limit is {most}", width=len(row), most=limits.PICTURE)
        )
    if not row.isprintable():
        odd = next(char for char in row if not char.isprintable())
        raise ValueError(tr("it holds the invisible character {code}", code=code_point(odd)))
    return row


def _picture_rows(value: Any) -> Any:
    return value.strip().split("\n", limits.PICTURE) if isinstance(value, str) else value


def _character(text: str) -> str:
    if len(char := _plain_characters(text)) != 1:
        raise ValueError(tr("it should be one character, not {found}", found=quoted(text)))
    return char


def _color_or_same(value: object) -> str:
    return SAME if isinstance(value, str) and folded(value) == SAME else parse_color(value)


def _in_order(shared: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted(set(shared)))


_Picture = Annotated[
    tuple[Annotated[str, AfterValidator(_picture_row)], ...],
    Field(min_length=1, max_length=limits.PICTURE, fail_fast=True),
    BeforeValidator(_picture_rows),
]
_Character = Annotated[str, AfterValidator(_character)]
_NewColor = Annotated[
    str,
    BeforeValidator(_color_or_same),
    WithJsonSchema({"type": "string", "description": "A colour, or same"}),  # not shown
]


class TestDoc(Model):
    __test__ = False  # Not for pytest.
    model_config = ConfigDict(populate_by_name=True)

    special: Annotated[
        tuple[SpecialName, ...], Field(max_length=limits.SPECIALS + 1), BeforeValidator(one_or_more)
    ] = ()
    color: Color | None = None
    inert: Flag | None = None
    clearing: Flag | None = None
    same: Annotated[
        tuple[Annotated[Shared, keyword(Shared)], ...],
        Field(max_length=2),
        BeforeValidator(one_or_more),
        AfterValidator(_in_order),
    ] = ()
    is_: Annotated[Kind, keyword(Kind)] | None = Field(default=None, alias="is")

    @property
    def value(self) -> Test:
        if self.is_:
            return Test(self.is_)
        specials, shares = tuple(sorted(set(self.special))), self.same
        sames = "color" in shares, "special" in shares
        return Test(CELL, specials, self.color or "", self.inert, self.clearing, *sames)


class ChangeDoc(Model):
    color: _NewColor | None = None
    special: SpecialName = ""
    new: Flag = False

    @property
    def value(self) -> Change:
        return Change(NEW if self.new else SET, self.color or "", self.special)


class AlsoDoc(Model):
    model_config = ConfigDict(populate_by_name=True)

    in_: Annotated[Within, keyword(Within)] = Field(alias="in")
    find: _Character
    make: _Character


class ReactionDoc(Model):
    name: ShortName = ""
    when: Annotated[When, keyword(When)]
    every: Count = 1
    every_seconds: (
        Annotated[float, Field(ge=0.1, le=limits.BEAT_SECONDS, allow_inf_nan=False), NUMBER] | None
    ) = None
    find: _Picture
    make: _Picture
    tests: Annotated[Legend[TestDoc], Field(max_length=limits.MEANINGS)] = Field(
        default_factory=dict
    )
    changes: Annotated[Legend[ChangeDoc], Field(max_length=limits.MEANINGS)] = Field(
        default_factory=dict
    )
    turns: Annotated[Turns, keyword(Turns)] = "none"
    also: AlsoDoc | None = None
    points: Annotated[int, Field(ge=0, le=limits.TABLE_VALUE), NUMBER] = 0
    say: ShortName = ""

    def model_post_init(self, context: Any, /) -> None:
        pictures = f"{drawing_witness(self.find)} > {drawing_witness(self.make)}"  # not shown
        mark_name(self, "name", "reaction", pictures)
        mark_name(self, "say", "shout", pictures)

    def test_of(self, char: str) -> Test | None:
        return self.tests[char].value if char in self.tests else BUILT_IN_TESTS.get(char)

    def change_of(self, char: str) -> Change | None:
        return self.changes[char].value if char in self.changes else BUILT_IN_CHANGES.get(char)

    @property
    def value(self) -> Reaction:
        """It must have no errors."""
        also = self.also
        tests = {char: self.test_of(char) for char in set("".join(self.find))}
        changes = {char: self.change_of(char) for char in set("".join(self.make))}
        return Reaction(
            self.when,
            tuple(tuple(map(tests.get, row)) for row in self.find),
            tuple(tuple(map(changes.get, row)) for row in self.make),
            self.turns,
            Also(also.in_, self.test_of(also.find), self.change_of(also.make)) if also else None,
            self.points,
            self.every,
            round((self.every_seconds or 0) * TICKS_PER_SECOND),
            self.name,
            self.say,
        )


Reactions = Annotated[
    tuple[ReactionDoc, ...],
    Field(max_length=limits.REACTIONS),
    BeforeValidator(one_or_more),
]
