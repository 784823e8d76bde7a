"""What a tower that is built here shares with one that is reported: its figures and its ends."""

from abc import ABC, abstractmethod
from collections.abc import Collection

from game.engine.board.board import Board
from game.engine.board.palette import INERT_COLOR
from game.engine.inputs import Action, Handling
from game.engine.pieces.placement import Piece
from game.engine.pieces.shapes import Pose
from game.engine.play.hand import hand_for
from game.engine.ranking import Attempt
from game.engine.rules.level import Level
from game.engine.rules.lock import REACHED_GOAL, End
from game.engine.rules.tally import NOTHING_YET
from game.engine.timing.events import Event, EventKind
from game.engine.timing.keyboard import Keyboard
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.physics.tower_world import Block

HOLD_TICKS = 3 * TICKS_PER_SECOND
CLEARANCE = 6
"""Rows between the top of the tower and a new piece."""
TICKS_BETWEEN_PIECES = 18
SAG = 0.2
"""A stack is a little lower than its rows, since bodies sink into each other."""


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


class BaseTower(ABC):
    """The steered piece is `piece` in `state`, with its corner at (`x`, `y`)."""

    piece: Piece | None
    state: int

    def __init__(self, level: Level, seed: int, handling: Handling, countdown: int) -> None:
        self.whole = self.level = level
        self.goal, self.last_piece = level.goals_in_play[0], level.piece_limit
        self.hand, self.tally = hand_for(level, seed), NOTHING_YET
        self._level_told = level.rules.speed_after(self.tally)
        self.end: End | None = None
        self.countdown = countdown
        self.base = base_of(level)
        self.largest = level.shape_extent[0]
        """The longest side of any piece."""
        self.floor = self.base.grid.top(self.base.filled)
        """Heights count from here, the top of the base."""
        self.height = self.best_height = 0.0
        """Of the pieces at rest."""
        self.top = float(self.floor)
        """Of all pieces that have been let go, from the bottom of the base."""
        self.lost = self.clock = self.held_for = 0
        self._keys = Keyboard(handling)
        self._waited = 0
        self._events: list[Event] = []

    @property
    @abstractmethod
    def blocks(self) -> Collection[Block]:
        """In the order in which they were let go."""

    @abstractmethod
    def apply(self, action: Action, pressed: bool = True) -> None: ...

    @abstractmethod
    def tick(self) -> list[Event]: ...

    def landing(self) -> float | None:
        """Where the steered piece would first touch, if that is known."""
        return None

    @property
    def is_steered(self) -> bool:
        """Whether a key would act at once."""
        return False

    @property
    def play(self) -> "BaseTower":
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

    @property
    def is_out_of_time(self) -> bool:
        """A tower that stands at its goal may still hold out."""
        limit = self.level.time_limit
        return bool(limit and self.clock >= limit * TICKS_PER_SECOND)

    @property
    def _has_more_pieces(self) -> bool:
        hand = self.hand
        return self.tally.pieces != self.level.piece_limit and bool(hand.spares or hand.ahead())

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def finish(self, end: End) -> None:
        """An earlier end is overruled."""
        self._events += [Event(EventKind.END)] * (not self.end)
        self.end, self.piece = end, None

    def _end_if_due(self) -> None:
        if self.lost >= self.level.lives:
            self.finish(End(False, "dropped"))
        elif self.held_for >= HOLD_TICKS:
            self.best_height = max(self.best_height, self.goal.target)
            self.finish(REACHED_GOAL)
        elif self.is_out_of_time and not self.held_for:
            self._run_out_of("time")

    def _run_out_of(self, what: str) -> None:
        self.finish(End(self.goal.traits.is_open_ended, what))

    def _lose(self, pieces: int) -> None:
        self.lost = min(self.level.lives, self.lost + pieces)
        self._events += [Event(EventKind.PIECE_LOST)] * bool(pieces)

    def _count_rows(self, rows: int) -> None:
        self.tally = self.tally._replace(rows=rows)
        if self.speed_level > self._level_told:
            self._level_told = self.speed_level
            self._events.append(Event(EventKind.LEVEL_UP))

    def _bring_in(self, piece: Piece | None) -> None:
        self.piece, self.state = piece, 0
        self.x = (self.base.grid.width - self.pose.width) / 2
        self.y = self.top + CLEARANCE

    def _count_piece(self) -> None:
        self.piece, self.tally, self._waited = None, self.tally.after_quiet(), 0
