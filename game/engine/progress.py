"""What a grid game and a tower both tell about themselves."""

from typing import Protocol

from game.engine.hand import Hand
from game.engine.level import Level
from game.engine.lock import End
from game.engine.tally import Tally


class Progress(Protocol):
    level: Level
    hand: Hand
    tally: Tally
    end: End | None
