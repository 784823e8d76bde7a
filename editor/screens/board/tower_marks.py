"""What the Board tab adds for a tower: the base that it gets without cells, and its goal."""

from typing import NamedTuple

from editor.model.drafts import shapes_in
from editor.model.edit_session import EditSession
from game.engine.board.board import Board
from game.engine.board.grid import Grid
from game.engine.rules.level import Level
from game.formats.model.level_parts import rules_and_goal
from game.language import tr
from game.physics.base_tower import base_of
from game.render import theme
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import RIGHT, Painter
from game.ui.views.cells import Frame, draw_area

_MOST_WELLS = 2
"""A goal higher than so many wells is drawn lower, or the cells would be too small to edit."""


class TowerMarks(NamedTuple):
    grid: Grid
    plain_base: int
    goal: int
    """Above the base. 0 for an endless tower."""
    floor: int

    @classmethod
    def of(cls, session: EditSession, board: Board) -> "TowerMarks":
        shapes = tuple(filter(None, map(session.engine_shape, shapes_in(session.draft).shapes)))
        base = (base_of(Level(shapes, board)) if shapes else board).filled
        goal = rules_and_goal(session.level).goals_in_play[0].target
        return cls(board.grid, base & ~board.filled, goal, board.grid.top(base))

    @property
    def line_row(self) -> int:
        return min(self.floor + self.goal, _MOST_WELLS * self.grid.height)

    @property
    def rows(self) -> int:
        """Those that must be in view."""
        return max(self.grid.height, self.line_row + 1 if self.goal else 0)

    def draw(self, p: Painter, frame: Frame, box: Box) -> None:
        draw_area(p, self.grid, self.plain_base, theme.MUTED, frame)
        if self.goal:
            y = frame.box(0, self.line_row, 1, 0).y
            p.rect(Box(box.x, y - 1, box.w, theme.OUTLINE), theme.ACCENT)
            text = tr("Goal: {height} high", height=self.goal)
            if self.line_row < self.floor + self.goal:
                text = tr("Goal: {height} high, not to scale", height=self.goal)
            label = Box(box.x, y, box.w - theme.S, theme.TITLE_LINE)
            p.text(text, label, theme.ACCENT, theme.SMALL, RIGHT, bold=True)
