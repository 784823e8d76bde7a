"""Resizing a level's well without losing cells unasked."""

from functools import partial

from editor.model.drafts import as_level
from editor.model.sketch import Sketch, resized
from editor.screens.tab import Part
from game.formats import limits
from game.render import words
from game.ui.box import Stack
from game.ui.fields import number_field
from game.ui.rule_fields import ROW
from game.ui.screens.dialogs import Question
from game.ui.ui import Ui
from game.ui.widgets import labelled


def well_size_fields(tab: Part, ui: Ui, column: Stack) -> None:
    well = tab.level.well

    def resize(width: int, height: int) -> None:
        def do() -> None:
            tab.edit("Resize", lambda draft: resized(as_level(draft), width, height))

        if lost := Sketch(tab.level).lost_by_resizing(width, height):
            text = f"{words.counted(lost, 'cell')} would be outside a well {width} by {height}."
            tab.app.push(Question(tab.app, "Cut the board?", text, {"Cancel": None, "Cut": do}))
        else:
            do()

    for label, value, change, most in (
        ("Width", well.width, partial(resize, height=well.height), limits.WELL_WIDTH),
        ("Height", well.height, partial(resize, well.width), limits.WELL_HEIGHT),
    ):
        number_field(
            ui,
            labelled(ui.p, column.top(ROW), label),
            label,
            value,
            change,
            limits.WELL_LEAST,
            most,
        )
