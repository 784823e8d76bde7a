"""Games that start from a recording: resumed, practised or raced."""

from game.formats.model.replay import ReplayDoc
from game.replays.review import TO_THE_END, Review
from game.session.options import DEFAULT_OPTIONS, PlayOptions
from game.ui.screens.play.fast_forward import catch_up
from game.ui.screens.screen import Host


def _go_on(host: Host, doc: ReplayDoc, until: int, options: PlayOptions) -> None:
    review = Review(doc, until=until)
    catch_up(host, review, lambda start: host.play(doc.level, options.starting_from(start)))


def resume(host: Host, left: ReplayDoc, options: PlayOptions = DEFAULT_OPTIONS) -> None:
    _go_on(host, left, TO_THE_END, options)


def practise_from(host: Host, doc: ReplayDoc, tick: int) -> None:
    _go_on(host, doc, tick, PlayOptions(is_practice=True))


def race(host: Host, review: Review) -> None:
    catch_up(host, review, lambda rival: host.play(rival.doc.level, DEFAULT_OPTIONS.racing(rival)))
