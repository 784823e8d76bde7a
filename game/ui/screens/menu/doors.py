"""The large buttons of the menus, each with a picture and a line on what lies behind it."""

from typing import NamedTuple

from game.render import theme
from game.render.art import emblem
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Do
from game.ui.toolkit.painter import CENTRE, RIGHT
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import card, progress_bar
from game.ui.views.cells import draw_centred
from game.ui.views.medal_views import draw_medal_badge
from game.ui.views.mode_progress import TileNote

_NO_NOTE = TileNote()
_PICTURE = 84
_HEIGHT_A_LINE = 90


class Door(NamedTuple):
    id: str
    label: str
    about: str
    drawing: str
    """As `emblem` reads it."""
    do: Do


def wide_door(ui: Ui, box: Box, door: Door, is_main: bool, note: TileNote = _NO_NOTE) -> None:
    p = ui.p
    card(ui, box, door.id, door.do, chosen=is_main)
    row = Stack(box.inset(theme.M, theme.ROOMY), theme.M)
    draw_centred(p, emblem(door.drawing), row.left(_PICTURE), theme.CELL_M)
    arrow = row.right(theme.ICON_L)
    ink = theme.ACCENT if is_main or ui.hovered(door.id) else theme.FAINT
    p.icon("play" if is_main else "right", arrow.cx, arrow.cy, ink, theme.ICON_L)
    title, line = row.rest.centred(row.rest.w, min(row.rest.h, theme.ITEM)).cut_top(theme.ROW)
    if note.text:
        tally, title = title.cut_right(theme.FIELD_M, theme.S)
        p.text(note.text, tally, theme.GOLD, theme.LABEL, RIGHT)
    p.text(door.label, title, theme.ACCENT if is_main else theme.TEXT, theme.FIGURE, bold=True)
    p.text(door.about, line, theme.MUTED, theme.LABEL)


def tall_door(ui: Ui, box: Box, door: Door, note: TileNote = _NO_NOTE) -> None:
    p = ui.p
    card(ui, box, door.id, door.do)
    column = Stack(box.inset(theme.M, theme.ROOMY), theme.XS)
    if note.share is not None:
        progress_bar(p, box.inset(theme.M, theme.S).cut_bottom(theme.XS)[0], note.share)
    p.text(note.text, column.bottom(theme.CAPTION), theme.ACCENT, theme.SMALL, CENTRE)
    about = column.bottom(theme.lines(max(2, int(box.h // _HEIGHT_A_LINE)), theme.BODY))
    p.paragraph(door.about, about, align=CENTRE)
    p.text(door.label, column.bottom(theme.COMPACT), size=theme.LARGE, align=CENTRE, bold=True)
    draw_centred(p, emblem(door.drawing), column.rest.inset(theme.S), theme.CELL_XL)
    draw_medal_badge(p, box, note.medal)
