"""Putting records in, and comparing them with the files of the first two releases."""

import json
from secrets import token_hex

from game.storage.records import entries
from game.storage.records.record import Totals


def enter(library, *records):
    def change(db):
        for record in records:
            solves = (record.key, record.key.split()[0]) * record.won
            record = record.changed(game=record.game or token_hex(8))
            entries.enter_game(db, entries.Entry(record, Totals(), True, solves=solves))

    library.records.database.write(change)


def solve(library, *keys):
    library.records.database.write(lambda db: [entries.add_solved(db, key) for key in keys])


def old_record(score, **fields):
    plain = {"ticks": 600, "rows": 4, "longest_chain": 1, "won": False, "day": "2026-01-01"}
    return plain | {"score": str(score), "replay": "", "pieces": 10} | fields


def write_old_scores(home, tables, each, name="scores.json"):
    """As the second release wrote them."""
    scores = {
        f"{table:020x}": {
            "name": f"Level {table}",
            "by_time": False,
            "records": [old_record(each - n) for n in range(each)],
        }
        for table in range(tables)
    }
    home.mkdir(parents=True, exist_ok=True)
    (home / name).write_text(json.dumps({"version": 1, "tables": scores, "solved": []}, indent=2))


def _is_among(stored, records):
    return any(stored.items() <= dict(one).items() for one in records)


def assert_holds_scores(records, scores):
    assert [key for key in records.keys() if key in scores["tables"]] == [*scores["tables"]]  # noqa: SIM118
    for key, stored in scores["tables"].items():
        table = records.table(key)
        name = table.name.removesuffix(", earlier rules")
        assert (name, table.ranked_by == "time") == (stored["name"], stored["by_time"])
        assert all(_is_among(one, table.records) for one in stored["records"])
    assert all(map(records.is_solved, scores["solved"]))


def assert_holds_career(records, career):
    assert records.totals.model_dump() == career["totals"]
    history = iter(records.history)
    assert all(_is_among(one, history) for one in career["history"]), "in their order"
    assert {key: records.bests(key) for key in career["bests"]} == career["bests"]
    assert {key: [*records.duels(key)] for key in career["duels"]} == career["duels"]
    medals = career["puzzle_medals"]
    assert {key: records.puzzle_medal(key) for key in medals} == medals
    for key, stored in career["friends"].items():
        assert all(_is_among(one, records.friends(key).records) for one in stored["records"])
