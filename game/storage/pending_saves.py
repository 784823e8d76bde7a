"""Saves that have failed, and are tried again until they succeed."""

from collections.abc import Callable
from typing import Literal

from game.language import sentences, tr
from game.storage.files import explain

RETRY_EVERY = 2.0
"""Seconds."""
Save = Callable[[], object]
"""It raises `OSError`, and does nothing twice if it is called again."""
Saved = Literal["game", "result", "round", "challenge", "ending"]


def _not_saved_yet(what: Saved, cause: str) -> str:
    news = {
        "game": tr("The game is not saved yet: {cause}.", cause=cause),
        "result": tr("The result is not saved yet: {cause}.", cause=cause),
        "round": tr("The round is not saved yet: {cause}.", cause=cause),
        "challenge": tr("Your friend's result is not saved yet: {cause}.", cause=cause),
        "ending": tr(
            "The end of the game that you resumed is not saved yet: {cause}.", cause=cause
        ),
    }
    return sentences(news[what], tr("It will be tried again."))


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

    def attempt(self, id: object, what: Saved, save: Save) -> bool:
        """Gives whether it is saved. Where a save with this id waits, that one is tried."""
        self._saves.setdefault(id, save)
        if error := self._try(id):
            self._tell(_not_saved_yet(what, explain(error)))
        return not error

    def try_next(self) -> bool:
        return bool(self._saves) and not self._try(next(iter(self._saves)))

    def save_all(self) -> None:
        """Raises the `OSError` of one that still fails."""
        for error in [*map(self._try, [*self._saves])]:
            if error:
                raise error
