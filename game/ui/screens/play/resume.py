"""Games that start from a recording: resumed, practised or raced."""

from game.formats.model.replay import ReplayDoc
from game.replays.review import Review
from game.storage.opponents import opponent_in
from game.ui.screens.play.fast_forward import catch_up
from game.ui.screens.play_options import DEFAULT_OPTIONS, PlayOptions
from game.ui.screens.screen import Host


def _go_on(host: Host, doc: ReplayDoc, until: int, options: PlayOptions) -> None:
    def play(start: Review) -> None:
        host.play(doc.level, options._replace(opponent=opponent_in(doc), start=start))

    catch_up(host, Review(doc, until=until), play)


def resume(host: Host, left: ReplayDoc, options: PlayOptions = DEFAULT_OPTIONS) -> None:
    _go_on(host, left, left.recording().ticks + 1, options)


def practise_from(host: Host, doc: ReplayDoc, tick: int) -> None:
    _go_on(host, doc, tick, PlayOptions(is_practice=True))


def race(host: Host, review: Review) -> None:
    """The same level, pieces and opponent."""
    doc = review.doc

    def play(rival: Review) -> None:
        host.play(doc.level, PlayOptions(opponent=opponent_in(doc), seed=doc.seed, rival=rival))

    catch_up(host, review, play)
