"""A level's backdrop, cell style and music."""

from editor.model.edit_session import EditSession
from editor.screens.parts.look_picker import LookPicker
from game.engine.board.board import Board
from game.engine.rules.level import Level
from game.formats.model.look import NO_LOOK, LookDoc
from game.language import tr
from game.render.outlines import shape_picture
from game.render.scenery.selection import backdrop_of
from game.ui.toolkit.box import Box
from game.ui.toolkit.ui import Ui

_MOST_SHAPES = 2


def _pictures_of(level: Level) -> list[Board]:
    return [shape_picture(one, 0, level.rules.colors) for one in level.dealt_shapes[:_MOST_SHAPES]]


def build_look(ui: Ui, session: EditSession, box: Box, why_silent: str) -> None:
    def change(look: LookDoc) -> None:
        session.set_fields(tr("Look"), look=look)

    around = session.pack_look
    whose = tr("The pack's") if session.pack_kind == "pack" else tr("The campaign's")
    if session.stage:
        around, whose = session.whole_level.look.over(around), tr("The level's")
    picker = LookPicker(session.level.look, change, around, whose, ())
    if session.play_key():
        level = session.engine_level()
        part = level.parts[session.place.stage or 0]
        shapes = ui.p.derived(part, "look", lambda: _pictures_of(part))
        picker = picker._replace(shapes=shapes, automatic=backdrop_of(level, NO_LOOK))
    picker.build(ui, box, why_silent)
