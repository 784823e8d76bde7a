"""The card beside a well that says what to do, and how far the player has come."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from game.engine.play.progress import Progress
from game.engine.play.stages import StagedPlay
from game.formats.problems import plain
from game.language import joined, shown
from game.render import fonts, theme
from game.text.goals import goal_text, stage_fails_text, stage_number_of, stage_title
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import RIGHT, Painter
from game.ui.toolkit.widgets import caption
from game.ui.views.gauges import Gauge, draw_bar
from game.ui.views.medal_views import draw_medal

_PAD = theme.ROOMY
_GOAL_SIZES = (theme.FIGURE, 2), (theme.SUBTITLE, 4), (theme.LABEL, 8)
"""The first in which the goal needs no more than so many lines is taken."""
_LEADING = 1.25
_BAR = 10
_LARGE_FIGURES = 2
"""Where there are more, all are small."""


class _Words(NamedTuple):
    above: tuple[tuple[str, str, int, float], ...]
    """Paragraphs over the goal: text, colour, size and height."""
    goal: tuple[str, ...]
    size: int
    fails: str
    fails_height: float


def _words(p: Painter, play: Progress, name: str, place: str, width: float) -> _Words:
    stage = (stage_title(play), play.stage.name) if isinstance(play, StagedPlay) else ()
    above = (
        (place, theme.MUTED, theme.FINE),
        (name, theme.TEXT, theme.BODY),
        (joined(" · ", filter(None, stage)), theme.MUTED, theme.SMALL),
    )
    goal = plain(shown(goal_text(play.level, bool(play.whole.stages))))
    for size, most in _GOAL_SIZES:
        lines = fonts.wrapped(goal, p.typesetter.points(size), True, int(width * p.scale), most)
        # Without spaces to break at, a word's last character or two may get a line to themselves.
        is_stranded = len(lines) > 1 and len(lines[-1]) <= 2 and not lines[-1].isascii()
        if "".join(lines).replace(" ", "") == goal.replace(" ", "") and not is_stranded:
            break
    fails = stage_fails_text(play.whole, stage_number_of(play))
    return _Words(
        tuple(
            (text, ink, own, p.height_of(text, width, own, 2)) for text, ink, own in above if text
        ),
        lines,
        size,
        fails,
        p.height_of(fails, width, theme.SMALL, 6) + theme.S if fails else 0,
    )


def _draw_progress(p: Painter, line: Box, gauge: Gauge, size: int) -> None:
    label, value = line.cut_left(
        min(line.w * 0.6, p.width_of(shown(gauge.label).upper(), theme.FINE, True)), theme.S
    )
    caption(p, label, gauge.label)
    p.figure(gauge.value, value, theme.TEXT, size, RIGHT)


def draw_goal_card(
    p: Painter,
    column: Stack,
    play: Progress,
    name: str,
    place: str,
    progress: Sequence[Gauge],
    target: tuple[int, str] | None,
) -> None:
    width, passed = column.rest.w - 2 * _PAD, isinstance(play, StagedPlay) and play.passed
    key = "goal card", name, place, width, passed  # not shown
    words = p.derived(play.level, key, lambda: _words(p, play, name, place, width))
    given = words, tuple(progress), target, column.rest
    column.top(p.as_before(given, partial(_draw_card, p, *given)))


def _draw_card(
    p: Painter, words: _Words, progress: Sequence[Gauge], target: tuple[int, str] | None, room: Box
) -> float:
    """Gives its height."""
    is_large = len(progress) <= _LARGE_FIGURES
    size, pitch = (theme.BANNER, theme.BUTTON) if is_large else (theme.BODY, theme.TEXT_LINE)
    height = sum(one[-1] for one in words.above) + len(words.goal) * words.size * _LEADING
    height += sum(pitch + (_BAR + theme.XXS) * bool(one.parts) for one in progress)
    height += theme.TITLE_LINE * bool(target)
    card = room._replace(h=height + words.fails_height + 2 * _PAD + theme.XS)
    p.panel(card)
    p.rect(card.cut_top(theme.WALL)[0].inset(theme.RADIUS, 0), theme.ACCENT, theme.ROUND)
    inside = Stack(card.inset(_PAD), 0)
    for text, color, own, tall in words.above:
        p.paragraph(text, inside.top(tall), color, own)
    inside.top(theme.XS)
    for line in words.goal:
        p.text(
            line, inside.top(words.size * _LEADING), theme.ACCENT, words.size, bold=True, exact=True
        )
    for gauge in progress:
        _draw_progress(p, inside.top(pitch), gauge, size)
        if gauge.parts:
            draw_bar(p, inside.top(_BAR + theme.XXS)._replace(h=_BAR), gauge)
    if target:
        foot = inside.top(theme.TITLE_LINE).cut_top(theme.SNUG)[1]
        sign, asked = foot.cut_left(foot.h, theme.SNUG)
        draw_medal(p, sign, target[0])
        p.text(target[1], asked, theme.MUTED, theme.SMALL)
    if words.fails:
        p.paragraph(words.fails, inside.rest.cut_top(theme.S)[1], theme.WARNING, theme.SMALL)
    return card.h
