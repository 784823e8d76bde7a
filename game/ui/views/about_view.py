"""A document as its preview shows it: a picture in its own look, with words beside it."""

from typing import NamedTuple

from game.engine.board.board import Board
from game.formats.building import to_level
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.replay import ReplayDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.language import joined, tr, trn
from game.render import theme
from game.render.opening_board import opening_of
from game.render.outlines import queue_pictures
from game.render.pack_shapes import pack_shapes
from game.render.scenery.backdrops import SCENERIES, Scenery
from game.render.scenery.selection import scenery_of
from game.text.goals import stage_fails_text
from game.text.rules import set_up_text
from game.text.summaries import level_summary, players_text, summary
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import Painter
from game.ui.views.backdrop import Backdrop
from game.ui.views.cells import draw_gallery
from game.ui.views.thumbnails import draw_document, draw_level_card
from game.ui.views.well_picture import draw_well_picture

_PICTURE_SHARE = 0.46
_DIMMED = 0.3
_MOST_TILES, _MOST_LINES = 4, 30
_LOW = 300


class _About(NamedTuple):
    what: str
    scenery: Scenery = SCENERIES["peaks"]
    fails: str = ""
    set_up: str = ""
    pieces: tuple[Board, ...] = ()
    pieces_title: str = tr("Shapes")


def _about(doc: Document) -> _About:
    if isinstance(doc, ShapeSetDoc):
        return _About(summary(doc))
    if isinstance(doc, PackDoc):
        first = doc.level_alone(0)
        scenery = scenery_of(to_level(first), first.looks[0])
        chapters = joined(" · ", filter(None, (one.name for one in doc.chapters)))
        return _About(summary(doc), scenery, set_up=chapters, pieces=tuple(pack_shapes(doc, 10)))
    shown = doc.level if isinstance(doc, ReplayDoc) else doc
    level = to_level(shown)
    what = summary(doc) if isinstance(doc, ReplayDoc) else level_summary(doc, level)
    scenery = scenery_of(level, shown.looks[0])
    about = _About(what, scenery, stage_fails_text(level), set_up_text(level))
    if shown.queue:
        pieces = tuple(queue_pictures(shown, 24))
        count = len(shown.queue)
        title = trn("{count} piece", "{count} pieces", count)
        if len(pieces) < count:
            title = trn(
                "The first {first} of {count} piece",
                "The first {first} of {count} pieces",
                count,
                first=len(pieces),
            )
        return about._replace(pieces=pieces, pieces_title=title)
    if isinstance(doc, ReplayDoc) and shown.mode_traits.has_grid:
        board, wanted, *_ = opening_of(shown)
        if not board.solid | wanted:  # Its picture is of the shapes.
            return about
    return about._replace(pieces=tuple(pack_shapes(shown, 16)))


def _tiles(pack: PackDoc) -> list[tuple[str, LevelDoc]]:
    """The first levels, or the first level of each of the first chapters."""
    named = [(level.name, n) for n, level in enumerate(pack.levels[:_MOST_TILES])]
    if pack.chapters[1:]:
        spans = zip(pack.chapters, pack.chapter_spans, strict=True)
        named = [(chapter.name, span[0]) for chapter, span in spans if span]
    return [(name, pack.level_alone(n)) for name, n in named[:_MOST_TILES]]


def _draw_tiles(p: Painter, pack: PackDoc, box: Box) -> None:
    tiles = p.derived(pack, "tiles", lambda: _tiles(pack))
    rows = 1 + (len(tiles) > 2)
    slots = box.centred(box.w, box.h if len(tiles) != 2 else box.h * 2 / 3)
    slots_in_order = slots.grid(min(2, len(tiles)), rows, theme.S)
    for (name, level), slot in zip(tiles, slots_in_order, strict=False):
        p.panel(slot)
        draw_level_card(p, level, slot, name, with_queue=False)


def _draw_picture(p: Painter, doc: Document, about: _About, box: Box) -> None:
    with p.clipped(box):
        p.derived(doc, "backdrop", lambda: Backdrop(about.scenery, 1)).draw(p, box, _DIMMED)
    p.rim(box, theme.LINE, 0, 1)
    if isinstance(doc, PackDoc):
        _draw_tiles(p, doc, box.inset(theme.M))
    elif isinstance(doc, LevelDoc) and doc.mode_traits.has_grid:
        draw_well_picture(p, doc, about.pieces, box.inset(theme.M))
    else:
        if not about.pieces:  # Then the picture is of shapes, which have no well for a ground.
            p.panel(box := box.inset(theme.M))
        draw_document(p, doc, box.inset(theme.M), 30, theme.CELL_L)


def draw_about(p: Painter, doc: Document, box: Box, note: str = "", aim: str = "") -> None:
    """In a low box, the last of its words are left out. `aim` replaces the level's own goal."""
    about = p.derived(doc, "about", lambda: _about(doc))
    picture, text = box.cut_left(box.w * _PICTURE_SHARE, theme.L)
    _draw_picture(p, doc, about, picture)
    column = Stack(text, theme.XS)

    def write(words: str, color: str, size: int, most_lines: int = 2) -> None:
        height = min(column.rest.h, theme.lines(most_lines, size))
        if words and height >= theme.lines(1, size):
            column.top(p.paragraph(words, column.rest._replace(h=height), color, size))

    p.text(doc.name or tr("Untitled"), column.top(theme.BUTTON), size=theme.TITLE, bold=True)
    if doc.author:
        p.text(
            tr("by {author}", author=doc.author),
            column.top(theme.CAPTION),
            theme.MUTED,
            theme.SMALL,
        )
    if about.pieces:
        strip = column.bottom(2 * theme.BUTTON if box.h > _LOW else theme.ITEM)
        p.text(about.pieces_title, column.bottom(theme.CAPTION), theme.MUTED, theme.SMALL)
        p.panel(strip)
        draw_gallery(p, about.pieces, strip.inset(theme.S), theme.CELL_L)
    write(aim or about.what, theme.ACCENT, theme.SUBTITLE)
    write(about.fails, theme.WARNING, theme.SMALL)
    write(about.set_up, theme.MUTED, theme.SMALL)
    write(note, theme.MUTED, theme.SMALL, 4)
    column.top(theme.XS)
    players = players_text(doc) if isinstance(doc, ReplayDoc) else ""
    words = doc.description or players
    if box.h > _LOW or p.height_of(words, text.w) <= column.rest.h:
        write(words, theme.TEXT, theme.BODY, _MOST_LINES)
