"""A level as it looks before its first piece, for the window and for cards alike."""

from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.play.garbage_feed import GarbageFeed
from game.formats.model.board import cells_of
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc
from game.formats.model.level_parts import board_of
from game.formats.model.replay import ReplayDoc
from game.formats.model.rules import to_rules
from game.formats.model.stages import stage_as_level
from game.render.outlines import drawn_as, matchable


def first_part(level: LevelDoc) -> LevelDoc:
    return stage_as_level(level, 0) if level.stages else level


class Opening(NamedTuple):
    board: Board
    wanted: int
    """Any picture to build, or the places to fill."""
    gravity: str
    linked: int
    """The places in which cells of one colour are drawn linked."""


def seed_of(doc: Document) -> int:
    """That of a replay's game. Any other document is shown with one and the same."""
    return doc.seed if isinstance(doc, ReplayDoc) else 0


def opening_of(level: LevelDoc, seed: int = 0) -> Opening:
    """A board on which a game may begin. The level may be an unfinished draft."""
    first = first_part(level)
    board, rules = board_of(first)._replace(marks={}), to_rules(first.rules)
    if plan := first.garbage.value:
        board = GarbageFeed(plan, seed if level.seed is None else level.seed).begun(board, rules)[1]
    pictures = (cells_of(goal.picture, board.grid) for goal in first.conditions if goal.picture)
    is_tiling = any(goal.traits.fills_well for goal in first.conditions)
    wanted = board.grid.well & ~board.solid if is_tiling else next(pictures, 0)
    return Opening(board, wanted, drawn_as(board.grid, rules), matchable(board.grid, rules))
