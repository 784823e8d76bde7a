"""A small file of the game's own, such as the settings or the scores."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Generic

from game.formats.codecs import json_text
from game.formats.model.validation import M, validate
from game.formats.problems import BadInputError
from game.library.files import exclusive, explain, unused_path
from game.library.versioned import FileVersion, write_file
from game.systems.files import move


class Store(Generic[M]):
    """Never stops the game: trouble goes to `tell`, and `value` keeps working in memory."""

    def __init__(self, path: Path, model: type[M], tell: Callable[[str], None]) -> None:
        self._path, self._model, self._tell = path, model, tell
        self._unsaved: list[Callable[[M], M]] = []
        self._version = FileVersion(path)
        self.value = model()
        self.is_changed = False
        """Since the last try to save."""
        try:
            self.value = self._read() or self.value
        except OSError as error:
            tell(f"{path.name} cannot be read: {explain(error)}.")

    def _read(self) -> M | None:
        """None if there is no file, or it is as it was last read or written."""
        try:
            data = self._path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None
        known, self._version = self._version, FileVersion.of(self._path, data)
        if known == self._version:
            return None
        try:
            return validate(self._model, json_text.parse(json_text.decode(data)))
        except BadInputError as error:
            self._version = FileVersion(self._path)
            aside = unused_path(self._path.parent, f"{self._path.stem} damaged")
            move(self._path, aside)
            self._tell(f"{self._path.name} was set aside as {aside.name}: {error.problems[0]}")
            return None

    def change(self, change: Callable[[M], M]) -> None:
        """At once in memory, and in the file with the next `save`."""
        self._unsaved.append(change)
        self.value, self.is_changed = change(self.value), True

    def set(self, **fields: object) -> None:
        self.change(lambda value: value.changed(**fields))

    def save(self) -> None:
        """The changes go to the file as it is now, so that two running copies lose nothing."""
        if not self.is_changed:
            return
        self.is_changed = False
        try:
            with exclusive(self._path):
                if stored := self._read():
                    self.value = reduce(lambda value, change: change(value), self._unsaved, stored)
                # pydantic's own dump is compiled, and takes a fraction of a frame.
                text = self.value.model_dump_json(indent=2, exclude_none=True, warnings=False)
                self._version = write_file(self._version, f"{text}\n".encode())
        except OSError as error:
            self._tell(f"{self._path.name} could not be saved: {explain(error)}.")
        else:
            self._unsaved.clear()

    def update(self, change: Callable[[M], M]) -> None:
        self.change(change)
        self.save()
