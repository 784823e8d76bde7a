"""The key of a level's specials: in full on a dialog, and as far as it fits beside the well."""

from collections.abc import Sequence
from math import ceil

from game.engine.rules.level import Level
from game.render import theme
from game.text.special_key import KeyEntry, key_entries
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.lists import plain_list
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import caption
from game.ui.views.cells import draw_special

SIDE_KEY_WIDTH = 190
_NARROWEST = 150
_TILE, _SIDE_TILE, _SMALL_TILE = 44, 30, 24
_PAD = theme.SNUG
_MOST_LINES, _MOST_SIDE_LINES = 5, 9
_SCROLL_BAR = 12


def key_of(p: Painter, level: Level) -> list[KeyEntry]:
    return p.derived(level, "key", lambda: key_entries(level))


def _draw_heading(p: Painter, entry: KeyEntry, tile: Box, line: Box, size: int) -> None:
    """The first tile is the large one. Any others follow the title, as many as have room."""
    if entry.tiles:
        draw_special(p, entry.tiles[0][0], tile, entry.tiles[0][1])
    else:
        p.rect(tile, theme.RAISED, tile.w * 0.24)
        p.icon("spark", tile.cx, tile.cy, theme.ACCENT, tile.w * 0.6)
    p.text(entry.title, line, size=size, bold=True)
    row = Stack(line.cut_left(p.width_of(entry.title, size, True), theme.S)[1], theme.XXS)
    for special, color in entry.tiles[1:]:
        if row.rest.w >= _SMALL_TILE:
            draw_special(p, special, row.left(_SMALL_TILE).centred(_SMALL_TILE, _SMALL_TILE), color)


def _row_height(p: Painter, entry: KeyEntry, width: float) -> float:
    room = width - _TILE - theme.ROOMY - 2 * _PAD
    lines = len(p.lines_of(entry.text, room, theme.SMALL, _MOST_LINES))
    return theme.TEXT_LINE + theme.lines(lines) + 2 * _PAD


def key_height(p: Painter, entries: Sequence[KeyEntry], width: float) -> float:
    """That which shows them all without scrolling."""
    return sum(_row_height(p, entry, width) + theme.XS for entry in entries)


def _draw_row(p: Painter, entry: KeyEntry, box: Box) -> None:
    tile, words = box.inset(_PAD).cut_left(_TILE, theme.ROOMY)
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
            p.rect(row, theme.PANEL, theme.RADIUS)
            _draw_row(p, entry, row)
        return
    height = max(_row_height(p, entry, box.w - _SCROLL_BAR) for entry in entries)
    rows = plain_list(ui, "key", len(entries), lambda n, row: _draw_row(p, entries[n], row), height)
    rows.build(ui, box)


def draw_side_key(p: Painter, entries: Sequence[KeyEntry], box: Box) -> None:
    """With its lines if they all fit. Otherwise the names alone, and the pause tells the rest."""
    if not entries or box.w < _NARROWEST:
        return
    width, head = box.w - 2 * theme.ROOMY, theme.CAPTION + theme.S + 2 * theme.ROOMY
    lines = [len(p.lines_of(one.text, width, theme.FINE, _MOST_SIDE_LINES)) for one in entries]
    texts = [theme.lines(count, theme.FINE) + theme.XS for count in lines]
    pitch = _SIDE_TILE + theme.S
    if not (is_whole := head + sum(texts) + pitch * len(entries) <= box.h):
        head += theme.CAPTION + theme.S
        texts = [0] * min(len(entries), int((box.h - head) // pitch))
    panel = box._replace(h=head + sum(texts) + pitch * len(texts) - theme.S)
    p.rect(panel, theme.PANEL, theme.RADIUS)
    column = Stack(panel.inset(theme.ROOMY), theme.S)
    caption(p, column.top(theme.CAPTION), "Key")
    for entry, height in zip(entries, texts, strict=False):
        heading, text = column.top(_SIDE_TILE + height).cut_top(_SIDE_TILE, theme.XS)
        _draw_heading(p, entry, *heading.cut_left(_SIDE_TILE, theme.S), theme.SMALL)
        if is_whole:
            p.paragraph(entry.text, text, theme.MUTED, theme.FINE)
    if not is_whole:
        p.text("Pause to read it all", column.top(theme.CAPTION), theme.MUTED, theme.FINE)
