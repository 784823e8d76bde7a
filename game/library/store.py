"""A small file of the game's own, such as the settings or the scores."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic

from game.formats import json_text
from game.formats.documents import to_data
from game.formats.problems import BadInputError
from game.formats.validation import M, validate
from game.library.files import exclusive, explain, unused_path, write_atomically


class Store(Generic[M]):
    """Never stops the game: trouble goes to `tell`, and `value` keeps working in memory."""

    def __init__(self, path: Path, model: type[M], tell: Callable[[str], None]) -> None:
        self._path, self._model, self._tell = path, model, tell
        self._unsaved: list[Callable[[M], M]] = []
        self.value = model()
        try:
            self.value = self._read()
        except OSError as error:
            tell(f"{path.name} cannot be read: {explain(error)}.")

    def _read(self) -> M:
        try:
            return validate(self._model, json_text.parse(json_text.decode(self._path.read_bytes())))
        except (FileNotFoundError, NotADirectoryError):
            return self.value
        except BadInputError as error:
            aside = unused_path(self._path.parent, f"{self._path.stem} damaged")
            self._path.rename(aside)
            self._tell(f"{self._path.name} was set aside as {aside.name}: {error.problems[0]}")
            return self.value

    def update(self, change: Callable[[M], M]) -> None:
        """Apply `change` to the file as it is now, so that two running copies lose nothing."""
        self._unsaved.append(change)
        try:
            with exclusive(self._path):
                if self._path.exists():
                    value, changes = self._read(), self._unsaved
                else:
                    value, changes = self.value, [change]
                for pending in changes:
                    value = pending(value)
                write_atomically(self._path, (json_text.pretty(to_data(value)) + "\n").encode())
        except OSError as error:
            self.value = change(self.value)
            self._tell(f"{self._path.name} could not be saved: {explain(error)}.")
        else:
            self.value = value
            self._unsaved.clear()
