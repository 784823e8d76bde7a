"""A game without time: pieces are moved, held and locked, and the level is won or lost."""

from collections.abc import Hashable
from functools import partial

from game.engine.board.board import Board
from game.engine.pieces.kicks import FLIP, HALF
from game.engine.pieces.placement import Form, Kick, Piece, Spot
from game.engine.pieces.spins import NO_SPIN
from game.engine.play.garbage_feed import GarbageFeed
from game.engine.play.hand import Tray, hand_for
from game.engine.rng import Rng
from game.engine.rules.garbage import Delivery, deliver
from game.engine.rules.level import GarbagePlan, Level
from game.engine.rules.lock import End, Lock, lock_piece
from game.engine.rules.relevance import Relevance
from game.engine.rules.scoring import for_drops
from game.engine.rules.tally import NOTHING_YET

_BURIED_AT = 8
"""Rows above the well that garbage can reach before the game is lost."""


class Play:
    """The piece in play is `piece`, in `state`, with its corner at (`x`, `y`).

    Others read its fields, and change them only through its methods.
    """

    outcome: End | None = None
    """How a stage has ended, until the next begins."""
    stage_number = 0
    work = (0, 0)
    """The steps of the last lock and the effort of its reactions, by which searches are paced."""
    _kick: Kick | None = None
    """That of the last turn."""

    def __init__(self, level: Level, seed: int = 0) -> None:
        self.whole = level
        """`level` is what is in force now. With stages, that is one part of this."""
        self.seed = seed if level.seed is None else level.seed
        self.piece: Piece | None = None
        self.state = self.x = self.y = 0
        self.has_turned = self._was_blocked = False
        self.soft_rows = 0
        self.tally = NOTHING_YET
        self.end: End | None = None
        self._set_up()
        self.spawn()

    def _set_up(self) -> None:
        self._adopt(self.whole)
        self.hand = hand_for(self.level, self.seed)
        self._lay(self.level.board, self.seed)

    def _adopt(self, level: Level) -> None:
        self.level = level
        self.rules = rules = level.rules
        self.hovers = rules.hovers
        # A dropped piece has support, so where it is one rigid body it disturbs nothing.
        self._lands_quietly = rules.gravity_traits.spares_any and not self.hovers
        self._settles = rules.falls_after_lock
        table = rules.score_table
        self._drop_table = table if table and table.pays_for_drops else None
        self.tally = self.tally.with_progress(level.goals.nothing_yet)
        if level.fails or self.tally.failing:
            self.tally = self.tally._replace(failing=level.fails.nothing_yet)
        self.last_piece = level.piece_limit and self.tally.pieces + level.piece_limit

    def _lay(self, board: Board, seed: int) -> None:
        """With the garbage that the level starts with."""
        self.feed = GarbageFeed(self.level.garbage, seed) if self.level.garbage else None
        if self.feed:
            self.feed, board = self.feed.begun(board, self.rules)
        self._disturb(board)

    def _disturb(self, board: Board) -> None:
        self.board, self.solid = board, board.solid
        self.at_rest = not board.filled
        """Whether the board is known to be settled."""

    def copy(self) -> "Play":
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin.hand = self.hand.copy()
        return twin

    def lean_copy(self) -> "Play":
        """For search: it plays the same, but its board is not fit to be shown."""
        twin = self.copy()
        twin.board = Relevance.of(self.whole).lean(self.board)
        return twin

    @property
    def spot(self) -> Spot:
        return Spot(self.state, self.x, self.y)

    @property
    def by_last_kick(self) -> bool:
        """Whether the last turn took the last kick of five."""
        return self._kick is not None and self._kick.is_last_of_five

    @property
    def steering(self) -> Hashable:
        """All that decides where keys can take the piece from here, and whether it would spin."""
        return self.spot, self.has_turned, self.has_turned and self.by_last_kick, self._was_blocked

    @property
    def flows_on(self) -> bool:
        """Whether running out now would lead to another stage on this stack."""
        return False

    @property
    def outline(self) -> int:
        """Where the piece in play should go, if a stage says."""
        return 0

    @property
    def speed_level(self) -> int:
        return self.rules.speed_after(self.tally)

    def tell_time(self, ticks: int) -> None:
        """Before a lock, for the rules that go by the clock."""
        self.tally = self.tally._replace(clock=self.tally.clock._replace(ticks=ticks))

    def spawn(self) -> None:
        """Bring in the next piece after a lock, or end the game."""
        if self.end:
            return
        if piece := self.hand.draw():
            self._enter(piece)
        else:
            self.run_out("pieces")

    def run_out(self, reason: str) -> None:
        self._conclude(End(self.level.goals.is_open_ended, reason))

    def _conclude(self, end: End) -> None:
        """What is in force has been won or lost."""
        self.finish(end)

    def finish(self, end: End) -> None:
        self.end = end
        self.piece = None

    def _enter(self, piece: Piece) -> None:
        if self.rules.tray and not (self.piece or self.has_room(piece)):
            assert isinstance(self.hand, Tray)
            piece = self.hand.pick(self.has_room, counts=False) or piece
        spot = self._spot_overhead(piece) if self.hovers else piece.form.entry(self.solid)
        if spot:
            self.piece = piece
            self.state, self.x, self.y = spot
            self.has_turned = self._was_blocked = False
            self.soft_rows = 0
        else:
            self._conclude(End(False, "no-room"))

    def _spot_overhead(self, piece: Piece) -> Spot | None:
        """One that fits nowhere still appears, if holding would bring a piece that fits."""
        has_room = self.has_room(piece) or any(map(self.has_room, self.hand.offers()))
        return piece.form.start(self.solid, hovers=True) if has_room else None

    def has_room(self, piece: Piece) -> bool:
        form = piece.form
        if self.hovers:
            return any(map(partial(form.corners_inside, self.solid), range(len(form.poses))))
        return form.entry(self.solid) is not None

    def hold(self, needs_room: bool = True) -> bool:
        """Without `needs_room`, a piece that cannot enter ends the game. In a tray such a piece
        is passed over."""
        hand = self.hand
        if not self.piece:
            return False
        if isinstance(hand, Tray):
            incoming = hand.pick(self.has_room)
        elif (incoming := hand.hold_brings()) and (not needs_room or self.has_room(incoming)):
            hand.hold(self.piece)
        else:
            return False
        if incoming:
            self._enter(incoming)
        return incoming is not None

    def offers(self) -> list[Piece]:
        """What one press of hold would bring in, then two, and so on."""
        return [piece for piece in self.hand.offers() if self.has_room(piece)]

    def move(self, dx: int, dy: int = 0) -> bool:
        if not (piece := self.piece):
            return False
        form = piece.form
        if dy or self.hovers:
            return self._move_freely(form, dx, dy)
        # As `Form.fits`, but sideways moves are too many for a call each.
        state = self.state
        x = self.x + dx
        if x < 0 or x > form.last_columns[state]:
            return False
        if form.masks[state] << self.y * form.grid.stride + x & self.solid:
            return False
        self.x = x
        self.has_turned = self._was_blocked = False
        return True

    def _move_freely(self, form: Form, dx: int, dy: int) -> bool:
        x, y = self.x + dx, self.y + dy
        if self.hovers:
            inside = y + form.poses[self.state].height <= form.grid.height
            free = inside and form.fits(0, self.state, x, y)
        else:
            free = dy < 0 and form.fits(self.solid, self.state, x, y)
        if free:
            self.x, self.y, self.has_turned = x, y, False
            if dx:
                self._was_blocked = False
            else:
                self.soft_rows -= dy
        return free

    def turn(self, direction: int, may_lift: bool = True) -> Kick | None:
        """Turn or flip the piece, and say how it moved."""
        if not (piece := self.piece) or (direction == HALF and not self.rules.half_turn):
            return None
        if self.hovers:
            turned = piece.form.turned_overhead(self.state, self.x, self.y, direction)
        else:
            turned = piece.form.turned(self.solid, self.state, self.x, self.y, direction, may_lift)
        if not turned and not (turned := self._turned_in_a_shaft(direction, may_lift)):
            return None
        self.state, kick = turned
        self.x += kick.dx
        self.y += kick.dy
        self.has_turned = direction != FLIP
        self._kick = kick
        self._was_blocked = False
        return kick

    def _turned_in_a_shaft(self, direction: int, may_lift: bool) -> tuple[int, Kick] | None:
        """For a turn that is blocked."""
        if not (self.rules.double_turn and self.piece) or self.hovers or direction in (HALF, FLIP):
            return None
        is_second, self._was_blocked = self._was_blocked, True
        return self.piece.form.turned(self.solid, *self.spot, HALF, may_lift) if is_second else None

    def landing_row(self) -> int:
        if not self.piece or self.hovers:
            return self.y
        return self.piece.form.landing_row(self.solid, self.state, self.x, self.y)

    def is_grounded(self) -> bool:
        """Whether the piece is at its landing row."""
        piece = self.piece
        if not piece or self.hovers:
            return True
        form, y = piece.form, self.y - 1
        return y < 0 or bool(form.cells(self.state, self.x, y) & self.solid)

    def can_lock(self) -> bool:
        """False for a hovering piece that covers other cells."""
        piece = self.piece
        return piece is not None and piece.form.fits(self.solid, self.state, self.x, self.y)

    def descend(self, rows: int, is_soft_drop: bool = False) -> bool:
        """Come down by up to so many rows. Gives whether the piece is then on the ground."""
        landing = self.landing_row()
        if (rows := min(rows, self.y - landing)) > 0:
            self.y, self.has_turned = self.y - rows, False
            self.soft_rows += rows * is_soft_drop
        return self.y == landing

    @property
    def spin(self) -> int:
        """The kind of spin that locking where it is now would be."""
        if not (self.has_turned and self.piece) or self.hovers:
            return NO_SPIN
        return self.piece.form.spin_at(self.rules.spin, self.solid, self.spot, self.by_last_kick)

    @property
    def is_spin(self) -> bool:
        return self.spin != NO_SPIN

    def lock(self, label: str = "") -> Lock:
        """Drop the piece and play out what follows. Its cells carry `label` as a mark."""
        piece, grid = self.piece, self.board.grid
        if not piece or (self.hovers and not self.can_lock()):
            raise ValueError("no piece can lock here")  # not shown
        start, points = self.y, 0
        if not self.hovers:
            self.y = piece.form.landing_row(self.solid, self.state, self.x, start)
            if table := self._drop_table:
                points = for_drops(table, self.soft_rows, start - self.y, grid.height - start)
        if label:
            marks = {**self.board.marks}
            marks[label] = marks.get(label, 0) | piece.form.cells(*self.spot)
            self.board = self.board._replace(marks=marks)
        spin = self.spin if self.has_turned and self.y == start else NO_SPIN
        return self._lock(piece, self.state, self.y * grid.stride + self.x, spin, points)

    def _lock(self, piece: Piece, state: int, corner: int, spin: int, points: int) -> Lock:
        at_rest = self.at_rest and self._lands_quietly
        lock = lock_piece(
            self.level, self.board, self.tally, piece, state, corner, at_rest, spin, points
        )
        self.board = board = lock.chain.board
        self.solid, self.tally = board.filled | board.walls, lock.tally
        self.at_rest, self.work = self._settles, (len(lock.chain.steps), lock.chain.effort)
        self.piece = None
        if lock.end:
            self._conclude(lock.end)
        elif lock.tally.pieces == self.last_piece:
            self.run_out("pieces")
        return lock

    def _go_on(self) -> None:
        """From a lock to the next piece."""
        if self.feed:
            self.take_own_garbage()
        self.spawn()

    def hard_drop(self) -> Lock:
        lock = self.lock()
        self._go_on()
        return lock

    def after_placing(
        self, state: int, corner: int, spin: int = NO_SPIN, drop_points: int = 0
    ) -> "Play":
        """A copy in which the piece has locked with its corner at that bit, and the next has
        come. The caller answers for the piece being able to get there in that way, and rest."""
        assert self.piece
        twin = self.copy()
        twin._lock(self.piece, state, corner, spin, drop_points)
        twin._go_on()
        return twin

    def take_garbage(self, waiting: int, rng: Rng) -> Delivery:
        """An opponent's, between a lock and the next piece."""
        plan = self.level.garbage or GarbagePlan()
        return self._receive(deliver(self.board, waiting, self.rules, plan, rng))

    def take_own_garbage(self, arrivals: int = 0) -> Delivery | None:
        """The level's, once after each lock. `arrivals` are those that the clock has brought."""
        if not self.feed or self.end or self.outcome:
            return None
        self.feed, delivery = self.feed.after_lock(self.board, self.rules, arrivals)
        return self._receive(delivery) if delivery.amount else None

    def _receive(self, delivery: Delivery) -> Delivery:
        board, grid = delivery.board, delivery.board.grid
        # Cells that vanish above the well would otherwise let garbage rise for ever.
        room = 0 if self.hovers or self.rules.loses_overflow else _BURIED_AT
        self._disturb(board)
        if grid.top(board.filled) > grid.height + room:
            self._conclude(End(False, "buried"))
        return delivery
