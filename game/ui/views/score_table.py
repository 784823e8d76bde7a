"""One set-up's best games."""

from typing import NamedTuple

from game.library.scores import KEPT, Record, Table
from game.render import theme, words
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import RIGHT, Painter
from game.ui.toolkit.widgets import caption


class _Column(NamedTuple):
    title: str
    share: int
    """Of the width."""


_RANK, _SCORE, _HEIGHT = _Column("", 7), _Column("Score", 25), _Column("Height", 25)
_TIME, _CLEARS = _Column("Time", 18), _Column("Clears", 15)
_CHAIN, _DAY = _Column("Chain", 13), _Column("Day", 22)


def _facts(rank: int, record: Record, by_time: bool) -> dict[_Column, str]:
    time = "-" if by_time and not record.won else words.clock(record.ticks)
    if record.height is not None:
        middle = {_HEIGHT: words.height(record.height), _TIME: time}
    else:
        middle = {_SCORE: words.number(record.points, 9), _TIME: time}
        middle |= {_CLEARS: str(record.rows), _CHAIN: str(record.longest_chain)}
    return {_RANK: str(rank), **middle, _DAY: record.day}


def draw_table(p: Painter, table: Table, box: Box, marked: Record | None = None) -> None:
    p.rect(box, theme.PANEL, theme.RADIUS)
    if not table.records:
        return
    heading, *lines = box.inset(theme.S).rows(KEPT + 1)
    rows = [_facts(rank, one, table.by_time) for rank, one in enumerate(table.records, 1)]
    columns = list(rows[0])
    main = _TIME if table.by_time or table.by_survival else columns[1]

    def cells(line: Box) -> list[tuple[_Column, Box]]:
        row, unit = Stack(line, 0), line.w / sum(column.share for column in columns)
        return [
            (column, row.left(column.share * unit).cut_right(theme.SNUG)[1]) for column in columns
        ]

    for column, cell in cells(heading):
        caption(p, cell, column.title, RIGHT)
    for record, facts, line in zip(table.records, rows, lines, strict=False):
        if record == marked:
            p.rect(line, theme.ACCENT_DIM, theme.SMALL_RADIUS)
        for column, cell in cells(line):
            color = theme.TEXT if column is main else theme.MUTED
            p.text(facts.get(column, ""), cell, color, theme.SMALL, RIGHT)
