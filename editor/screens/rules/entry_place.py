"""Picking the place where pieces enter, in a picture of the well."""

from functools import partial

from editor.model.edit_session import EditSession
from game.engine.board.grid import Point
from game.language import tr
from game.render import theme
from game.render.opening_board import opening_of
from game.systems.keys import ARROWS, Key
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Control, Pointer
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption
from game.ui.views.cells import Frame, draw_cells, draw_entry_mark, draw_well

_ABOVE = -1
"""The row just over the well."""
_FROM_ABOVE = tr(
    "Pieces come in over the middle of the well. To have them enter somewhere else, click that "
    "place in the well."
)
_MARKED = tr(
    "Each piece enters with the cell that it turns about on the cross. If it has no room there, "
    "the game is lost. Click another place to move the cross."
)


def build_entry_place(ui: Ui, session: EditSession, box: Box) -> None:
    p, level = ui.p, session.level
    place, width, height = level.rules.entry_at, level.well.width, level.well.height
    side, picture = box.cut_left(theme.FIELD_XL, theme.L)
    column = Stack(side, theme.SNUG)

    def change(to: Point | None) -> None:
        session.set_rules(level.rules.changed(entry_at=to))

    mark = partial(change, place or ((width - 1) // 2, 0))
    caption(p, column.top(theme.CAPTION), tr("Where pieces enter"))
    above, marked = column.top(theme.ROW).columns(2, theme.XS)
    # A stage can move the level's place, but a file has no way to take it away.
    can_unset = not (session.stage and session.whole_level.rules.entry_at)
    unset = partial(change, None) if can_unset else None
    button(ui, above, "entry:above", tr("From above"), unset, chosen=not place)
    button(ui, marked, "entry:marked", tr("At a marked place"), mark, chosen=bool(place))
    p.paragraph(_MARKED if place else _FROM_ABOVE, column.rest.inset(0, theme.XS), size=theme.SMALL)
    board, _, gravity, linked = p.derived(level, "opening", lambda: opening_of(level))
    frame = Frame.fitting(p, picture.inset(theme.S), width, height + 1, theme.CELL_XL)
    draw_well(p, frame, width, height)
    draw_cells(p, board, gravity, frame, board.grid.well, linked=linked)
    draw_entry_mark(p, frame, board.grid, place)

    def inside(x: int, row: int) -> Point:
        return max(0, min(x, width - 1)), max(_ABOVE, min(row, height - 1))

    def place_at(x: float, y: float) -> Point:
        across, up = frame.cell_at(x, y)
        return inside(across, height - 1 - up)

    def press(pointer: Pointer) -> None:
        change(place_at(pointer.x, pointer.y))

    def on_key(key: Key) -> bool:
        """At an edge, an arrow goes on to the next control."""
        if not place or key.chord not in ARROWS:
            return False
        dx, dy = ARROWS[key.chord]
        if (to := inside(place[0] + dx, place[1] + dy)) != place:
            change(to)
        return to != place

    if ui.hovered("entry_at"):
        x, row = place_at(*ui.mouse)
        p.rect(frame.box(x, height - 1 - row), theme.ACCENT, 0, theme.OUTLINE)
    tip = tr("Enter marks a place, and the arrows move it") if ui.by_keyboard else ""
    ui.add(Control("entry_at", frame.box(0, 0, width, height + 1), mark, press, on_key, tip=tip))
