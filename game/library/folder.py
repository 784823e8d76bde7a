"""The user's data folder as a whole."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from game.formats.documents import Document, write_json
from game.formats.level_doc import LevelDoc, PackDoc
from game.formats.replay_doc import ReplayDoc
from game.formats.shape_set import ShapeSetDoc
from game.formats.sources import read_bytes
from game.library.files import exclusive, unused_path, write_atomically
from game.library.scores import Scores
from game.library.settings import Settings
from game.library.store import Store

_FOLDERS = {ShapeSetDoc: "shapes", LevelDoc: "levels", PackDoc: "packs", ReplayDoc: "replays"}


def save_document(doc: Document, path: Path) -> None:
    """Refuses to write anything that would not load again."""
    data = write_json(doc).encode()
    read_bytes(data)
    write_atomically(path, data)


class Library:
    def __init__(self, root: Path, tell: Callable[[str], None]) -> None:
        self.root = root
        self._tell = tell
        self.settings = Store(root / "settings.json", Settings, tell)

    @cached_property
    def scores(self) -> Store[Scores]:
        return Store(self.root / "scores.json", Scores, self._tell)

    def folder_for(self, kind: type[Document]) -> Path:
        return self.root / _FOLDERS[kind]

    def files(self, kind: type[Document]) -> dict[Path, float]:
        """With the time of their last change, newest first."""
        found = {}
        with suppress(OSError):
            for path in self.folder_for(kind).glob("*.[jJ][sS][oO][nN]"):
                with suppress(OSError):
                    found[path] = path.stat().st_mtime
        return dict(sorted(found.items(), key=lambda entry: (-entry[1], entry[0])))

    def keep(self, doc: Document, stem: str = "") -> Path:
        """Save a new file. It never replaces another."""
        folder = self.folder_for(type(doc))
        with exclusive(folder / "new"):
            path = unused_path(folder, stem or doc.name)
            save_document(doc, path)
        return path
