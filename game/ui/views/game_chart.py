"""The course of a game, beside that of others."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from game.language import trc
from game.render import theme
from game.replays.statistics import Moment, Statistics
from game.text import numbers
from game.text.results import headway_name, headway_text
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import RIGHT, Painter
from game.ui.toolkit.widgets import caption

_MOST_POINTS = 64
_AXIS = 56
"""The width of its numbers."""


class ChartLine(NamedTuple):
    name: str
    color: str
    statistics: Statistics
    until: int
    """The clock at its end."""

    def points(self) -> list[Moment]:
        course = self.statistics.course
        last = course[-1]._replace(clock=max(self.until, course[-1].clock))
        return [*course[:: 1 + len(course) // _MOST_POINTS], course[-1], last]


def _draw_key(p: Painter, row: Stack, entries: Sequence[tuple[str, str]]) -> None:
    for name, color in reversed(entries):
        width = min(theme.BUTTON_S, p.width_of(name, theme.FINE) + theme.XS)
        p.text(name, row.right(width), theme.MUTED, theme.FINE)
        p.rect(row.right(theme.ROOMY).centred(theme.ROOMY, theme.SNUG), color, theme.ROUND)
        row.right(0)


def _draw_stack(p: Painter, line: ChartLine, plot: Box, x_of: Callable[[int], float]) -> None:
    points, rows = line.points(), line.statistics.level.board.grid.height
    for moment, later in pairwise(points):
        height = plot.h * min(1, moment.stack / rows)
        left = x_of(moment.clock)
        p.rect(Box(left, plot.bottom - height, x_of(later.clock) - left, height), theme.HOVER)


def draw_game_chart(p: Painter, box: Box, lines: Sequence[ChartLine]) -> None:
    """The first line is the player's, and has the height of the stack under it: the chart is as
    high as the well."""
    p.rect(box, theme.PANEL, theme.RADIUS)
    own = lines[0].statistics
    column = Stack(box.inset(theme.M, theme.ROOMY), theme.S)
    heading, times = Stack(column.top(theme.CAPTION), theme.XS), column.bottom(theme.NOTE_LINE)
    axis, plot = column.rest.inset(0, theme.XS).cut_left(_AXIS, theme.S)
    has_stack = own.level.mode_traits.has_grid
    names = dict.fromkeys(line[:2] for line in lines)
    _draw_key(
        p, heading, [*names, *[(trc("the cells in the well", "Stack"), theme.HOVER)] * has_stack]
    )
    caption(p, heading.rest, headway_name(own.level, own.ranked_by))
    courses = [line.points() for line in lines]
    longest = max(1, *(course[-1].clock for course in courses))
    most = max(0, *(moment.headway for course in courses for moment in course))

    def x_of(clock: int) -> float:
        return plot.x + plot.w * (clock / longest)

    def y_of(headway: int) -> float:
        return plot.bottom - plot.h * (headway / max(1, most))

    if has_stack:
        _draw_stack(p, lines[0], plot, x_of)
    for value in {0, most // 2, most}:
        p.rect(Box(plot.x, y_of(value), plot.w, 1), theme.LINE)
        place = axis._replace(y=y_of(value) - theme.S, h=theme.M)
        p.text(headway_text(own.level, value), place, theme.MUTED, theme.TINY, RIGHT)
    for share in (0, 0.5, 1):
        text = numbers.clock(round(longest * share), False)
        p.text(text, times._replace(x=plot.x, w=plot.w), theme.MUTED, theme.TINY, share)
    for line, course in reversed([*zip(lines, courses, strict=True)]):
        corners = [(x_of(moment.clock), y_of(moment.headway)) for moment in course]
        width = theme.WALL if line is lines[0] else theme.OUTLINE
        for (x, y), end in pairwise(corners):
            # What was won in one moment must not look like a steady climb.
            foot = max(x, end[0] - 2 * plot.w / _MOST_POINTS)
            if foot > x:
                p.line(x, y, foot, y, width, line.color)
            p.line(foot, y, *end, width, line.color)
