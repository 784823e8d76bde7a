"""The best moments of the replays that a list shows, found one at a time in a worker."""

from collections.abc import Hashable
from functools import partial

from game.formats.model.replay import ReplayDoc
from game.formats.problems import BadInputError
from game.jobs.task import Task, in_worker
from game.replays.highlight import AnyHighlight, highlight_of

_REMEMBERED = 64
_SECONDS_A_FRAME = 0.004


class Highlights:
    def __init__(self) -> None:
        self._known: dict[Hashable, AnyHighlight | None] = {}
        self._finding: tuple[Hashable, Task[AnyHighlight | None]] | None = None

    def of(self, key: Hashable, doc: ReplayDoc) -> AnyHighlight | None:
        """None until it is found, and for a replay that has none. `key` stands for the replay."""
        if key not in self._known and not self._finding:
            self._finding = key, in_worker(partial(highlight_of, doc))
        return self._known.get(key)

    def keep_up(self) -> bool:
        """Once in each frame. Gives whether there is more to show soon."""
        if not self._finding:
            return False
        key, task = self._finding
        if task.poll(_SECONDS_A_FRAME):
            self._finding = None
            try:
                self._known[key] = task.result()
            except (BadInputError, OSError):
                self._known[key] = None
            if len(self._known) > _REMEMBERED:
                del self._known[next(iter(self._known))]
        return True

    def close(self) -> None:
        if self._finding:
            self._finding[1].cancel()
        self._finding = None
