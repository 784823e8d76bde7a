"""A tower, seen by a camera that follows its top."""

from collections.abc import Iterable
from itertools import accumulate
from math import ceil

from game.engine.timing.events import Event, EventKind
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.language import joined, tr, trc
from game.physics.base_tower import CLEARANCE, HOLD_TICKS, BaseTower
from game.physics.tower_world import Block
from game.render import theme
from game.render.housings import PLAIN_HOUSING
from game.render.outlines import area_picture, piece_picture
from game.render.scenery.palettes import PLAIN
from game.storage.effects import Strengths
from game.text import numbers
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.toolkit.widgets import progress_bar
from game.ui.views.callouts import Announcer, Callout, draw_countdown
from game.ui.views.cells import Frame, draw_cells, draw_turned
from game.ui.views.danger import last_seconds
from game.ui.views.danger_warning import DangerWarning
from game.ui.views.gauges import Gauge

_BELOW_BASE = 2
_GROUND_AT = 0.55
"""Rows below the base."""
_BESIDE, _MARKED_ROWS = 3, 5
_HEARTS_IN_A_ROW = 5
_EASING = 0.07
_FLASH_TICKS = 12
_ROWS_A_LEVEL = 3
_TRAIL_ROWS = 4
_NARROW = 300
"""A view that is narrower has no room for labels."""
_MOST_CELLS = 3000
"""More than a view has room for. Reported blocks may lie in each other."""


def blocks_between(tower: BaseTower, bottom: float, top: float) -> list[Block]:
    """Those that may be seen between two heights."""
    reach = 1.5 * tower.largest
    seen = [block for block in tower.blocks if bottom - 1 < block.top < top + reach]
    cells = accumulate(len(block.cells) for block in reversed(seen))
    return seen[sum(count > _MOST_CELLS for count in cells) :]


def height_gauge(tower: BaseTower, height: float) -> Gauge:
    target, value = tower.goal.target, numbers.height(height)
    value = joined(" / ", (value, numbers.number(target, 5))) if target else value
    return Gauge(
        tr("Height"), value, target and min(1, height / target), theme.ACCENT, bool(target)
    )


class TowerView:
    def __init__(self, tower: BaseTower, strengths: Strengths, is_crowded: bool = False) -> None:
        """Beside other towers, it leaves less room at its sides."""
        self.tower, self.strengths, self._is_crowded = tower, strengths, is_crowded
        self.palette, self.housing = PLAIN, PLAIN_HOUSING
        self._largest = tower.largest
        self._beside = max(_BESIDE, self._largest // 2 if is_crowded else self._largest)
        self._rows = max(22.0, CLEARANCE + 2 * self._largest + 8)
        self.bottom = self._wanted_bottom()
        """The lowest row in view."""
        self.frame = Frame(0, 0, 1)
        self._announcer, self._alarm = Announcer(), DangerWarning(*self._danger())
        self.alarms: list[str] = []
        """The warnings to be heard for the last tick."""
        self._is_drawn = False
        self._landed: Block | None = None
        self._age = self._landed_at = 0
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
        is_on_show = self._is_crowded and tower.end  # No piece needs the room, and others play on.
        bottom = tower.top + CLEARANCE + self._largest * (not is_on_show) + 2 - self._rows
        if tower.piece:  # It may be steered down beside the tower, or wait above a ruin.
            highest = tower.y + tower.pose.height + 1
            bottom = max(min(bottom, tower.y - CLEARANCE), highest - self._rows)
        return max(-_BELOW_BASE, bottom)

    def tick(self, events: Iterable[Event]) -> None:
        tower = self.tower
        self._age += 1
        self._is_plunging, self._last_y = self._last_y - tower.y > 1, tower.y
        for event in events:
            if event.what is EventKind.LOCK and tower.blocks:
                self._landed, self._landed_at = [*tower.blocks][-1], self._age
            elif event.what is EventKind.LEVEL_UP:
                self._announcer.say(
                    Callout(
                        trc("the speed", "Level {number}", number=tower.speed_level), theme.TITLE
                    )
                )
        self._announcer.tick()
        self.alarms = self._alarm.tick(*self._danger())
        self.bottom += (self._wanted_bottom() - self.bottom) * _EASING
        if tower.piece:
            in_view = max(min(self.bottom, tower.y), tower.y + tower.pose.height - self._rows)
            self.bottom = max(-_BELOW_BASE, in_view)

    def draw(self, p: Painter, box: Box, land: Box, is_whole: bool = False) -> None:
        """It stands in `box`, on a ground as wide as `land`. The scenery lies behind it."""
        tower, width, strengths = self.tower, self.tower.base.grid.width, self.strengths
        columns = width + 2 * self._beside
        rows = max(22, CLEARANCE + 2 * self._largest + 8)
        if is_whole:
            rows, self.bottom = max(rows, ceil(tower.top) + 2 * _BELOW_BASE), -_BELOW_BASE
        cell = p.snapped(min(box.w / columns, box.h / rows))
        self._rows = box.h / cell
        if not (self._is_drawn or is_whole):  # Only now is it known how many rows are in view.
            self.bottom = self._wanted_bottom()
        self._is_drawn = True
        self.frame = frame = Frame(box.cx - width * cell / 2, box.bottom + self.bottom * cell, cell)
        p.keep_clear(box)
        self._alarm.draw(p, land, strengths)
        self._draw_scale(p, box)
        self._draw_guide(p, land)
        above = box._replace(h=frame.floor - tower.top * cell - box.y)
        self._announcer.draw(p, above, box.y + box.h * 0.3, strengths)
        self._draw_base(p)
        self._draw_blocks(p)
        if piece := tower.piece:
            draw_cells(p, piece_picture(piece, tower.state), "piece", frame.moved(tower.x, tower.y))
        self._draw_ground(p, land)
        if not is_whole:
            self._draw_status(p, box)

    def _draw_ground(self, p: Painter, land: Box) -> None:
        top = self.frame.floor + _GROUND_AT * self.frame.cell
        if top < land.bottom:
            edge, earth = Box(land.x, top, land.w, land.bottom - top).cut_top(self.frame.cell / 4)
            p.rect(earth, self.palette.dark)
            p.rect(edge, theme.mixed(self.housing.cap, self.palette.dark, 0.45))
            p.rect(edge._replace(h=edge.h / 3), self.housing.cap)

    def _draw_blocks(self, p: Painter) -> None:
        flash = 0.6 * self.strengths.flashes * (1 - (self._age - self._landed_at) / _FLASH_TICKS)
        for block in blocks_between(self.tower, self.bottom, self.bottom + self._rows):
            picture, is_new = piece_picture(block.piece, block.state), block is self._landed
            draw_turned(p, picture, "piece", self.frame, block.transform, flash=flash * is_new)

    def _draw_base(self, p: Painter) -> None:
        base = self.tower.base
        for x, _ in base.grid.points(base.filled & base.grid.floor):
            pillar = self.frame.box(x, -1, 1, 1.5)
            p.rect(pillar, self.housing.colors[0])
        draw_cells(p, base, "mass", self.frame)

    def _draw_line(self, p: Painter, box: Box, height: float, label: str, color: str) -> None:
        y = self.frame.floor - (self.tower.floor + height) * self.frame.cell
        if box.y < y < box.bottom:
            line = Box(box.x, y - theme.WALL / 2, box.w, theme.WALL)
            for dash in line.columns(ceil(box.w / theme.L), theme.S):
                p.rect(dash, color, theme.ROUND)
            if box.w >= _NARROW:
                width = p.width_of(label, theme.SMALL, True) + theme.L
                pill = (
                    line.cut_left(theme.ITEM)[1]._replace(w=width).centred(width, theme.TEXT_LINE)
                )
                p.rect(pill, color, theme.ROUND)
                p.text(label, pill, theme.GROUND, theme.SMALL, CENTRE, True)

    def _draw_scale(self, p: Painter, box: Box) -> None:
        """A measuring pole at the side."""
        tower, frame = self.tower, self.frame
        foot = frame.floor - tower.floor * frame.cell
        pole = Box(box.x + min(theme.L, box.w / 24), 0, theme.XS, frame.floor + frame.cell)
        p.rect(pole.within(p.canvas), theme.mixed(self.housing.cap, self.palette.dark, 0.3))
        first = max(0, ceil(self.bottom - tower.floor) - 1)
        for height in range(first, first + ceil(self._rows) + 2):
            mark = Box(pole.x, foot - height * frame.cell, pole.w, 0)
            if height % _MARKED_ROWS or box.w < _NARROW:
                p.rect(mark.centred(theme.ROOMY, theme.OUTLINE), self.housing.cap)
            else:
                p.rect(plate := mark.centred(theme.BAR, theme.TEXT_LINE), theme.PANEL, theme.RADIUS)
                p.figure(str(height), plate, theme.TEXT, theme.FINE, CENTRE)
        if tower.height and box.w >= _NARROW:
            p.icon("left", pole.x + theme.COMPACT, foot - tower.height * frame.cell, theme.ACCENT)
        if tower.goal.target:
            self._draw_line(
                p,
                box.cut_left(pole.x - box.x, theme.L)[1],
                tower.goal.target,
                tr("Goal"),
                theme.ACCENT,
            )

    def draw_record(self, p: Painter, box: Box, height: float) -> None:
        line = box.cut_left(2 * theme.L)[1]
        self._draw_line(
            p, line, height, tr("Best {best}", best=numbers.height(height)), theme.WARNING
        )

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
            at = frame.moved(tower.x, landing)
            shade = area_picture(picture.grid, picture.filled, theme.WELL)
            draw_cells(p, shade, "mass", at, opacity=0.8)  # The scenery would show through it.
            draw_cells(p, picture, "piece", at, style="ghost")

    def _draw_status(self, p: Painter, box: Box) -> None:
        tower = self.tower
        lives, size = tower.level.lives, min(theme.ICON_L, box.w / 10)
        columns, rows = min(lives, _HEARTS_IN_A_ROW), ceil(lives / _HEARTS_IN_A_ROW)
        pitch, pad = 1.25 * size, size / 3
        corner = box.cut_top(rows * pitch + pad)[0].cut_right(columns * pitch + 2 * pad)[0]
        p.panel(corner)
        for life, place in enumerate(corner.inset(pad, pad / 2).grid(columns, rows)[:lives]):
            color = theme.ERROR if life < lives - tower.lost else theme.HOVER
            p.icon("heart", place.cx, place.cy, color, size)
        if tower.countdown and not tower.end:
            draw_countdown(p, tower.countdown, box, TICKS_PER_SECOND)
        elif tower.held_for and not tower.end and box.w >= _NARROW:
            p.panel(
                panel := box.cut_top(theme.ITEM + theme.M)[0].centred(
                    theme.SIDEBAR_S, theme.ITEM + theme.M
                )
            )
            text, bar = panel.inset(theme.ROOMY, theme.S).cut_top(theme.BUTTON, theme.XS)
            p.text(tr("Hold it!"), text, theme.ACCENT, theme.TITLE, CENTRE, True)
            progress_bar(p, bar, tower.held_for / HOLD_TICKS)
