"""The Shapes tab: the list, the canvas, and the chosen shape's properties."""

from collections.abc import Callable
from functools import partial
from typing import Any

from editor.model.drafts import blank_shape, is_blank, shapes_in
from editor.model.shape_canvas import with_sound_drawings
from editor.model.shapes.brush_colors import with_own_color
from editor.model.shapes.inks import OWN_COLOR
from editor.model.shapes.pictures import shape_picture_in
from editor.model.shapes.set_edits import with_added, with_order, without_shape
from editor.screens.parts.colors import swatches
from editor.screens.parts.part import Part, Workbench
from editor.screens.shapes.canvas import ShapeCanvas
from editor.screens.shapes.drawings_dialog import DrawingsDialog, draw_state
from editor.screens.shapes.kick_table import KickTable
from editor.screens.shapes.ready_made import ReadyMadeShapes
from editor.screens.shapes.trial_well import TrialWell
from game.formats import limits
from game.formats.model.shape_set import STATES, centre_pivot
from game.render import theme
from game.text import numbers
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Do, Shortcut
from game.ui.toolkit.fields import number_field, text_field
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import CENTRE, RIGHT
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import (
    button,
    caption,
    card,
    choice,
    command_row,
    labelled,
    toggle,
)
from game.ui.views.cells import draw_centred

_TURNS = {"rotate": "Rotates", "cycle": "Cycles colours", "none": "Does not turn"}
_KICKS = {"auto": "Automatic", "srs": "SRS", "srs-i": "SRS for I", "none": "None"}
_OWN_TABLE = "table"
_NO_TURNS = "Only a shape that rotates can have its turns drawn. Set Turning to Rotates first."


class ShapesTab(Part):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.canvas = ShapeCanvas(bench)
        self.well = TrialWell(bench)
        self._in_view: object = None

    def build(self, ui: Ui, box: Box) -> None:
        self._follow_shape()
        row = Stack(box, theme.ROOMY)
        self._build_list(ui, row.left(theme.SIDEBAR_S))
        self.canvas.build_tools(ui, row.left(theme.TOOL))
        properties, turns = row.right(theme.SIDEBAR), row.right(theme.BUTTON_S)
        self.canvas.build(ui, row.rest)
        self._draw_turns(ui, turns)
        self._build_properties(ui, properties)

    def choose_special(self, name: str) -> None:
        self.canvas.choose_special(name)

    def _add(self, copy: bool) -> None:
        after = self.session.place.shape + 1
        shape = self.session.shape if copy else blank_shape(shapes_in(self.session.draft))
        label = "Duplicate a shape" if copy else "Add a shape"
        self.edit(label, lambda draft: with_added(draft, after, [shape]), select=after)
        self.bench.focus = "canvas"

    def _set_color(self, color: str) -> None:
        self.edit("Colour", partial(with_own_color, index=self.session.place.shape, color=color))
        self.canvas.ink = OWN_COLOR

    def _follow_shape(self) -> None:
        """Whenever a blank shape comes into view, the brush goes back to the shape's own colour."""
        place, shape = self.session.place, self.session.shape
        in_view = place.stage, place.shape, shape.color
        if in_view != self._in_view and is_blank(shape):
            self.canvas.ink = OWN_COLOR
        self._in_view = in_view

    def _move(self, index: int, target: int) -> None:
        self.edit("Reorder", lambda draft: with_order(draft, index, target), select=target)

    def _about_stages(self) -> str:
        if self.session.stage:
            return "Changes hold for this stage only."
        own = [number for number, stage in enumerate(self.session.stages, 1) if stage.shapes]
        if len(own) > 1:
            return f"{len(own)} stages have shapes of their own."
        return f"Stage {own[0]} has shapes of its own." if own else ""

    def _build_list(self, ui: Ui, box: Box) -> None:
        p, session = ui.p, self.session
        shapes, at = shapes_in(session.draft).shapes, session.place.shape
        problems = session.shape_problems()
        flagged = p.derived(problems, "flagged", lambda: {problem.place[1] for problem in problems})

        def draw(index: int, slot: Box) -> None:
            doc = shapes[index]
            picture, rest = slot.inset(theme.SNUG).cut_left(theme.BUTTON, theme.S)
            if shape := session.engine_shape(doc):
                draw_centred(p, shape_picture_in(self.level, shape), picture, theme.CELL_XS)
            if index in flagged:
                sign, rest = rest.cut_right(theme.L)
                p.icon("warning", sign.cx, sign.cy, theme.WARNING, theme.ICON_S)
            if doc.weight != 1:
                weight, rest = rest.cut_right(theme.CONTROL)
                p.text(f"×{doc.weight}", weight, theme.MUTED, theme.FINE, RIGHT)
            p.text(doc.name, rest, size=theme.SMALL)

        def mover(step: int) -> Do | None:
            return partial(self._move, at, at + step) if 0 <= at + step < len(shapes) else None

        column = Stack(box, theme.S)
        caption(p, column.top(theme.CAPTION), numbers.counted(len(shapes), "shape"))
        starters, actions = column.bottom(theme.CONTROL), column.bottom(theme.CONTROL)
        if text := self._about_stages():
            p.note(text, column.bottom(theme.lines(2)), theme.MUTED)
        items = ItemList(
            "shape-list", len(shapes), at, session.select, draw, theme.TALL, move=self._move
        )
        items.build(ui, column.rest)
        delete = partial(self.edit, "Delete a shape", partial(without_shape, index=at))
        commands = (
            Command("add-a-shape", "Add a shape", partial(self._add, False), "plus", "N"),
            Command("duplicate", "Duplicate", partial(self._add, True), "copy", "Ctrl+D"),
            Command("move-up-the-list", "Move up the list", mover(-1), "up", "Ctrl+Up"),
            Command("move-down-the-list", "Move down the list", mover(1), "down", "Ctrl+Down"),
            Command("delete-the-shape", "Delete the shape", delete, "bin", "Ctrl+Delete"),
        )
        command_row(ui, actions, commands, theme.XS)
        tip = "Your own or a bundled set, all polyominoes of a size, or random shapes"
        button(
            ui,
            starters,
            "ready-made",
            "Ready-made",
            lambda: self.host.push(ReadyMadeShapes(self)),
            "spark",
            shortcut="G",
            tip=tip,
        )
        ui.shortcuts["["] = Shortcut("Previous shape", partial(session.select, at - 1))
        ui.shortcuts["]"] = Shortcut("Next shape", partial(session.select, at + 1))

    def _draw_turns(self, ui: Ui, box: Box) -> None:
        p, shape = ui.p, self.session.engine_shape(self.session.shape)
        heading, rest = box.cut_top(theme.CAPTION, theme.S)
        caption(p, heading, "Turns", CENTRE)
        redraw = self._draw_a_turn if shape else None
        ui.shortcuts["D"] = Shortcut("Shift or redraw each turn", redraw)
        for state, slot in enumerate(rest._replace(h=min(rest.h, 480)).rows(4, theme.S)):
            id = f"turned:{STATES[state].lower()}"
            if shape and state:
                tip = "Shift or redraw this turn (D)" if shape.turn == "rotate" else _NO_TURNS
                card(ui, slot, id, partial(self._draw_a_turn, state), tip=tip)
            else:
                p.rect(slot, theme.PANEL, theme.RADIUS)
            label, picture = slot.inset(theme.S).cut_bottom(theme.M, theme.XS)
            is_pointed_at = ui.hovered(id) or (ui.by_keyboard and ui.focused(id))
            if is_pointed_at and shape and shape.turn == "rotate":
                p.icon("brush", label.x + theme.S, label.cy, theme.ACCENT, theme.ICON_S)
                p.text(f"Redraw {STATES[state]}", label, theme.ACCENT, theme.TINY, CENTRE)
            else:
                p.text(STATES[state], label, theme.MUTED, theme.TINY, CENTRE)
            if shape and shape.drawings:
                draw_state(p, self.level, shape, state, picture)
            elif shape:
                turned = shape_picture_in(self.level, shape, state)
                draw_centred(p, turned, picture, min(20, 76 / max(shape.size)))

    def _draw_a_turn(self, state: int = 1) -> None:
        if self.session.shape.turn == "rotate":
            self.host.push(DrawingsDialog(self.canvas, state))
        else:
            self.host.warn(_NO_TURNS)

    def _set_turning(self, turn: str) -> None:
        self.canvas.change("Turning", lambda shape: with_sound_drawings(shape).changed(turn=turn))

    def _setter(self, label: str, field: str) -> Callable[[Any], None]:
        def change(value: Any) -> None:
            self.canvas.change(label, lambda shape: shape.changed(**{field: value}))

        return change

    def _build_properties(self, ui: Ui, box: Box) -> None:
        p, doc = ui.p, self.session.shape
        column = Stack(box, theme.SNUG)
        caption(p, heading := column.top(theme.CAPTION), "This shape")
        if doc.never_first:
            p.text("Never dealt first", heading, theme.MUTED, theme.FINE, RIGHT)
        rename = self._setter("Rename", "name")
        text_field(
            ui,
            column.top(theme.ROW),
            "shape-name",
            doc.name,
            lambda text: rename(text.strip()),
            label="Shape name",
            shortcut="F2",
        )
        slots = column.top(theme.ITEM).grid(7, 2)
        swatches(
            self, ui, slots, "shape-colour", doc.color or "", self._set_color, self.shape_colors
        )
        number_field(
            ui,
            labelled(p, column.top(theme.COMPACT), "Weight", theme.FIELD_L),
            "weight",
            "Weight",
            doc.weight,
            self._setter("Weight", "weight"),
            0 if self.session.stage else 1,
            limits.WEIGHT,
            shown="" if doc.weight else "Not dealt",
            tip="How many times it is in each bag",
        )
        place = labelled(p, column.top(theme.COMPACT), "Turning", theme.FIELD_L)
        tip = "What the turn keys do to it"
        choice(ui, place, "turning", _TURNS, doc.turn, self._set_turning, tip)
        if doc.turn == "rotate":
            self._build_turning(ui, column)
        if self.session.engine_shape(doc) and (outline := self.session.shape_checker.hole(doc)):
            is_meant = outline in self.session.meant_holes
            change = partial(self.set_hole_meant, outline)
            slot, tip = column.top(theme.TITLE_LINE), "Then the editor does not warn of it"
            toggle(ui, slot, "hole-is-meant", "The hole is meant", is_meant, change, tip)
        self.well.build(ui, column.rest.cut_top(theme.XS)[1])

    def _build_turning(self, ui: Ui, column: Stack) -> None:
        doc = self.session.shape
        edit, place = labelled(ui.p, column.top(theme.COMPACT), "Kicks", theme.FIELD_L).cut_right(
            theme.ROW, theme.XS
        )
        kicks = doc.kicks if isinstance(doc.kicks, str) else _OWN_TABLE
        options = _KICKS | ({_OWN_TABLE: "Own table"} if kicks == _OWN_TABLE else {})
        change = self._setter("Kicks", "kicks")
        tip = "Where a turn is tried when it does not fit in place"
        choice(ui, place, "kicks", options, kicks, lambda name: name == kicks or change(name), tip)
        do = None if is_blank(doc) else lambda: self.host.push(KickTable(self.canvas))
        button(ui, edit, "edit-the-kick-table", "Edit the kick table", do, "brush", shortcut="K")
        place = labelled(ui.p, column.top(theme.COMPACT), "Pivot", theme.FIELD_L)
        if doc.drawings:
            ui.p.text("Turns are drawn", place, size=theme.SMALL, align=CENTRE)
        elif doc.pivot in (None, centre_pivot(doc.rows)):
            ui.p.text("In the centre", place, size=theme.SMALL, align=CENTRE)
        else:
            centre = partial(self._setter("Centre the pivot", "pivot"), None)
            button(ui, place, "centre-it-again", "Centre it again", centre)
