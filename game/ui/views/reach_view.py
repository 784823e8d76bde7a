"""A reaction's reach: the cell that sets it off, among the places that it can change."""

from game.engine.board.palette import INERT_COLOR
from game.render import theme
from game.text.reach import ReactionReach
from game.text.special_key import KeyEntry
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.views.cells import draw_special

_REACHED = theme.mixed(theme.GOLD, theme.PANEL, 0.3)
_LARGEST = 112
"""The longer side of a picture."""


def _cell_size(reach: ReactionReach) -> float:
    return min(theme.CELL_M, _LARGEST // max(map(len, reach.spans)))


def reach_size(reach: ReactionReach | None) -> tuple[float, float]:
    if not reach:
        return 0, 0
    columns, rows = reach.spans
    return len(columns) * _cell_size(reach), len(rows) * _cell_size(reach)


def draw_reach(p: Painter, entry: KeyEntry, box: Box) -> None:
    if not (reach := entry.reach):
        return
    (columns, rows), cell = reach.spans, p.snapped(_cell_size(reach))
    left, top, *_ = box.centred(*reach_size(reach))
    for down, y in enumerate(rows):
        for across, x in enumerate(columns):
            place = Box(left + across * cell, top + down * cell, cell, cell)
            if x or y:
                p.rect(place.inset(1), _REACHED if reach.covers(x, y) else theme.RAISED, theme.XXS)
            elif entry.tiles:
                draw_special(p, entry.tiles[0][0], place, entry.tiles[0][1])
            else:
                p.rect(place.inset(1), INERT_COLOR, theme.XXS)
            out_x = (reach.is_everywhere or y in reach.rows) * _outward(x, columns)
            out_y = (reach.is_everywhere or x in reach.columns) * _outward(y, rows)
            if out_x or out_y:
                _draw_arrowhead(p, place, out_x, 0 if out_x else out_y)


def _outward(at: int, span: range) -> int:
    return (at == span[-1]) - (at == span[0])


def _draw_arrowhead(p: Painter, box: Box, dx: int, dy: int) -> None:
    """The reach goes on that way."""
    step = box.w / 7
    for side in (-2 * step, 2 * step):
        tail = box.cx - dx * step + dy * side, box.cy - dy * step + dx * side
        p.line(*tail, box.cx + dx * step, box.cy + dy * step, theme.OUTLINE, theme.WELL)
