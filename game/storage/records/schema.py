"""The database's tables, and the values that its rows hold."""

# not shown: its only words are SQL.

from sqlite3 import Row

from game.engine.ranking import BY_PIECES, BY_SCORE, BY_SURVIVAL, BY_TIME, Attempt, rank
from game.storage.records.record import Record

VERSION = 1
RANKINGS = BY_SCORE, BY_TIME, BY_SURVIVAL, BY_PIECES
"""A level can change its ranking and keep its key, so each record has its standing in all."""
PLAYED_HERE = ""
"""The `source` of what was not imported."""

STATEMENTS = (
    """CREATE TABLE records (
        id INTEGER PRIMARY KEY, game TEXT NOT NULL UNIQUE,
        key TEXT NOT NULL, name TEXT NOT NULL, ranked_by TEXT NOT NULL,
        player TEXT, friend TEXT, day TEXT NOT NULL, replay TEXT NOT NULL,
        won INTEGER NOT NULL, score TEXT NOT NULL, ticks INTEGER NOT NULL, "rows" INTEGER NOT NULL,
        pieces INTEGER, longest_chain INTEGER NOT NULL, height REAL,
        players INTEGER, place INTEGER, is_draw INTEGER NOT NULL,
        by_score BLOB, by_time BLOB, by_survival BLOB, by_pieces BLOB)""",
    *(
        f"CREATE INDEX own_by_{by} ON records (key, by_{by}) WHERE player IS NULL"
        for by in RANKINGS
    ),
    "CREATE INDEX history ON records (day) WHERE player IS NULL",
    "CREATE INDEX friends ON records (key, friend) WHERE player IS NOT NULL",
    "CREATE INDEX replays ON records (replay)",
    # The latest to get a record has the highest id.
    """CREATE TABLE score_tables (
        id INTEGER PRIMARY KEY, key TEXT NOT NULL, of_friends INTEGER NOT NULL,
        name TEXT NOT NULL, ranked_by TEXT NOT NULL, UNIQUE (key, of_friends))""",
    "CREATE INDEX latest_tables ON score_tables (of_friends)",
    # The best by each measure of the medals, and whether a puzzle is solved, and how well.
    """CREATE TABLE bests (
        key TEXT, measure TEXT, value INTEGER NOT NULL, PRIMARY KEY (key, measure)
    ) WITHOUT ROWID""",
    "CREATE TABLE solved (key TEXT PRIMARY KEY, medal INTEGER NOT NULL) WITHOUT ROWID",
    # Sums are kept apart by source, so that importing a file again doubles nothing.
    """CREATE TABLE totals (
        source TEXT, name TEXT, value INTEGER NOT NULL, PRIMARY KEY (source, name)
    ) WITHOUT ROWID""",
    """CREATE TABLE duels (
        key TEXT, source TEXT, wins INTEGER NOT NULL, losses INTEGER NOT NULL,
        PRIMARY KEY (key, source)) WITHOUT ROWID""",
    # How much of each game is in those sums already, as JSON.
    "CREATE TABLE counted (game TEXT PRIMARY KEY, totals TEXT NOT NULL) WITHOUT ROWID",
    "CREATE TABLE imports (source TEXT PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID",
)

RECORD_FIELDS = tuple(Record.model_fields)
_COLUMNS = (*RECORD_FIELDS, "friend", *(f"by_{by}" for by in RANKINGS))
RECORD_COLUMNS = ", ".join(f"[{name}]" for name in _COLUMNS)
RECORD_VALUES = f"({RECORD_COLUMNS}) VALUES ({', '.join('?' * len(_COLUMNS))})"
_INVERTED = bytes(reversed(range(256)))


def _sortable(number: float) -> bytes:
    """Bytes that sort as the numbers do, however large. Heights come in tenths."""
    size = abs(round(number * 10))
    length = (size.bit_length() + 7) // 8
    digits = (0x8000 + length).to_bytes(2) + size.to_bytes(length)
    return digits.translate(_INVERTED) if number < 0 else digits


def standing(ranked_by: str, attempt: Attempt) -> bytes:
    """The better attempt sorts first."""
    return b"".join(map(_sortable, rank(ranked_by, attempt)))


def standing_column(ranked_by: str) -> str:
    return f"by_{ranked_by if ranked_by in RANKINGS else BY_SCORE}"


def row_of(record: Record) -> tuple[object, ...]:
    """For `RECORD_VALUES`. Each friend who gave a name has one line in a table."""
    friend = None if record.player is None else record.player.casefold() or record.game
    attempt = record.attempt
    fields = (getattr(record, name) for name in RECORD_FIELDS)
    return *fields, friend, *(standing(by, attempt) for by in RANKINGS)


def record_in(row: Row) -> Record:
    """A damaged table may lack a column."""
    return Record.model_validate(
        {name: row[name] for name in Record.model_fields.keys() & row.keys()}
    )
