"""The picture card: a PNG that shows a document, and carries it both as data and in its pixels."""

from io import BytesIO
from math import ceil
from typing import NamedTuple

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from game.engine.board.board import Board
from game.engine.board.specials import Special
from game.engine.rules.level import Level
from game.formats.building import to_level
from game.formats.codecs.png_data import KEYWORD
from game.formats.documents import levels_in
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.replay import ReplayDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.problems import plain
from game.formats.sources import write_card_code, write_code
from game.language import capitalized, joined, sentences, shown, tr, trn
from game.render import fonts, theme
from game.render.backdrop_picture import backdrop_picture, palette_of
from game.render.card_pictures import (
    dealt_pictures,
    draw_highlight,
    draw_level,
    draw_shapes,
    draw_standing_tower,
)
from game.render.card_stub import card_size, code_picture, draw_stub, stub_width
from game.render.opening_board import seed_of
from game.render.outlines import queue_pictures, set_pictures, special_picture
from game.render.scenery.backdrops import SCENERIES, Scenery
from game.render.scenery.selection import scenery_of
from game.render.sheet import Area, Sheet
from game.replays.any_match import playback_of
from game.replays.highlight import Highlight, TowerHighlight, highlight_of
from game.text.campaigns import chapter_name, level_name
from game.text.goals import goal_text, stage_fails_text
from game.text.highlights import highlight_text
from game.text.reactions import what_it_does
from game.text.rules import GRAVITY, clear_rule
from game.text.summaries import claimed_result, listed_players, summary

_MARGIN, _GAP, _PADDING = 36, 36, 20
_TITLES, _GOAL, _WORDS, _SMALL = (52, 44, 36, 30), 28, 21, 19
_RESULTS = 64, 52, 42, 34, 28
_PICTURE_SHARE = 0.525
_SIGN, _STRIP = 44, 132
_MOST_SPECIALS, _MOST_TILES = 3, 8
_LONGEST_PLAYED = 36_000
"""Ticks."""


class Card(NamedTuple):
    png: bytes
    survives_posting: bool
    """Whether the document is in its pixels too."""


class _Note(NamedTuple):
    text: str
    color: str = theme.TEXT
    most_lines: int = 3
    sign: Board | None = None
    size: int = _WORDS
    runs_on: bool = False
    """The next note is its next line."""


_Placed = tuple[_Note, int, int, int, bool]
"""With its top, its indent, its height and whether it is bold."""
_LONGER = 6, 8, 12


def _largest(text: str, sizes: tuple[int, ...], width: int) -> int:
    return next(
        (one for one in sizes if fonts.text_width(shown(text), one, True) <= width), sizes[-1]
    )


def _draw_heading(sheet: Sheet, doc: Document, area: Area) -> Area:
    """Gives the room that is left."""
    x, top, w, h = area
    name = doc.name or (doc.level.name if isinstance(doc, ReplayDoc) else "") or tr("Untitled")
    name = shown(name)[:200]
    size = _largest(name, _TITLES, w)
    y = top - 10 + sheet.text(name, (x, top - 10, w, 80), size, bold=True)
    what = goal_text(to_level(doc.level)) if isinstance(doc, ReplayDoc) else summary(doc)
    y += sheet.text(what, (x, y, w, 74), _GOAL, sheet.palette.light, True)
    if doc.author and not isinstance(doc, ReplayDoc):
        y += sheet.text(tr("by {author}", author=doc.author), (x, y, w, 30), _WORDS, theme.MUTED)
    return x, y + _PADDING, w, top + h - y - _PADDING


def _rule_notes(level: Level) -> list[_Note]:
    """The most telling come first, as the last may find no room."""
    rules = level.parts[0].rules
    specials: dict[str, Special] = {}
    for part in level.parts[:_MOST_TILES]:
        for one in part.rules.specials:
            specials.setdefault(what_it_does(one, part.rules), one)
    notes = [
        _Note(does, most_lines=4, sign=special_picture(one, theme.SWATCHES[1 + n * 3]), size=_SMALL)
        for n, (does, one) in enumerate([*specials.items()][:_MOST_SPECIALS])
    ]
    if fails := stage_fails_text(level):
        notes.append(_Note(fails, theme.WARNING, size=_SMALL))
    if level.mode_traits.has_grid and not rules.clear_traits.never:
        rule = sentences(clear_rule(rules), GRAVITY[rules.gravity].sentence)
        notes.append(_Note(rule, theme.TEXT, 5, size=_SMALL))
    return notes


def _whole_sentences(note: _Note, width: int) -> str:
    """As many as fit, and a sign if there are more. A first one that does not is cut when drawn."""
    text, sign = plain(shown(note.text)[:600]), ""
    most = note.most_lines
    while len(fonts.wrapped(text + sign, note.size, False, width, most + 1)) > most:
        if (end := max(text.rfind(". "), text.rfind("。", 0, -1))) < 0:
            break
        text, sign = text[: end + 1], " …"
    return text + sign


def _placed(sheet: Sheet, notes: list[_Note], width: int, room: int) -> tuple[list[_Placed], int]:
    """Those that have room, and the height that they use."""
    placed, used = [], 0
    for given in notes:
        indent = (_SIGN + theme.ROOMY) * bool(given.sign)
        note = given._replace(text=_whole_sentences(given, width - indent))
        is_bold = note.size > _WORDS
        tall = sheet.text_height(note.text, width - indent, note.size, note.most_lines, is_bold)
        if used + (step := max(tall, _SIGN * bool(note.sign))) <= room:
            placed.append((note, used, indent, tall, is_bold))
            used += step + (0 if note.runs_on else theme.XS if is_bold else theme.M)
    return placed, used


def _draw_notes(sheet: Sheet, notes: list[_Note], pieces: list[Board], area: Area) -> None:
    """On a panel as tall as they need. A note that has no room is left out."""
    x, y, w, h = area
    width, room = w - 2 * _PADDING, h - 2 * _PADDING - _STRIP * bool(pieces)
    notes = [note for note in notes if note.text]
    placed, used = _placed(sheet, notes, width, room)
    # The words of a special run on, for as long as that leaves no other note out.
    for lines in _LONGER:
        longer = [one._replace(most_lines=lines) if one.sign else one for one in notes]
        tried = _placed(sheet, longer, width, room)
        if [one[0].sign for one in tried[0]] != [one[0].sign for one in placed]:
            break
        placed, used = tried
    if not (placed or pieces):
        return
    height = used + 2 * _PADDING + _STRIP * bool(pieces) - theme.M * bool(placed)
    x, y = x + _PADDING, y + (h - height) // 2 + _PADDING
    sheet.note_panel((x - _PADDING, y - _PADDING, w, height))
    for note, down, indent, tall, is_bold in placed:
        if note.sign:
            sheet.cells(note.sign, "block", x, y + down + _SIGN, _SIGN)
        where = x + indent, y + down, width - indent, tall
        sheet.text(note.text, where, note.size, note.color, is_bold)
    if pieces:
        sheet.gallery(pieces, (x, y + used, width, _STRIP - theme.M * bool(placed)), 26)


def _halves(area: Area) -> tuple[Area, Area]:
    x, y, w, h = area
    left = round(w * _PICTURE_SHARE)
    return (x, y, left, h), (x + left + _GAP, y, w - left - _GAP, h)


def _pieces_of(level: LevelDoc) -> list[Board]:
    return queue_pictures(level, 12) if level.queue else dealt_pictures(level, 12)


def _draw_level(sheet: Sheet, level: LevelDoc, area: Area) -> None:
    picture, side = _halves(area)
    pieces = [] if draw_level(sheet, level, picture) else _pieces_of(level)
    notes = [_Note(level.description, most_lines=5), *_rule_notes(to_level(level))]
    _draw_notes(sheet, notes, pieces, side)


def _places_in(doc: ReplayDoc) -> list[int]:
    """Empty where they are not known, or would take too long to find."""
    if len(doc.players) == 1 or (recording := doc.recording()).ticks > _LONGEST_PLAYED:
        return []
    match = playback_of(to_level(doc.level), recording).run()
    return match.places if match.over else []


def _player_notes(doc: ReplayDoc, width: int) -> list[_Note]:
    """No line ends between a place and its name."""
    lines: list[str] = []
    for player in map(shown, listed_players(doc, _places_in(doc))):
        longer = shown(joined(" · ", (*lines[-1:], plain(player))))
        if lines and fonts.text_width(longer, _SMALL, False) <= width:
            lines[-1] = longer
        else:
            lines.append(plain(player))
    return [
        _Note(line, most_lines=1, size=_SMALL, runs_on=number < len(lines))
        for number, line in enumerate(lines, 1)
    ]


def _draw_replay(sheet: Sheet, doc: ReplayDoc, area: Area) -> None:
    picture, side = _halves(area)
    moment, result, shows_shapes = highlight_of(doc), claimed_result(doc), False
    lead = tr("A replay by {author}", author=doc.author) if doc.author else tr("A replay")
    if doc.challenge:
        lead = (
            tr("{name} says: beat this", name=doc.author)
            if doc.author
            else tr("Can you beat this?")
        )
    lead = tr("A race, as its players reported it") if doc.is_reported else lead
    size = _largest(result, _RESULTS, side[2] - 2 * _PADDING)
    notes = [
        _Note(lead, most_lines=2, size=24),
        _Note(capitalized(result), theme.GOLD, 2, size=size),
    ]
    if isinstance(moment, Highlight):
        x, y, w, h = picture
        draw_highlight(sheet, moment, (x, y, w, h - 44))
        sheet.text(highlight_text(moment), (x, y + h - 32, w, 34), 24, bold=True, align=0.5)
    elif isinstance(moment, TowerHighlight):
        draw_standing_tower(sheet, moment, picture)
    else:
        shows_shapes = draw_level(sheet, doc.level, picture, seed_of(doc))
    notes += _player_notes(doc, side[2] - 2 * _PADDING)
    notes += [_Note(doc.level.description, theme.MUTED, 4, size=_SMALL)]
    _draw_notes(sheet, notes, [] if shows_shapes else _pieces_of(doc.level), side)


def _with_description(sheet: Sheet, doc: Document, area: Area) -> Area:
    x, y, w, h = area
    used = sheet.text(doc.description, (x, y - 12, w, 56), _WORDS) if doc.description else 0
    return x, y + used, w, h - used


def _draw_pack(sheet: Sheet, pack: PackDoc, area: Area) -> None:
    """A tile for each chapter, in that chapter's look, or else for each level."""
    if pack.chapters:
        tiles = [(chapter_name(pack, n), span[0]) for n, span in enumerate(pack.chapter_spans)]
    else:
        tiles = [(level_name(pack, n), n) for n in range(len(pack.levels))]
    x, y, w, h = _with_description(sheet, pack, area)
    drawn = tiles[: _MOST_TILES - (len(tiles) > _MOST_TILES)]
    count = min(len(tiles), _MOST_TILES)
    rows = 1 + (count > 3)
    columns = ceil(count / rows)
    across, down = (w + theme.M) // columns, (h + theme.M) // rows
    wide, tall = across - theme.M, down - theme.M
    for number in range(count):
        left, top = x + number % columns * across, y + number // columns * down
        sheet.panel((left, top, wide, tall))
        if number == len(drawn):
            rest = len(tiles) - number
            more = trn("and {count} more level", "and {count} more levels", rest)
            if pack.chapters:
                more = trn("and {count} more chapter", "and {count} more chapters", rest)
            where = left, top + tall // 2 - 32, wide, 64
            sheet.text(more, where, 24, theme.MUTED, True, 0.5)
            continue
        name, level = drawn[number][0], pack.level_alone(drawn[number][1])
        scenery = _take_look(sheet, level)
        if pack.chapters:
            sheet.inset(backdrop_picture(scenery, wide - 12, tall - 46), left + 6, top + 6)
        draw_level(sheet, level, (left + 14, top + 14, wide - 28, tall - 62))
        sheet.text(name, (left + 6, top + tall - 34, wide - 12, 26), _SMALL, bold=True, align=0.5)


def _take_look(sheet: Sheet, level: LevelDoc) -> Scenery:
    """Gives the sheet the level's colours and style of cell."""
    look = level.looks[0]
    scenery = scenery_of(to_level(level), look)
    sheet.palette, sheet.cell_style = palette_of(scenery), look.cells
    return scenery


def _picture(doc: Document, code: Image.Image | None) -> Image.Image:
    sheet = Sheet(*card_size(code))
    width, height = sheet.image.width - stub_width(code), sheet.image.height
    if isinstance(doc, ShapeSetDoc):
        sheet.palette = palette_of(scenery := SCENERIES["peaks"])
    else:
        first = doc.level_alone(0) if isinstance(doc, PackDoc) else levels_in(doc)[0]
        scenery = _take_look(sheet, first)
    sheet.image.paste(backdrop_picture(scenery, width, height))
    sheet.shadow((0, 0, width, height // 2))
    inside = _MARGIN, _MARGIN, width - 2 * _MARGIN, height - 2 * _MARGIN
    area = _draw_heading(sheet, doc, inside)
    if isinstance(doc, ShapeSetDoc):
        draw_shapes(sheet, set_pictures(doc, 48), _with_description(sheet, doc, area))
    elif isinstance(doc, PackDoc):
        _draw_pack(sheet, doc, area)
    elif isinstance(doc, ReplayDoc):
        _draw_replay(sheet, doc, area)
    else:
        _draw_level(sheet, doc, area)
    sheet.cell_style, use = None, "use" if isinstance(doc, ShapeSetDoc) else "play"
    if isinstance(doc, ReplayDoc):
        use = "race" if doc.challenge else "watch"
    draw_stub(sheet, code, use)
    return sheet.image


def card_of(doc: Document) -> Card:
    code, data, file = write_card_code(doc), PngInfo(), BytesIO()
    data.add_text(KEYWORD, write_code(doc))
    picture = _picture(doc, code_picture(code) if code else None)
    picture.save(file, "PNG", pnginfo=data, compress_level=3)
    return Card(file.getvalue(), bool(code))


def card_png(doc: Document) -> bytes:
    return card_of(doc).png
