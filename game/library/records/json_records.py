"""Importing `scores.json` and `career.json`, in which the first two releases kept the records."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Connection
from typing import Any

from pydantic import TypeAdapter

from game.engine.ranking import BY_PIECES, BY_SCORE, BY_SURVIVAL, BY_TIME, MEASURES
from game.library.records import entries
from game.library.records.record import Count, Record, Totals, as_friends, game_id


class JsonImport:
    """Entry by entry, so that a bad one costs no other."""

    def __init__(self, db: Connection, source: str) -> None:
        self._db, self._source = db, source
        self._count = TypeAdapter(Count).validate_python
        self.left_out = 0

    @contextmanager
    def _entry(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, TypeError, LookupError, AttributeError, OverflowError):
            self.left_out += 1

    def _part(self, data: Any, name: str, kind: type) -> Any:
        if isinstance(part := data.get(name) or kind(), kind):
            return part
        self.left_out += 1
        return kind()

    def _add_records(self, listed: list[Any], heading: dict[str, Any], of_friends: bool) -> None:
        """A game that is in a table and in the history gets the same id from both."""
        seen: Counter[object] = Counter()
        for fields in listed:
            with self._entry():
                record = Record.model_validate(fields | heading)
                if of_friends:
                    record = as_friends(record, record.player or "")
                else:
                    facts = record.key, *record.result, record.day, record.replay
                    seen[facts] += 1
                    record = record.changed(player=None, game=game_id(*facts, seen[facts]))
                    entries.add_bests(self._db, record)
                entries.add_record(self._db, record)
                entries.add_table(self._db, record, as_latest=bool(heading))

    def _add_table(self, key: str, table: Any, of_friends: bool) -> None:
        with self._entry():
            flagged = (by for by in (BY_TIME, BY_SURVIVAL, BY_PIECES) if table.get(f"by_{by}"))
            heading = {"key": key, "name": table.get("name"), "ranked_by": next(flagged, BY_SCORE)}
            self._add_records(self._part(table, "records", list), heading, of_friends)

    def add(self, data: dict[str, Any]) -> None:
        """Either file. Each has only some of these parts."""
        db, source = self._db, self._source
        self._add_records(self._part(data, "history", list)[::-1], {}, of_friends=False)
        for key, table in reversed(self._part(data, "tables", dict).items()):
            self._add_table(key, table, of_friends=False)
        for key, table in self._part(data, "friends", dict).items():
            self._add_table(key, table, of_friends=True)
        for key in self._part(data, "solved", list):
            with self._entry():
                entries.add_solved(db, key.strip())
        for key, medal in self._part(data, "puzzle_medals", dict).items():
            with self._entry():
                entries.add_solved(db, key, min(self._count(medal), 3))
        for key, bests in self._part(data, "bests", dict).items():
            with self._entry():
                for measure in bests.keys() & MEASURES:
                    entries.add_best(db, key, measure, self._count(bests[measure]))
        for key, tally in self._part(data, "duels", dict).items():
            with self._entry():
                wins, losses = map(self._count, tally)
                db.execute("REPLACE INTO duels VALUES (?, ?, ?, ?)", (key, source, wins, losses))
        for name, value in self._part(data, "totals", dict).items():
            with self._entry():
                if name in Totals.model_fields:
                    row = source, name, self._count(value)
                    db.execute("REPLACE INTO totals VALUES (?, ?, ?)", row)
