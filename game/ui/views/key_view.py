"""The key of a level's specials: in full on a dialog, and as far as it fits beside the well."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from game.engine.play.progress import Progress
from game.language import tr, trc
from game.render import theme
from game.text.goals import stage_number_of
from game.text.special_key import ENTRY_MARK, KeyEntry, key_entries
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.lists import plain_list
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import caption
from game.ui.views.cells import draw_cross, draw_special
from game.ui.views.reach_view import draw_reach, reach_size

SIDE_KEY_WIDTH = 190
_NARROWEST, _NARROWEST_WITH_LINES = 116, 140
_TILE, _SIDE_TILE, _SMALL_TILE = 44, 30, 24
_PAD = theme.SNUG
_MOST_LINES, _MOST_SIDE_LINES = 5, 9
_SCROLL_BAR = 12


def key_of(p: Painter, play: Progress) -> list[KeyEntry]:
    return p.derived(play.level, "key", lambda: key_entries(play.whole, stage_number_of(play)))


def _draw_heading(p: Painter, entry: KeyEntry, tile: Box, line: Box, size: int) -> None:
    """The first tile is the large one. Any others follow the title, as many as have room."""
    if entry.tiles:
        draw_special(p, entry.tiles[0][0], tile, entry.tiles[0][1])
    elif entry is ENTRY_MARK:
        p.rect(tile, theme.WELL, tile.w * 0.24)
        draw_cross(p, tile)
    else:
        p.rect(tile, theme.RAISED, tile.w * 0.24)
        p.icon("spark", tile.cx, tile.cy, theme.ACCENT, tile.w * 0.6)
    p.text(entry.title, line, size=size, bold=True)
    row = Stack(line.cut_left(p.width_of(entry.title, size, True), theme.S)[1], theme.XXS)
    for special, color in entry.tiles[1:]:
        if row.rest.w >= _SMALL_TILE:
            place = row.left(_SMALL_TILE).centred(_SMALL_TILE, _SMALL_TILE)
            draw_special(p, special, place, color or entry.tiles[0][1])


def _reach_width(entry: KeyEntry) -> float:
    """With its margins."""
    return max(reach_size(entry.reach)[0], _TILE) + 2 * theme.ROOMY if entry.reach else 0


def _row_height(p: Painter, entry: KeyEntry, width: float) -> float:
    room = width - _TILE - theme.ROOMY - 2 * _PAD - _reach_width(entry)
    text = p.height_of(entry.text, room, theme.SMALL, _MOST_LINES)
    picture = reach_size(entry.reach)[1] + theme.NOTE_LINE
    return max(theme.TEXT_LINE + text, picture) + 2 * _PAD


def key_height(p: Painter, entries: Sequence[KeyEntry], width: float) -> float:
    """That which shows them all without scrolling."""
    return sum(_row_height(p, entry, width) + theme.XS for entry in entries)


def _draw_row(p: Painter, entry: KeyEntry, box: Box) -> None:
    tile, words = box.inset(_PAD).cut_left(_TILE, theme.ROOMY)
    if entry.reach:
        picture, words = words.cut_right(_reach_width(entry))
        label, picture = picture.cut_top(theme.NOTE_LINE)
        p.text(trc("how far a reaction acts", "Reach"), label, theme.MUTED, theme.TINY, CENTRE)
        draw_reach(p, entry, picture)
    title, text = words.cut_top(theme.TEXT_LINE)
    _draw_heading(p, entry, tile._replace(h=_TILE), title, theme.BODY)
    p.paragraph(entry.text, text, theme.MUTED, theme.SMALL)


def build_key(ui: Ui, entries: Sequence[KeyEntry], box: Box) -> None:
    """It scrolls if it must."""
    p = ui.p
    if key_height(p, entries, box.w) <= ceil(box.h) + theme.XS:
        column = Stack(box, theme.XS)
        for entry in entries:
            row = column.top(_row_height(p, entry, box.w))
            p.panel(row)
            _draw_row(p, entry, row)
        return
    height = max(_row_height(p, entry, box.w - _SCROLL_BAR) for entry in entries)
    rows = plain_list(ui, "key", len(entries), lambda n, row: _draw_row(p, entries[n], row), height)
    rows.build(ui, box)


class _SideKey(NamedTuple):
    panel: Box
    pad: float
    tile: float
    texts: list[float]
    """For each entry that is shown, the height of its lines and reach. With 0, only its name."""
    is_whole: bool


def _side_reach_height(entry: KeyEntry) -> float:
    return reach_size(entry.reach)[1] + theme.S if entry.reach else 0


def _side_key(p: Painter, entries: Sequence[KeyEntry], box: Box) -> _SideKey:
    """The names come first, and then the lines of as many as have room."""
    pad, tile = (theme.ROOMY, _SIDE_TILE) if box.w >= SIDE_KEY_WIDTH else (theme.S, _SMALL_TILE)
    height_of = partial(p.height_of, width=box.w - 2 * pad, size=theme.FINE, most=_MOST_SIDE_LINES)
    texts = [height_of(one.text) + theme.XS + _side_reach_height(one) for one in entries]
    head, pitch = theme.CAPTION + 2 * pad, tile + theme.S
    has_lines = box.w >= _NARROWEST_WITH_LINES
    if not (is_whole := has_lines and head + sum(texts) + pitch * len(texts) <= box.h):
        head += theme.CAPTION + theme.S
        texts = texts[: max(0, int((box.h - head) // pitch)) * (box.w >= _NARROWEST)]
        left = (box.h - head - pitch * len(texts)) * has_lines
        texts = [own * (total <= left) for own, total in zip(texts, accumulate(texts), strict=True)]
    return _SideKey(
        box._replace(h=head + sum(texts) + pitch * len(texts)), pad, tile, texts, is_whole
    )


def side_key_height(p: Painter, entries: Sequence[KeyEntry], box: Box) -> float:
    return _side_key(p, entries, box).panel.h if entries and box.w >= _NARROWEST else 0


def draw_side_key(
    p: Painter, entries: Sequence[KeyEntry], *boxes: Box, more: str = tr("Pause for more")
) -> None:
    """In the first of the boxes that show the most of it. `more` says where the rest is."""
    if not entries:
        return

    def best() -> _SideKey:
        keys = (_side_key(p, entries, box) for box in boxes)
        return max(
            keys,
            key=lambda key: (
                len(key.texts),
                sum(map(bool, key.texts)),
                min(key.panel.w, SIDE_KEY_WIDTH),
            ),
        )

    panel, pad, tile, texts, is_whole = p.derived(entries, boxes, best)
    is_only_the_cross = [*entries] == [ENTRY_MARK]
    if not texts or (is_only_the_cross and not is_whole):  # Its name alone tells nothing.
        return
    p.panel(panel)
    column = Stack(panel.inset(pad), theme.S)
    title = tr("Watch out") if is_only_the_cross else trc("beside the well", "Specials")
    caption(p, column.top(theme.CAPTION), title)
    for entry, height in zip(entries, texts, strict=False):
        heading, text = column.top(tile + height).cut_top(tile, theme.XS)
        _draw_heading(p, entry, *heading.cut_left(tile, theme.S), theme.SMALL)
        if height:
            picture, text = text.cut_bottom(_side_reach_height(entry))
            draw_reach(p, entry, picture)
            p.paragraph(entry.text, text, theme.TEXT, theme.FINE)
    if not is_whole:
        p.text(more, column.top(theme.CAPTION), theme.MUTED, theme.FINE)
