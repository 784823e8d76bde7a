"""The daily challenge: a bundled mode for each day of the week, with the date as its seed."""

from datetime import date, timedelta
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

from game.formats.documents import bundled_mode, levels_in, read_data
from game.formats.model.json_data import to_data
from game.formats.model.level import LevelDoc
from game.storage.opponents import record_key
from game.storage.records.queries import Records
from game.text.made_up_names import challenge_description, challenge_name


class _Day(NamedTuple):
    mode: str
    medals: tuple[str, int, int, int]
    changes: dict[str, Any] = {}  # noqa: RUF012


_TWO_MINUTES = {"limits": {"seconds": 120}, "goal": {"kind": "endless"}}
_PENTOMINOES = {"shapes": "pentominoes", "goal": {"kind": "rows", "count": 15}}
_WEEK = (
    _Day("sprint", ("time", 240, 120, 60)),
    _Day("pairs", ("score", 1500, 6000, 20_000), _TWO_MINUTES),
    _Day("quarry", ("time", 210, 110, 60)),
    _Day("three-up", ("score", 100, 250, 400), {"limits": {"pieces": 45}}),
    _Day("sprint", ("time", 180, 90, 45), _PENTOMINOES),
    _Day("long-haul", ("score", 5000, 14_000, 30_000), _TWO_MINUTES),
    _Day("ultra", ("score", 180, 400, 800)),
)
"""From Monday. `challenge_description` tells each."""
_EARLIER_RULES: dict[str, dict[str, Any]] = {
    "long-haul": {"scoring": "modern", "spin": "immobile"},
    "pairs": {"scoring": "pairs", "attack": "chain", "entry_at": None, "opening_colors": 0},
}
"""What gives these modes the rules that they had in the second release."""


def challenge_for(day: date, has_earlier_rules: bool = False) -> LevelDoc:
    mode, medals, changes = _WEEK[day.weekday()]
    own = {
        "seed": day.toordinal(),
        "medals": dict(zip(("by", "bronze", "silver", "gold"), medals, strict=True)),
    }
    data = to_data(bundled_mode(mode)) | changes | own
    if has_earlier_rules:
        data["rules"] = data["rules"] | _EARLIER_RULES[mode]
    level = levels_in(read_data(data).document)[0]
    return level.changed(name=challenge_name(day), description=challenge_description(day))


@lru_cache(maxsize=2048)
def challenge_key(day: date, has_earlier_rules: bool = False) -> str:
    return record_key(challenge_for(day, has_earlier_rules))


def was_played_under_earlier_rules(records: Records, day: date) -> bool:
    """And under no others. Such a day keeps those rules, so its best and its medal stand."""
    if _WEEK[day.weekday()].mode not in _EARLIER_RULES or records.bests(challenge_key(day)):
        return False
    return bool(records.bests(challenge_key(day, True)))


def days_in_a_row(records: Records, today: date) -> int:
    """With a result, up to today; or up to yesterday, while today's is still open."""

    def was_played(day: date) -> bool:
        has_result = bool(records.bests(challenge_key(day)))
        return has_result or was_played_under_earlier_rules(records, day)

    last = today if was_played(today) else today - timedelta(1)
    return next(n for n in count() if not was_played(last - timedelta(n)))
