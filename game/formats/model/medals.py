"""The targets for a level's medals."""

from typing import Annotated

from pydantic import Field

from game.engine.ranking import BY_SCORE, MEASURES, Measure
from game.formats import limits
from game.formats.model.base import Model
from game.formats.model.fields import NUMBER, key_of, listing

MEDALS = ("bronze", "silver", "gold")
"""A medal's number is its place here, from 1. None is 0."""
_Target = Annotated[int, Field(ge=0, le=limits.COUNT), NUMBER]


class MedalsDoc(Model):
    by: Annotated[str, listing(MEASURES), key_of(MEASURES)] = BY_SCORE
    bronze: _Target = 0
    silver: _Target = 0
    gold: _Target = 0

    @property
    def measure(self) -> Measure:
        return MEASURES[self.by]

    @property
    def targets(self) -> dict[int, int]:
        """By the number of each medal that has one."""
        given = (getattr(self, name) for name in MEDALS)
        return {medal: target for medal, target in enumerate(given, 1) if target}

    def earned(self, value: int | None) -> int:
        targets = () if value is None else self.targets.items()
        met = (medal for medal, target in targets if self.measure.meets(value or 0, target))
        return max(met, default=0)
