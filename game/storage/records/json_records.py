"""Importing `scores.json` and `career.json`, in which the first two releases kept the records."""

# not shown: its only words are SQL.

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from sqlite3 import Connection
from typing import Any

from pydantic import TypeAdapter

from game.engine.ranking import BY_PIECES, BY_SCORE, BY_SURVIVAL, BY_TIME, MEASURES
from game.formats.model.base import Validation
from game.storage.records import changed_levels, entries
from game.storage.records.record import Count, Record, Totals, as_friends, game_id


class JsonImport:
    """Entry by entry, so that a bad one costs no other."""

    def __init__(self, db: Connection, source: str, last_id: int) -> None:
        """`last_id` is that of the latest record from before this import."""
        self._db, self._source, self._last_id = db, source, last_id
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

    def _records(
        self, listed: list[Any], heading: dict[str, Any], of_friends: bool
    ) -> list[Record]:
        """A game that is in a table and in the history gets the same id from both."""
        records: list[Record] = []
        seen: Counter[object] = Counter()
        for fields in listed:
            with self._entry():
                record = Record.model_validate(fields | heading, context=Validation())
                if of_friends:
                    records.append(as_friends(record, record.player or ""))
                else:
                    facts = record.key, *record.result, record.day, record.replay
                    seen[facts] += 1
                    records.append(record.changed(player=None, game=game_id(*facts, seen[facts])))
        return records

    def _is_new(self, record: Record) -> bool:
        query = "SELECT 1 FROM records WHERE game = ?"
        return not self._db.execute(query, (record.game,)).fetchone()

    def _add_tables(self, tables: Iterable[tuple[str, Any]], of_friends: bool) -> None:
        """The latest table comes last."""
        records: list[Record] = []
        for key, table in tables:
            with self._entry():
                flagged = (by for by in (BY_TIME, BY_SURVIVAL, BY_PIECES) if table.get(f"by_{by}"))
                heading = {"key": key, "name": table.get("name")}
                heading["ranked_by"] = next(flagged, BY_SCORE)
                if found := self._records(self._part(table, "records", list), heading, of_friends):
                    # A folder that was copied is imported again, which must not reorder its tables.
                    entries.add_table(self._db, found[0], as_latest=any(map(self._is_new, found)))
                    records += found
        # A replay's name begins with its time.
        for record in sorted(records, key=lambda one: (one.day, one.replay)):
            with self._entry():
                entries.add_record(self._db, record)
                if not of_friends:
                    entries.add_bests(self._db, record)

    def _add_history(self, history: list[Any]) -> None:
        """It alone knows the order of its games, so each moves behind those of the tables."""
        move = "UPDATE records SET id = (SELECT max(id) + 1 FROM records) WHERE game = ? AND id > ?"
        for record in self._records(history[::-1], {}, of_friends=False):
            with self._entry():
                if not entries.add_record(self._db, record):
                    self._db.execute(move, (record.game, self._last_id))
                entries.add_bests(self._db, record)
                entries.add_table(self._db, record, as_latest=False)

    def add(self, data: dict[str, Any]) -> None:
        """Either file. Each has only some of these parts."""
        db, source = self._db, self._source
        self._add_tables(reversed(self._part(data, "tables", dict).items()), of_friends=False)
        self._add_history(self._part(data, "history", list))
        self._add_tables(self._part(data, "friends", dict).items(), of_friends=True)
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
        changed_levels.migrate(db)
