"""Resizing a level's well without losing cells unasked."""

from functools import partial

from editor.model.board.well_size import lost_by_resizing, resized
from editor.screens.parts.part import Part
from game.formats import limits
from game.language import tr, trc, trn
from game.render import theme
from game.ui.screens.dialogs.questions import CANCEL, Answer, Question
from game.ui.toolkit.box import Stack
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import labelled
from game.ui.views.rule_fields import WELL_SIDES


def well_size_fields(tab: Part, ui: Ui, column: Stack) -> None:
    session, well = tab.session, tab.level.well

    def resize(width: int, height: int) -> None:
        def do() -> None:
            session.do_to_whole(tr("Resize"), resized(session.whole_level, width, height))

        if lost := lost_by_resizing(session.whole_level, width, height):
            text = trn(
                "{count} cell would be outside a well {width} by {height}.",
                "{count} cells would be outside a well {width} by {height}.",
                lost,
                width=width,
                height=height,
            )
            tab.host.push(
                Question(
                    tab.host,
                    tr("Cut the board?"),
                    text,
                    CANCEL,
                    Answer("cut", trc("the board, to a smaller well", "Cut"), do),
                )
            )
        else:
            do()

    changes = {"width": partial(resize, height=well.height), "height": partial(resize, well.width)}
    room = min(theme.FIELD_M, column.rest.w * 0.6)
    for field, label, most in WELL_SIDES:
        place, value = labelled(ui.p, column.top(theme.ROW), label, room), getattr(well, field)
        number_field(ui, place, field, label, value, changes[field], limits.WELL_LEAST, most)
