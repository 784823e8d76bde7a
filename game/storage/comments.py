"""A save writes no comments, so a file that has some is copied first."""

from collections.abc import Callable
from contextlib import suppress
from os.path import lexists
from pathlib import Path

from game.formats.codecs import json_text
from game.formats.problems import BadInputError
from game.formats.sources import file_bytes
from game.language import tr
from game.storage.files import unused_path
from game.storage.versioned import FileVersion, write_file


class CommentedCopy:
    def __init__(self, root: Path, path: Path) -> None:
        self._path = path.absolute()
        self._copy = unused_path(
            root.absolute() / "trash", f"{path.stem} with comments"
        )  # not shown

    def before(self, content: Callable[[], bytes]) -> bytes:
        """Gives the new content, once the old is safe. Raises `OSError`."""
        new = content()
        with suppress(BadInputError):
            old = file_bytes(self._path)
            if not lexists(self._copy) and json_text.has_comments(json_text.decode(old)):
                write_file(FileVersion(self._copy), old)
        return new

    @property
    def news(self) -> str:
        text = tr("The old file is in the data folder's trash, as {file}.", file=self._copy.name)
        return text if lexists(self._copy) else ""
