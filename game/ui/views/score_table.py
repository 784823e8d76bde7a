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
_TIME, _CLEARS, _PIECES = _Column("Time", 18), _Column("Clears", 15), _Column("Pieces", 18)
_CHAIN, _DAY, _PLAYER = _Column("Chain", 13), _Column("Day", 22), _Column("Player", 30)


def _facts(rank: int, record: Record, table: Table, has_names: bool) -> dict[_Column, str]:
    time = "-" if table.by_time and not record.won else words.clock(record.ticks)
    if record.height is not None:
        middle = {_HEIGHT: words.height(record.height), _TIME: time}
    elif table.by_pieces:
        middle = {_PIECES: str(record.pieces) if record.won else "-", _TIME: time}
    else:
        middle = {_SCORE: words.number(record.points, 9), _TIME: time, _CLEARS: str(record.rows)}
        middle |= {} if has_names else {_CHAIN: str(record.longest_chain)}
    who = {_PLAYER: "You" if record.player is None else record.player or "A friend"}
    return {_RANK: str(rank), **(who if has_names else {}), **middle, _DAY: record.day}


def among_friends(friends: Table, own: Record | None) -> Table:
    """With the player's own best in its place."""
    return friends.ranked(friends.ranked_by, own) if own and friends.records else friends


def draw_table(p: Painter, table: Table, box: Box, marked: Record | None = None) -> None:
    p.rect(box, theme.PANEL, theme.RADIUS)
    if not table.records:
        return
    heading, *lines = box.inset(theme.S).rows(KEPT + 1)
    has_names = any(one.player is not None for one in table.records)
    rows = [_facts(rank, one, table, has_names) for rank, one in enumerate(table.records, 1)]
    columns = list(rows[0])
    main = _TIME if table.by_time or table.by_survival else columns[1 + has_names]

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
            color = theme.TEXT if column in (main, _PLAYER) else theme.MUTED
            p.text(facts.get(column, ""), cell, color, theme.SMALL, RIGHT)
