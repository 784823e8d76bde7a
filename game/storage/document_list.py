"""The user's documents as a list. It opens at once, because it reads none of them."""

import os
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

from game.formats.model.kinds import KINDS, Document
from game.formats.model.replay import ReplayDoc
from game.language import shown
from game.storage.files import safe_stem, unused_path
from game.storage.folder import Library, Listed
from game.storage.records.entries import follow_replay
from game.systems.files import move

_LONGEST_SEARCHED = 500
_ACCENTS = dict.fromkeys(range(0x300, 0x370))
_KATAKANA_AS_HIRAGANA = {code + 0x60: code for code in range(ord("ぁ"), ord("ゖ") + 1)}
_ALIKE = _ACCENTS | _KATAKANA_AS_HIRAGANA


def _folded(text: str) -> str:
    """The same whatever its case, accents, width or kind of kana."""
    if text.isascii():
        return text.lower()
    return normalize("NFKD", text[:_LONGEST_SEARCHED]).casefold().translate(_ALIKE)


class ListItem:
    def __init__(self, file: Listed, kind: type[Document]) -> None:
        self.file, self.path, self.kind = file, file.path, kind
        self.name = file.path.stem
        """The document's own name, once it has been read."""
        self.was_read = False

    def matches(self, search: str) -> bool:
        names = _folded(shown(self.name)), _folded(self.path.stem)
        return all(word in names[0] or word in names[1] for word in _folded(search).split())


class DocumentList:
    def __init__(self, library: Library) -> None:
        self._library = library
        self.items: list[ListItem] = []
        """Newest first, as of the last `refresh`."""
        self.deleted: list[tuple[Path, Path]] = []
        """Where each deleted file is in the trash, and where it came from."""

    def refresh(self) -> None:
        known = {item.file: item for item in self.items}
        found = (
            known.get(file) or ListItem(file, kind)
            for kind in KINDS.values()
            for file in self._library.files(kind)
        )
        self.items = sorted(found, key=lambda item: -item.file.changed)

    def rename(self, path: Path, name: str) -> Path:
        """Of a file whose document has been given that name."""
        if safe_stem(name).casefold() == path.stem.casefold():
            return path
        return self._followed(path, move(path, unused_path(path.parent, name)))

    def _followed(self, old: Path, new: Path) -> Path:
        """Records name their replays by file."""
        library = self._library
        is_replay = old.parent == library.folder_for(ReplayDoc) and old.name.isprintable()
        if is_replay:
            with suppress(OSError):  # The record then searches for it.
                library.records.database.write(lambda db: follow_replay(db, old.name, new.name))
        return new

    def delete(self, item: ListItem) -> None:
        trash = self._library.root / "trash"
        trash.mkdir(exist_ok=True)
        self.deleted.append((move(item.path, unused_path(trash, item.path.stem)), item.path))

    def undo_delete(self) -> Path:
        trashed, home = self.deleted.pop()
        return move(trashed, unused_path(home.parent, home.stem) if os.path.lexists(home) else home)
