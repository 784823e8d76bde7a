"""The shapes that stand for a pack or a level, for the window and for cards alike."""

from itertools import islice

from game.engine.board.board import Board
from game.formats.documents import levels_in
from game.formats.model.level import LevelDoc, PackDoc, entry_of
from game.formats.model.level_parts import set_of
from game.formats.model.shape_set import to_shape
from game.render.opening_board import first_part
from game.render.outlines import shape_picture, specials_of

_MOST_LEVELS = 50


def pack_shapes(doc: LevelDoc | PackDoc, most: int) -> list[Board]:
    """The shapes that its first levels deal, without repeats."""
    found: dict[object, Board] = {}
    seen: set[object] = set()
    for level in map(first_part, levels_in(doc)[:_MOST_LEVELS]):
        shapes, queued = set_of(level), {entry_of(entry).shape for entry in level.queue or ()}
        dealt = (s for s in shapes.shapes if (s.name in queued if queued else s.weight))
        for drawn in islice(dealt, most):
            if (drawing := (drawn.rows, drawn.turn)) in seen:
                continue
            seen.add(drawing)
            shape = to_shape(drawn, shapes.legend)
            outline = min(tuple(sorted(pose.cells)) for pose in shape.poses)
            picture = shape_picture(shape, 0, level.rules.palette, specials=specials_of(level))
            found.setdefault((outline, shape.specials), picture)
            if len(found) == most:
                return list(found.values())
    return list(found.values())
