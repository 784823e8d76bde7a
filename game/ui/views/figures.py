"""The numbers beside a well."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from game.engine.play.progress import Progress
from game.engine.ranking import BY_PIECES, BY_SURVIVAL, BY_TIME, ranking
from game.engine.rules.goals import Goal
from game.engine.rules.level import Level
from game.engine.rules.tally import Amount, Tally
from game.engine.timing.game import Game
from game.language import joined, tr
from game.render import theme
from game.text import numbers
from game.text.figure_titles import SCORE, SPEED_LEVEL, goal_title
from game.text.goals import GOAL
from game.text.rules import clears_in
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import RIGHT, Painter
from game.ui.toolkit.widgets import caption
from game.ui.views.beats import Beat
from game.ui.views.gauges import Gauge, gauges
from game.ui.views.live_figures import LiveFigure, draw_live_figures

Figure = tuple[str, str]
"""A title and a value."""
_SHARE_OF_WIDE = 0.4
"""The level's words need the rest."""
_BY_THE_CLOCK = (BY_TIME, BY_SURVIVAL)


class Readings(NamedTuple):
    progress: Sequence[Gauge]
    """Towards the goal. A game without one has the figure that it is played for."""
    figures: Sequence[Figure]
    gauges: Sequence[Gauge] = ()


@lru_cache(maxsize=64)
def _out_of(reached: int, target: int) -> str:
    return joined(" / ", (numbers.number(reached, 7), numbers.number(target, 7)))


def _progress(game: Game, goal: Goal, amount: Amount, shown: Amount) -> Gauge | None:
    """`shown` is the amount without a chain that is still being shown."""
    title, traits, play = goal_title(goal, game.play.level), goal.traits, game.play
    if traits.follows_outlines or not traits.can_be_met:
        return None
    if not traits.is_counted:
        if not (traits.to_clear or traits.misses):
            return None
        left = goal.left_to_do(game.board).bit_count()
        at_first = goal.left_to_do(play.level.board).bit_count()
        share = max(0, 1 - left / at_first) if at_first else 0
        return Gauge(title or tr("Cells left"), str(left), share, theme.ACCENT, at_first)
    is_of_specials = goal.special or goal.reaction
    reached = goal.reached(shown if is_of_specials else amount, game.board)
    # While a chain is shown, the totals that it is still to reach are kept back.
    if is_of_specials:
        pass
    elif "score" in traits.reads:
        reached -= play.tally.score - game.score
    elif traits.counts_clears:
        reached -= (play.tally.rows - game.rows) * (goal.lasts and not goal.color)
    elif not GOAL[goal.kind].figure:
        reached = game.speed_level
    value = _out_of(min(reached, goal.target), goal.target)
    return Gauge(title, value, min(1, reached / max(1, goal.target)), theme.ACCENT, goal.target)


def _speed_changes(whole: Level) -> bool:
    rules = [part.rules for part in whole.parts]
    rises = any(one.speeds_up for one in rules)
    return rises or len({one.start_level for one in rules}) > 1


def has_figures(whole: Level) -> bool:
    """Whether they are worth a column of their own. A puzzle has few or none."""
    return ranking(whole) != BY_PIECES


def _plain_figures(game: Game) -> dict[str, str]:
    play, level, shown = game.play, game.play.level, {}
    if has_figures(play.whole) and not level.rules.never_clears:
        shown[SCORE] = numbers.number(game.score, 10)
        if game.rows or not level.rules.clear_traits.never:  # Reactions may never clear a cell.
            shown[clears_in(level).title] = numbers.number(game.rows, 10)
    if game.speed_level and _speed_changes(play.whole):
        shown[SPEED_LEVEL] = str(game.speed_level)
    return shown | dict(limit_figures(play, game.clock, game.deadline))


def readings(game: Game, tally: Tally, beats: Sequence[Beat]) -> Readings:
    """`tally` is without a chain that is still being shown. Progress towards a goal takes the
    place of the plain figure with its title."""
    play, plain = game.play, _plain_figures(game)
    goals = zip(play.level.goals, play.tally.progress, tally.progress, strict=True)
    progress = [gauge for each in goals if (gauge := _progress(game, *each))]
    clock = tr("Time left") if game.deadline else tr("Time")
    title = clock if ranking(play.whole) == BY_SURVIVAL else SCORE
    if not progress and play.level.goals.is_open_ended and title in plain:
        progress = [Gauge(title, plain[title], 0, theme.ACCENT, 0)]
    for gauge in progress:
        plain.pop(gauge.label, None)
    return Readings(progress, [*plain.items()], gauges(game, tally, beats))


def limit_figures(play: Progress, clock: int, deadline: int) -> list[Figure]:
    shown = []
    if last := min(filter(None, (play.last_piece, play.whole.piece_limit)), default=0):
        shown.append((tr("Pieces left"), numbers.number(last - play.tally.pieces)))
    if deadline:
        shown.append((tr("Time left"), numbers.clock(max(0, deadline - clock))))
    if (play.level.rules.start_level and not deadline) or ranking(play.whole) in _BY_THE_CLOCK:
        shown.append((tr("Time"), numbers.clock(clock)))
    return shown


def draw_figures(
    p: Painter, column: Stack, shown: Sequence[Figure], live: Sequence[LiveFigure]
) -> None:
    """On one panel: at the head of a wide column, or the foot of a narrow one. They are smaller
    where there are too many for it, and the live ones give way first."""
    is_wide, room = column.rest.w > theme.SIDEBAR_S, column.rest.h - 2 * theme.S
    room *= _SHARE_OF_WIDE if is_wide else 1
    usual = theme.COMPACT if is_wide else theme.TALL + theme.XS
    pitch = min(usual, room / max(1, len(shown)))
    live = live[: max(0, int((room - pitch * len(shown)) // theme.TEXT_LINE))]
    if not (shown or live) or pitch < theme.ROOMY:
        return
    take = column.top if is_wide else column.bottom
    panel = take(pitch * len(shown) + theme.TEXT_LINE * len(live) + 2 * theme.S)
    scale = pitch / usual
    given = panel, tuple(title for title, _ in shown), tuple(live), pitch, scale, is_wide
    places = p.as_before(("figures", given), partial(_draw_steady, p, *given))
    size = (theme.SUBTITLE if is_wide else theme.FIGURE) * scale
    for (_, value), place in zip(shown, places, strict=True):
        p.figure(value, place, theme.TEXT, size, RIGHT)


def _draw_steady(
    p: Painter,
    panel: Box,
    titles: Sequence[str],
    live: Sequence[LiveFigure],
    pitch: float,
    scale: float,
    is_wide: bool,
) -> list[Box]:
    """All but the values, since a clock changes in every frame. Gives their places."""
    p.panel(panel)
    lines, places = Stack(panel.inset(min(theme.ROOMY, panel.w / 14), theme.S), 0), []
    for title in titles:
        line = lines.top(pitch)
        label, rest = line.columns(2) if is_wide else line.cut_top(theme.CAPTION * scale)
        caption(p, label, title, 0 if is_wide else RIGHT)
        places.append(rest)
    draw_live_figures(p, Stack(lines.rest.inset(0, -0.1), 0), live)
    return places
