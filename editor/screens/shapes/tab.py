"""The Shapes tab: the list, the canvas, and the chosen shape's properties."""

from functools import partial

from editor.model.drafts import blank_shape, is_blank, shapes_in
from editor.model.edit_session import Tab
from editor.model.shapes.inks import OWN_COLOR
from editor.model.shapes.pictures import shape_picture_in
from editor.model.shapes.set_edits import with_added, with_order, without_shape
from editor.screens.parts.folds import keys_only
from editor.screens.parts.part import Part, Workbench
from editor.screens.shapes.canvas import ShapeCanvas
from editor.screens.shapes.drawings_dialog import TURN_NAMES, DrawingsDialog, draw_state
from editor.screens.shapes.properties import ShapeProperties
from editor.screens.shapes.ready_made import ReadyMadeShapes
from editor.screens.shapes.trial_well import TrialWell
from editor.screens.shapes.ways_on import WaysOn
from game.formats.model.shape_set import STATES, ShapeSetDoc
from game.language import tr, trc, trn
from game.render import theme
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Do, Shortcut
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import CENTRE, RIGHT
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import (
    button,
    caption,
    card,
    command_button,
    command_row,
)
from game.ui.views.cells import draw_centred

_NO_TURNS = tr(
    "Only a shape that rotates can have its turns drawn. Set Turn keys to Rotate it first."
)


class ShapesTab(Part):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.canvas = ShapeCanvas(bench)
        self.well, self.ways_on = TrialWell(bench), WaysOn(bench)
        self._properties = ShapeProperties(self.canvas)
        self._in_view: object = None

    def build(self, ui: Ui, box: Box) -> None:
        self._follow_shape()
        row = Stack(box, theme.ROOMY)
        self._build_list(ui, row.left(theme.SIDEBAR_S))
        side, shape = Stack(row.right(theme.SIDEBAR), theme.SNUG), self.session.shape
        if not self.is_calm:
            self.canvas.build_tools(ui, row.left(theme.TOOL))
        turns = row.right(theme.BUTTON_S) if shape.drawings or not self.is_calm else None
        self.canvas.build(ui, row.rest)
        if turns:
            self._draw_turns(ui, turns)
        self._properties.build_into(ui, side)
        if not self.is_calm:
            self.well.build(ui, side.rest.cut_top(theme.XS)[1])
        elif isinstance(self.session.whole, ShapeSetDoc):
            self.ways_on.build(ui, side.rest)
        redraw = None if is_blank(shape) else self._draw_a_turn
        ui.shortcuts["D"] = Shortcut(tr("Shift or redraw each turn"), redraw)
        ui.shortcuts["T"] = Shortcut(trc("shapes", "Test well"), self._go_to_well)

    def _go_to_well(self) -> None:
        self.bench.folds.reveal(Tab.SHAPES)
        self.bench.focus = "test-well"

    def choose_special(self, name: str) -> None:
        self.canvas.choose_special(name)

    def _add(self, copy: bool) -> None:
        after = self.session.place.shape + 1
        shape = self.session.shape if copy else blank_shape(shapes_in(self.session.draft))
        label = tr("Duplicate a shape") if copy else tr("Add a shape")
        self.edit(label, lambda draft: with_added(draft, after, [shape]), select=after)
        self.bench.focus = "canvas"

    def _follow_shape(self) -> None:
        """Whenever a blank shape comes into view, the brush goes back to the shape's own colour."""
        place, shape = self.session.place, self.session.shape
        in_view = place.stage, place.shape, shape.color
        if in_view != self._in_view and is_blank(shape):
            self.canvas.ink = OWN_COLOR
        self._in_view = in_view

    def _move(self, index: int, target: int) -> None:
        self.edit(tr("Reorder"), lambda draft: with_order(draft, index, target), select=target)

    def _about_stages(self) -> str:
        if self.session.stage:
            return tr("Changes hold for this stage only.")
        own = [number for number, stage in enumerate(self.session.stages, 1) if stage.shapes]
        if len(own) > 1:
            return trn(
                "{count} stage has shapes of its own.",
                "{count} stages have shapes of their own.",
                len(own),
            )
        return tr("Stage {number} has shapes of its own.", number=own[0]) if own else ""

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
            if index in flagged and not (self.is_calm and index == at and is_blank(doc)):
                sign, rest = rest.cut_right(theme.L)
                p.icon("warning", sign.cx, sign.cy, theme.WARNING, theme.ICON_S)
            if doc.weight != 1:
                weight, rest = rest.cut_right(theme.CONTROL)
                p.text(f"×{doc.weight}", weight, theme.MUTED, theme.FINE, RIGHT)
            p.text(doc.name, rest, size=theme.SMALL)

        def mover(step: int) -> Do | None:
            return partial(self._move, at, at + step) if 0 <= at + step < len(shapes) else None

        column = Stack(box, theme.S)
        caption(p, column.top(theme.CAPTION), trn("{count} shape", "{count} shapes", len(shapes)))
        if text := self._about_stages():
            p.note(text, column.bottom(theme.lines(2)), theme.MUTED)
        rows = 1 + (self.is_calm and len(shapes) > 1)
        if self.is_calm:  # The buttons follow a short list, where they are seen.
            needed = len(shapes) * (theme.TALL + theme.XS) + (rows + 1) * (theme.CONTROL + theme.S)
            column.rest = column.rest._replace(h=min(column.rest.h, needed))
        starters = column.bottom(theme.CONTROL)
        actions = column.bottom(rows * (theme.CONTROL + theme.S) - theme.S)
        items = ItemList(
            "shape-list", len(shapes), at, session.select, draw, theme.TALL, move=self._move
        )
        items.build(ui, column.rest)
        delete = partial(self.edit, tr("Delete a shape"), partial(without_shape, index=at))
        commands = (
            Command("add-a-shape", tr("Add a shape"), partial(self._add, False), "plus", "N"),
            Command("duplicate", tr("Duplicate"), partial(self._add, True), "copy", "Ctrl+D"),
            Command("move-up-the-list", tr("Move up the list"), mover(-1), "up", "Ctrl+Up"),
            Command("move-down-the-list", tr("Move down the list"), mover(1), "down", "Ctrl+Down"),
            Command("delete-the-shape", tr("Delete this shape"), delete, "bin", "Ctrl+Delete"),
        )
        if self.is_calm:
            keys_only(ui, commands)
            usual = commands[0], commands[-1]
            for slot, command in zip(actions.rows(rows, theme.S), usual, strict=False):
                command_button(ui, slot, command)
        else:
            command_row(ui, actions, commands, theme.XS)
        tip = tr("Your own or a bundled set, every shape of a size, or random shapes")
        button(
            ui,
            starters,
            "ready-made",
            trc("shapes", "Ready-made"),
            lambda: self.host.push(ReadyMadeShapes(self)),
            "spark",
            shortcut="G",
            tip=tip,
        )
        ui.shortcuts["["] = Shortcut(tr("Previous shape"), partial(session.select, at - 1))
        ui.shortcuts["]"] = Shortcut(tr("Next shape"), partial(session.select, at + 1))

    def _draw_turns(self, ui: Ui, box: Box) -> None:
        p, shape = ui.p, self.session.engine_shape(self.session.shape)
        heading, rest = box.cut_top(theme.CAPTION, theme.S)
        caption(p, heading, trc("of a shape", "Turns"), CENTRE)
        for state, slot in enumerate(rest._replace(h=min(rest.h, 480)).rows(4, theme.S)):
            id = f"turned:{STATES[state].lower()}"
            if shape and state:
                tip = tr("Shift or redraw this turn (D)") if shape.turn == "rotate" else _NO_TURNS
                card(ui, slot, id, partial(self._draw_a_turn, state), tip=tip)
            else:
                p.panel(slot)
            label, picture = slot.inset(theme.S).cut_bottom(theme.M, theme.XS)
            is_pointed_at = ui.hovered(id) or (ui.by_keyboard and ui.focused(id))
            if is_pointed_at and shape and shape.turn == "rotate":
                p.text(tr("Redraw it"), label, theme.ACCENT, theme.TINY, CENTRE)
            else:
                p.text(TURN_NAMES[state], label, theme.MUTED, theme.TINY, CENTRE)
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
