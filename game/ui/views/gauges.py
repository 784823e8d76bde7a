"""Bars beside a well: how near a loss has come, and what is about to happen."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from game.engine.rules.tally import TICKS_PER_SECOND, Tally
from game.engine.timing.game import Game
from game.language import joined, tr
from game.render import theme
from game.text import numbers
from game.text.figure_titles import goal_title
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import CENTRE, RIGHT, Painter
from game.ui.views.beats import Beat

_MOST = 5
_MOST_PARTS = 12
_HEIGHT, _BAR = 34, 8


class Gauge(NamedTuple):
    label: str
    value: str
    share: float
    color: str
    parts: int = 1
    """Its bar is cut into so many, if they are few enough to count. With 0 it has no bar."""
    note: str = ""
    """Takes the place of its bar."""


def _of_beat(beat: Beat) -> Gauge:
    reaction = beat.reaction
    label = reaction.name or reaction.say or tr("Reaction")
    if beat.is_due:
        return Gauge(label, "", 1, theme.WARNING, note=tr("at this lock"))
    if reaction.every_ticks:
        return Gauge(
            label, tr("{time} s", time=ceil(beat.left / TICKS_PER_SECOND)), beat.share, theme.MUTED
        )
    # Translators: the pieces that are left until a reaction happens.
    return Gauge(label, tr("in {count}", count=beat.left), beat.share, theme.MUTED, reaction.every)


def _of_fails(game: Game, tally: Tally) -> Iterator[Gauge]:
    """For a count of 1 a bar says nothing."""
    level = game.play.level
    for goal, progress in zip(level.fails, tally.failing, strict=True):
        if goal.traits.is_counted and goal.target > 1:
            reached, target = goal.reached(progress, game.board), goal.target
            value = joined("/", (numbers.number(reached, 4), numbers.number(target, 4)))
            share = min(reached, target) / target
            yield Gauge(goal_title(goal, level), value, share, theme.ERROR, target)


def gauges(game: Game, shown: Tally, beats: Sequence[Beat]) -> list[Gauge]:
    """`shown` is the tally without a chain that is still being shown."""
    level = game.play.level
    if not (level.rules.reactions or level.rules.specials or level.fails):
        return []
    return [*map(_of_beat, beats), *_of_fails(game, shown)][:_MOST]


def draw_bar(p: Painter, box: Box, gauge: Gauge) -> None:
    parts = gauge.parts if gauge.parts <= _MOST_PARTS else 1
    for number, part in enumerate(box.columns(parts, theme.XXS)):
        p.rect(part, theme.HOVER, theme.WALL)
        filled = min(1, round(gauge.share * parts - number, 3))
        p.rect(part._replace(w=part.w * filled), gauge.color, theme.WALL)


def draw_gauges(p: Painter, column: Stack, shown: Sequence[Gauge]) -> None:
    for gauge in shown:
        box = column.top(_HEIGHT + 2 * theme.SNUG)
        p.panel(box, gauge.color if gauge.note else theme.PANEL)
        if gauge.note:
            label, note = box.inset(theme.XS).rows(2)
            p.text(gauge.label, label, theme.GROUND, theme.LABEL, CENTRE, True)
            p.text(gauge.note, note, theme.GROUND, theme.FINE, CENTRE)
            continue
        bar, line = box.inset(theme.S, theme.SNUG).cut_bottom(_BAR + theme.XXS, theme.XXS)
        value, label = line.cut_right(p.width_of(gauge.value, theme.FINE, True), theme.XS)
        p.text(gauge.label, label, theme.TEXT, theme.FINE)
        p.text(gauge.value, value, gauge.color, theme.FINE, RIGHT, True)
        draw_bar(p, bar._replace(h=_BAR), gauge)
