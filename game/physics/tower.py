"""Tower mode: a piece is steered until its first contact, and then left to physics."""

from game.engine.board.board import Board
from game.engine.board.palette import INERT_COLOR
from game.engine.inputs import DEFAULT_HANDLING, SIDEWAYS, STEPS, TURNS, Action, Handling
from game.engine.pieces.kicks import FLIP, HALF
from game.engine.pieces.placement import Piece
from game.engine.pieces.shapes import Pose
from game.engine.play.hand import hand_for
from game.engine.ranking import Attempt
from game.engine.rules.level import Level
from game.engine.rules.lock import REACHED_GOAL, End
from game.engine.rules.tally import NOTHING_YET
from game.engine.timing import ticks
from game.engine.timing.events import Event, EventKind
from game.engine.timing.keyboard import Keyboard
from game.physics.tower_world import LOST_BELOW, TowerWorld

HOLD_TICKS = 3 * ticks.TICKS_PER_SECOND
CLEARANCE = 6
"""Rows between the top of the tower and a new piece."""
_ROOM_BELOW = 4
FASTEST_FALL = 1.5
"""Rows a tick: a hard drop."""
_FASTEST_SOFT_DROP = 0.3
_LANDING_SPEED = 1.0
"""Cells a second. However fast it came, a piece lands gently enough to be aimed."""
TICKS_BETWEEN_PIECES = 18
_LONGEST_SETTLING = 10 * ticks.TICKS_PER_SECOND
_SAG = 0.2
"""A stack is a little lower than its rows, since bodies sink into each other."""
_KICKS = ((0, 0), (-0.5, 0), (0.5, 0), (-1, 0), (1, 0), (0, 0.5), (0, 1))


def base_of(level: Level) -> Board:
    """The level's board, with a centred strip if it has no cells."""
    if level.board.filled:
        return level.board
    grid = level.board.grid
    width = min(grid.width, max(2 * grid.width // 5, level.shape_extent[0], 2))
    margin = (grid.width - width) // 2
    walls = level.board.walls
    cells = grid.box(margin, 0, grid.width - 2 * margin, 1) & ~walls
    return Board(grid, cells, (cells,), {INERT_COLOR: cells}, walls=walls, inert=cells)


class Tower:
    """The steered piece is `piece` in `state`, with its corner at (`x`, `y`)."""

    piece: Piece | None
    state: int

    def __init__(
        self, level: Level, seed: int = 0, handling: Handling = DEFAULT_HANDLING, countdown: int = 0
    ) -> None:
        self.whole = self.level = level
        self.goal, self.last_piece = level.goals_in_play[0], level.piece_limit
        self.hand, self.tally = hand_for(level, seed), NOTHING_YET
        self._level_told = level.rules.speed_after(self.tally)
        self.end: End | None = None
        self.countdown = countdown
        self.base = base_of(level)
        self.floor = self.base.grid.top(self.base.filled)
        """Heights count from here, the top of the base."""
        self.world = TowerWorld(*map(self.base.grid.points, (self.base.filled, self.base.walls)))
        self.height = self.best_height = 0.0
        """Of the pieces at rest."""
        self.top = float(self.floor)
        """Of all pieces that have been let go, from the bottom of the base."""
        self.lost = self.clock = self.held_for = 0
        self._keys = Keyboard(handling)
        self._waited = 0
        self._events: list[Event] = []
        self._bring_in(self.hand.draw())

    @property
    def play(self) -> "Tower":
        """On the grid, the rules and their time are two objects. Here they are one."""
        return self

    @property
    def handling(self) -> Handling:
        return self._keys.handling

    @handling.setter
    def handling(self, handling: Handling) -> None:
        self._keys.handling = handling

    @property
    def held_actions(self) -> list[Action]:
        return list(self._keys.held)

    @property
    def attempt(self) -> Attempt:
        attempt = Attempt.of(self.tally, self.end, self.clock)
        return attempt._replace(height=round(self.best_height, 1))

    @property
    def speed_level(self) -> int:
        return self.level.rules.speed_after(self.tally)

    @property
    def pose(self) -> Pose:
        assert self.piece
        return self.piece.form.poses[self.state]

    def landing(self) -> float | None:
        """Where the steered piece would first touch, if anywhere."""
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
        if self.countdown:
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

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def _advance(self, lost: int) -> None:
        self.clock += 1
        self._lose(lost)
        self._measure()
        limit = self.level.time_limit
        if self.lost >= self.level.lives:
            self.finish(End(False, "dropped"))
        elif self.held_for >= HOLD_TICKS:
            self.best_height = max(self.best_height, self.goal.target)
            self.finish(REACHED_GOAL)
        elif limit and self.clock >= limit * ticks.TICKS_PER_SECOND and not self.held_for:
            self.finish(End(self.goal.traits.is_open_ended, "time"))
        elif self.piece:
            self._steer()
        elif not self.held_for:
            self._wait_for_piece()

    def finish(self, end: End) -> None:
        """An earlier end is overruled."""
        self._events += [Event(EventKind.END)] * (not self.end)
        self.end, self.piece = end, None

    def _lose(self, pieces: int) -> None:
        self.lost = min(self.level.lives, self.lost + pieces)
        self._events += [Event(EventKind.PIECE_LOST)] * bool(pieces)

    def _measure(self) -> None:
        standing = self.world.standing()
        tops = [block.top for block in standing if block.is_calm]
        self.height = max([self.floor, *tops]) - self.floor
        self.best_height = max(self.best_height, self.height)
        self.tally = self.tally._replace(rows=int(self.best_height + _SAG))
        if self.speed_level > self._level_told:
            self._level_told = self.speed_level
            self._events.append(Event(EventKind.LEVEL_UP))
        top = max([self.floor, *(block.top for block in standing)])
        reached = self.goal.target and top - self.floor + _SAG >= self.goal.target
        self.held_for = self.held_for + 1 if reached else 0

    def _wait_for_piece(self) -> None:
        self._waited += 1
        if self.tally.pieces != self.level.piece_limit and (self.hand.spares or self.hand.ahead()):
            if self._waited >= TICKS_BETWEEN_PIECES:
                self._bring_in(self.hand.draw())
                self._apply_early_keys()
        elif self._waited > _LONGEST_SETTLING or all(b.is_calm for b in self.world.blocks):
            self.finish(End(self.goal.traits.is_open_ended, "pieces"))

    def _bring_in(self, piece: Piece | None) -> None:
        self.piece, self.state = piece, 0
        self.x = (self.base.grid.width - self.pose.width) / 2
        self.y = self.top + CLEARANCE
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
        self.piece, self.tally, self._waited = None, self.tally.after_quiet(), 0
