"""What becomes of each game on a screen: its replay, its records, and its place to resume."""

import errno
from functools import partial
from secrets import token_hex
from sqlite3 import Connection
from typing import NamedTuple

from game.engine.ranking import BY_PIECES, BY_SURVIVAL, BY_TIME, Attempt
from game.engine.rules.level import Level
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.model.level import LevelDoc
from game.formats.model.replay import ReplayDoc
from game.formats.problems import BadInputError
from game.replays.review import Review
from game.replays.run import LiveRun
from game.storage.bookkeeper import Bookkeeper, Placing
from game.storage.files import explain
from game.storage.folder import Library
from game.storage.opponents import PERSON
from game.storage.pending_saves import Save
from game.storage.records.entries import Entry, enter_game
from game.storage.records.record import Totals, game_id
from game.storage.results import ResultSave
from game.storage.unfinished import ResumeState, Unfinished, WaitingGame
from game.ui.screens.play_options import PlayOptions

_LONG_GAME, _MANY_PIECES = 60 * TICKS_PER_SECOND, 10
"""From which a game that is left waits to be resumed, unasked."""
_WAITS = "The game is kept, to be resumed from the menu."
_BOTH_KEPT = "The game's score and replay are kept."
_REPLAY_KEPT = "The game's replay is kept."
_OVERTAKEN = "Another window has taken this game further, and its game counts."


class Awards(NamedTuple):
    """What a game that is over earns, beside its result."""

    puzzle_medal: int = 0
    wins_match: bool | None = None


def _enter(entry: Entry, db: Connection, replay: str) -> None:
    enter_game(db, entry._replace(record=entry.record.changed(replay=replay)))


class KeptGame:
    """One game, from its start or its resuming. Saves that wait hold on to it."""

    def __init__(self, library: Library, books: Bookkeeper) -> None:
        self._library, self._books, self._unfinished = library, books, Unfinished(library)
        self.id, self.counted = token_hex(10), Totals()
        self.waiting: WaitingGame | None = None
        """Its file, as this window last read or wrote it."""

    def resume(self, waiting: WaitingGame, review: Review) -> None:
        self.waiting, self.id = waiting, waiting.state.game
        if not self.id:  # The second release knew a game only by how far it had come.
            record = self._library.records.own_with(self._books.key, review.attempt)
            self.id = record.game if record else game_id(waiting.version.digest)
            self.counted = Totals.of(review.attempt, review.totals).changed(games=int(bool(record)))

    def put_aside(self, replay: ReplayDoc, state: ResumeState) -> bool:
        """Gives False if another window has taken it further. Raises `OSError`."""
        state = state.changed(game=self.id)
        try:
            kept = self._unfinished.keep(self._books.key, replay, state, self.waiting)
        except BadInputError as error:
            raise OSError(errno.EFBIG, explain(error)) from None
        self.waiting = kept or self.waiting
        return kept is not None

    def stop_waiting(self, ended_as: ReplayDoc | None = None) -> None:
        """Raises `OSError`."""
        if self.waiting:
            self._unfinished.forget(self.waiting, ended_as)
        self.waiting = None


class LeavingSave:
    """Of a game that is left before its end. It can be called until it succeeds."""

    def __init__(
        self,
        game: KeptGame,
        result: ResultSave,
        aside: tuple[ReplayDoc, ResumeState] | None,
        has_record: bool,
    ) -> None:
        self._game, self._result, self._aside, self._has_record = game, result, aside, has_record
        self.news = ""
        """What there is to say, once it has succeeded."""

    def __call__(self) -> None:
        """Raises `OSError`."""
        try:
            if self._aside:
                waits, self._aside = self._game.put_aside(*self._aside), None
                self.news = _WAITS if waits else _OVERTAKEN
        finally:
            self._result()
        if self._result.replay_file and not self.news:
            self.news = _BOTH_KEPT if self._has_record else _REPLAY_KEPT


class ResultSaver:
    def __init__(self, library: Library, doc: LevelDoc, level: Level, options: PlayOptions) -> None:
        self._library, self._doc, self._level, self._occasion = library, doc, level, options
        self.books = Bookkeeper(library, doc, level, options.opponent)
        self.has_records = options.counts and options.opponent != PERSON
        self._game = KeptGame(library, self.books)
        self._last_save: object = None

    def begin(self, start: Review | None) -> None:
        """A restart ends the game that was resumed."""
        if self._game.waiting and not self.is_unsaved:
            self._attempt("The end of the game that you resumed", self._game.stop_waiting)
        self._game, self._last_save = KeptGame(self._library, self.books), None
        if start and self._occasion.waiting:
            self._game.resume(self._occasion.waiting, start)
        self.books.game_in_play = self._game.id

    def _attempt(self, what: str, save: Save) -> None:
        self._last_save = save
        self._library.pending.attempt(save, what, save)

    @property
    def is_unsaved(self) -> bool:
        """The result waits for the disk."""
        return self._last_save in self._library.pending

    def _result_save(
        self, run: LiveRun, replay: ReplayDoc | None, is_result: bool, awards: Awards
    ) -> ResultSave:
        attempt, books = run.attempt(), self.books
        entry = Entry(
            books.record_of(attempt, self._game.id),
            Totals.of(attempt, run.totals()),
            is_result and self.has_records,
            self._game.counted,
            (books.key, books.level_key) if attempt.won else (),
            *awards,
        )
        has_news = attempt.pieces or is_result or awards.wins_match is not None
        enter = partial(_enter, entry) if self._occasion.counts and has_news else None
        return ResultSave(self._library, enter, replay)

    def finish(self, run: LiveRun, replay: ReplayDoc | None, awards: Awards) -> Placing:
        """Of a game that is over."""
        books, game, attempt = self.books, self._game, run.attempt()
        is_result = books.ranked_by != BY_PIECES or attempt.won
        best, medal = books.best, books.medals.earned
        result = self._result_save(run, replay, is_result, awards)

        def save() -> None:
            result()
            game.stop_waiting(replay)

        self._attempt("The result", save)
        record, books.game_in_play = books.record_of(attempt, game.id), ""
        if not (is_result and self.has_records):
            return Placing(record)
        earned = books.medals.earned
        return Placing(record, best, earned * (earned > medal))

    def _has_result(self, attempt: Attempt) -> bool:
        """If it is left before its end. A race has none before its finish."""
        level, ranked_by = self._level, self.books.ranked_by
        has_score = level.is_open_ended or not self._doc.is_puzzle
        if not (self._occasion.counts and has_score and attempt.pieces) or ranked_by == BY_TIME:
            return False
        return ranked_by == BY_SURVIVAL or bool(attempt.height or attempt.score)

    def can_put_aside(self, run: LiveRun) -> bool:
        is_under_way = not run.match.over and run.match.games[0].play.tally.pieces > 0
        return self.has_records and is_under_way

    def is_worth_putting_aside(self, run: LiveRun) -> bool:
        game = run.match.games[0]
        is_long = game.clock >= _LONG_GAME and game.play.tally.pieces >= _MANY_PIECES
        return (is_long or bool(self._game.waiting)) and self.can_put_aside(run)

    def leaving_save(
        self, run: LiveRun, replay: ReplayDoc, state: ResumeState | None
    ) -> LeavingSave:
        """With a state, the game waits to be resumed."""
        attempt, level = run.attempt(), self._level
        is_result = self._has_result(attempt)
        is_endless = bool(attempt.pieces) and level.is_open_ended and not level.time_limit
        result = self._result_save(
            run, replay if is_result or is_endless else None, is_result, Awards()
        )
        aside = (replay, state) if state else None
        return LeavingSave(self._game, result, aside, is_result and self.has_records)
