"""Dealing and holding, for a grid game and a tower alike."""

from game.engine.deal import Deal
from game.engine.level import Level
from game.engine.placement import Piece


class Hand:
    """The pieces that wait: the held one, and those still to come."""

    def __init__(self, level: Level, seed: int) -> None:
        self.deal = Deal(level, seed)
        self.dealt = 0
        self.held: Piece | None = None
        self.hold_used = False
        self._may_hold = level.rules.hold

    def copy(self) -> "Hand":
        twin = object.__new__(Hand)
        twin.__dict__ = self.__dict__.copy()
        return twin

    def ahead(self, count: int = 0) -> Piece | None:
        """The piece that is dealt after so many others."""
        return self.deal.piece(self.dealt + count)

    def upcoming(self, count: int) -> list[Piece]:
        return [piece for piece in map(self.ahead, range(count)) if piece]

    def draw(self) -> Piece | None:
        """The next piece to play. The held one comes once the queue has run out."""
        self.hold_used = False
        if piece := self.deal.piece(self.dealt):
            self.dealt += 1
        else:
            piece, self.held = self.held, None
        return piece

    def hold_brings(self) -> Piece | None:
        """The piece that holding would bring in now, if holding is allowed."""
        if not self._may_hold or self.hold_used:
            return None
        return self.held or self.deal.piece(self.dealt)

    def hold(self, piece: Piece) -> Piece | None:
        """Gives the piece that comes in its place, or None if it cannot be held."""
        if incoming := self.hold_brings():
            self.dealt += self.held is None
            self.held, self.hold_used = piece, True
        return incoming
