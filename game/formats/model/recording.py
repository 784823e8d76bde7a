"""The fields that a solution and a replay share: inputs, handling and rules of input."""

from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from game.engine.base_match import RULES_VERSION
from game.engine.inputs import Handling
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.codecs.cue_text import checked_cues
from game.formats.codecs.input_text import checked_inputs
from game.formats.model.base import Model
from game.formats.model.fields import NUMBER, Flag, Whole
from game.language import tr


def _joined(value: Any) -> Any:
    return " ".join(map(str, value)) if isinstance(value, list) else value  # not shown


def _known_rules(version: int) -> int:
    if version > RULES_VERSION:
        raise ValueError(
            tr("rules version {version} needs a newer BlockFall", version=str(version))
        )
    return version


RulesVersion = Annotated[Whole, Field(ge=1), AfterValidator(_known_rules)]
Inputs = Annotated[str, BeforeValidator(_joined), AfterValidator(checked_inputs)]
Cues = Annotated[str, BeforeValidator(_joined), AfterValidator(checked_cues)]
Seed = Annotated[int, Field(ge=-(2**63), lt=2**64), NUMBER]
Countdown = Annotated[int, Field(ge=0, le=3 * TICKS_PER_SECOND), NUMBER]


class HandlingDoc(Model):
    ALWAYS_WRITTEN = "shift_delay", "shift_repeat", "soft_drop"

    shift_delay: Annotated[int, Field(ge=1, le=60), NUMBER] = 10
    shift_repeat: Annotated[int, Field(ge=0, le=30), NUMBER] = 2
    soft_drop: Annotated[int, Field(ge=0, le=60), NUMBER] = 20
    shift_cut: Annotated[int, Field(ge=0, le=30), NUMBER] = 0
    buffer: Flag = True

    @classmethod
    def of(cls, handling: Handling) -> "HandlingDoc":
        return cls(**handling._asdict())

    @property
    def value(self) -> Handling:
        return Handling(*(getattr(self, name) for name in Handling._fields))


class Solution(Model):
    ALWAYS_WRITTEN = "seed", "countdown", "handling"

    rules_version: RulesVersion = 1
    seed: Seed = 0
    countdown: Countdown = 0
    handling: HandlingDoc = Field(default_factory=HandlingDoc)
    inputs: Inputs = ""
