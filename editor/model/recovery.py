"""Copies of unsaved work, to offer back after a crash."""

import json
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

from filelock import FileLock

from game.formats.migrations.upgrade import upgraded_draft
from game.formats.model.kinds import KINDS, Document
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.validation import M, validate
from game.formats.problems import BadInputError
from game.language import tr
from game.storage.files import own_json
from game.storage.versioned import FileVersion, write_file
from game.systems.files import move


class Work(NamedTuple):
    """All that an editor needs to go on."""

    draft: Document
    origin: FileVersion | None = None
    """What a save may replace without asking."""
    level: LevelDoc | None = None
    """In a pack, the level that is open with changes of its own."""
    level_index: int = 0
    saved_title: str = ""
    """That of `origin`, so that work with a new title still asks before it replaces the file."""

    def is_same_as(self, other: "Work | None") -> bool:
        """Documents are compared by identity: equality would take too long for every frame."""
        if not other or self.draft is not other.draft or self.level is not other.level:
            return False
        return (self.origin, self.level_index) == (other.origin, other.level_index)


def _dumped(doc: Document | None) -> str:
    # pydantic's own dump is compiled, so it holds up the window's thread for less time.
    return json.dumps(doc and doc.model_dump(warnings=False))


def read_work(file: Path) -> Work:
    """Raises `BadInputError` or `OSError`."""
    content = own_json(file.read_bytes())

    def document(name: str, kind: type[M]) -> M:
        return validate(kind, upgraded_draft(content[name], kind, "digest" in content))

    try:
        draft = document("draft", KINDS[content["draft"]["format"]])
        # The first release kept no digest. Then no file matches, and a save asks.
        path, digest = content["path"], str(content.get("digest") or "")
        level = document("level", LevelDoc) if content.get("level") else None
        origin = FileVersion(Path(path), digest) if path else None
        title = str(content.get("saved_title", draft.name))
        return Work(draft, origin, level, int(content.get("level_index", 0)), title)
    except (KeyError, TypeError, AttributeError, ValueError, OverflowError):
        raise BadInputError(tr("it is not a copy of unsaved work")) from None


class Backup:
    """One editor's copy. Its lock tells other running copies of the game that it is in use."""

    def __init__(self, folder: Path, name: str = "") -> None:
        self.file = folder / f"{name or token_hex(6)}.json"
        self._version = FileVersion(self.file)
        self._lock = FileLock(self.file.with_suffix(".lock"), timeout=0, thread_local=False)
        self._writer = ThreadPoolExecutor(1)
        self._levels: dict[int, tuple[LevelDoc, str]] = {}
        """Of a pack as it was last written, by identity."""

    def claim(self) -> None:
        self.file.parent.mkdir(parents=True, exist_ok=True)
        if not self._lock.is_locked:
            self._lock.acquire()

    def _dumped_pack(self, pack: PackDoc) -> str:
        """Level by level, since the window's thread stands still for each dump."""
        known = self._levels
        self._levels = {id(one): known.get(id(one)) or (one, _dumped(one)) for one in pack.levels}
        levels = ", ".join(self._levels[id(one)][1] for one in pack.levels)  # not shown
        rest = json.dumps(pack.model_dump(exclude={"levels"}, warnings=False))
        return f'{rest[:-1]}, "levels": [{levels}]}}'  # not shown

    def _write(self, work: Work) -> None:
        self.claim()
        draft, origin = work.draft, work.origin
        fields = {
            "path": json.dumps(origin and str(origin.path)),
            "digest": json.dumps(origin and origin.digest),
            "draft": self._dumped_pack(draft) if isinstance(draft, PackDoc) else _dumped(draft),
            "level": _dumped(work.level),
            "level_index": str(work.level_index),
            "saved_title": json.dumps(work.saved_title),
        }
        text = ", ".join(f'"{name}": {value}' for name, value in fields.items())  # not shown
        self._version = write_file(self._version, f"{{{text}}}".encode())

    def keep(self, work: Work) -> "Future[None]":
        """Written by another thread, so that a slow disk costs no frame."""
        return self._writer.submit(self._write, work)

    def forget(self) -> "Future[None]":
        return self._writer.submit(self.file.unlink, missing_ok=True)

    def _take_over(self, old: Path) -> None:
        self.claim()
        self._version = FileVersion.now(move(old, self.file))

    def take_over(self, old: "Backup") -> "Future[None]":
        """Makes the copy of work that is being restored this one's own."""
        return self._writer.submit(self._take_over, old.file)

    def release(self) -> None:
        """Finish writing, and leave the copy, if there is one, for a later start."""
        self._writer.shutdown()
        if self._lock.is_locked:
            self._lock.release()
            with suppress(OSError):
                self.file.with_suffix(".lock").unlink()


def orphans(folder: Path) -> Iterator[Backup]:
    """The copies whose editor is no longer running, each claimed as it is given."""
    for file in sorted(folder.glob("*.json")):
        backup = Backup(folder, file.stem)
        try:
            backup.claim()
        except OSError:
            continue
        yield backup
