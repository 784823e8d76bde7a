"""Other players' towers, drawn small on their cards: the stack, the goal's line and the lives."""

from collections.abc import Sequence
from math import ceil

from game.engine.ranking import ranking
from game.engine.rules.lock import REACHED_GOAL
from game.physics.base_tower import HOLD_TICKS, BaseTower
from game.render import theme
from game.render.outlines import piece_picture
from game.text import numbers
from game.text.results import result_text
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import Painter
from game.ui.views.cells import Frame, draw_cells, draw_turned
from game.ui.views.gauges import Gauge
from game.ui.views.player_cards import (
    PlayerCard,
    PlayerStatus,
    draw_card,
    draw_place,
    draw_status,
    picture_on,
)
from game.ui.views.tower_view import blocks_between, height_gauge

TOWER_ASPECT = 1.7
"""Of a small tower's picture: its height over its width."""
_BELOW_BASE, _BESIDE = 1, 3
_FEWEST_ROWS, _MOST_ROWS, _HEADROOM = 16, 28, 5
_MOST_HEARTS = 5
_EASING = 0.07


def tower_progress(tower: BaseTower) -> Gauge:
    """After its end, that is what places it."""
    if tower.end == REACHED_GOAL:
        return Gauge("", result_text(tower.attempt, ranking(tower.level)), 1, theme.ACCENT)
    return height_gauge(tower, tower.best_height if tower.end else tower.height)


class SmallTower:
    def __init__(self, tower: BaseTower) -> None:
        self.tower, base, largest = tower, tower.base, tower.largest
        columns = [x for x, _ in base.grid.points(base.filled)] or [0]
        self._middle = (min(columns) + max(columns) + 1) / 2
        self._columns = max(columns) + 1 - min(columns) + 2 * min(largest, _BESIDE)
        # All towers of a race have one scale, so that they can be compared at a glance.
        wanted = _BELOW_BASE + tower.floor + (tower.goal.target or _FEWEST_ROWS) + _HEADROOM
        self._rows = max(_FEWEST_ROWS, min(wanted, _MOST_ROWS), 3 * largest)
        self._bottom = self._rows_in_view = 0.0

    def _wanted_bottom(self) -> float:
        return max(-_BELOW_BASE, ceil(self.tower.top) + _HEADROOM - 2 - self._rows_in_view)

    def tick(self) -> None:
        self._bottom += (self._wanted_bottom() - self._bottom) * _EASING

    def draw(self, p: Painter, box: Box) -> None:
        """On a ground that fills the box."""
        tower = self.tower
        cell = p.snapped(min(box.w / self._columns, box.h / self._rows))
        if self._rows_in_view != box.h / cell:
            self._rows_in_view = box.h / cell
            self._bottom = self._wanted_bottom()
        frame = Frame(box.cx - self._middle * cell, box.bottom + self._bottom * cell, cell)
        frame = Frame(*(round(side * p.scale) / p.scale for side in frame))
        p.keep_clear(box)
        with p.clipped(box):
            self._draw_goal(p, box, frame)
            draw_cells(p, tower.base, "mass", frame)
            for block in blocks_between(tower, self._bottom, self._bottom + self._rows_in_view):
                draw_turned(
                    p, piece_picture(block.piece, block.state), "piece", frame, block.transform
                )
            if (piece := tower.piece) and not tower.countdown:
                draw_cells(
                    p, piece_picture(piece, tower.state), "piece", frame, moved=(tower.x, tower.y)
                )

    def _draw_goal(self, p: Painter, box: Box, frame: Frame) -> None:
        """Its line fills while the tower holds out there."""
        tower = self.tower
        y = frame.floor - (tower.floor + tower.goal.target) * frame.cell
        if tower.goal.target and y > box.y:
            line = Box(box.x, y - theme.OUTLINE / 2, box.w, theme.OUTLINE)
            for dash in line.columns(ceil(box.w / theme.ROOMY), theme.XS):
                p.rect(dash, theme.ACCENT)
            if not tower.end:
                held = line.inset(0, -theme.OUTLINE)._replace(w=box.w * tower.held_for / HOLD_TICKS)
                p.rect(held, theme.GOLD)

    def draw_lives(self, p: Painter, box: Box) -> None:
        lives, left = self.tower.level.lives, self.tower.level.lives - self.tower.lost
        row = Stack(box.inset(theme.XS, theme.XXS).cut_top(theme.NOTE_LINE)[0], theme.XXS)
        for life in range(lives if lives <= _MOST_HEARTS else 1):
            heart, color = row.left(theme.ICON_S), theme.ERROR if life < left else theme.HOVER
            p.icon("heart", heart.cx, heart.cy, color, theme.ICON_S)
        if lives > _MOST_HEARTS:
            p.figure(numbers.number(left), row.left(theme.L), theme.TEXT, theme.FINE)


def draw_small_towers(
    p: Painter, shown: Sequence[tuple[SmallTower, Box, PlayerCard, PlayerStatus]], dims: bool = True
) -> None:
    with p.side_by_side():
        for _, box, card, _ in shown:
            draw_card(p, box, card)
    for _, box, *_ in shown:
        p.rect(picture_on(box), theme.WELL)
    for small, box, *_ in shown:
        small.draw(p, picture_on(box))
    for small, box, _, status in shown:
        picture = picture_on(box)
        draw_status(p, picture, status._replace(place=0), dims and status.place != 1)
        if status.place:  # In the middle, it would hide the tower.
            side = max(theme.BAR, picture.w / 4)
            corner = picture.inset(theme.XS).cut_top(side)[0].cut_left(side)[0]
            draw_place(p, corner, status.place)
        else:
            small.draw_lives(p, picture)
