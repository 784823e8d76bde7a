"""A designer's own tables of points and attack."""

from typing import Annotated

from pydantic import Discriminator, Field, Tag

from game.engine.rules.attack_tables import ATTACKS, AttackTable
from game.engine.rules.score_tables import SCORINGS, ScoreTable
from game.formats import limits
from game.formats.model.base import Model
from game.formats.model.fields import NUMBER, Flag, key_of, listing, name_or_object

_Value = Annotated[int, Field(ge=0, le=limits.TABLE_VALUE), NUMBER]
_Series = Annotated[tuple[_Value, ...], Field(max_length=limits.TABLE_LENGTH, fail_fast=True)]


class TableDoc(Model):
    """What the two kinds share. Each has the fields of the engine's table."""

    clears: _Series = ()
    spins: _Series = ()
    minis: _Series = ()
    phases: _Series = ()
    combo: _Series = ()
    back_to_back: _Value = 0
    all_clear: _Value = 0
    holds_all_clear: Flag = False

    @property
    def value(self) -> ScoreTable | AttackTable:
        raise NotImplementedError


class ScoreTableDoc(TableDoc):
    cell: _Value = 0
    phase_bonus: _Series = ()
    color_bonus: _Series = ()
    group_bonus: _Series = ()
    cracked: _Value = 0
    shattered: _Value = 0
    times_level: Flag = False
    soft_drop: _Value = 0
    hard_drop: _Value = 0

    @property
    def value(self) -> ScoreTable:
        return ScoreTable(**self.__dict__)


class AttackTableDoc(TableDoc):
    points: _Value = 0
    carries_points: Flag = False
    most_at_once: _Value = 0
    growth: _Value = 0
    growth_after: _Value = 0

    @property
    def value(self) -> AttackTable:
        return AttackTable(**self.__dict__)


Scoring = Annotated[
    Annotated[str, listing(SCORINGS), key_of(SCORINGS), Tag("<name>")]
    | Annotated[ScoreTableDoc, Tag("<object>")],
    Discriminator(name_or_object),
]
Attack = Annotated[
    Annotated[str, listing(ATTACKS), key_of(ATTACKS), Tag("<name>")]
    | Annotated[AttackTableDoc, Tag("<object>")],
    Discriminator(name_or_object),
]
