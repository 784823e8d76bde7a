"""A well with its hold, previews and figures beside it."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from game.engine.pieces.placement import Piece
from game.engine.play.hand import Tray
from game.engine.play.progress import Progress
from game.render import theme
from game.render.outlines import drawn_as, piece_picture
from game.text import numbers
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.toolkit.widgets import caption
from game.ui.views.cells import draw_centred, draw_gallery
from game.ui.views.figures import Figure, draw_figures, figures
from game.ui.views.gauges import Gauge, draw_gauges, gauges
from game.ui.views.live_figures import LiveFigure, draw_live_figures
from game.ui.views.well_view import WellView

_COLUMN_PREVIEWS = 6
_QUEUE_PREVIEWS = 30
_HOLD_HEIGHT, _HELD_HEIGHT = 132, 108
SIDE, _NARROW_SIDE, _WORDS = 148, 120, 250
NOWHERE = Box(0, 0, 0, 0)


class Margins(NamedTuple):
    """The widths that a well must leave free, beyond its hold and previews."""

    left: int = 0
    right: int = 0
    wished: int = 0
    """On the right, if the well is no smaller for it."""


NO_MARGINS = Margins()


class Panel(NamedTuple):
    """What is written by one player's well."""

    title: str = ""
    live: Sequence[LiveFigure] = ()


class Layout(NamedTuple):
    """Where things are around the own player's well."""

    about: Box
    """For words on the level: on the left or, beside a wide well, under the hold."""
    hold: Box | None = None
    tray: list[Box] = []  # noqa: RUF012
    aside: Box = NOWHERE
    """What is free on the right."""
    well: Box = NOWHERE
    under_next: Box = NOWHERE
    """What the previews leave of their column."""


def titled_panel(p: Painter, box: Box, title: str) -> Box:
    p.rect(box, theme.PANEL, theme.RADIUS)
    top, rest = box.inset(theme.S).cut_top(theme.CAPTION, theme.XS)
    caption(p, top, title, CENTRE)
    return rest


def draw_match(
    p: Painter,
    views: Sequence[WellView],
    own: int,
    box: Box,
    panels: Sequence[Panel],
    margins: Margins,
) -> Layout:
    if len(views) == 1:
        layout = _draw_player(p, views[own], box, SIDE, panels[own].live, margins)
        plan = views[own].game.play.level.garbage
        if plan and plan.every_seconds:
            _draw_meter(p, views[own])
        return layout
    layouts = []
    for view, panel, column in zip(views, panels, box.columns(len(views), theme.L), strict=True):
        title, rest = column.cut_top(theme.TITLE_LINE, theme.XS)
        p.text(panel.title, title, size=theme.SUBTITLE, align=CENTRE, bold=True)
        layouts.append(_draw_player(p, view, rest, _NARROW_SIDE, panel.live, NO_MARGINS))
        _draw_meter(p, view)
    return layouts[own]._replace(about=NOWHERE, aside=NOWHERE)


def _draw_meter(p: Painter, view: WellView) -> None:
    """Waiting garbage, as the rows that it will fill."""
    game, grid = view.game, view.game.board.grid
    well = view.box
    track = Box(well.x - 13, well.y, 7, well.h)
    p.rect(track, theme.PANEL, theme.WALL)
    in_a_row = grid.width if game.play.rules.drops_garbage else 1
    if waiting := game.waiting_garbage + game.coming_garbage * in_a_row:
        rows = min(waiting, grid.height * in_a_row) / in_a_row
        bar = track.cut_bottom(max(6, min(well.h, rows * view.frame.cell)))[0]
        p.rect(bar, theme.ERROR, theme.WALL)
        count = numbers.number(waiting, 4)
        width = p.width_of(count, theme.BODY) + theme.M
        label = Box(well.x - width, well.y - theme.TEXT_LINE - theme.XS, width, theme.TEXT_LINE)
        p.rect(label, theme.ERROR, theme.ROUND)
        p.text(count, label, theme.GROUND, theme.BODY, CENTRE, True)


def _fit(p: Painter, view: WellView, box: Box, margins: Margins) -> Box:
    """In the middle, unless that leaves too little on a side."""
    used = view.fit(p, box)
    left, right, wished = (width and width + theme.M for width in margins)
    if (box.w - used.w) / 2 >= max(left, right, wished):
        return used
    if wished > right and box.w - left - wished >= used.w:
        right = wished
    elif (box.w - used.w) / 2 >= max(left, right):
        return used
    return view.fit(p, box.cut_left(left)[1].cut_right(right)[1])


def _draw_player(
    p: Painter, view: WellView, box: Box, side: float, live: Sequence[LiveFigure], margins: Margins
) -> Layout:
    game = view.game
    gap = theme.L if side == SIDE else 19
    used = _fit(p, view, box.inset(side + gap, 0), margins)
    height = min(box.h, max(view.frame.cell * game.board.grid.height, 560))
    bottom = min(box.bottom, max(used.bottom + 3, box.cy + height / 2))
    left = Box(used.x - gap - side, bottom - height, side, height)
    view.draw(p)
    right = left._replace(x=used.right + gap)
    width = min(left.x - box.x - theme.M, max(margins.left, _WORDS))
    bars = gauges(game, view.shown_tally, view.beats.shown)
    # Beside a wide well the level's words share the left column, and need it more.
    is_shared = side == SIDE and width < side and not game.play.rules.tray
    shown, has_room = figures(game), game.play.has_room
    layout = draw_sides(p, game.play, shown, () if is_shared else live, left, right, has_room, bars)
    free = Stack(layout.under_next, theme.S)
    if view.holds_all_clear:
        _draw_all_clear(p, free, view)
    if is_shared:
        has_place = free.rest.h >= theme.TEXT_LINE * len(live)
        draw_live_figures(p, column := free if has_place else Stack(layout.about, theme.S), live)
        layout = layout if has_place else layout._replace(about=column.rest)
    view.tray = layout.tray
    if (refusal := view.hold_refusal) and not game.play.rules.tray:
        _draw_refusal(p, left._replace(h=_HOLD_HEIGHT), min(1, 3 * refusal))
    about = left._replace(x=left.x - theme.M - width, w=width) if width >= side else layout.about
    width = min(box.right - right.right - theme.M, _WORDS)
    aside = right._replace(x=right.right + theme.M, w=width)
    return layout._replace(about=about, aside=aside, well=view.box, under_next=free.rest)


def _draw_all_clear(p: Painter, free: Stack, view: WellView) -> None:
    """Under the previews or, where they leave no room, under the well."""
    points, well = view.shown_tally.held_points, view.box
    bonus = f"+{numbers.number(points, 6)}" if points else "A bonus"
    if free.rest.h < _HELD_HEIGHT:
        label = Box(well.x, well.bottom, well.w, theme.NOTE_LINE)
        p.rect(label, theme.GOLD, theme.ROUND)
        p.text(f"All clear: {bonus.lower()} held", label, theme.GROUND, theme.FINE, CENTRE, True)
        return
    p.rect(panel := free.top(_HELD_HEIGHT), theme.GOLD, theme.RADIUS)
    lines = Stack(panel.inset(theme.XS, theme.S), 0)
    for text in ("All clear", bonus):
        p.text(text, lines.top(theme.TITLE_LINE), theme.GROUND, theme.SUBTITLE, CENTRE, True)
    for text in ("comes with", "your next clear"):
        p.text(text, lines.top(theme.NOTE_LINE), theme.GROUND, theme.FINE, CENTRE)


def _draw_refusal(p: Painter, hold: Box, opacity: float) -> None:
    color = theme.faded(theme.ERROR, opacity)
    p.rect(hold, color, theme.RADIUS, theme.WALL)
    label = hold.cut_bottom(theme.TITLE_LINE)[0]
    p.rect(label, color, theme.RADIUS)
    p.text("No room", label, theme.faded(theme.GROUND, opacity), theme.SMALL, CENTRE, True)


def draw_sides(
    p: Painter,
    play: Progress,
    shown: list[Figure],
    live: Sequence[LiveFigure],
    left: Box,
    right: Box,
    has_room: Callable[[Piece], bool] = lambda piece: True,
    bars: Sequence[Gauge] = (),
) -> Layout:
    """The hold and figures on the left, and the pieces to come."""
    level = play.level
    largest, tallest = p.derived(play.whole, "extent", lambda: play.whole.shape_extent)
    gravity = drawn_as(level.board.grid, level.rules) if level.mode_traits.has_grid else "piece"
    cell = min(24, (left.w - 28) / largest)
    column = Stack(left, theme.S)
    if isinstance(play.hand, Tray):
        if coming := [
            piece_picture(piece, 0) for piece in play.hand.upcoming(level.rules.previews)
        ]:
            inside = titled_panel(p, column.top(_HOLD_HEIGHT), "Next")
            draw_gallery(p, coming, inside, theme.CELL_S, gravity)
        draw_gauges(p, column, bars)
        draw_figures(p, column, shown)
        draw_live_figures(p, column, live)
        return Layout(column.rest, tray=_draw_tray(p, play, play.hand, right, largest, has_room))
    if hold := column.top(_HOLD_HEIGHT) if level.rules.hold else None:
        slot = titled_panel(p, hold, "Hold")
        if play.hand.held:
            opacity = 0.35 if play.hand.hold_used else 1
            draw_centred(
                p, piece_picture(play.hand.held, 0), slot.inset(theme.XS), cell, gravity, opacity
            )
    draw_gauges(p, column, bars)
    draw_figures(p, column, shown)
    draw_live_figures(p, column, live)
    used = _draw_previews(p, play, right, cell, tallest, gravity)
    return Layout(column.rest, hold, under_next=right.cut_top(used, theme.S)[1])


def _draw_tray(
    p: Painter,
    play: Progress,
    tray: Tray,
    box: Box,
    largest: int,
    has_room: Callable[[Piece], bool],
) -> list[Box]:
    count = len(tray.slots)
    columns = 1 if count <= 5 else 2 if count <= 16 else 3
    rows, heading = ceil(count / columns), theme.CAPTION + theme.XS + 2 * theme.S
    box = box.cut_top(max(0, theme.ITEM - box.y))[1]  # The pause button is in that corner.
    panel = box._replace(h=min(box.h, heading + rows * box.w / columns))
    slots = titled_panel(p, panel, "Pick one").grid(columns, rows, theme.XS)[:count]
    for index, (piece, slot) in enumerate(zip(tray.slots, slots, strict=True)):
        is_picked = index == tray.picked
        if not piece or (is_picked and not play.piece):
            continue
        p.rect(slot, theme.ACCENT_DIM if is_picked else theme.WELL, theme.SMALL_RADIUS)
        if is_picked:
            p.rect(slot, theme.ACCENT, theme.SMALL_RADIUS, theme.OUTLINE)
        if index < 9:
            p.text(
                str(index + 1),
                slot.inset(theme.XS).cut_top(theme.ROOMY)[0],
                theme.MUTED,
                theme.TINY,
            )
        inside = slot.inset(theme.XS)
        cell = min(theme.CELL_L, min(inside.w, inside.h) / largest)
        draw_centred(
            p, piece_picture(piece, 0), inside, cell, opacity=1 if has_room(piece) else 0.25
        )
    return slots


def _draw_previews(
    p: Painter, play: Progress, right: Box, cell: float, tallest: int, gravity: str
) -> float:
    """Gives the height that they take."""
    level = play.level
    left = len(level.queue or ()) - play.hand.dealt
    waiting = level.rules.previews if level.queue is None or level.rules.hide_queue else left
    pieces = [
        piece_picture(piece, 0) for piece in play.hand.upcoming(min(waiting, _QUEUE_PREVIEWS))
    ]
    if not pieces:
        return max(0, theme.ITEM - right.y)  # The pause button is in that corner.
    pitch = min(tallest * cell + 26, 120)
    first = pieces[: _COLUMN_PREVIEWS - 2 if len(pieces) > _COLUMN_PREVIEWS else None]
    rest = pieces[len(first) :]
    panel = right if rest else right._replace(h=min(right.h, 44 + pitch * len(first)))
    inside = titled_panel(p, panel, "Next" if level.queue is None else f"Next {left:,}")
    if rest:
        inside, more = inside.cut_top(min(inside.h / 2, pitch * len(first)), theme.S)
        if waiting > len(pieces):
            note, more = more.cut_bottom(theme.CAPTION)
            p.text("Pause to see all", note, theme.MUTED, theme.TINY, CENTRE)
        draw_gallery(p, rest, more._replace(h=min(more.h, 46 * len(rest))), theme.CELL_S, gravity)
    for picture, slot in zip(first, inside.rows(len(first)), strict=True):
        draw_centred(p, picture, slot, min(cell, (slot.h - 8) / tallest), gravity)
    return panel.h
