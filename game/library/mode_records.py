"""The records of the bundled modes, among them those made before a mode was retuned."""

from functools import cache

from game.formats import bundled
from game.formats.building import to_level
from game.formats.documents import bundled_mode, levels_in, read_json
from game.formats.play_keys import play_key
from game.library.scores import Scores, Table

_RANKED_ANEW = ("survival",)
"""The first release sorted their records in another way."""


@cache
def _mode_key(name: str) -> str:
    return play_key(to_level(bundled_mode(name)))


@cache
def _earlier_keys() -> dict[str, str]:
    docs = {
        name: read_json(bundled.text("earlier", name)).document for name in bundled.names("earlier")
    }
    return {name: play_key(to_level(levels_in(doc)[0])) for name, doc in docs.items()}


def table_of_mode(scores: Scores, name: str) -> Table | None:
    table = scores.tables.get(_mode_key(name))
    rank = bundled_mode(name).rank
    return table.ranked(rank) if table and rank else table


def earlier_table_of(scores: Scores, name: str) -> Table | None:
    return scores.tables.get(_earlier_keys()[name]) if name in bundled.names("earlier") else None


def is_solved(scores: Scores, name: str) -> bool:
    return _mode_key(name) in scores.solved


def tables_to_show(scores: Scores) -> list[Table]:
    """The latest played comes first."""
    tables = dict(scores.tables)
    for key in tables.keys() & _earlier_keys().values():
        tables[key] = tables[key].changed(name=f"{tables[key].name}, earlier rules")
    for name in _RANKED_ANEW:
        if table := table_of_mode(scores, name):
            tables[_mode_key(name)] = table
    return list(tables.values())


def solved_puzzles(scores: Scores) -> frozenset[str]:
    return frozenset(scores.solved)
