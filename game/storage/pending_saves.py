"""Saves that have failed, and are tried again until they succeed."""

from collections.abc import Callable

from game.storage.files import explain

RETRY_EVERY = 2.0
"""Seconds."""
Save = Callable[[], object]
"""It raises `OSError`, and does nothing twice if it is called again."""


class PendingSaves:
    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._saves: dict[object, Save] = {}

    def __len__(self) -> int:
        return len(self._saves)

    def __contains__(self, id: object) -> bool:
        return id in self._saves

    def _try(self, id: object) -> OSError | None:
        try:
            self._saves[id]()
        except OSError as error:
            self._saves[id] = self._saves.pop(id)  # To the back, so that it holds up no other.
            return error
        del self._saves[id]
        return None

    def attempt(self, id: object, what: str, save: Save) -> bool:
        """Gives whether it is saved. Where a save with this id waits, that one is tried."""
        self._saves.setdefault(id, save)
        if error := self._try(id):
            self._tell(f"{what} is not saved yet: {explain(error)}. It will be tried again.")
        return not error

    def try_next(self) -> bool:
        return bool(self._saves) and not self._try(next(iter(self._saves)))

    def save_all(self) -> None:
        """Raises the `OSError` of one that still fails."""
        for error in [*map(self._try, [*self._saves])]:
            if error:
                raise error
