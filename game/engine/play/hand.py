"""Dealing and holding, for a grid game and a tower alike."""

from collections.abc import Callable

from game.engine.pieces.placement import Piece
from game.engine.play.deal import Deal
from game.engine.rules.level import Level

_ROUNDS_OF_PICKS = 4


class Hand:
    """The pieces that wait: the held one, and those still to come."""

    def __init__(self, level: Level, seed: int) -> None:
        self.deal = Deal(level, seed)
        self.dealt = 0
        self.held: Piece | None = None
        self.hold_used = False
        self._may_hold = level.rules.hold

    def copy(self) -> "Hand":
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        return twin

    def take_over(self, earlier: "Hand", shown: int) -> None:
        """Its held piece, and those that were in view. Before any is drawn."""
        self.deal.begin_with(earlier.upcoming(shown))
        self.held = earlier.held if self._may_hold else None

    def ahead(self, count: int = 0) -> Piece | None:
        """The piece that is dealt after so many others."""
        return self.deal.piece(self.dealt + count)

    def upcoming(self, count: int) -> list[Piece]:
        return [piece for piece in map(self.ahead, range(count)) if piece]

    @property
    def spares(self) -> list[Piece]:
        """Those that have been dealt and wait to be played."""
        return [self.held] if self.held else []

    @property
    def most_spares(self) -> int:
        return int(self._may_hold)

    def offers(self) -> list[Piece]:
        """What one press of hold would bring in, then two, and so on."""
        return [piece] if (piece := self.hold_brings()) else []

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


class Tray(Hand):
    """A few pieces to pick from. The hold key goes from each to the next."""

    def __init__(self, level: Level, seed: int) -> None:
        super().__init__(level, seed)
        rules = level.rules
        self.slots: tuple[Piece | None, ...] = (None,) * rules.tray
        self.picked = self.picks = 0
        # A pick brings a falling piece back to the top, so without a limit it would never lock.
        falls = rules.start_level and not (rules.hovers and level.mode_traits.has_grid)
        self._most_picks = _ROUNDS_OF_PICKS * rules.tray if falls else None

    def others(self) -> list[int]:
        """The slots that hold another piece, in the order that the key goes through them."""
        count = len(self.slots)
        return [
            at % count
            for at in range(self.picked + 1, self.picked + count)
            if self.slots[at % count]
        ]

    @property
    def spares(self) -> list[Piece]:
        return [piece for at in self.others() if (piece := self.slots[at])]

    @property
    def most_spares(self) -> int:
        return len(self.slots) - 1

    def offers(self) -> list[Piece]:
        return [] if self.picks == self._most_picks else self.spares

    def draw(self) -> Piece | None:
        slots = [*self.slots[: self.picked], None, *self.slots[self.picked + 1 :]]
        if not any(slots):
            slots = [self.ahead(count) for count in range(len(slots))]
            self.dealt += sum(map(bool, slots))
        self.slots, self.picks = tuple(slots), 0
        self.picked = next((at for at, piece in enumerate(slots) if piece), 0)
        return slots[self.picked]

    def hold_brings(self) -> Piece | None:
        return next(iter(self.offers()), None)

    def hold(self, piece: Piece) -> Piece | None:
        return self.pick(lambda piece: True)

    def pick(self, suits: Callable[[Piece], bool], counts: bool = True) -> Piece | None:
        """Goes on to the next piece that suits, if there is one."""
        if self.picks == self._most_picks:
            return None
        for at in self.others():
            if (piece := self.slots[at]) and suits(piece):
                self.picked, self.picks = at, self.picks + counts
                return piece
        return None


def hand_for(level: Level, seed: int) -> Hand:
    return Tray(level, seed) if level.rules.tray else Hand(level, seed)
