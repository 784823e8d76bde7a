"""The chosen shape's name and colour, how often it comes, and how it turns."""

from collections.abc import Callable
from functools import partial
from typing import Any

from editor.model.drafts import is_blank
from editor.model.shape_canvas import with_sound_drawings
from editor.model.shapes.brush_colors import with_own_color
from editor.model.shapes.inks import OWN_COLOR
from editor.screens.parts.colors import swatches
from editor.screens.parts.folds import keys_only
from editor.screens.parts.part import Part
from editor.screens.shapes.canvas import ShapeCanvas
from editor.screens.shapes.kick_table import KickTable
from game.formats import limits
from game.formats.model.shape_set import centre_pivot
from game.language import joined, tr, trc, whole
from game.render import theme
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command
from game.ui.toolkit.fields import number_field, text_field
from game.ui.toolkit.painter import CENTRE
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import (
    button,
    caption,
    choice,
    command_button,
    labelled,
    remark,
    toggle,
)
from game.ui.views.model_fields import has_been_used

_TURNS = {"rotate": tr("Rotate it"), "cycle": tr("Shift its colours"), "none": tr("Do nothing")}
_KICKS = {
    "auto": tr("Are nudged"),
    "srs": trc("kicks", "Standard"),
    "srs-i": tr("Standard I"),
    "none": tr("Are refused"),
}
_OWN_TABLE = "table"
_ABOUT_KICKS = tr(
    "Kicks: when a piece has no room to turn, it is nudged to a place nearby. "
    "The standard nudges are those of SRS, which has others for the long I."
)


class ShapeProperties(Part):
    """While the tab is calm, only those that the shape uses are shown."""

    def __init__(self, canvas: ShapeCanvas) -> None:
        super().__init__(canvas.bench)
        self._canvas = canvas

    def _set_color(self, color: str) -> None:
        self.edit(
            tr("Colour"), partial(with_own_color, index=self.session.place.shape, color=color)
        )
        self._canvas.ink = OWN_COLOR

    def _set_turning(self, turn: str) -> None:
        self._canvas.change(
            tr("Turn keys"), lambda shape: with_sound_drawings(shape).changed(turn=turn)
        )

    def _setter(self, label: str, field: str) -> Callable[[Any], None]:
        def change(value: Any) -> None:
            self._canvas.change(label, lambda shape: shape.changed(**{field: value}))

        return change

    def _row(self, ui: Ui, column: Stack, id: str, label: str, is_used: bool) -> Box | None:
        if self.is_calm and not has_been_used(ui, id, is_used):
            return None
        return labelled(ui.p, column.top(theme.COMPACT), label, theme.FIELD_L)

    def build_into(self, ui: Ui, column: Stack) -> None:
        p, doc = ui.p, self.session.shape
        note = tr("Never comes first") if doc.never_first else ""
        caption(p, remark(p, column.top(theme.CAPTION), note), tr("Name and colour"))
        rename = self._setter(tr("Rename"), "name")
        text_field(
            ui,
            column.top(theme.ROW),
            "shape-name",
            doc.name,
            lambda text: rename(text.strip()),
            label=tr("Shape name"),
            shortcut="F2",
        )
        slots = column.top(2 * theme.BAR if self.is_calm else theme.ITEM).grid(7, 2)
        swatches(
            self, ui, slots, "shape-colour", doc.color or "", self._set_color, self.shape_colors
        )
        if place := self._row(ui, column, "weight", tr("How often"), doc.weight != 1):
            number_field(
                ui,
                place,
                "weight",
                tr("How often"),
                doc.weight,
                self._setter(tr("How often"), "weight"),
                0 if self.session.stage else 1,
                limits.WEIGHT,
                shown=joined("", ("×", whole(doc.weight)))
                if doc.weight
                else trc("how often a shape comes", "Never"),
                tip=tr("Its weight: a shape with ×2 comes twice as often as one with ×1"),
            )
        if place := self._row(ui, column, "turning", tr("Turn keys"), doc.turn != "rotate"):
            tip = tr("What the turn keys do to it")
            choice(ui, place, "turning", _TURNS, doc.turn, self._set_turning, tip)
        if doc.turn == "rotate":
            self._build_kicks(ui, column)
            self._build_pivot(ui, column)
        if self.session.engine_shape(doc) and (outline := self.session.shape_checker.hole(doc)):
            is_meant = outline in self.session.meant_holes
            change = partial(self.set_hole_meant, outline)
            slot, tip = column.top(theme.TITLE_LINE), tr("Then the editor does not warn of it")
            toggle(ui, slot, "hole-is-meant", tr("Keep the hole"), is_meant, change, tip)

    def _build_kicks(self, ui: Ui, column: Stack) -> None:
        doc = self.session.shape
        kicks = doc.kicks if isinstance(doc.kicks, str) else _OWN_TABLE
        do = None if is_blank(doc) else lambda: self.host.push(KickTable(self._canvas))
        command = Command("edit-the-kick-table", tr("Edit its nudges (kicks)"), do, "brush", "K")
        keys_only(ui, [command])
        if row := self._row(ui, column, "kicks", tr("Tight turns"), kicks != "auto"):
            edit, place = row.cut_right(theme.ROW, theme.XS)
            options = _KICKS | ({_OWN_TABLE: tr("Own nudges")} if kicks == _OWN_TABLE else {})

            def change(name: str) -> None:
                if name != kicks:
                    self._setter(tr("Tight turns"), "kicks")(name)

            choice(ui, place, "kicks", options, kicks, change, _ABOUT_KICKS)
            command_button(ui, edit, command)

    def _build_pivot(self, ui: Ui, column: Stack) -> None:
        doc = self.session.shape
        is_moved = doc.pivot not in (None, centre_pivot(doc.rows))
        if not (place := self._row(ui, column, "pivot", tr("Turns about"), is_moved)):
            return
        if is_moved and not doc.drawings:
            centre = partial(self._setter(tr("Centre the turning point"), "pivot"), None)
            button(ui, place, "centre-it-again", tr("Centre it again"), centre)
        else:
            text = tr("Turns are drawn") if doc.drawings else tr("Its centre")
            ui.p.text(text, place, size=theme.SMALL, align=CENTRE)
