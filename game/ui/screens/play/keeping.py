"""What becomes of each game on a screen: its replay, its records, and its place to resume."""

from game.engine.level import Level
from game.engine.timing import TICKS_PER_SECOND
from game.formats.model.level import LevelDoc
from game.formats.model.replay import ReplayDoc
from game.formats.problems import BadInputError
from game.library.bookkeeper import Bookkeeper, Placing
from game.library.files import explain
from game.library.opponents import PERSON
from game.library.results import Unfinished, keep_replay
from game.library.scores import Record
from game.replays.review import Review
from game.replays.run import LiveRun
from game.ui.screens.occasion import Occasion
from game.ui.screens.screen import Host

_LONG_GAME, _MANY_PIECES = 60 * TICKS_PER_SECOND, 10
"""From which a game that is left waits to be resumed, unasked."""


class Keeper:
    def __init__(self, host: Host, doc: LevelDoc, level: Level, occasion: Occasion) -> None:
        self._host, self._occasion = host, occasion
        self.books = Bookkeeper(host.library, doc, level, occasion.opponent)
        self.has_records = occasion.counts and occasion.opponent != PERSON
        self._unfinished = Unfinished(host.library)
        self._is_resumed = False

    def begin(self, start: Review | None) -> None:
        self._forget_resumed()
        self._is_resumed = bool(start) and self.has_records
        self.books.begin(start if self._is_resumed else None)

    def _forget_resumed(self) -> None:
        if self._is_resumed:
            self._unfinished.forget(self.books.key)
        self._is_resumed = False

    def count(self, run: LiveRun) -> None:
        if self._occasion.counts:
            self.books.count(run.attempt(), run.totals())

    def keep(self, run: LiveRun, replay: ReplayDoc | None, enters: bool, medal: int) -> Placing:
        """`medal` is a puzzle's."""
        record = Record.of(run.attempt())
        try:
            record = record.changed(
                replay=keep_replay(self._host.library, replay) if replay else ""
            )
        except (OSError, BadInputError) as error:
            self._host.warn(f"The replay could not be saved: {explain(error)}.")
        if run.match.over:
            self._forget_resumed()
        return self.books.enter(record, medal) if enters and self.has_records else Placing(record)

    def can_put_aside(self, run: LiveRun) -> bool:
        """Never in the place of another game that waits."""
        is_under_way = not run.match.over and run.match.games[0].play.tally.pieces > 0
        is_free = self._is_resumed or not self._unfinished.has(self.books.key)
        return self.has_records and is_under_way and is_free

    def is_worth_putting_aside(self, run: LiveRun) -> bool:
        game = run.match.games[0]
        is_long = game.clock >= _LONG_GAME and game.play.tally.pieces >= _MANY_PIECES
        return (is_long or self._is_resumed) and self.can_put_aside(run)

    def put_aside(self, replay: ReplayDoc) -> bool:
        try:
            self._unfinished.keep(self.books.key, replay)
        except (OSError, BadInputError) as error:
            self._host.warn(f"The game could not be kept for later: {explain(error)}.")
            return False
        self._is_resumed = True
        return True
