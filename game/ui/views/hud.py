"""Where a well and all that stands beside it go."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from game.engine.match import Match
from game.engine.pieces.placement import Piece
from game.engine.play.hand import Tray
from game.engine.play.progress import Progress
from game.language import joined, tr
from game.render import theme
from game.text import numbers
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.views.figures import Readings, draw_figures, has_figures, readings
from game.ui.views.gauges import draw_gauges
from game.ui.views.goal_card import draw_goal_card
from game.ui.views.housing import housing_width
from game.ui.views.live_figures import LiveFigure
from game.ui.views.piece_boxes import (
    Scale,
    draw_hold,
    draw_next_of_tray,
    draw_previews,
    draw_refusal,
    draw_tray,
)
from game.ui.views.player_cards import draw_status, status_of
from game.ui.views.well_view import WellView

ABOUT, SIDE, GAP = 270, 144, theme.M
"""The widths of the column of words and of a column of pieces, and the gap between columns."""
NARROW_SIDE, _TRAY_SIDE, _WIDEST_ASIDE = 116, 200, 250
_HELD_HEIGHT = 108
NOWHERE = Box(0, 0, 0, 0)


class Margins(NamedTuple):
    """The width that a well must leave free beyond its previews."""

    right: int = 0
    wished: int = 0
    """One that it leaves if the well is no smaller for it."""


NO_MARGINS = Margins()


class Panel(NamedTuple):
    """What is written by one player's well."""

    title: str = ""
    """Over one of several wells."""
    live: Sequence[LiveFigure] = ()
    hold_key: str = ""
    name: str = ""
    """Over the goal: that of the level, and its place in a pack."""
    place: str = ""
    target: tuple[int, str] | None = None
    """The medal that is in sight, and what it takes."""
    state: str = ""
    """A word or two over one of several wells, such as "Reconnecting"."""
    wins: int = 0
    """For the foot of a small well."""


class Layout(NamedTuple):
    """Where things are around the own player's well."""

    about: Box
    """For words on the level: what the goal and any figures leave of the left column."""
    hold: Box | None = None
    tray: list[Box] = []  # noqa: RUF012
    aside: Box = NOWHERE
    """What is free on the right."""
    well: Box = NOWHERE
    under_next: Box = NOWHERE
    """What the previews leave of their column."""
    cards: Mapping[int, Box] = {}
    """Of the small wells, by their players."""
    strip: Box = NOWHERE
    """What is free at the top, in a match of several."""

    @property
    def low_aside(self) -> Box:
        """Under the previews, and as much wider as the right allows."""
        under = self.under_next
        return under._replace(w=max(under.w, min(_WIDEST_ASIDE, self.aside.right - under.x)))


class Columns(NamedTuple):
    about: Box | None
    """Several wells leave no room for it."""
    left: Box | None
    """For the hold and the figures. Without it, they go into the other two."""
    right: Box
    aside: Box


def columns_around(used: Box, box: Box, about: float, has_left: bool, right: float) -> Columns:
    """`about` and `right` are widths. All begin below the pause button."""
    top = max(box.y, theme.ITEM)
    whole = Box(box.x, top, box.w, box.bottom - top)
    before = Stack(whole._replace(w=used.x - GAP - box.x), GAP)
    after = Stack(whole.cut_left(used.right - box.x, GAP)[1], GAP)
    left = before.right(SIDE if about else right) if has_left else None
    pieces = after.left(right)
    aside = after.left(min(_WIDEST_ASIDE, after.rest.w)) if about else NOWHERE
    return Columns(before.right(about) if about else None, left, pieces, aside)


def draw_alone(p: Painter, view: WellView, box: Box, panel: Panel, margins: Margins) -> Layout:
    columns = view.placed(p, (box, margins), partial(_fit_alone, p, view, box, margins))
    layout = draw_player(p, view, columns, panel)
    plan = view.game.play.level.garbage
    if plan and plan.every_seconds:
        draw_meter(p, view)
    return layout


def draw_title(p: Painter, line: Box, title: str) -> None:
    if title:
        width = p.width_of(title, theme.SUBTITLE, True) + theme.XL
        p.panel(label := line.centred(min(width, line.w), line.h))
        p.text(title, label, size=theme.SUBTITLE, align=CENTRE, bold=True)


def draw_duel(
    p: Painter, match: Match, views: Sequence[WellView], own: int, box: Box, panels: Sequence[Panel]
) -> Layout:
    """Side by side, with the own well on the left."""
    layouts, players = {}, sorted(range(len(views)), key=lambda player: player != own)
    for player, column in zip(players, box.columns(len(views), theme.M), strict=True):
        view, panel = views[player], panels[player]
        title, rest = column.cut_top(theme.ROW, theme.XS)
        used = view.fit(p, rest.inset(NARROW_SIDE + theme.ROOMY, 0)).inset(GAP - theme.ROOMY, 0)
        draw_title(p, title, panel.title)
        columns = columns_around(used, rest, 0, True, NARROW_SIDE)
        layouts[player] = draw_player(p, view, columns, panel)
        draw_meter(p, view)
        draw_status(p, view.box, status_of(match, player, panel.state), dims=False)
    top = p.canvas.inset(theme.S).cut_top(theme.CONTROL)[0]
    return layouts[own]._replace(strip=top.centred(theme.BUTTON_M, top.h))


def _fit_alone(p: Painter, view: WellView, box: Box, margins: Margins) -> Columns:
    """The well is as large as it can be, and in the middle unless a side needs more room."""
    whole = view.game.play.whole
    about, side = ABOUT, _TRAY_SIDE if view.game.play.rules.tray else SIDE
    before, after = about + GAP, side + GAP + (margins.right and margins.right + GAP)
    width = view.fit(p, box.cut_left(before)[1].cut_right(after)[1]).w
    wants_left = has_figures(whole) or any(part.rules.hold for part in whole.parts)
    if has_left := wants_left and before + SIDE + GAP + width + after <= box.w:
        before += SIDE + GAP
    if margins.wished and before + width + (wished := side + margins.wished + 2 * GAP) <= box.w:
        after = max(after, wished)
    x = box.x + max(before, min((box.w - width) / 2, box.w - after - width))
    used = view.slide_to(p, x)
    columns = columns_around(used, box, about, has_left, side)
    if (left := columns.left) and not has_figures(whole):  # The hold stays by a low wall.
        drop = max(0, min(view.box.y - left.y, left.h / 2))
        return columns._replace(left=left.cut_top(drop)[1])
    return columns


def draw_meter(p: Painter, view: WellView) -> None:
    """Waiting garbage, as the rows that it will fill. It climbs the left post."""
    well, (waiting, rows) = view.box, view.waiting_garbage
    if waiting:
        post = max(theme.ROOMY, housing_width(well.w))
        track = Box(well.x - post, well.y, post, well.h)
        bar = track.cut_bottom(max(theme.S, min(well.h, rows * view.frame.cell)))[0]
        p.rect(bar.inset(-theme.OUTLINE), theme.TEXT, theme.SMALL_RADIUS)
        p.rect(bar, theme.HURT, theme.WALL)
        count = numbers.number(waiting, 4)
        width = p.width_of(count, theme.BODY, True) + theme.M
        label = Box(track.x, well.y - theme.TEXT_LINE - theme.S, width, theme.TEXT_LINE)
        p.rect(label, theme.ERROR, theme.ROUND)
        p.text(count, label, theme.GROUND, theme.BODY, CENTRE, True)


def draw_player(p: Painter, view: WellView, columns: Columns, panel: Panel) -> Layout:
    game = view.game
    view.draw(p)
    shown = readings(game, view.shown_tally, view.beats.shown)
    with p.side_by_side():
        layout = draw_sides(p, game.play, columns, panel, shown, game.play.has_room)
    free = Stack(layout.under_next, theme.S)
    if view.holds_all_clear:
        _draw_all_clear(p, free, view)
    view.tray = layout.tray
    if layout.hold and (refusal := view.hold_refusal):
        draw_refusal(p, layout.hold, min(1, 3 * refusal))
    return layout._replace(well=view.box, under_next=free.rest)


def _draw_all_clear(p: Painter, free: Stack, view: WellView) -> None:
    """Under the previews or, where they leave no room, under the well."""
    points, well = view.shown_tally.held_points, view.box
    bonus = joined("", ("+", numbers.number(points, 6))) if points else tr("A bonus")
    if free.rest.h < _HELD_HEIGHT:
        label = Box(well.x, well.bottom, well.w, theme.NOTE_LINE)
        p.rect(label, theme.GOLD, theme.ROUND)
        held = (
            tr("All clear: {points} held", points=bonus)
            if points
            else tr("All clear: a bonus held")
        )
        p.text(held, label, theme.GROUND, theme.FINE, CENTRE, True)
        return
    p.rect(panel := free.top(_HELD_HEIGHT), theme.GOLD, theme.RADIUS)
    lines = Stack(panel.inset(theme.XS, theme.S), 0)
    for text in (tr("All clear"), bonus):
        p.text(text, lines.top(theme.TITLE_LINE), theme.GROUND, theme.SUBTITLE, CENTRE, True)
    p.paragraph(tr("Paid with your next clear"), lines.rest, theme.GROUND, theme.FINE, CENTRE)


def draw_sides(
    p: Painter,
    play: Progress,
    columns: Columns,
    panel: Panel,
    shown: Readings,
    has_room: Callable[[Piece], bool] = lambda piece: True,
) -> Layout:
    """The goal, the hold and the figures on the left, and the pieces to come on the right."""
    about, right = Stack(columns.about or NOWHERE, theme.S), Stack(columns.right, theme.S)
    left = Stack(columns.left, theme.S) if columns.left else about
    scale, figures = Scale.of(p, play, min(SIDE, columns.right.w)), shown.figures
    if columns.about:
        draw_goal_card(p, about, play, panel.name, panel.place, shown.progress, panel.target)
    else:
        figures = [*((one.label, one.value) for one in shown.progress), *figures]
    hold, slots = None, []
    if isinstance(play.hand, Tray):
        draw_next_of_tray(p, play, right, scale)
        slots = draw_tray(p, play, play.hand, right, has_room)
    else:
        has_hold = play.level.rules.hold
        kept = (scale.hold_height + theme.S) * (has_hold and not columns.left)
        right.rest = right.rest.cut_bottom(kept)[1]
        draw_previews(p, play, right, scale)
        right.rest = right.rest.cut_bottom(-kept)[1]
        if has_hold:
            room = (left if columns.left else right).top(scale.hold_height)
            hold = draw_hold(p, play, room, scale, panel.hold_key)
    draw_gauges(p, left, shown.gauges)
    draw_figures(p, left, figures, panel.live)
    return Layout(about.rest, hold, slots, columns.aside, under_next=right.rest)
