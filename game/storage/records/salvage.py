"""Taking over what can still be read of a damaged database."""

# not shown: its only words are SQL.

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection, Row

from game.storage.records import entries
from game.storage.records.schema import PLAYED_HERE, record_in

_UNREADABLE = sqlite3.DatabaseError, ValueError, LookupError, TypeError
_MOST_MISSES = 2000
"""Ids in a row that cannot be read, after which the rest is given up."""


def _rows(damaged: Connection, table: str) -> Iterator[Row]:
    with suppress(*_UNREADABLE):
        yield from damaged.execute(f"SELECT * FROM {table} NOT INDEXED")


def _record_rows(damaged: Connection) -> Iterator[Row]:
    """One at a time, to get past a damaged page. There even the order of ids can be wrong."""
    query, last, misses = "SELECT * FROM records WHERE id > ? ORDER BY id LIMIT 1", 0, 0
    while misses < _MOST_MISSES:
        try:
            if not (row := damaged.execute(query, (last,)).fetchone()):
                return
            is_next = last < row["id"] <= last + _MOST_MISSES
        except _UNREADABLE:
            row, is_next = None, False
        last, misses = (row["id"], 0) if is_next else (last + 1, misses + 1)
        if row:
            yield row


def salvage(db: Connection, path: Path) -> None:
    """The damaged file is only read."""
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as damaged:
        damaged.row_factory = Row
        with suppress(*_UNREADABLE):
            damaged.execute("PRAGMA writable_schema = ON")  # It then opens a file that was cut.
        for row in _record_rows(damaged):
            with suppress(ValueError, LookupError):
                entries.add_record(db, record := record_in(row))
                entries.add_table(db, record, as_latest=True)
                if record.player is None:
                    entries.add_bests(db, record)
                    is_solved = record.won and not record.players
                    for key in {record.key, record.key.split(" ")[0]} if is_solved else ():
                        entries.add_solved(db, key)
        for row in _rows(damaged, "solved"):
            with suppress(ValueError, LookupError, TypeError):
                entries.add_solved(db, str(row["key"]), min(int(row["medal"]), 3))
        for row in _rows(damaged, "bests"):
            with suppress(ValueError, LookupError, TypeError):
                entries.add_best(db, str(row["key"]), row["measure"], int(row["value"]))
        for table in ("totals", "duels", "counted"):
            for row in _rows(damaged, table):
                fields = dict(row)
                if fields.get("source") == PLAYED_HERE:
                    fields["source"] = path.name
                query = f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(fields))})"
                with suppress(sqlite3.ProgrammingError):
                    db.execute(query, [*fields.values()])
