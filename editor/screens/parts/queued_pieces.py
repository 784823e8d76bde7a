"""The shape and the picture of a piece in a queue."""

from editor.model.drafts import shapes_in
from editor.screens.parts.part import Part
from game.engine.board.board import Board
from game.engine.pieces.shapes import Shape
from game.formats.model.level import LevelDoc, QueueEntry
from game.render.outlines import shape_picture, specials_of


def shape_of(tab: Part, entry: QueueEntry) -> Shape | None:
    docs = shapes_in(tab.session.draft).shapes
    named = tab.host.ui.p.derived(docs, "named", lambda: {doc.name: doc for doc in docs})
    return tab.session.engine_shape(named[entry.shape]) if entry.shape in named else None


def entry_picture(level: LevelDoc, entry: QueueEntry, shape: Shape) -> Board:
    palette, specials = level.rules.palette, specials_of(level)
    return shape_picture(shape, 0, palette, entry.colors, specials, entry.specials)
