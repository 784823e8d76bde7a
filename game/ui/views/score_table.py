"""One level's results, ten to a page."""

from datetime import date
from functools import partial
from math import ceil
from typing import NamedTuple

from game.engine.ranking import BY_PIECES, BY_SURVIVAL, BY_TIME
from game.language import altered, day, tr, whole
from game.render import theme
from game.storage.records.record import Record, Table
from game.text import numbers
from game.text.players import YOU, player_name
from game.text.rules import CLEARS
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.painter import RIGHT, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import caption

PAGE_LINES = 10
_PAGER_WIDTH = 280


class _Column(NamedTuple):
    title: str
    share: int
    """Of the width."""


_RANK, _SCORE, _HEIGHT = _Column("", 12), _Column(tr("Score"), 25), _Column(tr("Height"), 25)
_TIME, _CLEARS, _PIECES = (
    _Column(tr("Time"), 18),
    _Column(CLEARS.title, 15),
    _Column(tr("Pieces"), 18),
)
_CHAIN, _DAY, _PLAYER = _Column(tr("Chain"), 13), _Column(tr("Day"), 22), _Column(tr("Player"), 30)


def day_text(stored: str) -> str:
    try:
        return day(date.fromisoformat(stored))
    except ValueError:
        return stored


def _facts(rank: int, record: Record, table: Table, has_names: bool) -> dict[_Column, str]:
    time = "-" if table.ranked_by == BY_TIME and not record.won else numbers.clock(record.ticks)
    if record.height is not None:
        middle = {_HEIGHT: numbers.height(record.height), _TIME: time}
    elif table.ranked_by == BY_PIECES:
        middle = {
            _PIECES: whole(record.pieces) if record.won and record.pieces else "-",
            _TIME: time,
        }
    else:
        middle = {
            _SCORE: numbers.number(record.points, 9),
            _TIME: time,
            _CLEARS: whole(record.rows),
        }
        middle |= {} if has_names else {_CHAIN: str(record.longest_chain)}
    who = {
        _PLAYER: YOU
        if record.player is None
        else player_name(record.player, True) or tr("A friend")
    }
    return {_RANK: whole(rank), **(who if has_names else {}), **middle, _DAY: day_text(record.day)}


class TableLine(NamedTuple):
    rank: int
    record: Record
    box: Box


def _build_pager(ui: Ui, box: Box, table: Table, count: int) -> int:
    """Gives the page that is open, from 0."""
    memory, id, pages = (
        ui.screen.memory,
        f"page of {table.key}",
        ceil(count / PAGE_LINES),
    )  # not shown
    page = min(int(memory.get(id, 1)), pages)
    first, last = (page - 1) * PAGE_LINES + 1, min(count, page * PAGE_LINES)
    shown = tr("{first} to {last} of {count}", first=first, last=last, count=count)
    turn, place = partial(memory.__setitem__, id), box.centred(_PAGER_WIDTH, box.h)
    number_field(
        ui, place, "page", tr("Page"), page, turn, 1, pages, shown=shown, icons=("left", "right")
    )
    return page - 1


def build_table(ui: Ui, table: Table, box: Box, marked: Record | None = None) -> list[TableLine]:
    ui.p.rect(box, theme.PANEL, theme.RADIUS)
    box, first = box.inset(theme.S), 0
    if (count := len(table.records)) > PAGE_LINES:
        pager, box = box.cut_bottom(theme.COMPACT, theme.XS)
        first = PAGE_LINES * _build_pager(ui, pager, table, count)
    heading, *boxes = box.rows(PAGE_LINES + 1)
    records = enumerate(table.records[first : first + PAGE_LINES], first + 1)
    lines = [TableLine(*ranked, line) for ranked, line in zip(records, boxes, strict=False)]
    if lines:
        _draw_lines(ui.p, table, heading, lines, marked)
    return lines


def _widths(p: Painter, columns: list[_Column], room: float) -> dict[_Column, float]:
    """A heading that is too long for its share takes room from the other columns."""
    unit = room / sum(column.share for column in columns)
    wanted = {
        column: max(
            column.share * unit,
            p.width_of(altered(column.title, str.upper), theme.FINE, True) + theme.L,
        )
        for column in columns
    }
    return {column: width * room / sum(wanted.values()) for column, width in wanted.items()}


def _draw_lines(
    p: Painter, table: Table, heading: Box, lines: list[TableLine], marked: Record | None
) -> None:
    has_names = any(line.record.player is not None for line in lines)
    rows = [_facts(rank, record, table, has_names) for rank, record, _ in lines]
    columns = list(rows[0])
    main = _TIME if table.ranked_by in (BY_TIME, BY_SURVIVAL) else columns[1 + has_names]

    widths = _widths(p, columns, heading.w)

    def cells(line: Box) -> list[tuple[_Column, Box]]:
        row = Stack(line, 0)
        return [(column, row.left(widths[column]).cut_right(theme.SNUG)[1]) for column in columns]

    for column, cell in cells(heading):
        caption(p, cell.cut_left(theme.S)[1], column.title, RIGHT)
    for (_, record, line), facts in zip(lines, rows, strict=True):
        if marked and record.game == marked.game:
            p.rect(line, theme.ACCENT_DIM, theme.SMALL_RADIUS)
        for column, cell in cells(line):
            color = theme.TEXT if column in (main, _PLAYER) else theme.MUTED
            p.text(facts.get(column, ""), cell, color, theme.SMALL, RIGHT)
