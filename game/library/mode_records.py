"""The records of the bundled modes and puzzles, among them those made before one was changed."""

from functools import cache

from game.formats import bundled
from game.formats.building import to_level
from game.formats.documents import bundled_mode, bundled_pack, levels_in, read_json
from game.formats.play_keys import play_key
from game.library.scores import Scores, Table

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


def table_of_mode(scores: Scores, name: str) -> Table | None:
    table = scores.tables.get(mode_key(name))
    rank = bundled_mode(name).rank
    return table.ranked(rank) if table and rank else table


def earlier_table_of(scores: Scores, name: str) -> Table | None:
    return scores.tables.get(_earlier_keys()[name]) if name in bundled.names("earlier") else None


def is_solved(scores: Scores, name: str) -> bool:
    return mode_key(name) in scores.solved


def tables_to_show(scores: Scores) -> list[Table]:
    """The latest played comes first."""
    tables = dict(scores.tables)
    for key in tables.keys() & _earlier_keys().values():
        tables[key] = tables[key].changed(name=f"{tables[key].name}, earlier rules")
    for name in _RANKED_ANEW:
        if table := table_of_mode(scores, name):
            tables[mode_key(name)] = table
    return list(tables.values())


@cache
def _key_before_and_after_mending() -> list[tuple[str, str]]:
    earlier = levels_in(read_json(bundled.text("earlier", _MENDED_PUZZLES)).document)
    packs = map(bundled_pack, _MENDED_PACKS)
    now = {level.name: level for pack in packs for level in pack.levels}
    return [(play_key(to_level(old)), play_key(to_level(now[old.name]))) for old in earlier]


def solved_puzzles(scores: Scores) -> frozenset[str]:
    """A bundled puzzle that was solved before it was mended stays solved."""
    solved = frozenset(scores.solved)
    mended = _key_before_and_after_mending() if solved else ()
    return solved | {now for before, now in mended if before in solved}
