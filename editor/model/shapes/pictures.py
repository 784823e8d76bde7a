"""A draft's shapes as they look in its level."""

from game.engine.board.board import Board
from game.engine.pieces.shapes import Shape
from game.formats.model.level import LevelDoc
from game.render.outlines import shape_picture, specials_of


def shape_picture_in(level: LevelDoc, shape: Shape, state: int = 0) -> Board:
    return shape_picture(shape, state, specials=specials_of(level) if shape.specials else ())
