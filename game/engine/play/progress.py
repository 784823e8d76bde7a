"""What a grid game and a tower both tell about themselves."""

from typing import Protocol

from game.engine.pieces.placement import Piece
from game.engine.play.hand import Hand
from game.engine.rules.level import Level
from game.engine.rules.lock import End
from game.engine.rules.tally import Tally


class Progress(Protocol):
    whole: Level
    level: Level
    """The part of `whole` that is in force."""
    last_piece: int | None
    hand: Hand
    piece: Piece | None
    tally: Tally
    end: End | None
