"""Copies of unsaved work, to offer back after a crash."""

import json
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

from filelock import FileLock

from game.formats import json_text
from game.formats.documents import KINDS, Document
from game.formats.problems import BadInputError
from game.formats.validation import validate
from game.library.files import write_atomically


class Backup:
    """One editor's copy. Its lock tells other running copies of the game that it is in use."""

    def __init__(self, folder: Path, name: str = "") -> None:
        self.file = folder / f"{name or token_hex(6)}.json"
        self._lock = FileLock(self.file.with_suffix(".lock"), timeout=0, thread_local=False)
        self._writer = ThreadPoolExecutor(1)

    def claim(self) -> None:
        self.file.parent.mkdir(parents=True, exist_ok=True)
        if not self._lock.is_locked:
            self._lock.acquire()

    def keep(self, draft: Document, path: Path | None) -> "Future[None]":
        """Written by another thread, so that a slow disk costs no frame."""

        def write() -> None:
            self.claim()
            # pydantic's own dump is compiled, so it holds up the window's thread for less time.
            content = {"path": path and str(path), "draft": draft.model_dump(warnings=False)}
            write_atomically(self.file, json.dumps(content).encode())

        return self._writer.submit(write)

    def forget(self) -> "Future[None]":
        return self._writer.submit(self.file.unlink, missing_ok=True)

    def read(self) -> tuple[Document, Path | None]:
        content = json_text.parse(json_text.decode(self.file.read_bytes()))
        try:
            draft = validate(KINDS[content["draft"]["format"]], content["draft"])
            return draft, content["path"] and Path(content["path"])
        except (KeyError, TypeError):
            raise BadInputError("it is not a copy of unsaved work") from None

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
