"""The settings' file."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any

from game.formats.model.base import folded
from game.formats.model.validation import validate
from game.formats.problems import BadInputError, Place, Problem
from game.language import sentences, tr, trn
from game.storage.files import exclusive, explain, own_json, unused_path
from game.storage.settings import Settings
from game.storage.versioned import FileVersion, write_file
from game.systems.files import move


def _remove(data: Any, place: Place) -> bool:
    """The value at `place` or, if there is none, the nearest one around it."""
    if not place:
        return False
    step = place[0]
    if isinstance(data, dict):
        found = [key for key in data if key == step] or [
            key for key in data if folded(key) == folded(str(step))
        ]
    else:
        found = [step] if isinstance(data, list) and step in range(len(data)) else []
    for key in found[:1]:
        if not _remove(data[key], place[1:]):
            del data[key]
    return bool(found)


def _without_bad_values(data: Any) -> tuple[Settings, list[Problem]]:
    """Each gets its default. Raises `BadInputError` if the fault is in no single value."""
    reset: list[Problem] = []
    while True:
        try:
            return validate(Settings, data), reset
        except BadInputError as error:
            if len(reset) > 1000 or not _remove(data, error.problems[0].place):
                raise
            reset.append(error.problems[0])


def _content(value: Settings) -> bytes:
    # pydantic's own dump is compiled, and takes a fraction of a frame.
    return value.model_dump_json(indent=2, exclude_none=True, warnings=False).encode() + b"\n"


class SettingsFile:
    """Never stops the game: trouble goes to `tell`, and `value` keeps working in memory."""

    def __init__(self, path: Path, tell: Callable[[str], None]) -> None:
        self._path, self._tell = path, tell
        self._unsaved: list[Callable[[Settings], Settings]] = []
        self._version = FileVersion(path)
        self.value = Settings()
        self.has_failed = False
        """At the last try to save."""
        try:
            self.value = self._read() or self.value
        except OSError as error:
            tell(tr("{file} cannot be read: {cause}.", file=path.name, cause=explain(error)))

    def _checked(self, data: bytes) -> Settings:
        value, reset = _without_bad_values(own_json(data))
        try:
            _content(value)
        except ValueError:
            raise BadInputError(tr("it holds a value that cannot be written again")) from None
        if reset:
            self._unsaved.append(lambda mended: mended)  # So that the file is mended too.
            first = tr(
                "In {file}, {problem}. It has its default again.",
                file=self._path.name,
                problem=str(reset[0]),
            )
            more = trn(
                "The same goes for {count} more.", "The same goes for {count} more.", len(reset) - 1
            )
            self._tell(sentences(first, more) if reset[1:] else first)
        return value

    def _read(self) -> Settings | None:
        """None if there is no file, or it is as it was last read or written."""
        try:
            data = self._path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None
        known, self._version = self._version, FileVersion.of(self._path, data)
        if known == self._version:
            return None
        try:
            return self._checked(data)
        except BadInputError as error:
            self._version = FileVersion(self._path)
            aside = unused_path(self._path.parent, f"{self._path.stem} damaged")  # not shown
            move(self._path, aside)
            self._tell(
                tr(
                    "{file} was set aside as {aside}: {cause}",
                    file=self._path.name,
                    aside=aside.name,
                    cause=str(error.problems[0]),
                )
            )
            return None

    def change(self, change: Callable[[Settings], Settings]) -> None:
        """At once in memory, and in the file with the next `save`."""
        self.value = change(self.value)
        self._unsaved.append(change)

    def set(self, **fields: object) -> None:
        self.change(lambda value: value.changed(**fields))

    def save(self) -> None:
        """The changes go to the file as it is now, so that two running copies lose nothing."""
        if not self._unsaved:
            return
        try:
            with exclusive(self._path):
                if stored := self._read():
                    self.value = reduce(lambda value, change: change(value), self._unsaved, stored)
                self._version = write_file(self._version, _content(self.value))
        except OSError as error:
            if not self.has_failed:
                self._tell(
                    tr(
                        "{file} could not be saved: {cause}.",
                        file=self._path.name,
                        cause=explain(error),
                    )
                )
            self.has_failed = True
        else:
            self._unsaved.clear()
            self.has_failed = False

    def update(self, change: Callable[[Settings], Settings]) -> None:
        self.change(change)
        self.save()
