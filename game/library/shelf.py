"""The user's documents as a list that opens at once: a file is read only when it is needed."""

from functools import lru_cache
from pathlib import Path

from game.formats.documents import KINDS, Document
from game.formats.problems import BadInputError
from game.formats.sources import read_file
from game.library.files import safe_stem, unused_path
from game.library.folder import Library, save_document


@lru_cache(maxsize=64)
def _read(path: Path, changed: float) -> Document | BadInputError:
    try:
        return read_file(path).document
    except BadInputError as error:
        return error.with_traceback(None)


class Item:
    def __init__(self, path: Path, kind: type[Document], changed: float) -> None:
        self.path, self.kind, self.changed = path, kind, changed
        self.name = path.stem
        """The document's own name, once it has been read."""
        self.was_read = False

    @property
    def content(self) -> Document | BadInputError:
        content = _read(self.path, self.changed)
        self.name, self.was_read = getattr(content, "name", "") or self.path.stem, True
        return content

    def matches(self, search: str) -> bool:
        text = f"{self.name} {self.path.stem}".casefold()
        return all(word in text for word in search.casefold().split())


class Shelf:
    def __init__(self, library: Library) -> None:
        self._library = library
        self.items: list[Item] = []
        """Newest first."""
        self.deleted: list[tuple[Path, Path]] = []
        """Where each deleted file is in the trash, and where it came from."""
        self.refresh()

    def refresh(self) -> None:
        known = {(item.path, item.changed): item for item in self.items}
        found = (
            known.get((path, changed)) or Item(path, kind, changed)
            for kind in KINDS.values()
            for path, changed in self._library.files(kind).items()
        )
        self.items = sorted(found, key=lambda item: -item.changed)

    def rename(self, item: Item, doc: Document, name: str) -> Path:
        save_document(doc.changed(name=name), item.path)
        if safe_stem(name).casefold() == item.path.stem.casefold():
            return item.path
        return item.path.rename(unused_path(item.path.parent, name))

    def delete(self, item: Item) -> None:
        trash = self._library.root / "trash"
        trash.mkdir(exist_ok=True)
        self.deleted.append((item.path.rename(unused_path(trash, item.path.stem)), item.path))

    def undo_delete(self) -> Path:
        trashed, home = self.deleted.pop()
        return trashed.rename(unused_path(home.parent, home.stem) if home.exists() else home)
