"""The user's data folder as a whole."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from game.formats.documents import Document, read_json, write_json
from game.formats.level_doc import LevelDoc
from game.formats.shape_set import ShapeSetDoc
from game.library.files import write_atomically
from game.library.scores import Scores
from game.library.settings import Settings
from game.library.store import Store


def save_document(doc: Document, path: Path) -> None:
    """Refuses to write anything that would not load again."""
    text = write_json(doc)
    read_json(text)
    write_atomically(path, text.encode())


class Library:
    def __init__(self, root: Path, tell: Callable[[str], None]) -> None:
        self.root = root
        self._tell = tell
        self.settings = Store(root / "settings.json", Settings, tell)

    @cached_property
    def scores(self) -> Store[Scores]:
        return Store(self.root / "scores.json", Scores, self._tell)

    def folder_for(self, kind: type[Document]) -> Path:
        return self.root / {ShapeSetDoc: "shapes", LevelDoc: "levels"}.get(kind, "packs")

    def files(self, kind: type[Document]) -> list[Path]:
        """Newest first."""
        found = []
        for path in self.folder_for(kind).glob("*.[jJ][sS][oO][nN]"):
            try:
                found.append((-path.stat().st_mtime, path))
            except OSError:
                continue
        return [path for _, path in sorted(found)]
