"""The bundled levels that have changed since a release, and the keys of their old records."""

from functools import cache
from sqlite3 import Connection
from typing import NamedTuple

from game.engine.ranking import BY_SURVIVAL
from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.formats.model.medals import MedalsDoc
from game.formats.play.record_keys import play_key
from game.language import tr

EARLIER = tr("earlier rules")


class EarlierRules(NamedTuple):
    """A mode as a release had it. Results cannot be compared, so the tables stay apart."""

    mode: str
    key: str
    medals: MedalsDoc = MedalsDoc()
    """The targets that it had then."""
    label: str = EARLIER


_TOWER_MEDALS = MedalsDoc(by="time", bronze=600, silver=120, gold=60)
EARLIER_MODES = (
    EarlierRules("chicane", "74e1a6ad46d891738d11", _TOWER_MEDALS),
    EarlierRules("eaves", "d7b733d70757e24ff76b", _TOWER_MEDALS),
    EarlierRules("needles-eye", "c9a6825d2af47e2ba424", _TOWER_MEDALS),
    EarlierRules("spire", "8d2357f1762f5818a20d", _TOWER_MEDALS),
    EarlierRules("duel", "1472e5dc495b66449737"),
    EarlierRules("pairs-duel", "398495684284869d9f3f"),
    EarlierRules(
        "long-haul", "8e49e9864c265ca4f430", MedalsDoc(bronze=20_000, silver=100_000, gold=300_000)
    ),
    EarlierRules(
        "vintage", "69170a84b4bf3ad92c20", MedalsDoc(bronze=8000, silver=40_000, gold=150_000)
    ),
    EarlierRules(
        "pairs", "9d3b2f2df4e88d328cc3", MedalsDoc(by="chain", bronze=3, silver=5, gold=8)
    ),
    EarlierRules("pairs", "55d19f27f6edec5ee0e5", label=tr("earliest rules")),
    EarlierRules("capsules", "62a0991727cafebcb23f"),
    EarlierRules("sprint", "ac4fa87a6faea502dccd"),
)
"""The latest come first."""
RENAMED_MODES = {  # not shown
    ("1472e5dc495b66449737", "Duel"): "duel",
    ("6bc1d5e8631407d3aee8", "Versus"): "versus",
}
"""By the key and the name that their old records have."""
_EARLIER_PUZZLES = {
    "7ccac8324f768ce9f70b": "4a394cf887f2eb64f033",
    "64bc0c940520fc3816c0": "821775ad77aa8e57ca56",
    "da461491775766b9f47b": "bc1b0218c77fe8826ddd",
}
"""From today's key to the old one. Whoever solved the old one has the new one solved."""
_SURVIVAL = "cea6063c5580bea67ff3"
"""The first release ranked it by score."""


@cache
def mode_key(name: str) -> str:
    return play_key(to_level(bundled_mode(name)))


def with_earlier_keys(key: str) -> list[str]:
    """Those of the mode that has this key today. Where it names an opponent, so do they."""
    level, space, opponent = key.partition(" ")
    earlier = (one.key for one in EARLIER_MODES if mode_key(one.mode) == level)
    return [key, *(one + space + opponent for one in earlier)]


def key_today(key: str) -> str:
    """Of a puzzle that has been changed. Any other key stays."""
    return next((new for new, old in _EARLIER_PUZZLES.items() if old == key), key)


def migrate(db: Connection) -> None:
    """It can be run twice."""
    solve = "INSERT OR IGNORE INTO solved SELECT ?, 0 FROM solved WHERE key = ?"  # not shown
    db.executemany(solve, _EARLIER_PUZZLES.items())
    db.execute("UPDATE score_tables SET ranked_by = ? WHERE key = ?", (BY_SURVIVAL, _SURVIVAL))
