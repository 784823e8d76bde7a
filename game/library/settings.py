"""The player's choices."""

from typing import Literal

from pydantic import Field

from game.formats.fields import Model
from game.formats.level_doc import Mode, RulesDoc, WellDoc
from game.formats.recording import HandlingDoc


class CustomSetup(Model):
    shapes: str = "tetrominoes"
    """A bundled set's name, or the path of a file."""
    well: WellDoc = Field(default_factory=WellDoc)
    rules: RulesDoc = Field(default_factory=RulesDoc)
    random_colors: bool = False
    mode: Mode = "solo"


class Settings(Model):
    version: Literal[1] = 1
    handling: HandlingDoc = Field(default_factory=HandlingDoc)
    opponent: Literal["easy", "medium", "hard", "person"] = "medium"
    custom: CustomSetup = Field(default_factory=CustomSetup)
