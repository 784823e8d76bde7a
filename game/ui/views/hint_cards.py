"""A hint's cards, put where they take no room from the level's own words or from its key."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.board.board import Board
from game.render import theme
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.widgets import caption
from game.ui.views.cells import draw_gallery
from game.ui.views.hud import SIDE, Layout

_MOST_LINES, _PICTURE = 12, 60
_WIDEST, _COMFORTABLE = 340, 180


class HintCard(NamedTuple):
    title: str
    said: Sequence[tuple[str, str]]
    """Texts with their colours."""
    pictures: Sequence[Board] = ()
    is_extra: bool = False
    """It is left out where it would take the room of anything else."""

    def _heights(self, p: Painter, width: float) -> list[int]:
        inside = width - 2 * theme.ROOMY
        return [p.height_of(text, inside, theme.SMALL, _MOST_LINES) for text, _ in self.said]

    def height(self, p: Painter, width: float) -> float:
        words = sum(height + theme.XS for height in self._heights(p, width))
        return theme.CAPTION + _PICTURE * bool(self.pictures) + words + 2 * theme.ROOMY

    def draw(self, p: Painter, box: Box) -> None:
        p.panel(box)
        p.rect(box.cut_top(theme.WALL)[0].inset(theme.RADIUS, 0), theme.GOLD, theme.ROUND)
        inside = Stack(box.inset(theme.ROOMY), theme.XS)
        caption(p, inside.top(theme.CAPTION), self.title)
        if self.pictures:
            draw_gallery(p, self.pictures, inside.top(_PICTURE - theme.XS), theme.CELL_M)
        for (text, color), height in zip(self.said, self._heights(p, box.w), strict=True):
            p.paragraph(text, inside.top(height), color, theme.SMALL)


def _under(room: Box, y: float) -> Box:
    return room.cut_top(min(room.h, max(0, y - room.y)))[1]


def _above(room: Box, card: Box) -> Box:
    is_apart = room.right <= card.x or room.x >= card.right
    return room if is_apart else room._replace(h=max(0, min(room.h, card.y - theme.S - room.y)))


def draw_hint_card(p: Painter, card: HintCard, layout: Layout, words: float, key: float) -> Layout:
    """Low down, and on the right if it can be. `words` and `key` are the heights that those
    need at the top of their columns. Gives what is left."""
    about, aside, under = layout.about, layout.aside, layout.under_next
    both = under._replace(w=min(_WIDEST, max(under.right, aside.right) - under.x))
    key_ends = aside.y + key + theme.S if key else 0
    free = _under(both, key_ends), _under(aside, key_ends), _under(about, about.y + words + theme.S)
    wide = [room for room in free if room.w >= _COMFORTABLE]
    narrow = [room for room in (*free, under) if room.w >= SIDE]
    if card.is_extra and all(card.height(p, one.w) > one.h for one in (*wide, *narrow)):
        return layout
    # Where all is full the key gives way, and then the words. The pause still has both.
    rooms = *wide, *narrow, *(room for room in (both, aside) if room.w >= _COMFORTABLE)
    room = next((one for one in rooms if card.height(p, one.w) <= one.h), about)
    card.draw(p, box := room.cut_bottom(card.height(p, room.w))[0])
    return layout._replace(
        about=_above(about, box), aside=_above(aside, box), under_next=_above(under, box)
    )
