"""Games that start from a replay: resumed, practised or raced. It is played through first."""

from collections.abc import Callable
from functools import partial

from game.formats.model.replay import ReplayDoc
from game.jobs.replay_tasks import reviewed
from game.jobs.task import Task, in_worker
from game.language import tr
from game.replays.review import TO_THE_END, Review
from game.session.options import DEFAULT_OPTIONS, PlayOptions
from game.ui.screens.dialogs.progress import await_task
from game.ui.screens.screen import Host

PLAYING_THROUGH = tr("Playing the recording through")


class _BetweenFrames:
    """A game that is to be played on cannot come from a worker: a copy of a tower's world does
    not behave as its original. So it is played here, a few short steps in each frame."""

    writes, can_be_cancelled = False, True

    def __init__(self, review: Review) -> None:
        self._review = review.work(float("inf") if Task.patience is None else Task.patience)

    @property
    def share(self) -> float:
        return self._review.share

    @property
    def is_done(self) -> bool:
        return self._review.is_done

    def poll(self, seconds: float) -> bool:
        return self._review.work(seconds).is_done

    def cancel(self) -> bool:
        return True

    def result(self) -> Review:
        return self._review


def catch_up(host: Host, review: Review, then: Callable[[Review], object]) -> None:
    """`then` may be given another review of the same replay."""
    if review.is_played_on or review.is_done:
        await_task(host, PLAYING_THROUGH, _BetweenFrames(review), then)
    else:
        await_task(host, PLAYING_THROUGH, in_worker(partial(reviewed, review.doc)), then)


def _go_on(host: Host, doc: ReplayDoc, until: int, options: PlayOptions) -> None:
    review = Review(doc, until=until)
    catch_up(host, review, lambda start: host.play(doc.level, options.starting_from(start)))


def resume(host: Host, left: ReplayDoc, options: PlayOptions = DEFAULT_OPTIONS) -> None:
    _go_on(host, left, TO_THE_END, options)


def practise_from(host: Host, doc: ReplayDoc, tick: int) -> None:
    _go_on(host, doc, tick, PlayOptions(is_practice=True))


def race(host: Host, review: Review) -> None:
    catch_up(host, review, lambda rival: host.play(rival.doc.level, DEFAULT_OPTIONS.racing(rival)))
