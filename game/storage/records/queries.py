"""What screens ask of the records. Long lists are read a page at a time."""

# not shown: its only words are SQL.

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from sqlite3 import Row
from typing import TypeVar, overload

from game.engine.ranking import BY_SCORE, BY_SURVIVAL, Attempt
from game.formats import limits
from game.formats.model.base import Validation
from game.storage.records.changed_levels import with_earlier_keys
from game.storage.records.database import Database
from game.storage.records.record import Record, Table, Totals
from game.storage.records.schema import record_in, standing, standing_column
from game.storage.records.titles import title_of

T = TypeVar("T")

_PAGE = 20
_OWN = "FROM records WHERE player IS NULL AND key = ?1"


def _number(row: Row) -> int:
    return int(row[0] or 0)


def _duel_row(row: Row) -> tuple[str, str, int, int]:
    key, _, opponent = str(row[0]).partition(" ")
    return key, opponent, int(row[1]), int(row[2])


def _named_number(row: Row) -> tuple[str, int]:
    return str(row[0]), max(-limits.COUNT, min(int(row[1]), limits.COUNT))


class Pages(Sequence[T]):
    """Rows of a table that are read a page at a time, as they are looked at."""

    def __init__(
        self,
        database: Database,
        make: Callable[[Row], T],
        table: str,
        ids: str,
        order: str,
        *values: object,
    ) -> None:
        """`ids` selects `id` and the columns of `order`, which an index should hold."""
        self._database, self._make, self._values = database, make, values
        self._count = f"SELECT count(*) FROM ({ids})"
        self._page = (
            f"SELECT * FROM {table} WHERE id IN (SELECT id FROM ({ids}) ORDER BY {order} "
            f"LIMIT {_PAGE} OFFSET ?{len(values) + 1}) ORDER BY {order}"
        )

    def _read(self, page: int) -> list[T]:
        return self._database.read(self._make, self._page, *self._values, page * _PAGE)

    def __len__(self) -> int:
        return sum(self._database.read(_number, self._count, *self._values))

    def __bool__(self) -> bool:
        return bool(self._read(0))

    def __iter__(self) -> Iterator[T]:
        for rows in map(self._read, count()):
            yield from rows
            if len(rows) < _PAGE:
                return

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> list[T]: ...

    def __getitem__(self, index: int | slice) -> T | list[T]:
        """A slice is short, and not an error, where the rows have become fewer."""
        if isinstance(index, int):
            return self._read(index // _PAGE)[index % _PAGE]
        pages = ((self._read(n // _PAGE), n % _PAGE) for n in range(index.start or 0, index.stop))
        return [rows[at] for rows, at in pages if at < len(rows)]


class Records:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._read = database.read

    def _pages(self, ids: str, order: str, *values: object) -> Pages[Record]:
        return Pages(self.database, record_in, "records", ids, order, *values)

    def _heading(self, key: str, of_friends: bool, ranked_by: str) -> tuple[str, str]:
        query = "SELECT name, ranked_by FROM score_tables WHERE key = ? AND of_friends = ?"
        found = self._read(lambda row: (str(row[0]), str(row[1])), query, key, of_friends)
        name, last_ranked_by = found[0] if found else ("", BY_SCORE)
        return title_of(key, name), ranked_by or last_ranked_by

    def table(self, key: str, ranked_by: str = "") -> Table:
        """The player's own. By default it is ranked as its latest game was."""
        name, ranked_by = self._heading(key, False, ranked_by)
        by = standing_column(ranked_by)
        return Table(key, name, ranked_by, self._pages(f"SELECT id, {by} {_OWN}", f"{by}, id", key))

    def friends(self, key: str, ranked_by: str = "") -> Table:
        """Each friend's best and, if there is any, the player's own."""
        name, ranked_by = self._heading(key, True, ranked_by)
        by, theirs = (
            standing_column(ranked_by),
            "FROM records WHERE player IS NOT NULL AND key = ?1",
        )
        ids = (
            f"SELECT id, min({by}) AS {by} {theirs} GROUP BY friend UNION ALL SELECT * FROM "
            f"(SELECT id, {by} {_OWN} ORDER BY {by}, id LIMIT 1) WHERE EXISTS (SELECT 1 {theirs})"
        )
        return Table(key, name, ranked_by, self._pages(ids, f"{by}, id", key))

    def keys(self, of_friends: bool = False) -> Pages[str]:
        """Of the levels that have a table, the latest first."""
        ids = "SELECT id FROM score_tables WHERE of_friends = ?1"
        return Pages(
            self.database, lambda row: str(row["key"]), "score_tables", ids, "id DESC", of_friends
        )

    @property
    def history(self) -> Pages[Record]:
        """The player's own games, the latest first."""
        return self._pages("SELECT id, day FROM records WHERE player IS NULL", "day DESC, id DESC")

    def everything(self) -> list[Record]:
        """Friends' results too, the earliest first."""
        return self._read(record_in, "SELECT * FROM records ORDER BY day, id")

    def of_game(self, game: str) -> Record | None:
        return next(iter(self._read(record_in, "SELECT * FROM records WHERE game = ?", game)), None)

    def own_with(self, key: str, attempt: Attempt) -> Record | None:
        query = f"SELECT * {_OWN} AND by_survival = ?2"
        alike = self._read(record_in, query, key, standing(BY_SURVIVAL, attempt))
        return next((one for one in alike if one.attempt == attempt), None)

    @property
    def has_progress(self) -> bool:
        query = "SELECT EXISTS (SELECT 1 FROM bests) OR EXISTS (SELECT 1 FROM solved)"
        return any(self._read(_number, query))

    def bests(self, key: str) -> dict[str, int]:
        """By each measure. Medals follow from them, so they hold for whatever targets a level
        is given."""
        return dict(
            self._read(_named_number, "SELECT measure, value FROM bests WHERE key = ?", key)
        )

    def puzzle_medal(self, key: str) -> int:
        """Above 0 for any level that has been won."""
        return sum(self._read(_number, "SELECT max(medal, 1) FROM solved WHERE key = ?", key))

    def is_solved(self, key: str) -> bool:
        return self.puzzle_medal(key) > 0

    def duels(self, key: str) -> tuple[int, int]:
        """The matches won and lost, with those under a bundled mode's earlier rules."""
        keys = with_earlier_keys(key)
        query = f"SELECT wins, losses FROM duels WHERE key IN ({', '.join('?' * len(keys))})"
        found = self._read(lambda row: (int(row[0]), int(row[1])), query, *keys)
        return sum(wins for wins, _ in found), sum(losses for _, losses in found)

    def duels_by_opponent(self, level_key: str) -> list[tuple[str, int, int]]:
        """Each opponent with wins and losses, as for `duels`. One may come more than once."""
        query = "SELECT key, wins, losses FROM duels"
        rows = self._read(_duel_row, query)
        keys = with_earlier_keys(level_key)
        return [(opponent, wins, losses) for key, opponent, wins, losses in rows if key in keys]

    @property
    def totals(self) -> Totals:
        query = "SELECT name, total(value) FROM totals GROUP BY name"
        return Totals.model_validate(dict(self._read(_named_number, query)), context=Validation())
