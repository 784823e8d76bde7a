"""The records of the bundled modes and puzzles, among them those made before one was changed."""

from functools import cache

from game.formats.building import to_level
from game.formats.documents import bundled_mode, bundled_pack, levels_in, read_json
from game.formats.model import bundled
from game.formats.play.keys import play_key
from game.storage.records.queries import Records
from game.storage.records.record import Table

_MENDED_PUZZLES, _MENDED_PACKS = "puzzles", ("1-row", "5-sticky")
_RANKED_ANEW = ("survival",)
"""The first release sorted their records in another way."""


@cache
def mode_key(name: str) -> str:
    return play_key(to_level(bundled_mode(name)))


@cache
def _earlier_keys() -> dict[str, str]:
    names = (name for name in bundled.names("earlier") if name != _MENDED_PUZZLES)
    docs = {name: read_json(bundled.text("earlier", name)).document for name in names}
    return {name: play_key(to_level(levels_in(doc)[0])) for name, doc in docs.items()}


def table_of_mode(records: Records, name: str) -> Table:
    return records.table(mode_key(name), bundled_mode(name).rank or "")


def earlier_table_of(records: Records, name: str) -> Table | None:
    return records.table(_earlier_keys()[name]) if name in bundled.names("earlier") else None


def table_to_show(records: Records, key: str) -> Table:
    for name in _RANKED_ANEW:
        if key == mode_key(name):
            return table_of_mode(records, name)
    table = records.table(key)
    is_earlier = key in _earlier_keys().values()
    return table._replace(name=f"{table.name}, earlier rules") if is_earlier else table


@cache
def _keys_before_mending() -> dict[str, str]:
    earlier = levels_in(read_json(bundled.text("earlier", _MENDED_PUZZLES)).document)
    packs = map(bundled_pack, _MENDED_PACKS)
    now = {level.name: level for pack in packs for level in pack.levels}
    return {play_key(to_level(now[old.name])): play_key(to_level(old)) for old in earlier}


def puzzle_medal_of(records: Records, key: str) -> int:
    """0 while it is unsolved. A bundled one that was solved before it was mended stays solved."""
    if (medal := records.puzzle_medal(key)) or not records.has_progress:
        return medal
    return int(records.is_solved(_keys_before_mending().get(key, key)))
