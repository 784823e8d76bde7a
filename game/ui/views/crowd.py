"""One large well, with those of the other players small beside it."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from game.engine.match import Match
from game.engine.ranking import ranking
from game.engine.rules.lock import REACHED_GOAL
from game.engine.timing.game import Game
from game.language import tr
from game.render import theme
from game.text import numbers
from game.text.results import result_text
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.views.figures import readings
from game.ui.views.gauges import Gauge
from game.ui.views.hud import (
    NARROW_SIDE,
    NOWHERE,
    SIDE,
    Columns,
    Layout,
    Panel,
    draw_meter,
    draw_player,
    draw_title,
)
from game.ui.views.player_cards import (
    PlayerCard,
    PlayerStatus,
    card_boxes,
    draw_card,
    draw_status,
    least_width,
    picture_on,
    status_of,
)
from game.ui.views.small_well import SmallWell
from game.ui.views.well_view import WellView

_GOAL_WIDTH = 224
_GAP, _APART = theme.ROOMY, theme.L
_SHARE_FOR_EACH, _LARGEST_SHARE = 0.17, 0.33
"""Of the width, that the small wells get even from a wide large one."""
_SMALL, _ONLY_RIVAL = 0.58, 0.9
"""The most that another's well may be of the large one's width."""


class _Arrangement(NamedTuple):
    title: Box
    columns: Columns
    cards: list[Box]
    strip: Box


def _arrange(p: Painter, large: WellView, box: Box, count: int, is_battle: bool) -> _Arrangement:
    """The whole is in the middle of the box."""
    side = SIDE if large.game.play.rules.tray else NARROW_SIDE
    left = NARROW_SIDE if is_battle else _GOAL_WIDTH
    title, body = box.cut_top(theme.ROW, theme.S)
    top = max(body.y, theme.ITEM)  # Below the pause button.
    under = Box(box.x, top, box.w, box.bottom - top)
    aspect = large.rows / large.game.board.grid.width
    share = min(_LARGEST_SHARE, _SHARE_FOR_EACH * count)
    others = max(least_width(count, under.h, aspect), share * box.w)
    used = large.fit(p, body.cut_left(left, _GAP)[1].cut_right(side + _APART + others, _GAP)[1])
    own = left + used.w + side + 2 * _GAP
    widest = used.w * (_SMALL if count > 1 else _ONLY_RIVAL)
    cards = card_boxes(under.cut_left(own, _APART)[1], count, aspect, widest)
    width = max(card.right for card in cards) - cards[0].x
    shift = (box.w - own - _APART - width) / 2
    used = large.slide_to(p, box.x + shift + left + _GAP)
    before = under._replace(x=box.x + shift, w=left)
    after = under._replace(x=used.right + _GAP, w=side)
    cards = [card._replace(x=card.x + shift) for card in cards]
    columns = Columns(None if is_battle else before, before if is_battle else None, after, NOWHERE)
    strip = title._replace(x=after.x, w=min(box.right - theme.BAR, cards[0].x + width) - after.x)
    return _Arrangement(title._replace(x=used.x, w=used.w), columns, cards, strip)


def progress_of(game: Game) -> Gauge | None:
    """Towards the first goal that is not met yet. Past the finish, it is the result."""
    if game.end == REACHED_GOAL:
        return Gauge("", result_text(game.attempt, ranking(game.play.whole)), 1, theme.ACCENT)
    play, stages = game.play, len(game.play.whole.stages)
    if stages and play.whole.is_open_ended:
        return Gauge(tr("Score"), numbers.number(game.score, 10), 0, theme.ACCENT, 0)
    if stages:
        number = play.stage_number
        return Gauge(
            "",
            tr("Stage {number} / {count}", number=number + 1, count=stages),
            number / stages,
            theme.ACCENT,
        )
    shown = readings(game, play.tally, ())
    if shown.progress:
        gauge = next((one for one in shown.progress if one.share < 1), shown.progress[-1])
        counts_down = gauge.parts and gauge.value.isdigit()
        return gauge._replace(value=tr("{count} left", count=gauge.value)) if counts_down else gauge
    title, value = next(iter(shown.figures), ("", ""))
    return Gauge(title, value, 0, theme.ACCENT, 0) if value else None


def _card(match: Match, large: int, player: int, panel: Panel) -> PlayerCard:
    if not match.is_battle:
        return PlayerCard(panel.title, progress_of(match.games[player]), panel.wins)
    are_in = not (match.games[large].end or match.games[player].end)
    is_target, is_aiming = match.targets[large] == player, match.targets[player] == large
    return PlayerCard(panel.title, None, panel.wins, are_in and is_target, are_in and is_aiming)


def draw_small_wells(
    p: Painter, shown: Sequence[tuple[SmallWell, Box, PlayerCard, PlayerStatus]], dims: bool = True
) -> None:
    """Like things are drawn together, so that they take a few batches however many they are."""
    with p.side_by_side():
        for well, box, card, _ in shown:
            draw_card(p, box, card)
            well.fit(p, picture_on(box))
    for well, *_ in shown:
        well.draw_ground(p)
    for well, box, _, status in shown:
        well.draw_cells(p)
        if not status.has_ended:
            well.draw_meter(p)
        if any(status):
            draw_status(p, picture_on(box), status, dims)


def draw_crowd(
    p: Painter,
    match: Match,
    large: int,
    view: WellView,
    small: Mapping[int, SmallWell],
    box: Box,
    panels: Sequence[Panel],
) -> Layout:
    """`view` is the well of player `large`."""
    given = box, len(small), match.is_battle
    title, columns, cards, strip = view.placed(p, given, partial(_arrange, p, view, *given))
    draw_title(p, title, panels[large].title)
    layout = draw_player(p, view, columns, panels[large])
    draw_meter(p, view)
    draw_status(p, view.box, status_of(match, large, panels[large].state), dims=False)
    shown = [
        (well, card, _card(match, large, n, panels[n]), status_of(match, n, panels[n].state))
        for (n, well), card in zip(small.items(), cards, strict=True)
    ]
    draw_small_wells(p, shown)
    return layout._replace(cards=dict(zip(small, cards, strict=True)), strip=strip)
