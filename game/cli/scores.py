"""Listing the records."""

import json
import sys
from argparse import Namespace
from functools import partial

from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.problems import plain
from game.storage.files import data_folder
from game.storage.folder import Library
from game.storage.records.database import LONG_PATIENCE
from game.storage.records.record import Record
from game.text import numbers


def _as_json(record: Record) -> str:
    fields = {
        "level": record.name,
        "key": record.key,
        "player": record.player,
        "score": record.points,
        "seconds": round(record.ticks / TICKS_PER_SECOND, 3),
        "won": record.won,
        "day": record.day,
        "replay": record.replay or None,
    }
    online = {"players": record.players, "place": record.place} if record.players else {}
    return json.dumps(fields | online)


def _as_text(record: Record) -> str:
    who = "You" if record.player is None else plain(record.player) or "A friend"
    figures = f"{numbers.number(record.points):>12}  {numbers.clock(record.ticks):>10}"
    game = f"{who}: {plain(record.title)}"
    return f"{plain(record.day):10}  {figures}  {'won' * record.is_a_win:3}  {game}"


def scores(options: Namespace) -> int:
    library = Library(data_folder(), partial(print, file=sys.stderr), LONG_PATIENCE)
    records = library.records
    library.import_records()
    everything = records.everything()
    if records.database.may_lack_imports:  # That read met damage.
        library.import_records()
        everything = records.everything()
    if records.database.failure:
        raise records.database.failure
    if everything and not options.json:
        print(f"{'Day':10}  {'Score':>12}  {'Time':>10}  {'':3}  Player: level")
    for record in everything:
        print(_as_json(record) if options.json else _as_text(record))
    if not (everything or options.json):
        print("There are no records yet.")
    return 0
