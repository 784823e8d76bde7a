"""A level's backdrop, cell style and music, beside a picture of them."""

from typing import get_args

from editor.model.edit_session import EditSession
from game.engine.board.board import Board
from game.engine.rules.level import Level
from game.formats.model.look import BackdropName, CellStyle, TrackName
from game.render import theme
from game.render.outlines import shape_picture
from game.render.scenery.selection import scenery_of
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import caption
from game.ui.views.backdrop import Backdrop
from game.ui.views.cells import draw_gallery
from game.ui.views.model_fields import Fields

_MOST_SHAPES = 8
_CHOICES = (
    ("Backdrop", "backdrop", BackdropName, "To suit the rules"),
    ("Cells", "cells", CellStyle, "The usual"),
    ("Music", "music", TrackName, "The player's"),
)


def _pictures_of(level: Level) -> list[Board]:
    return [shape_picture(one, 0, level.rules.colors) for one in level.dealt_shapes[:_MOST_SHAPES]]


def build_look(ui: Ui, session: EditSession, box: Box) -> None:
    p = ui.p
    side, picture = box.cut_left(theme.FIELD_XL, theme.L)
    column = Stack(side, theme.SNUG)
    caption(p, column.top(theme.CAPTION), "Look and sound")
    fields = Fields(ui, session.level.look, lambda new: session.set_fields("Look", look=new))
    for label, field, names, unset in _CHOICES:
        options = {name: name.replace("-", " ").title() for name in get_args(names)}
        by_itself = "The pack's" if getattr(session.pack_look, field) else unset
        first = "The level's" if session.stage else by_itself
        fields.options(column, label, field, {None: first} | options)
    if not session.play_key():
        p.paragraph("To see the look, draw a shape and mend any errors.", picture)
        return
    level, look = session.engine_level(), session.look
    part = level.parts[session.place.stage or 0]
    shapes = p.derived(part, "look", lambda: _pictures_of(part))
    with p.clipped(picture):
        Backdrop(scenery_of(level, look), 1).draw(p, picture)
        p.cell_style = look.cells
        draw_gallery(p, shapes, picture.inset(theme.XL), theme.CELL_XL)
        p.cell_style = None
