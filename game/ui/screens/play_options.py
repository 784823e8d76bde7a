"""Why and how a level is played, beyond what its document says."""

from collections.abc import Callable
from typing import NamedTuple

from game.engine.playback import Recording
from game.replays.review import Review
from game.storage.unfinished import WaitingGame
from game.ui.toolkit.controls import Do

Tested = Callable[[Recording], object]
"""Marks a trial from the editor: it gets each grid game won, and no record is kept."""


class PlaceInPack(NamedTuple):
    pack: str
    number: int
    of: int
    following: Do | None
    """Plays the next level, which may be of the next pack."""
    is_finished_now: Callable[[], bool] = lambda: False
    """Whether all levels are won, and were not when this one began."""

    @property
    def text(self) -> str:
        return f"{self.pack or 'Untitled'} · {self.number:,} of {self.of:,}"


class PlayOptions(NamedTuple):
    tested: Tested | None = None
    opponent: str = ""
    first_to: int = 1
    seed: int | None = None
    """Of every try."""
    rival: Review | None = None
    """A finished game that is played again beside this one."""
    is_practice: bool = False
    start: Review | None = None
    """A game to go on from."""
    waiting: WaitingGame | None = None
    """The file of `start`, if that is a game that was left."""
    place: PlaceInPack | None = None

    @property
    def counts(self) -> bool:
        """For the records."""
        return not (self.tested or self.is_practice)


DEFAULT_OPTIONS = PlayOptions()
