"""Migrates the records of bundled levels that have changed since a release. Levels go by key."""

from sqlite3 import Connection

from game.engine.ranking import BY_SURVIVAL

EARLIER_MODES = {
    "9c1b0a9dc30dc4ee1b5c": "62a0991727cafebcb23f",  # Capsules
    "9d3b2f2df4e88d328cc3": "55d19f27f6edec5ee0e5",  # Pairs
    "781d698bc25453db0594": "ac4fa87a6faea502dccd",  # Sprint
}
"""From today's key to the old one. Their results cannot be compared, so the tables stay apart."""
_EARLIER_PUZZLES = {
    "7ccac8324f768ce9f70b": "4a394cf887f2eb64f033",
    "64bc0c940520fc3816c0": "821775ad77aa8e57ca56",
    "da461491775766b9f47b": "bc1b0218c77fe8826ddd",
}
"""Likewise. Whoever solved the old one has the new one solved."""
_SURVIVAL = "cea6063c5580bea67ff3"
"""The first release ranked it by score."""


def migrate(db: Connection) -> None:
    """It can be run twice."""
    rename = "UPDATE score_tables SET name = replace(name, ?1, '') || ?1 WHERE key = ?2"
    db.executemany(rename, [(", earlier rules", old) for old in EARLIER_MODES.values()])
    solve = "INSERT OR IGNORE INTO solved SELECT ?, 0 FROM solved WHERE key = ?"
    db.executemany(solve, _EARLIER_PUZZLES.items())
    db.execute("UPDATE score_tables SET ranked_by = ? WHERE key = ?", (BY_SURVIVAL, _SURVIVAL))
