"""How well a game is being played, in small lines beside its well."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.ranking import BY_PIECES, BY_TIME
from game.engine.timing.game import Game
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.language import decimal, tr, trc
from game.render import theme
from game.replays.any_match import AnyGame
from game.replays.lead import lead_over
from game.replays.review import Review
from game.replays.statistics import Moment, Statistics, is_steered_freely
from game.text import numbers
from game.text.results import lead_text
from game.ui.toolkit.box import Stack
from game.ui.toolkit.painter import RIGHT, Painter

_STEADY_FOR = TICKS_PER_SECOND // 4
"""A figure that changed in every frame could not be read."""


class LiveFigure(NamedTuple):
    label: str
    value: str
    color: str = theme.TEXT


def _steady_clock(game: AnyGame, statistics: Statistics) -> int:
    return max(statistics.latest.clock, game.clock - game.clock % _STEADY_FOR)


def skill_figures(game: AnyGame, statistics: Statistics, now: Moment) -> list[LiveFigure]:
    """Only those that the level gives a meaning."""
    level = game.play.level
    if not isinstance(game, Game) or statistics.ranked_by == BY_PIECES:
        return []
    rules, is_duel = level.rules, game.play.whole.mode_traits.has_opponent
    is_raced = is_duel or statistics.ranked_by == BY_TIME or game.deadline
    attacks = (is_duel or rules.attack_table) and not rules.never_clears
    shown = {
        LiveFigure(tr("Pieces/s"), decimal(now.pieces_per_second, ".2f")): is_raced
        or (game.speed_level and not rules.hovers),
        LiveFigure(tr("Attack/min"), numbers.number(round(now.attack_per_minute), 4)): attacks,
        LiveFigure(tr("Keys/piece"), decimal(now.keys_per_piece, ".1f")): not rules.hovers,
        LiveFigure(tr("Wasted keys"), numbers.number(now.wasted, 4)): not is_duel
        and is_steered_freely(level, game.speed_level),
    }
    return [figure for figure, applies in shown.items() if applies]


def lead_figure(game: AnyGame, statistics: Statistics, other: Review) -> LiveFigure:
    lead = lead_over(other, statistics, _steady_clock(game, statistics))
    color = theme.ACCENT if lead.amount > 0 else theme.ERROR if lead.amount else theme.TEXT
    label = (
        tr("Ahead")
        if lead.amount > 0
        else tr("Behind")
        if lead.amount
        else trc("neither ahead nor behind", "Even")
    )
    return LiveFigure(label, lead_text(statistics.level, lead, statistics.ranked_by), color)


def live_figures(game: AnyGame, statistics: Statistics) -> list[LiveFigure]:
    now = statistics.latest._replace(clock=_steady_clock(game, statistics))
    return skill_figures(game, statistics, now)


def draw_live_figures(p: Painter, column: Stack, shown: Sequence[LiveFigure]) -> None:
    """From the bottom, as many as have room. The first are the last to be left out."""
    shown = shown[: max(0, int(column.rest.h // theme.TEXT_LINE))]
    if not shown:
        return
    lines = column.bottom(theme.TEXT_LINE * len(shown)).rows(len(shown))
    for (label, value, color), line in zip(shown, lines, strict=True):
        p.text(label, line, theme.MUTED, theme.FINE)
        room = line.cut_left(p.width_of(label, theme.FINE), theme.XS)[1]
        p.figure(value, room, color, theme.LABEL, RIGHT)
