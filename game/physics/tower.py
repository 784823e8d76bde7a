"""Tower mode: a piece is steered until its first contact, and then left to physics."""

from game.engine import timing
from game.engine.board import Board
from game.engine.game import SIDEWAYS, STEPS, TURNS, Event, Happened
from game.engine.inputs import DEFAULT_HANDLING, Action, Handling
from game.engine.keyboard import Keyboard
from game.engine.kicks import HALF
from game.engine.level import Goal, Level
from game.engine.palette import INERT_COLOR
from game.engine.placement import Piece
from game.engine.play import End, Play
from game.engine.shapes import Pose
from game.physics.site import LOST_BELOW, Site

LIVES = 3
HOLD_TICKS = 3 * timing.TICKS_PER_SECOND
CLEARANCE = 6
"""Rows between the top of the tower and a new piece."""
FASTEST_FALL = 1.5
"""Rows a tick: a hard drop."""
_FASTEST_SOFT_DROP = 0.3
_LANDING_SPEED = 1.0
"""Cells a second. However fast it came, a piece lands gently enough to be aimed."""
_TICKS_BETWEEN_PIECES = 18
_LONGEST_SETTLING = 10 * timing.TICKS_PER_SECOND
_SAG = 0.2
"""A stack is a little lower than its rows, since bodies sink into each other."""
_KICKS = ((0, 0), (-0.5, 0), (0.5, 0), (-1, 0), (1, 0), (0, 0.5), (0, 1))


def base_of(level: Level) -> Board:
    """The level's board, or without one a centred strip."""
    if level.board.filled:
        return level.board
    grid = level.board.grid
    width = min(grid.width, max(2 * grid.width // 5, level.shape_extent[0], 2))
    margin = (grid.width - width) // 2
    cells = grid.box(margin, 0, grid.width - 2 * margin, 1)
    return Board(grid, cells, (cells,), {INERT_COLOR: cells}, cells)


class _Dealing(Play):
    """The queue, hold and speed level of a grid game, with always room for a piece."""

    def _has_room(self, piece: Piece) -> bool:
        return True

    def _enter(self, piece: Piece) -> None:
        self.piece, self.state = piece, 0


class Tower:
    """The steered piece is `play.piece` in `play.state`, with its corner at (`x`, `y`)."""

    def __init__(
        self, level: Level, seed: int = 0, handling: Handling = DEFAULT_HANDLING, countdown: int = 0
    ) -> None:
        self.goal = level.goal if level.goal.kind == "height" else Goal()
        self.play: Play = _Dealing(level, seed)
        self.handling, self.countdown = handling, countdown
        self.base = base_of(level)
        self.floor = self.base.grid.top(self.base.filled)
        """Heights count from here, the top of the base."""
        self.site = Site(self.base.grid.points(self.base.filled))
        self.height = self.best_height = 0.0
        """Of the pieces at rest."""
        self.top = float(self.floor)
        """Of all pieces that have been let go, from the bottom of the base."""
        self.lost = self.clock = self.held_for = 0
        self._keys = Keyboard()
        self._waited = 0
        self._events: list[Event] = []
        self._place_piece()

    @property
    def end(self) -> End | None:
        return self.play.end

    @property
    def pose(self) -> Pose:
        assert self.play.piece
        return self.play.piece.form.poses[self.play.state]

    def landing(self) -> float | None:
        """Where the steered piece would first touch, if anywhere."""
        most = self.y + self.pose.height
        fall = self.site.free_fall(self.pose.cells, self.x, self.y, most)
        return self.y - fall if fall < most else None

    def apply(self, action: Action, pressed: bool = True) -> None:
        if not pressed:
            self._keys.held.pop(action, None)
        elif action not in self._keys.held and not self.end:
            self._keys.held[action] = 0
            if self.play.piece and not (self.countdown or self._dropping):
                self._act(action)
            else:
                self._keys.early.append(action)

    def _apply_early_keys(self) -> None:
        for action in self._keys.take_early(self.handling):
            self._act(action)

    def tick(self) -> list[Event]:
        """Physics goes on after the end, so that a falling tower is seen to fall."""
        if self.countdown:
            self.countdown -= 1
            if not self.countdown:
                self._apply_early_keys()
        else:
            lost = self.site.tick()
            self.top = max([self.floor, *(block.top for block in self.site.blocks)])
            if not self.end:
                self._advance(lost)
        self._keys.tick()
        events, self._events = self._events, []
        return events

    def _advance(self, lost: int) -> None:
        self.clock += 1
        self._lose(lost)
        self._measure()
        limit = self.play.level.time_limit
        if self.lost >= LIVES:
            self._finish(End(False, "dropped"))
        elif self.held_for >= HOLD_TICKS:
            self.best_height = max(self.best_height, self.goal.target)
            self._finish(End(True, "goal"))
        elif limit and self.clock >= limit * timing.TICKS_PER_SECOND and not self.held_for:
            self._finish(End(not self.goal.target, "time"))
        elif self.play.piece:
            self._steer()
        elif not self.held_for:
            self._wait_for_piece()

    def _finish(self, end: End) -> None:
        self.play.finish(end)
        self._events.append(Event(Happened.END))

    def _lose(self, pieces: int) -> None:
        self.lost = min(LIVES, self.lost + pieces)
        self._events += [Event(Happened.PIECE_LOST)] * bool(pieces)

    def _measure(self) -> None:
        tops = [block.top for block in self.site.blocks if block.is_calm]
        self.height = max([self.floor, *tops]) - self.floor
        self.best_height = max(self.best_height, self.height)
        level, self.play.rows = self.play.speed_level, int(self.best_height + _SAG)
        if self.play.speed_level > level:
            self._events.append(Event(Happened.LEVEL_UP))
        reached = self.goal.target and self.top - self.floor + _SAG >= self.goal.target
        self.held_for = self.held_for + 1 if reached else 0

    def _wait_for_piece(self) -> None:
        play = self.play
        self._waited += 1
        if play.pieces != play.level.piece_limit and (play.held or play.upcoming(1)):
            if self._waited >= _TICKS_BETWEEN_PIECES:
                play.spawn()
                self._place_piece()
                self._apply_early_keys()
        elif self._waited > _LONGEST_SETTLING or all(b.is_calm for b in self.site.blocks):
            self._finish(End(not self.goal.target, "pieces"))

    def _place_piece(self) -> None:
        self.x = (self.base.grid.width - self.pose.width) / 2
        self.y = self.top + CLEARANCE
        self._dropping = False
        self._shift_cut_due = self.handling.shift_cut > 0

    def _act(self, action: Action) -> None:
        if action is Action.DROP:
            self._dropping = True
        elif action is Action.HOLD and self.play.hold():
            self._place_piece()
            self._events.append(Event(Happened.HOLD))
        elif action in TURNS:
            self._turn(TURNS[action])
        elif action in SIDEWAYS and self._step(action):
            self._events.append(Event(Happened.MOVE))

    def _step(self, action: Action) -> bool:
        x = self.x + STEPS[action][0] / 2
        # A piece may hang over the well's edge, but not leave it.
        inside = -self.pose.width < x < self.base.grid.width
        if free := inside and not self.site.touches(self.pose.cells, x, self.y):
            self.x = x
        return free

    def _auto_shift(self) -> None:
        if self._shift_cut_due:
            self._shift_cut_due = False
            self._keys.cut_shift(self.handling)
        action = self._keys.repeating(SIDEWAYS, self.handling)
        if action and self._step(action):
            while not self.handling.shift_repeat and self._step(action):
                pass
            self._events.append(Event(Happened.MOVE))

    def _turn(self, direction: int) -> None:
        play, old = self.play, self.pose
        assert play.piece
        poses = play.piece.form.poses
        state = (play.state + direction) % len(poses)
        if state == play.state or (direction == HALF and not play.rules.half_turn):
            return
        new = poses[state]
        for right, up in _KICKS:
            x = self.x + new.left - old.left + right * (1 if direction > 0 else -1)
            x = max(0.5 - new.width, min(x, self.base.grid.width - 0.5))
            y = self.y + new.bottom - old.bottom + up
            if not self.site.touches(new.cells, x, y):
                play.state, self.x, self.y = state, x, y
                self._events.append(Event(Happened.TURN))
                return

    def _fall_speed(self) -> float:
        if self._dropping:
            return FASTEST_FALL
        speed = min(FASTEST_FALL, timing.fall_speed(self.play.speed_level) / timing.ROW)
        if Action.DOWN not in self._keys.held:
            return speed
        factor = self.handling.soft_drop or timing.ROW
        return max(speed, min(_FASTEST_SOFT_DROP, factor * (speed or 1 / timing.TICKS_PER_SECOND)))

    def _steer(self) -> None:
        play = self.play
        assert play.piece
        if not self._dropping:
            self._auto_shift()
        cells, speed = self.pose.cells, self._fall_speed()
        struck = self.site.touches(cells, self.x, self.y)
        fall = 0 if struck else self.site.free_fall(cells, self.x, self.y, speed)
        self.y -= fall
        if struck or fall < speed:
            self.site.let_go(play.piece, play.state, self.x, self.y, _LANDING_SPEED)
            self._events.append(Event(Happened.LOCK))
        elif self.y + self.pose.height < LOST_BELOW:
            self._lose(1)
        else:
            return
        play.piece, self._waited = None, 0
        play.pieces += 1
