"""Bringing records over from other files in the data folder, which stay as they are."""

import re
from contextlib import suppress
from os import scandir
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from game.formats.problems import BadInputError
from game.language import tr, trn
from game.storage.files import explain, own_json
from game.storage.records.database import DAMAGED_STEM, LONG_PATIENCE, Database
from game.storage.records.json_records import JsonImport
from game.storage.records.salvage import salvage

# The second release took a sound but large file for damaged, and set it aside.
_NAMES = re.compile(rf"(career|scores)( damaged( \d+)?)?\.json|{DAMAGED_STEM}( \d+)?\.sqlite")


class ImportFile(NamedTuple):
    path: Path
    size: int
    stamp: str
    """A file that has changed is imported again, which adds only what is new in it."""


def _priority(file: ImportFile) -> tuple[object, ...]:
    """A game's first record stays, so the latest database goes first. Careers go last, since
    their histories put the games in order."""
    name = file.path.name
    if name.startswith(DAMAGED_STEM):
        return 0, -int(re.sub(r"\D", "", name) or 0)
    return 2 if name.startswith("career") else 1, name


def files_to_import(database: Database) -> list[ImportFile]:
    found = []
    with suppress(OSError), scandir(database.path.parent) as entries:
        for entry in entries:
            with suppress(OSError):
                if _NAMES.fullmatch(entry.name) and entry.is_file():
                    facts = entry.stat()
                    stamp = f"{facts.st_size} {facts.st_mtime_ns}"  # not shown
                    found.append(ImportFile(Path(entry.path), facts.st_size, stamp))
    done = database.read(tuple, "SELECT source, stamp FROM imports") if found else []  # not shown
    return sorted((one for one in found if (one.path.name, one.stamp) not in done), key=_priority)


def _import_json(db: Connection, path: Path, last_id: int) -> str:
    try:
        data = own_json(path.read_bytes())
        if not isinstance(data, dict):
            raise BadInputError(tr("it holds no records"))
    except BadInputError as error:
        return tr(
            "{file} is damaged, and is left as it is: {cause}.",
            file=path.name,
            cause=explain(error),
        )
    (reading := JsonImport(db, path.name, last_id)).add(data)
    if not reading.left_out:
        return ""
    return trn(
        "{count} item of {file} cannot be read. The file is kept.",
        "{count} items of {file} cannot be read. The file is kept.",
        reading.left_out,
        file=path.name,
    )


def import_files(db: Connection, files: list[ImportFile]) -> list[str]:
    """Gives what there is to tell. Within one transaction, a kill leaves nothing half done."""
    news = []
    [[last_id]] = db.execute("SELECT coalesce(max(id), 0) FROM records")
    for path, _, stamp in files:
        query = "SELECT 1 FROM imports WHERE source = ? AND stamp = ?"  # not shown
        if db.execute(query, (path.name, stamp)).fetchone():
            continue  # Another window was quicker.
        try:
            if path.suffix == ".json":
                news.append(_import_json(db, path, last_id))
            else:
                salvage(db, path)
        except OSError as error:
            news.append(tr("{file} cannot be read: {cause}.", file=path.name, cause=explain(error)))
        else:
            db.execute("REPLACE INTO imports VALUES (?, ?)", (path.name, stamp))
    return [*filter(None, news)]


def import_now(database: Database, files: list[ImportFile]) -> list[str]:
    """Where nothing can be written, the records are still shown."""
    try:
        return database.write(lambda db: import_files(db, files))
    except OSError:
        database.pretend(lambda db: import_files(db, files))
        return []


def import_folder(root: Path) -> list[str]:
    """For a worker. Gives what there is to tell, or raises `OSError`."""
    news: list[str] = []
    database = Database(root, news.append, LONG_PATIENCE)
    files = files_to_import(database)
    return news + database.write(lambda db: import_files(db, files))
