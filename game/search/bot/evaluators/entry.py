"""The room that a stack has, where pieces enter."""

from game.engine.play.deal import form_of
from game.engine.rules.level import Level
from game.engine.rules.rules import Rules


def headroom(rules: Rules, height: int) -> int:
    """The rows of a well up to where pieces enter."""
    return height - rules.entry_at[1] if rules.entry_at and not rules.hovers else height


def entry_cells(level: Level) -> int:
    """The places in the well that must stay empty for each shape to enter."""
    rules, grid, cells = level.rules, level.board.grid, 0
    for shape in level.dealt_shapes if rules.entry_at and not rules.hovers else ():
        form = form_of(shape, grid, rules.turning)
        cells |= form.cells(*form.spawn)
    return cells & ~level.board.walls
