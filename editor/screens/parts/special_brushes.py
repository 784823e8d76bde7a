"""Choosing one of a level's specials to paint with."""

from collections.abc import Callable, Mapping
from functools import partial
from math import ceil

from game.engine.board.specials import PLAIN, Special
from game.formats.model.level import LevelDoc
from game.language import capitalized, tr, trc, with_label
from game.render import theme
from game.render.outlines import specials_of
from game.ui.toolkit.box import Box
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import card
from game.ui.views.cells import draw_special

_TILE = theme.CONTROL
_PITCH = _TILE + theme.XS
_LEAST_NAMED = 104
"""The width of a brush that shows its name."""
_OTHERS = {
    "": (trc("brush", "Plain"), tr("Paint ordinary cells")),
    PLAIN: (trc("brush", "Take off"), tr("Take the special off a cell, and leave the cell")),
}


def specials_in(level: LevelDoc) -> tuple[Special, ...]:
    """Those that can be painted. A tower has none."""
    return specials_of(level) if level.mode_traits.has_grid else ()


def title_of(special: Special) -> str:
    """Its name, where that stands alone."""
    return capitalized(special.name)


class SpecialBrushes:
    """A brush is the name of a special, "" for plain cells, or `PLAIN` to take specials off."""

    def __init__(self, level: LevelDoc, chosen: str, paints_plain: bool = True) -> None:
        specials = {special.name: special for special in specials_in(level)}
        self._brushes: Mapping[str, Special | None] = specials and {
            **({"": None} if paints_plain else {}),
            **specials,
            PLAIN: None,
        }
        self.chosen = chosen if chosen in self._brushes else ""

    def __bool__(self) -> bool:
        return bool(self._brushes)

    def height(self, width: float) -> float:
        """Without their names, unless all fit into one row."""
        return ceil(len(self._brushes) / _fitting(width, _TILE)) * _PITCH - theme.XS

    def named_height(self, width: float, most_rows: int) -> float:
        """With their names, if that takes no more rows than so many."""
        rows = ceil(len(self._brushes) / _fitting(width, _LEAST_NAMED))
        return rows * _PITCH - theme.XS if rows <= most_rows else self.height(width)

    def build(self, ui: Ui, box: Box, color: str | None, choose: Callable[[str], object]) -> None:
        """With their names, if the box has room for that."""
        count, rows = len(self._brushes), _fitting(box.h, _TILE)
        columns = ceil(count / rows)
        if is_named := columns <= _fitting(box.w, _LEAST_NAMED):
            width = min(theme.BUTTON_L, (box.w + theme.XS) / columns - theme.XS)
        else:
            columns, width = _fitting(box.w, _TILE), _TILE
        for number, (name, special) in enumerate(self._brushes.items()):
            row, column = divmod(number, columns)
            slot = Box(box.x + column * (width + theme.XS), box.y + row * _PITCH, width, _TILE)
            label, tip = (title_of(special), special.note) if special else _OTHERS[name]
            if special and not is_named:
                tip = with_label(label, tip)
            id = f"special:{number}" if special else f"special:{name or 'plain'}"
            card(ui, slot, id, partial(choose, name), name == self.chosen, tip)
            sign, text = slot.cut_left(_TILE)
            _draw_sign(ui, sign.inset(theme.SMALL_RADIUS), name, special, color)
            if is_named:
                ui.p.text(label, text.cut_right(theme.XS)[1], size=theme.SMALL)


def _fitting(room: float, size: float) -> int:
    return max(1, int((room + theme.XS + 0.01) // (size + theme.XS)))


def _draw_sign(ui: Ui, box: Box, name: str, special: Special | None, color: str | None) -> None:
    if special:
        draw_special(ui.p, special, box, color)
    elif name:
        ui.p.icon("eraser", box.cx, box.cy, theme.TEXT, theme.ICON)
    else:
        ui.p.rect(box.inset(1), color or theme.MUTED, theme.SMALL_RADIUS)
