"""A tower, seen by a camera that follows its top."""

from collections.abc import Iterable
from math import ceil, sin

from game.engine.timing.events import Event, EventKind
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.physics.tower import CLEARANCE, HOLD_TICKS, Tower
from game.physics.tower_world import Block
from game.render import theme
from game.render.outlines import piece_picture
from game.storage.effects import Strengths
from game.text import numbers
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.toolkit.widgets import progress_bar
from game.ui.views.callouts import Announcer, Callout, draw_countdown
from game.ui.views.cells import Frame, draw_cells, draw_turned, draw_walls
from game.ui.views.danger import last_seconds
from game.ui.views.danger_warning import DangerWarning
from game.ui.views.tower_sky import draw_ground, draw_sky

_BELOW_BASE = 2
_BESIDE = 3
_HEARTS_IN_A_ROW = 5
_EASING = 0.07
_FLASH_TICKS = 12
_ROWS_A_LEVEL = 3
_TRAIL_ROWS = 4
_NARROW = 300
"""A view that is narrower has no room for labels."""


class TowerView:
    def __init__(self, tower: Tower, strengths: Strengths) -> None:
        self.tower, self.strengths = tower, strengths
        self._largest = tower.level.shape_extent[0]
        self._rows = max(22.0, CLEARANCE + 2 * self._largest + 8)
        self.bottom = self._wanted_bottom()
        """The lowest row in view."""
        self.frame = Frame(0, 0, 1)
        self._announcer, self._alarm = Announcer(), DangerWarning(*self._danger())
        self.alarms: list[str] = []
        """The warnings to be heard for the last tick."""
        self._landed: Block | None = None
        self._age = self._landed_at = self._blown_for = 0
        self._last_y, self._is_plunging = tower.y, False

    @property
    def level(self) -> int:
        """For the colours round it, which follow the height."""
        return 1 + int(self.tower.best_height / _ROWS_A_LEVEL)

    def _danger(self) -> tuple[bool, int]:
        """Whether it is down to its last life, and the clock's last seconds."""
        tower, limit = self.tower, self.tower.level.time_limit or 0
        if tower.end:
            return False, 0
        seconds = last_seconds(tower.clock, limit * TICKS_PER_SECOND, limit)
        return 0 < tower.lost == tower.level.lives - 1, seconds

    def _wanted_bottom(self) -> float:
        tower = self.tower
        bottom = tower.top + CLEARANCE + self._largest + 2 - self._rows
        if tower.piece:  # It may be steered down beside the tower, or wait above a ruin.
            highest = tower.y + tower.pose.height + 1
            bottom = max(min(bottom, tower.y - CLEARANCE), highest - self._rows)
        return max(-_BELOW_BASE, bottom)

    def tick(self, events: Iterable[Event]) -> None:
        tower = self.tower
        self._age += 1
        self._blown_for += not self.strengths.calm
        self._is_plunging, self._last_y = self._last_y - tower.y > 1, tower.y
        for event in events:
            if event.what is EventKind.LOCK and tower.world.blocks:
                self._landed, self._landed_at = tower.world.blocks[-1], self._age
            elif event.what is EventKind.LEVEL_UP:
                self._announcer.say(Callout(f"Level {tower.speed_level}", theme.TITLE))
        self._announcer.tick()
        self.alarms = self._alarm.tick(*self._danger())
        self.bottom += (self._wanted_bottom() - self.bottom) * _EASING
        if tower.piece:
            in_view = max(min(self.bottom, tower.y), tower.y + tower.pose.height - self._rows)
            self.bottom = max(-_BELOW_BASE, in_view)

    def draw(self, p: Painter, box: Box) -> None:
        tower, width = self.tower, self.tower.base.grid.width
        columns = width + 2 * max(_BESIDE, self._largest)
        cell = p.snapped(min(box.w / columns, box.h / max(22, CLEARANCE + 2 * self._largest + 8)))
        self._rows = box.h / cell
        self.frame = frame = Frame(box.cx - width * cell / 2, box.bottom + self.bottom * cell, cell)
        strengths, wind = self.strengths, 12 * sin(self._blown_for / 5000)
        with p.clipped(box):
            draw_sky(p, box, cell, self.bottom + _BELOW_BASE, wind, strengths.backdrop)
            self._alarm.draw(p, box, strengths)
            self._draw_scale(p, box)
            self._draw_guide(p, box)
            above = box._replace(h=frame.floor - tower.top * cell - box.y)
            self._announcer.draw(p, above, box.y + box.h * 0.3, strengths)
            self._draw_base(p, box)
            self._draw_blocks(p)
            if piece := tower.piece:
                picture = piece_picture(piece, tower.state)
                draw_cells(p, picture, "piece", frame.moved(tower.x, tower.y))
            draw_ground(p, box, frame, strengths.backdrop)
        rim = self._alarm.rim(theme.LINE, strengths)
        draw_walls(p, box, cell, rim)
        self._draw_status(p, box.inset(min(theme.M, box.w / 24)))

    def _draw_blocks(self, p: Painter) -> None:
        reach = 1.5 * self._largest
        flash = 0.6 * self.strengths.flashes * (1 - (self._age - self._landed_at) / _FLASH_TICKS)
        for block in self.tower.world.blocks:
            if self.bottom < block.top < self.bottom + self._rows + reach:
                picture, is_new = piece_picture(block.piece, block.state), block is self._landed
                draw_turned(p, picture, "piece", self.frame, block.transform, flash=flash * is_new)

    def _draw_base(self, p: Painter, box: Box) -> None:
        base = self.tower.base
        for x, _ in base.grid.points(base.filled & base.grid.floor):
            pillar = self.frame.box(x, -_BELOW_BASE, 1, _BELOW_BASE + 0.5)
            p.rect(pillar, theme.STONE)
        draw_cells(p, base, "mass", self.frame)

    def _draw_line(self, p: Painter, box: Box, height: float, label: str, color: str) -> None:
        y = self.frame.floor - (self.tower.floor + height) * self.frame.cell
        if box.y < y < box.bottom:
            p.rect(Box(box.x, y - 1, box.w, 2), theme.faded(color, 0.7))
            if box.w >= _NARROW:
                place = Box(box.x + theme.ITEM, y - theme.TEXT_LINE, box.w / 2, theme.TEXT_LINE)
                p.text(label, place, color, theme.SMALL, bold=True)

    def _draw_scale(self, p: Painter, box: Box) -> None:
        tower, frame = self.tower, self.frame
        first = max(1, ceil((self.bottom - tower.floor) / 5))
        for height in range(5 * first, 5 * first + int(self._rows) + 1, 5):
            y = frame.floor - (tower.floor + height) * frame.cell
            p.rect(Box(box.x, y, box.w, 1), theme.faded(theme.TEXT, 0.12))
            if box.w >= _NARROW:
                p.figure(str(height), Box(box.x + 10, y - 20, 60, 20), theme.TEXT, theme.FINE)
        if tower.height:
            y = frame.floor - (tower.floor + tower.height) * frame.cell
            p.rect(Box(box.right - theme.L, y - 1, theme.L, theme.WALL), theme.TEXT)
        if tower.goal.target:
            self._draw_line(p, box, tower.goal.target, "Goal", theme.ACCENT)

    def draw_record(self, p: Painter, box: Box, height: float) -> None:
        with p.clipped(box):
            self._draw_line(p, box, height, f"Best {numbers.height(height)}", theme.WARNING)

    def _draw_guide(self, p: Painter, box: Box) -> None:
        tower, frame = self.tower, self.frame
        if not (piece := tower.piece):
            return
        beam = frame.box(tower.x, tower.y, tower.pose.width, tower.pose.height)
        for x in (beam.x, beam.right):
            p.rect(Box(x, box.y, 1 / p.scale, box.h), theme.faded(theme.TEXT, 0.16))
        if self._is_plunging and self.strengths.trails:
            trail = frame.box(
                tower.x, tower.y + tower.pose.height / 2, tower.pose.width, _TRAIL_ROWS
            )
            p.fade(trail, theme.faded(piece.colors[0], 0.5 * self.strengths.trails), "up")
        if (landing := tower.landing()) is not None:
            picture = piece_picture(piece, tower.state)
            draw_cells(p, picture, "piece", frame.moved(tower.x, landing), style="ghost")

    def _draw_status(self, p: Painter, box: Box) -> None:
        tower = self.tower
        lives, size = tower.level.lives, min(theme.ICON_L, box.w / 10)
        for life in range(lives):
            color = theme.ERROR if life < lives - tower.lost else theme.HOVER
            row, place = divmod(life, _HEARTS_IN_A_ROW)
            x, y = box.right - size * (1.7 + 1.25 * place), box.y + size * (0.2 + 1.25 * row)
            p.icon("heart", x, y, color, size)
        if tower.countdown:
            draw_countdown(p, tower.countdown, box)
        elif tower.held_for and not tower.end and box.w >= _NARROW:
            text, bar = Box(box.cx - 120, box.y + 40, 240, 56).cut_top(theme.BUTTON, theme.XS)
            p.text("Hold it!", text, theme.ACCENT, theme.TITLE, CENTRE, True)
            progress_bar(p, bar, tower.held_for / HOLD_TICKS)
