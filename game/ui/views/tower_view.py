"""A tower, seen by a camera that follows its top."""

from math import ceil

from game.physics.tower import CLEARANCE, HOLD_TICKS, Tower
from game.render import theme, words
from game.render.outlines import piece_picture
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import CENTRE, RIGHT, Painter
from game.ui.toolkit.widgets import progress_bar
from game.ui.views.cells import Frame, draw_cells, draw_turned
from game.ui.views.well_view import draw_countdown

_BELOW_BASE = 2
_BESIDE = 3
_HEARTS_IN_A_ROW = 5
_EASING = 0.07


class TowerView:
    def __init__(self, tower: Tower) -> None:
        self.tower = tower
        self._largest = tower.level.shape_extent[0]
        self._rows = max(22.0, CLEARANCE + 2 * self._largest + 8)
        self.bottom = self._wanted_bottom()
        """The lowest row in view."""
        self.frame = Frame(0, 0, 1)

    def _wanted_bottom(self) -> float:
        tower = self.tower
        bottom = tower.top + CLEARANCE + self._largest + 2 - self._rows
        if tower.piece:  # It may be steered down beside the tower, or wait above a ruin.
            highest = tower.y + tower.pose.height + 1
            bottom = max(min(bottom, tower.y - CLEARANCE), highest - self._rows)
        return max(-_BELOW_BASE, bottom)

    def tick(self) -> None:
        tower = self.tower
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
        p.rect(box, theme.WELL, theme.RADIUS)
        with p.clipped(box):
            self._draw_scale(p, box)
            self._draw_guide(p, box)
            self._draw_base(p, box)
            reach = 1.5 * self._largest
            for block in tower.site.blocks:
                if self.bottom < block.top < self.bottom + self._rows + reach:
                    picture = piece_picture(block.piece, block.state)
                    draw_turned(p, picture, "piece", frame, block.stance)
            if piece := tower.piece:
                picture = piece_picture(piece, tower.state)
                draw_cells(p, picture, "piece", frame.moved(tower.x, tower.y))
        self._draw_status(p, box.inset(theme.M))

    def _draw_base(self, p: Painter, box: Box) -> None:
        base = self.tower.base
        for x, _ in base.grid.points(base.filled & base.grid.floor):
            pillar = self.frame.box(x, -_BELOW_BASE, 1, _BELOW_BASE + 0.5)
            p.rect(pillar, theme.PANEL)
        draw_cells(p, base, "mass", self.frame)

    def _draw_line(self, p: Painter, box: Box, height: float, label: str, color: str) -> None:
        y = self.frame.floor - (self.tower.floor + height) * self.frame.cell
        if box.y < y < box.bottom:
            p.rect(Box(box.x, y - 1, box.w, 2), theme.faded(color, 0.7))
            p.text(label, Box(box.x, y - 24, box.w - 12, 22), color, theme.SMALL, RIGHT, True)

    def _draw_scale(self, p: Painter, box: Box) -> None:
        tower, frame = self.tower, self.frame
        first = max(1, ceil((self.bottom - tower.floor) / 5))
        for height in range(5 * first, 5 * first + int(self._rows) + 1, 5):
            y = frame.floor - (tower.floor + height) * frame.cell
            p.rect(Box(box.x, y, box.w, 1), theme.GRID)
            p.figure(str(height), Box(box.x + 10, y - 20, 60, 20), theme.FAINT, theme.FINE)
        if tower.goal.target:
            self._draw_line(p, box, tower.goal.target, "Goal", theme.ACCENT)

    def draw_record(self, p: Painter, box: Box, height: float) -> None:
        with p.clipped(box):
            self._draw_line(p, box, height, f"Best {words.height(height)}", theme.WARNING)

    def _draw_guide(self, p: Painter, box: Box) -> None:
        tower, frame = self.tower, self.frame
        if not (piece := tower.piece):
            return
        beam = frame.box(tower.x, tower.y, tower.pose.width, tower.pose.height)
        p.rect(Box(beam.x, box.y, beam.w, box.h), theme.faded(theme.TEXT, 0.04))
        if (landing := tower.landing()) is not None:
            picture = piece_picture(piece, tower.state)
            draw_cells(p, picture, "piece", frame.moved(tower.x, landing), style="ghost")

    def _draw_status(self, p: Painter, box: Box) -> None:
        tower = self.tower
        lives = tower.level.lives
        for life in range(lives):
            color = theme.ERROR if life < lives - tower.lost else theme.HOVER
            row, place = divmod(life, _HEARTS_IN_A_ROW)
            p.icon("heart", box.right - 12 - 30 * place, box.y + 12 + 30 * row, color, theme.ICON_L)
        if tower.countdown:
            draw_countdown(p, tower.countdown, box)
        elif tower.held_for and not tower.end:
            text, bar = Box(box.cx - 120, box.y + 40, 240, 56).cut_top(theme.BUTTON, theme.XS)
            p.text("Hold it!", text, theme.ACCENT, theme.TITLE, CENTRE, True)
            progress_bar(p, bar, tower.held_for / HOLD_TICKS)
