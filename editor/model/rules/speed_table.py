"""A level's table of speeds as the designer sees it: a value in each column at every level."""

from functools import cache
from math import inf
from typing import Any
from unicodedata import normalize

from game.engine.rules.rules import Rules
from game.engine.timing.ticks import FALL_SPEEDS, ROW, TICKS_PER_SECOND, pace_at, ticks_from_ms
from game.formats import limits
from game.formats.documents import bundled_mode
from game.formats.model.rules import RulesDoc
from game.formats.model.speeds import SLOWEST, SpeedDoc
from game.language import number_in, shown, trc

SPEED, INSTANT = "rows_per_second", "instant"
INSTANT_NAME = trc("speed", "Instant")
COLUMNS = (SPEED, "lock_delay", "entry_delay", "clear_delay")
LEVELS = range(1, limits.LEVEL + 1)
_ROUND_SPEEDS = (
    *(0.1, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 7.5, 10, 12, 15, 20, 30),
    *(60, 120, 180, 300, 600, 1200, INSTANT),
)
_GENTLE = (0.75, 1, 1.25, 1.5, 1.75, 2, 2.5, 3, 3.5, 4, 5, 6)

Speed = float | str
Table = tuple[SpeedDoc, ...]


def rate_of(speed: Speed) -> float:
    return inf if isinstance(speed, str) else speed


def stepped(speed: Speed, steps: int) -> Speed:
    """The next round speed up or down, if there is one."""
    ladder = _ROUND_SPEEDS if steps > 0 else _ROUND_SPEEDS[::-1]
    beyond = (one for one in ladder if (rate_of(one) - rate_of(speed)) * steps > 0)
    return next(beyond, speed)


def read_speed(text: str) -> Speed:
    """Raises `ValueError` if it is none."""
    text = normalize("NFKC", text).strip().casefold()
    if text and any(word.startswith(text) for word in (INSTANT, shown(INSTANT_NAME).casefold())):
        return INSTANT
    if (speed := number_in(text)) is None or not SLOWEST <= speed <= limits.ROWS_PER_SECOND:
        raise ValueError(text)
    return speed


def _usual_speed(level: int) -> float:
    return FALL_SPEEDS[min(level, len(FALL_SPEEDS)) - 1] * TICKS_PER_SECOND / ROW


def _usual_lock_delay(rules: RulesDoc, level: int) -> int:
    ticks = pace_at(Rules(lock_delay=rules.lock_delay), level).lock_ticks
    has_shrunk = ticks < ticks_from_ms(rules.lock_delay)
    return round(ticks * 1000 / TICKS_PER_SECOND) if has_shrunk else rules.lock_delay


def given_in(table: Table) -> dict[int, dict[str, Any]]:
    """What each level's row gives."""
    return {
        row.level: {name: getattr(row, name) for name in COLUMNS if name in row.given_fields()}
        for row in table
    }


def in_force(rules: RulesDoc) -> dict[int, dict[str, Any]]:
    """Every column at every level."""
    given, held, found = given_in(rules.speeds), dict[str, Any](), {}
    for level in LEVELS:
        held |= given.get(level, {})
        usual = _usual_speed(level), _usual_lock_delay(rules, level), 0, rules.clear_delay
        found[level] = dict(zip(COLUMNS, usual, strict=True)) | held
    return found


def _with_values(table: Table, column: str, values: dict[int, Any]) -> Table:
    rows = {row.level: row for row in table}
    for level, value in values.items():
        rows[level] = rows.get(level, SpeedDoc(level=level)).changed(**{column: value})
    return tuple(row for _, row in sorted(rows.items()) if row.given_fields() - {"level"})


def with_value(rules: RulesDoc, level: int, column: str, value: Speed) -> Table:
    """A value holds for the levels after it. So that one speed does not flatten the usual curve,
    the curve is written out where it is faster."""
    values: dict[int, Any] = {level: value}
    if column == SPEED:
        before = in_force(rules)
        for later in range(level + 1, len(FALL_SPEEDS) + 1):
            if before[later][SPEED] == (usual := _usual_speed(later)):
                values[later] = usual if usual > rate_of(value) else None
    return _with_values(rules.speeds, column, values)


def without_level(table: Table, level: int) -> Table:
    return tuple(row for row in table if row.level != level)


@cache
def starting_tables(columns: tuple[str, ...]) -> dict[str, Table]:
    """With only those columns."""
    tables = {
        "usual": (),
        "gentle": tuple(SpeedDoc(level=n, rows_per_second=one) for n, one in enumerate(_GENTLE, 1)),
        "vintage": bundled_mode("vintage").rules.speeds,
        "master": bundled_mode("plummet").rules.speeds,
        "instant": (SpeedDoc(level=1, rows_per_second="instant", entry_delay=400),),
    }
    for column in set(COLUMNS) - set(columns):
        tables = {
            name: _with_values(table, column, dict.fromkeys(row.level for row in table))
            for name, table in tables.items()
        }
    return tables
