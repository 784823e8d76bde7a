"""A level's own table of speeds, in rows a second and milliseconds."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Discriminator, Field, Tag

from game.engine.rules.speeds import INSTANT, ROW, SpeedRow
from game.engine.rules.tally import TICKS_PER_SECOND
from game.formats import limits
from game.formats.model.base import Model
from game.formats.model.fields import NUMBER, keyword
from game.language import tr

SLOWEST = 0.01
"""Rows a second."""
Instant = Literal["instant"]
Delay = Annotated[int, Field(ge=0, le=limits.DELAY_MS), NUMBER]


def _word_or_number(value: Any) -> str:
    return "<word>" if isinstance(value, str) and value.strip()[:1].isalpha() else "<number>"


_Fall = Annotated[
    Annotated[Instant, keyword(Instant), Tag("<word>")]
    | Annotated[
        float,
        Field(ge=SLOWEST, le=limits.ROWS_PER_SECOND, allow_inf_nan=False),
        NUMBER,
        Tag("<number>"),
    ],
    Discriminator(_word_or_number),
]


class SpeedDoc(Model):
    level: Annotated[int, Field(ge=1, le=limits.LEVEL), NUMBER]
    rows_per_second: _Fall | None = None
    lock_delay: Delay | None = None
    entry_delay: Delay | None = None
    clear_delay: Delay | None = None

    @property
    def value(self) -> SpeedRow:
        speed, fall = self.rows_per_second, None
        if speed is not None:
            fall = INSTANT if isinstance(speed, str) else round(speed * ROW / TICKS_PER_SECOND)
        return SpeedRow(self.level, fall, self.lock_delay, self.entry_delay, self.clear_delay)


def _each_level_once(rows: tuple[SpeedDoc, ...]) -> tuple[SpeedDoc, ...]:
    levels = [row.level for row in rows]
    if twice := next((level for level in levels if levels.count(level) > 1), None):
        raise ValueError(tr("level {speed} has two rows", speed=twice))
    return rows


Speeds = Annotated[
    tuple[SpeedDoc, ...],
    Field(max_length=limits.LEVEL),
    AfterValidator(_each_level_once),
]
