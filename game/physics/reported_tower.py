"""A tower that is built on another computer, as its reports tell of it.

A report says how things stood after its tick, so it takes effect within that tick. Reports come
from strangers: one that cannot be true is ignored, and the ends follow from the usual rules.
"""

from collections.abc import Callable, Collection
from copy import copy
from math import hypot
from typing import ClassVar

from game.engine import cues
from game.engine.cues import PER_CELL, PER_RADIAN, REPORT_EVERY, TENTHS, Cue
from game.engine.inputs import Action, Handling
from game.engine.pieces.placement import Piece
from game.engine.play.hand import Tray
from game.engine.rules.level import Level
from game.engine.rules.lock import REACHED_GOAL
from game.engine.timing.events import Event, EventKind
from game.physics.base_tower import SAG, TICKS_BETWEEN_PIECES, BaseTower
from game.physics.bodies import Transform
from game.physics.reported_blocks import ReportedBlocks
from game.physics.tower_world import Block

MOST_IN_A_TICK = 128
_LEEWAY = SAG + 1 / TENTHS
"""For a height that has been rounded."""


class ReportedTower(BaseTower):
    def __init__(self, level: Level, seed: int, handling: Handling, countdown: int) -> None:
        super().__init__(level, seed, handling, countdown)
        self._blocks = ReportedBlocks()
        self._reports: list[Cue] = []
        self._reach = _LEEWAY
        """How high its blocks would stand, corner on corner."""
        self._bring_in(self.hand.draw())

    def copy(self) -> "ReportedTower":
        twin = copy(self)
        twin.hand, twin._keys = self.hand.copy(), self._keys.copy()
        twin._blocks = self._blocks.copy()
        twin._reports, twin._events = self._reports.copy(), self._events.copy()
        return twin

    @property
    def blocks(self) -> Collection[Block]:
        return self._blocks.by_number.values()

    def apply(self, action: Action, pressed: bool = True) -> None:
        """A key moves nothing, but a replay shows it."""
        if pressed:
            self._keys.press(action, has_piece=True)
        else:
            self._keys.release(action)

    def follow(self, report: Cue) -> None:
        if len(self._reports) < MOST_IN_A_TICK:
            self._reports.append(report)

    def tick(self) -> list[Event]:
        if self.end:
            if self.end != REACHED_GOAL:
                self._blocks.fall_on(self.base)
        elif self.countdown:
            self.countdown -= 1
            self._take({cues.STEER: ReportedTower._steer})
        else:
            self._advance()
        self._reports.clear()
        return self.take_events()

    def _advance(self) -> None:
        self.clock += 1
        self._waited += 1
        self.held_for += bool(self.held_for)
        self._take(self._OF_THE_TOWER)
        if self.held_for and min(self.top - self.floor + _LEEWAY, self._reach) < self.goal.target:
            self.held_for = 0
        self._end_if_due()
        self._take(self._OF_THE_PIECE)
        if self._falls_for:
            self.y += (self._fall_to - self.y) / self._falls_for
            self._falls_for -= 1
        self._blocks.glide()

    def _take(self, readers: dict[str, Callable[..., None]]) -> None:
        for word, numbers in self._reports:
            if word in readers and not self.end:
                readers[word](self, *numbers)

    # The tower.

    def _move(self, block: int, x: int, y: int, angle: int) -> None:
        self._blocks.move(block, Transform(x / PER_CELL, y / PER_CELL, angle / PER_RADIAN))

    def _gone(self, block: int) -> None:
        self._lose(self._blocks.remove(block))

    def _height(self, at_rest: int, in_all: int) -> None:
        self.height = min(at_rest / TENTHS, self._reach)
        self.top = self.floor + min(in_all / TENTHS, self.base.grid.height + self._reach)

    def _best(self, height: int, rows: int) -> None:
        best = height / TENTHS
        if self.best_height <= best <= self._reach and self.tally.rows <= rows <= best + _LEEWAY:
            self.best_height = best
            self._count_rows(rows)

    def _steady(self, ticks: int) -> None:
        if self.goal.target:
            self.held_for = ticks

    # The piece.

    def _bring_in(self, piece: Piece | None) -> None:
        super()._bring_in(piece)
        self._fall_to, self._falls_for = self.y, 0
        self._is_placed = False
        """Whether the steered piece has been reported since it came."""

    def _swap_for(self, piece: Piece | None) -> None:
        self._bring_in(piece)
        self._events.append(Event(EventKind.HOLD))

    def _draw(self) -> None:
        if not self.piece and self._waited >= TICKS_BETWEEN_PIECES and self._has_more_pieces:
            self._bring_in(self.hand.draw())

    def _hold(self) -> None:
        if self.piece and (incoming := self.hand.hold(self.piece)):
            self._swap_for(incoming)

    def _pick(self, slot: int) -> None:
        tray = self.hand
        if self.piece and isinstance(tray, Tray) and slot in tray.others():
            tray.picked = slot
            self._swap_for(tray.slots[slot])

    def _has_state(self, state: int) -> bool:
        return self.piece is not None and state < len(self.piece.form.poses)

    def _steer(self, state: int, x: int, y: int) -> None:
        if not self._has_state(state):
            return
        if self._is_placed and (state, x / PER_CELL) != (self.state, self.x):
            self._events.append(Event(EventKind.MOVE if state == self.state else EventKind.TURN))
        self._fall_to, self._falls_for = y / PER_CELL, REPORT_EVERY
        if not self._is_placed or state != self.state:
            self.y = self._fall_to
        self.state, self.x, self._is_placed = state, x / PER_CELL, True

    def _land(self, state: int, x: int, y: int) -> None:
        if self.piece and self._has_state(state) and self.tally.pieces < cues.MOST_BLOCKS:
            self.state, place = state, Transform(x / PER_CELL, y / PER_CELL)
            self._blocks.add(self.tally.pieces, self.piece, state, place)
            self._reach += hypot(self.pose.width, self.pose.height)
            self._events.append(Event(EventKind.LOCK))
            self._count_piece()

    def _miss(self) -> None:
        if self.piece:
            self._lose(1)
            self._count_piece()

    def _rest(self) -> None:
        if not (self.piece or self._has_more_pieces):
            self._run_out_of("pieces")

    _OF_THE_TOWER: ClassVar[dict[str, Callable[..., None]]] = {
        cues.MOVE: _move,
        cues.GONE: _gone,
        cues.HEIGHT: _height,
        cues.BEST: _best,
        cues.STEADY: _steady,
    }
    _OF_THE_PIECE: ClassVar[dict[str, Callable[..., None]]] = {
        cues.DRAW: _draw,
        cues.HOLD: _hold,
        cues.PICK: _pick,
        cues.STEER: _steer,
        cues.LAND: _land,
        cues.MISS: _miss,
        cues.REST: _rest,
    }
