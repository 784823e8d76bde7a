"""The simulated difficulty of the levels in view, worked out one at a time in a worker."""

from pathlib import Path
from typing import NamedTuple

from game.formats.model.level import LevelDoc
from game.jobs.pool import Worker, WorkerError
from game.jobs.ratings import send_chances
from game.jobs.task import in_thread
from game.search.difficulty import Rating
from game.storage.ratings import KeptRatings, rating_key
from game.ui.toolkit.ui import Ui

_LOOK_EVERY, _SETTLED, _GONE = 0.05, 0.2, 1.0
"""Seconds: between looks; in view before it is rated; and out of view before it is given up."""


class _Wish(NamedTuple):
    doc: LevelDoc
    since: float
    last: float


class RatingService:
    def __init__(self, ui: Ui, root: Path) -> None:
        self._ui, self._kept = ui, KeptRatings(root)
        self._wishes: dict[str, _Wish] = {}
        self._work: tuple[str, Worker] | None = None
        self._failed: set[str] = set()
        self._has_news = False

    def of(self, doc: LevelDoc) -> Rating | None:
        """Ask in each frame that shows it. None until it is known, or if it has none."""
        if not (doc.mode_traits.is_provable and (doc.queue or doc.stages)):
            return None
        ui, key = self._ui, self._ui.p.derived(doc, "rating", lambda: rating_key(doc))
        if (chances := self._kept.get(key)) is None and key not in self._failed:
            since = self._wishes[key].since if key in self._wishes else ui.time
            self._wishes[key] = _Wish(doc, since, ui.time)
            ui.animate(_LOOK_EVERY)
        return Rating(chances) if chances else None

    def keep_up(self) -> None:
        now = self._ui.time
        self._wishes = {key: one for key, one in self._wishes.items() if now - one.last < _GONE}
        if self._work:
            self._collect(*self._work)
        if not self._work:
            self._begin()
        if self._has_news and not self._wishes:
            self._has_news = False
            in_thread(self._kept.save)

    def _collect(self, key: str, worker: Worker) -> None:
        try:
            chances = worker.receive()
        except WorkerError:
            self._failed.add(key)
            self._wishes.pop(key, None)
            chances = None
        if chances is not None:
            self._kept.put(key, chances)
            self._wishes.pop(key, None)
            self._work, self._has_news = None, True
            worker.release()
        elif key not in self._wishes:
            self._work = None
            worker.cancel()

    def _begin(self) -> None:
        """With the first of those that the latest frame showed."""
        latest = max((one.last for one in self._wishes.values()), default=0)
        for key, wish in self._wishes.items():
            if wish.last == latest and wish.last - wish.since >= _SETTLED:
                self._work = key, Worker(send_chances, wish.doc)
                return

    def close(self) -> None:
        if self._work:
            self._work[1].cancel()
        if self._has_news:
            self._kept.save()
        self._work, self._has_news = None, False
