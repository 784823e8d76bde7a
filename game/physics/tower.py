"""Tower mode: a piece is steered until its first contact, and then left to physics."""

from game.engine.inputs import DEFAULT_HANDLING, SIDEWAYS, STEPS, TURNS, Action, Handling
from game.engine.pieces.kicks import FLIP, HALF
from game.engine.pieces.placement import Piece
from game.engine.rules.level import Level
from game.engine.timing import ticks
from game.engine.timing.events import Event, EventKind
from game.physics.base_tower import SAG, TICKS_BETWEEN_PIECES, BaseTower
from game.physics.tower_world import LOST_BELOW, RigidBlock, TowerWorld

_ROOM_BELOW = 4
FASTEST_FALL = 1.5
"""Rows a tick: a hard drop."""
_FASTEST_SOFT_DROP = 0.3
_LANDING_SPEED = 1.0
"""Cells a second. However fast it came, a piece lands gently enough to be aimed."""
_LONGEST_SETTLING = 10 * ticks.TICKS_PER_SECOND
_KICKS = ((0, 0), (-0.5, 0), (0.5, 0), (-1, 0), (1, 0), (0, 0.5), (0, 1))


class Tower(BaseTower):
    def __init__(
        self, level: Level, seed: int = 0, handling: Handling = DEFAULT_HANDLING, countdown: int = 0
    ) -> None:
        super().__init__(level, seed, handling, countdown)
        self.world = TowerWorld(*map(self.base.grid.points, (self.base.filled, self.base.walls)))
        self._bring_in(self.hand.draw())

    @property
    def blocks(self) -> list[RigidBlock]:
        return self.world.blocks

    def landing(self) -> float | None:
        most = self.y + self.pose.height
        fall = self.world.free_fall(self.pose.cells, self.x, self.y, most)
        return self.y - fall if fall < most else None

    def apply(self, action: Action, pressed: bool = True) -> None:
        if not pressed:
            self._keys.release(action)
        elif not self.end and self._keys.press(action, self.is_steered):
            self._act(action)

    @property
    def is_steered(self) -> bool:
        return self.piece is not None and not (self.countdown or self._dropping)

    def _apply_early_keys(self) -> None:
        for action in self._keys.take_early():
            self._act(action)

    def tick(self) -> list[Event]:
        """Physics goes on after the end, so that a falling tower is seen to fall."""
        if self.countdown and not self.end:
            self.countdown -= 1
            if not self.countdown:
                self._apply_early_keys()
        else:
            lost = self.world.tick()
            self.top = max([self.floor, *(block.top for block in self.world.blocks)])
            if not self.end:
                self._advance(lost)
        self._keys.tick()
        return self.take_events()

    def _advance(self, lost: int) -> None:
        self.clock += 1
        self._lose(lost)
        self._measure()
        self._end_if_due()
        if self.piece:
            self._steer()
        elif not (self.held_for or self.end):
            self._wait_for_piece()

    def _measure(self) -> None:
        standing = self.world.standing()
        tops = [block.top for block in standing if block.is_calm]
        self.height = max([self.floor, *tops]) - self.floor
        self.best_height = max(self.best_height, self.height)
        self._count_rows(int(self.best_height + SAG))
        top = max([self.floor, *(block.top for block in standing)])
        reached = self.goal.target and top - self.floor + SAG >= self.goal.target
        self.held_for = self.held_for + 1 if reached else 0

    def _wait_for_piece(self) -> None:
        self._waited += 1
        if self._has_more_pieces:
            if self._waited >= TICKS_BETWEEN_PIECES:
                self._bring_in(self.hand.draw())
                self._apply_early_keys()
        elif self._waited > _LONGEST_SETTLING or all(b.is_calm for b in self.world.blocks):
            self._run_out_of("pieces")

    def _bring_in(self, piece: Piece | None) -> None:
        super()._bring_in(piece)
        # There must be time to steer it past an obstacle. The fall starts a little higher,
        # because shapes that lie exactly on each other have no contact.
        while self.base.walls and (
            self.world.free_fall(self.pose.cells, self.x, self.y + 0.4, _ROOM_BELOW) < _ROOM_BELOW
        ):
            self.y += 1
        self._dropping = False
        self._keys.note_new_piece()

    def _act(self, action: Action) -> None:
        if action is Action.DROP:
            self._dropping = True
        elif action is Action.HOLD and self.piece and (incoming := self.hand.hold(self.piece)):
            self._bring_in(incoming)
            self._events.append(Event(EventKind.HOLD))
        elif action in TURNS:
            self._turn(TURNS[action])
        elif action in SIDEWAYS and self._step(action):
            self._events.append(Event(EventKind.MOVE))

    def _step(self, action: Action) -> bool:
        x = self.x + STEPS[action][0] / 2
        # A piece may hang over the well's edge, but not leave it.
        inside = -self.pose.width < x < self.base.grid.width
        if free := inside and not self.world.touches(self.pose.cells, x, self.y):
            self.x = x
        return free

    def _auto_shift(self) -> None:
        action = self._keys.repeating(SIDEWAYS)
        if action and self._step(action):
            while not self._keys.handling.shift_repeat and self._step(action):
                pass
            self._events.append(Event(EventKind.MOVE))

    def _turn(self, direction: int) -> None:
        old = self.pose
        assert self.piece
        poses = self.piece.form.poses
        state = self.piece.form.state_after(self.state, direction)
        if state == self.state or (direction == HALF and not self.level.rules.half_turn):
            return
        new = poses[state]
        if direction == FLIP:  # It keeps its place.
            old = new
        for right, up in _KICKS:
            x = self.x + new.left - old.left + right * (1 if direction > 0 else -1)
            x = max(0.5 - new.width, min(x, self.base.grid.width - 0.5))
            y = self.y + new.bottom - old.bottom + up
            if not self.world.touches(new.cells, x, y):
                self.state, self.x, self.y = state, x, y
                self._events.append(Event(EventKind.TURN))
                return

    def _fall_speed(self) -> float:
        if self._dropping:
            return FASTEST_FALL
        pace = ticks.pace_at(self.level.rules, self.speed_level)
        speed = min(FASTEST_FALL, pace.fall / ticks.ROW)
        if Action.DOWN not in self._keys.held:
            return speed
        factor = self._keys.handling.soft_drop or ticks.ROW
        return max(speed, min(_FASTEST_SOFT_DROP, factor * (speed or 1 / ticks.TICKS_PER_SECOND)))

    def _steer(self) -> None:
        assert self.piece
        if not self._dropping:
            self._auto_shift()
        cells, speed = self.pose.cells, self._fall_speed()
        struck = self.world.touches(cells, self.x, self.y)
        fall = 0 if struck else self.world.free_fall(cells, self.x, self.y, speed)
        self.y -= fall
        if struck or fall < speed:
            self.world.let_go(self.piece, self.state, self.x, self.y, _LANDING_SPEED)
            self._events.append(Event(EventKind.LOCK))
        elif self.y + self.pose.height < LOST_BELOW:
            self._lose(1)
        else:
            return
        self._count_piece()
