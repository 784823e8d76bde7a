"""The boxes of pieces beside a well: the hold, the next pieces and the tray. None is left empty."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from game.engine.pieces.placement import Piece
from game.engine.play.hand import Tray
from game.engine.play.progress import Progress
from game.language import shown, tr, trc, whole
from game.render import theme
from game.render.outlines import drawn_as, piece_picture
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.keycaps import draw_keycaps, keycap_width
from game.ui.toolkit.painter import CENTRE, RIGHT, Painter
from game.ui.toolkit.widgets import caption
from game.ui.views.cells import draw_centred, draw_gallery

_COLUMN_PREVIEWS = 6
_QUEUE_PREVIEWS = 30
_HEADING = theme.BAR
_LARGEST_SLOT, _SMALL_SLOT = 110, 46
_HOLD, _NEXT = trc("beside the well", "Hold"), trc("beside the well", "Next")


class Scale(NamedTuple):
    """How a level's pieces are drawn in a column."""

    cell: float
    tallest: int
    gravity: str

    @classmethod
    def of(cls, p: Painter, play: Progress, width: float) -> "Scale":
        level = play.level
        largest, tallest = p.derived(play.level, "extent", lambda: play.level.shape_extent)
        gravity = drawn_as(level.board.grid, level.rules) if level.mode_traits.has_grid else "piece"
        return cls(min(theme.CELL_L, (width - theme.XL) / largest), tallest, gravity)

    @property
    def slot(self) -> float:
        return min(self.tallest * self.cell + theme.L, _LARGEST_SLOT)

    @property
    def hold_height(self) -> float:
        return _HEADING + self.slot


def _titled(p: Painter, box: Box, title: str) -> tuple[Box, Box]:
    """Gives the rest of the title's line, and all below it."""
    p.panel(box)
    line, rest = box.cut_top(_HEADING)
    width = p.width_of(shown(title).upper(), theme.FINE, True)
    label, beside = line.inset(theme.ROOMY, theme.S).cut_left(width, theme.XS)
    caption(p, label, title)
    return beside, rest.inset(theme.S, 0).cut_bottom(theme.S)[1]


def draw_hold(p: Painter, play: Progress, room: Box, scale: Scale, key: str) -> Box | None:
    """While it is empty, it is only a label with its key, for as long as that key does anything."""
    hand = play.hand
    if not (hand.held or (key and hand.upcoming(1))):
        return None
    title = p.width_of(shown(_HOLD).upper(), theme.FINE, True) + theme.XS + 2 * theme.ROOMY
    is_long = title + keycap_width(p, key, theme.TEXT_LINE) > room.w + theme.S
    box = room if hand.held else room._replace(h=_HEADING + theme.COMPACT * is_long)

    def draw() -> None:
        beside, slot = _titled(p, box, _HOLD)
        if key and not is_long:
            draw_keycaps(p, beside, [key], RIGHT)
        elif key and not hand.held:
            draw_keycaps(p, slot, [key], CENTRE)
        if hand.held:
            opacity = 0.35 if hand.hold_used else 1
            draw_centred(p, piece_picture(hand.held, 0), slot, scale.cell, scale.gravity, opacity)

    p.as_before(("hold", box, scale, key, hand.held, hand.hold_used), draw)
    return box


def draw_refusal(p: Painter, hold: Box, opacity: float) -> None:
    color = theme.faded(theme.ERROR, opacity)
    p.rect(hold, color, theme.RADIUS, theme.WALL)
    label = hold.cut_bottom(theme.TITLE_LINE if hold.h > _HEADING else hold.h)[0]
    p.rect(label, color, theme.RADIUS)
    p.text(tr("No room"), label, theme.faded(theme.GROUND, opacity), theme.SMALL, CENTRE, True)


def draw_tray(
    p: Painter, play: Progress, tray: Tray, column: Stack, has_room: Callable[[Piece], bool]
) -> list[Box]:
    """Gives its slots."""
    shown = [
        piece if index != tray.picked or play.piece else None
        for index, piece in enumerate(tray.slots)
    ]
    box, count = column.rest, len(shown)
    largest = p.derived(play.level, "extent", lambda: play.level.shape_extent)[0]

    def side_with(columns: int) -> float:
        down = (box.h - _HEADING - theme.S) / ceil(count / columns)
        return min((box.w - 2 * theme.S) / columns, down)

    columns = max((1, 2, 3), key=side_with)
    rows = ceil(count / columns)
    panel = column.top(_HEADING + theme.S + rows * min(_LARGEST_SLOT, side_with(columns)))
    if not any(shown):
        return []
    slots = _titled(p, panel, tr("Pick one"))[1].grid(columns, rows, theme.XS)[:count]
    for index, (piece, slot) in enumerate(zip(shown, slots, strict=True)):
        if not piece:
            continue
        is_picked, inside = index == tray.picked, slot.inset(theme.SNUG)
        p.rect(slot, theme.ACCENT_DIM if is_picked else theme.WELL, theme.SMALL_RADIUS)
        if is_picked:
            p.rect(slot, theme.ACCENT, theme.SMALL_RADIUS, theme.OUTLINE)
        if index < 9:
            corner = inside.cut_top(theme.ROOMY)[0]
            p.text(str(index + 1), corner, theme.MUTED, theme.TINY, bold=True)
        cell = min(theme.CELL_L, min(inside.w, inside.h) / largest)
        opacity = 1 if has_room(piece) else 0.25
        draw_centred(p, piece_picture(piece, 0), inside, cell, opacity=opacity)
    return slots


def draw_next_of_tray(p: Painter, play: Progress, column: Stack, scale: Scale) -> None:
    if coming := [piece_picture(one, 0) for one in play.hand.upcoming(play.level.rules.previews)]:
        inside = _titled(p, column.bottom(_HEADING + _LARGEST_SLOT), _NEXT)[1]
        draw_gallery(p, coming, inside, theme.CELL_S, scale.gravity)


def draw_previews(p: Painter, play: Progress, column: Stack, scale: Scale) -> None:
    level = play.level
    left = len(level.queue or ()) - play.hand.dealt
    waiting = level.rules.previews if level.queue is None or level.rules.hide_queue else left
    pieces = tuple(play.hand.upcoming(min(waiting, _QUEUE_PREVIEWS)))
    if pieces:
        large = len(pieces) if len(pieces) <= _COLUMN_PREVIEWS else _COLUMN_PREVIEWS - 2
        height = _HEADING + theme.S + scale.slot * large + _SMALL_SLOT * (len(pieces) - large)
        box, count = column.top(min(column.rest.h, height)), whole(left) if level.queue else ""
        given = box, scale, pieces[:large], pieces[large:], count, waiting > len(pieces)
        p.as_before(("next", given), partial(_draw_next, p, *given))


def _draw_next(
    p: Painter,
    box: Box,
    scale: Scale,
    large: Sequence[Piece],
    small: Sequence[Piece],
    count: str,
    has_more: bool,
) -> None:
    first, rest = ([piece_picture(one, 0) for one in each] for each in (large, small))
    beside, inside = _titled(p, box, _NEXT)
    p.text(count, beside, theme.TEXT, theme.LABEL, RIGHT, True)
    if rest:
        inside, more = inside.cut_top(min(inside.h * 0.6, scale.slot * len(first)), theme.S)
        if has_more:
            note, more = more.cut_bottom(theme.CAPTION)
            p.text(tr("Pause to see all"), note, theme.MUTED, theme.TINY, CENTRE)
        draw_gallery(p, rest, more, theme.CELL_S, scale.gravity)
    for picture, slot in zip(first, inside.rows(len(first)), strict=True):
        cell = min(scale.cell, (slot.h - theme.S) / scale.tallest)
        draw_centred(p, picture, slot, cell, scale.gravity)
