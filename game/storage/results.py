"""Saving a result with its replay: one's own, or a friend's."""

from collections.abc import Callable
from functools import partial

from game.formats.model.replay import ReplayDoc
from game.formats.problems import BadInputError
from game.storage.files import explain
from game.storage.folder import Library
from game.storage.replay_files import keep_replay


class ResultSave:
    """It can be called until it succeeds, and leaves one replay and one record."""

    def __init__(
        self,
        library: Library,
        enter: Callable[..., object] | None,
        replay: ReplayDoc | None,
        content: bytes | None = None,
    ) -> None:
        """`enter` is given the database, and as `replay` the name of that file, if there is one."""
        self._library, self._enter, self._replay, self._content = library, enter, replay, content
        self.replay_file = ""

    def __call__(self) -> None:
        """Raises `OSError`, once it has saved what it can."""
        try:
            if self._replay and not self.replay_file:
                self.replay_file = keep_replay(self._library, self._replay, self._content)
        except BadInputError as error:
            self._replay = None
            self._library.tell(f"The game cannot be saved as a replay: {explain(error)}.")
        finally:
            if enter := self._enter:
                self._library.records.database.write(partial(enter, replay=self.replay_file))
