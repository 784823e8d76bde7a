"""How a level looks and sounds. None of it affects play, so none of it is in the level's key."""

from typing import Annotated, Literal, get_args

from game.formats.model.base import Model
from game.formats.model.fields import keyword

BackdropName = Literal[
    "skyline", "horizon", "cavern", "blueprint", "lagoon", "quilt", "orbits", "peaks", "night"
]
CellStyle = Literal["soft", "square", "round", "flat"]
TrackName = Literal[
    "night-freight",
    "pocket-change",
    "slow-orbit",
    "tin-parade",
    "fuse",
    "low-tide",
    "thimble-waltz",
    "rivals",
    "thin-air",
]
TRACKS: tuple[TrackName, ...] = get_args(TrackName)
"""The first plays until the player chooses another."""


class LookDoc(Model):
    backdrop: Annotated[BackdropName, keyword(BackdropName)] | None = None
    cells: Annotated[CellStyle, keyword(CellStyle)] | None = None
    music: Annotated[TrackName, keyword(TrackName)] | None = None

    def over(self, outer: "LookDoc") -> "LookDoc":
        """With what it leaves open taken from the level or pack around it."""
        taken = outer.given_fields() - self.given_fields()
        return self.changed(**{name: getattr(outer, name) for name in taken})


NO_LOOK = LookDoc.model_construct()
