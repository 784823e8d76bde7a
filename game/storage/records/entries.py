"""Changes to the records. Each can be made twice, and then counts once."""

# not shown: its only words are SQL.

import json
from sqlite3 import Connection
from typing import NamedTuple

from game.engine.ranking import BY_PIECES, MEASURES, rank
from game.formats import limits
from game.storage.records.record import Record, Totals
from game.storage.records.schema import PLAYED_HERE, RECORD_VALUES, record_in, row_of

_MATCHES = "matches"


class Entry(NamedTuple):
    """One of the player's own games, as far as it has come."""

    record: Record
    totals: Totals
    is_result: bool
    """Otherwise it counts only towards the totals."""
    counted: Totals = Totals()
    """What an earlier release counted of it when it was left."""
    solves: tuple[str, ...] = ()
    puzzle_medal: int = 0
    wins_match: bool | None = None
    """If it decides a match."""
    medal_key: str = ""
    """Under which its figures count towards medals, if not only under the record's own."""


def add_record(db: Connection, record: Record) -> bool:
    """Gives whether its game was new."""
    return bool(
        db.execute(f"INSERT OR IGNORE INTO records {RECORD_VALUES}", row_of(record)).rowcount
    )


def add_table(db: Connection, record: Record, as_latest: bool) -> None:
    db.execute(
        f"INSERT OR {'REPLACE' if as_latest else 'IGNORE'} INTO score_tables "
        "(key, of_friends, name, ranked_by) VALUES (?, ?, ?, ?)",
        (record.key, record.player is not None, record.name, record.ranked_by),
    )


def add_best(db: Connection, key: str, measure: str, value: int) -> None:
    is_better = "<" if MEASURES[measure].is_cost else ">"
    db.execute(
        "INSERT INTO bests VALUES (?, ?, ?) ON CONFLICT (key, measure) "
        f"DO UPDATE SET value = excluded.value WHERE excluded.value {is_better} value",
        (key, measure, min(value, limits.COUNT)),
    )


def add_bests(db: Connection, record: Record) -> None:
    attempt = record.attempt
    for name, measure in MEASURES.items():
        is_known = name != BY_PIECES or record.pieces is not None
        if is_known and (value := measure.of(attempt)) is not None:
            add_best(db, record.key, name, value)


def add_solved(db: Connection, key: str, medal: int = 0) -> None:
    db.execute(
        "INSERT INTO solved VALUES (?, ?) "
        "ON CONFLICT (key) DO UPDATE SET medal = max(medal, excluded.medal)",
        (key, medal),
    )


def _order(record: Record) -> tuple[float, ...]:
    """Of two results of one game, the better sorts first, and then the further."""
    return *rank(record.ranked_by, record.attempt), -(record.pieces or 0), -record.ticks


def _enter_result(db: Connection, record: Record) -> None:
    row = db.execute("SELECT * FROM records WHERE game = ?", (record.game,)).fetchone()
    stored = row and record_in(row).changed(ranked_by=record.ranked_by)
    is_same = stored and stored.result == record.result
    if not stored or (record.replay if is_same else _order(record) <= _order(stored)):
        db.execute(f"REPLACE INTO records {RECORD_VALUES}", row_of(record))
    add_table(db, record, as_latest=True)
    add_bests(db, record)


def _count(db: Connection, entry: Entry) -> None:
    """Adds to the sums what the game has gained since it was last counted."""
    record = entry.record
    row = db.execute("SELECT totals FROM counted WHERE game = ?", (record.game,)).fetchone()
    before: dict[str, int] = json.loads(row[0]) if row else entry.counted.model_dump()
    now = entry.totals.model_dump()
    now |= {"games": entry.is_result, "wins": entry.is_result and record.is_a_win}
    now[_MATCHES] = entry.wins_match is not None
    gains = {name: max(0, value - before.get(name, 0)) for name, value in now.items()}
    reached = {name: before.get(name, 0) + gain for name, gain in gains.items()}
    db.execute("REPLACE INTO counted VALUES (?, ?)", (record.game, json.dumps(reached)))
    if gains.pop(_MATCHES):
        db.execute(
            "INSERT INTO duels VALUES (?, ?, ?, ?) ON CONFLICT (key, source) "
            "DO UPDATE SET wins = wins + excluded.wins, losses = losses + excluded.losses",
            (record.key, PLAYED_HERE, entry.wins_match, not entry.wins_match),
        )
    db.executemany(
        "INSERT INTO totals VALUES (?, ?, ?) "
        "ON CONFLICT (source, name) DO UPDATE SET value = value + excluded.value",
        [(PLAYED_HERE, name, gain) for name, gain in gains.items()],
    )


def enter_game(db: Connection, entry: Entry, replay: str = "") -> None:
    """A game has one record, its best, whichever windows it was resumed in."""
    _count(db, entry)
    if entry.is_result:
        _enter_result(db, entry.record.changed(replay=replay) if replay else entry.record)
        if entry.medal_key not in ("", entry.record.key):
            add_bests(db, entry.record.changed(key=entry.medal_key))
        for key in entry.solves:
            add_solved(db, key, entry.puzzle_medal)


def enter_friend(db: Connection, record: Record, replay: str = "") -> None:
    if add_record(db, record := record.changed(replay=replay) if replay else record):
        add_table(db, record, as_latest=True)
    elif record.replay:
        query = "UPDATE records SET replay = ? WHERE game = ? AND replay = ''"
        db.execute(query, (record.replay, record.game))


def follow_replay(db: Connection, old: str, new: str) -> None:
    db.execute("UPDATE records SET replay = ? WHERE replay = ?", (new, old))


def link_replay(db: Connection, game: str, replay: str) -> None:
    db.execute("UPDATE records SET replay = ? WHERE game = ?", (replay, game))
