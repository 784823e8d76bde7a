"""A game without time: pieces are moved, held and locked, and the level is won or lost."""

from game.engine.garbage import Delivery, deliver
from game.engine.hand import Hand
from game.engine.kicks import HALF
from game.engine.level import Level
from game.engine.lock import End, Lock, lock_piece
from game.engine.placement import Kick, Piece, Spot
from game.engine.relevance import lean
from game.engine.rng import Rng
from game.engine.tally import NOTHING_YET

_BURIED_AT = 8
"""Rows above the well that garbage can reach before the game is lost."""


class Play:
    """The piece in play is `piece`, in `state`, with its corner at (`x`, `y`).

    Others read its fields, and change them only through its methods.
    """

    def __init__(self, level: Level, seed: int = 0) -> None:
        self.level = level
        self.rules = rules = level.rules
        self.hovers = rules.hovers
        # A dropped piece has support, so where it is one rigid body it disturbs nothing.
        self._lands_quietly = rules.gravity_traits.spares_any and not self.hovers
        self._settles = rules.falls_after_lock
        self.hand = Hand(level, seed)
        self.board = level.board
        self.at_rest = not level.board.filled
        """Whether the board is known to be settled."""
        self.piece: Piece | None = None
        self.state = self.x = self.y = 0
        self.tally = NOTHING_YET
        self.end: End | None = None
        self.spawn()

    def copy(self) -> "Play":
        twin = object.__new__(Play)
        twin.__dict__ = self.__dict__.copy()
        twin.hand = self.hand.copy()
        return twin

    def lean_copy(self) -> "Play":
        """For search: it plays the same, but its board is not fit to be shown."""
        twin = self.copy()
        twin.board = lean(self.board, self.rules, self.level.goal.traits)
        return twin

    @property
    def seed(self) -> int:
        return self.hand.deal.seed

    @property
    def spot(self) -> Spot:
        return Spot(self.state, self.x, self.y)

    @property
    def speed_level(self) -> int:
        return self.rules.speed_level(self.tally.rows)

    def spawn(self) -> None:
        """Bring in the next piece after a lock, or end the game."""
        if self.end:
            return
        if piece := self.hand.draw():
            self._enter(piece)
        else:
            self.run_out("pieces")

    def run_out(self, reason: str) -> None:
        self.finish(End(self.level.goal.traits.is_open_ended, reason))

    def finish(self, end: End) -> None:
        self.end = end
        self.piece = None

    def _enter(self, piece: Piece) -> None:
        spot = self._spot_overhead(piece) if self.hovers else piece.form.entry(self.board.filled)
        if spot:
            self.piece = piece
            self.state, self.x, self.y = spot
        else:
            self.finish(End(False, "no-room"))

    def _spot_overhead(self, piece: Piece) -> Spot | None:
        """One that fits nowhere still appears, if holding would bring a piece that fits."""
        choices = (piece, self.hand.hold_brings())
        has_room = any(one and self.can_be_set_down(one) for one in choices)
        return piece.form.start(self.board.filled, hovers=True) if has_room else None

    def can_be_set_down(self, piece: Piece) -> bool:
        form = piece.form
        return any(form.corners_inside(self.board.filled, n) for n in range(len(form.poses)))

    def _has_room(self, piece: Piece) -> bool:
        if self.hovers:
            return self.can_be_set_down(piece)
        return piece.form.entry(self.board.filled) is not None

    def hold(self, needs_room: bool = True) -> bool:
        """Without `needs_room`, a piece that cannot enter ends the game."""
        incoming = self.hand.hold_brings()
        if not self.piece or not incoming or (needs_room and not self._has_room(incoming)):
            return False
        self.hand.hold(self.piece)
        self._enter(incoming)
        return True

    def move(self, dx: int, dy: int = 0) -> bool:
        if not self.piece:
            return False
        form = self.piece.form
        x, y = self.x + dx, self.y + dy
        if self.hovers:
            inside = y + form.poses[self.state].height <= form.grid.height
            free = inside and form.fits(0, self.state, x, y)
        else:
            free = dy <= 0 and form.fits(self.board.filled, self.state, x, y)
        if free:
            self.x, self.y = x, y
        return free

    def turn(self, direction: int, may_lift: bool = True) -> Kick | None:
        """Turn the piece, and say how it moved."""
        if not self.piece or (direction == HALF and not self.rules.half_turn):
            return None
        if self.hovers:
            turned = self.piece.form.turned_overhead(self.state, self.x, self.y, direction)
        else:
            filled = self.board.filled
            turned = self.piece.form.turned(filled, self.state, self.x, self.y, direction, may_lift)
        if not turned:
            return None
        self.state, kick = turned
        self.x += kick.dx
        self.y += kick.dy
        return kick

    def landing_row(self) -> int:
        if not self.piece or self.hovers:
            return self.y
        return self.piece.form.landing_row(self.board.filled, self.state, self.x, self.y)

    def is_grounded(self) -> bool:
        """Whether the piece is at its landing row."""
        piece = self.piece
        if not piece or self.hovers:
            return True
        form, y = piece.form, self.y - 1
        return y < 0 or bool(form.cells(self.state, self.x, y) & self.board.filled)

    def can_lock(self) -> bool:
        """False for a hovering piece that covers other cells."""
        piece = self.piece
        return piece is not None and piece.form.fits(self.board.filled, self.state, self.x, self.y)

    def descend(self, rows: int) -> bool:
        """Come down by up to so many rows. Gives whether the piece is then on the ground."""
        landing = self.landing_row()
        self.y = max(self.y - rows, landing)
        return self.y == landing

    def lock(self) -> Lock:
        """Drop the piece and play out what follows. Call `spawn` next."""
        piece, board = self.piece, self.board
        if not piece or (self.hovers and not self.can_lock()):
            raise ValueError("no piece can lock here")
        if not self.hovers:
            self.y = piece.form.landing_row(board.filled, self.state, self.x, self.y)
        return self._lock(piece, self.state, self.y * board.grid.stride + self.x)

    def _lock(self, piece: Piece, state: int, corner: int) -> Lock:
        level, at_rest = self.level, self.at_rest and self._lands_quietly
        lock = lock_piece(level, self.board, self.tally, piece, state, corner, at_rest)
        self.board, self.tally, self.end = lock.chain.board, lock.tally, lock.end
        self.at_rest = self._settles
        self.piece = None
        if lock.tally.pieces == level.piece_limit and not lock.end:
            self.run_out("pieces")
        return lock

    def hard_drop(self) -> Lock:
        lock = self.lock()
        self.spawn()
        return lock

    def after_placing(self, state: int, corner: int) -> "Play":
        """A copy in which the piece has locked with its corner at that bit, and the next has
        come. The caller answers for the piece being able to get there and rest."""
        assert self.piece
        twin = self.copy()
        twin._lock(self.piece, state, corner)
        twin.spawn()
        return twin

    def take_garbage(self, waiting: int, rng: Rng) -> Delivery:
        """Between a lock and the next piece."""
        delivery = deliver(self.board, waiting, self.rules, rng)
        self.board, self.at_rest = delivery.board, False
        grid = self.board.grid
        if grid.top(self.board.filled) > grid.height + (0 if self.hovers else _BURIED_AT):
            self.finish(End(False, "buried"))
        return delivery
