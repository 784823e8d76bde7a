"""The files that only the game writes, read with no window. `stored` starts the game on them."""

import json
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from editor.model.recovery import read_work
from game.formats.documents import problems_of
from game.formats.problems import BadInputError
from game.search.difficulty import Rating
from game.search.difficulty.players import PLAYERS
from game.storage.folder import Library
from game.storage.ratings import KeptRatings, method
from game.storage.settings import Settings
from game.storage.unfinished import UnfinishedGame, name_in
from tests.fuzz.messages import check_problems, check_translations
from tests.fuzz.mutation import mutate_bytes, mutate_value
from tests.fuzz.samples import samples


@contextmanager
def _folder_with(name, data):
    with TemporaryDirectory() as folder:
        Path(folder, name).write_bytes(data)
        yield Path(folder)


def _damaged(rng, data):
    if rng.random() < 0.2:
        return mutate_bytes(rng, data)
    return json.dumps(mutate_value(rng, json.loads(data))).encode()


def _from(pattern, rng):
    return _damaged(rng, rng.choice(samples(pattern)))


def _settings_input(rng):
    today = Settings(language="es", player_name="さくら", relay="http://[::1]:3340")
    found = *samples("*/settings.json"), today.model_dump_json().encode()
    return _damaged(rng, rng.choice(found))


def _check_settings(data, *_):
    with _folder_with("settings.json", data) as home:
        told = []
        first = Library(home, told.append).settings
        first.update(lambda settings: settings.changed(music_volume=7))
        for seat in ("first", "second"):
            first.value.bindings(seat)
        again = []
        values = first.value, Library(home, again.append).settings.value
        saved, read = (value.model_dump_json(exclude_none=True) for value in values)
        assert saved == read, "a save changed them"
        assert not again, again
    for news in told:
        check_translations(news)
    return not told


def _check_records(name, data, *_):
    """All that the screens ask for, at this start and the next."""
    told, counts = [], []
    with _folder_with(name, data) as home:
        for _ in range(2):
            library = Library(home, told.append)
            records = library.records
            for key in records.keys():  # noqa: SIM118
                table = records.table(key)
                [*table.records], [*records.friends(key).records], records.duels(key)
                records.bests(key), records.puzzle_medal(key)
                if table.name.strip():
                    check_translations(table.name)
            counts.append((len(records.everything()), [*records.history], records.totals))
            library.close()
    for news in told:
        check_translations(news)
    assert told or counts[0] == counts[1], "a second start has other records"
    return not any("damaged" in news or "cannot" in news for news in told)


@cache
def _database():
    with _folder_with("scores.json", samples("version-2/scores.json")[0]) as home:
        library = Library(home, lambda _: None)
        library.records.everything()
        library.close()
        return (home / "records.sqlite").read_bytes()


def _database_input(rng):
    data = bytearray(_database())
    written = [at for at, byte in enumerate(data) if byte]
    for at in rng.sample(written, rng.choice((1, 1, 0, 3, 3, 30))):
        data[at] = rng.randrange(256)
    return bytes(data[: rng.randrange(len(data))] if rng.random() < 0.1 else data)


def _check_file(read, data, *_):
    with _folder_with("own.json", data) as home:
        try:
            read(home / "own.json")
        except BadInputError as refusal:
            check_problems(refusal.problems, needs_places=False)
            return False
    return True


def _read_unfinished(path):
    name_in(path)
    UnfinishedGame.at(path)


def _read_recovery(path):
    check_problems(problems_of(read_work(path).draft), needs_places=False)


def _ratings_input(rng):
    ratings = {"a": [0.5] * len(PLAYERS), "b": [1] * len(PLAYERS), "c": []}
    return _damaged(rng, json.dumps({"method": method(), "ratings": ratings}).encode())


def _check_ratings(data, *_):
    with _folder_with("ratings.json", data) as home:
        kept = KeptRatings(home)
        found = [chances for key in "abc" if (chances := kept.get(key))]
        assert all(Rating(chances).difficulty >= 0 for chances in found)
        kept.put("new", ())
        kept.save()
        assert KeptRatings(home).get("new") == ()
    return bool(found)


READERS = {
    "settings": (_settings_input, _check_settings),
    "scores": (partial(_from, "*/scores.json"), partial(_check_records, "scores.json")),
    "career": (partial(_from, "*/career.json"), partial(_check_records, "career.json")),
    "database": (_database_input, partial(_check_records, "records.sqlite")),
    "unfinished": (partial(_from, "*/unfinished/*.json"), partial(_check_file, _read_unfinished)),
    "recovery": (partial(_from, "*/recovery/*.json"), partial(_check_file, _read_recovery)),
    "ratings": (_ratings_input, _check_ratings),
}
