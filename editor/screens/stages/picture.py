"""A small picture of one stage."""

from editor.model.drafts import as_level, finished
from game.formats.model.board import BoardDoc
from game.formats.model.level import GarbageDoc, LevelDoc, entry_of
from game.formats.model.level_parts import set_of
from game.formats.model.stages import keeps_stack, stage_as_level
from game.render import theme
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.views.thumbnails import draw_document


def _as_shown(level: LevelDoc, number: int) -> LevelDoc:
    """A stage without a board of its own is shown by its shapes."""
    flat = as_level(finished(stage_as_level(level, number)))
    if keeps_stack(level, number):
        flat = flat.changed(board=BoardDoc(), garbage=level.stages[number].garbage or GarbageDoc())
    shapes = set_of(flat)
    queued = {entry_of(entry).shape for entry in flat.queue or ()}
    dealt = tuple(s for s in shapes.shapes if (s.name in queued if queued else s.weight))
    return flat.changed(shapes=shapes.changed(shapes=dealt))


def draw_stage(p: Painter, level: LevelDoc, number: int, box: Box, most: int = 6) -> None:
    """It is worked out again only when the stage or what it takes from the level has changed."""
    taken = (
        level.shapes,
        level.board,
        level.well,
        level.rules,
        level.garbage,
        level.goal,
        level.queue,
    )
    key = number, *map(id, taken)
    flat = p.derived(level.stages[number], key, lambda: (taken, _as_shown(level, number)))[1]
    draw_document(p, flat, box, most, theme.CELL_L)
