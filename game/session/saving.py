"""What is stored of one game: its replay, its record, and its place to resume."""

import errno
from functools import partial
from secrets import token_hex
from typing import NamedTuple

from game.engine.ranking import BY_PIECES, BY_SURVIVAL, BY_TIME, Attempt, rank
from game.formats.model.replay import ReplayDoc
from game.formats.problems import BadInputError
from game.language import tr
from game.replays.review import Review
from game.replays.statistics import Moment
from game.session.level_records import LevelRecords
from game.session.options import PlayOptions
from game.storage.files import explain
from game.storage.pending_saves import Save, Saved
from game.storage.records.entries import Entry, enter_game
from game.storage.records.record import Record, Totals, game_id
from game.storage.replay_files import ResultSave
from game.storage.unfinished import ResumeState, UnfinishedGames

_WAITS = tr("The game is kept, to be resumed from the menu.")
_BOTH_KEPT = tr("The game's score and replay are kept.")
_REPLAY_KEPT = tr("The game's replay is kept.")
_OVERTAKEN = tr("Another window has taken this game further, and its game counts.")


class GameSoFar(NamedTuple):
    """The own player's game, as far as it has come."""

    attempt: Attempt
    totals: Moment
    replay: ReplayDoc | None
    is_draw: bool = False


class GameResult(NamedTuple):
    """A game that is over, beside those before it."""

    record: Record
    replay: ReplayDoc | None
    best_before: Record | None = None
    new_medal: int = 0

    @property
    def is_new_best(self) -> bool:
        best, by = self.best_before, self.record.ranked_by
        return best is not None and rank(by, self.record.attempt) < rank(by, best.attempt)


class LeavingSave:
    """The save of a game that is left before its end. It can be called until it succeeds."""

    def __init__(self, put_aside: Save | None, result: ResultSave, has_record: bool) -> None:
        self._put_aside, self._result, self._has_record = put_aside, result, has_record
        self.news = ""
        """What there is to say, once it has succeeded."""

    def __call__(self) -> None:
        """Raises `OSError`."""
        try:
            if self._put_aside:
                waits, self._put_aside = self._put_aside(), None
                self.news = _WAITS if waits else _OVERTAKEN
        finally:
            self._result()
        if self._result.replay_file and not self.news:
            self.news = _BOTH_KEPT if self._has_record else _REPLAY_KEPT


class GameSaver:
    """For one game, from its start or its resuming. Saves that wait for the disk hold on to it."""

    def __init__(self, records: LevelRecords, options: PlayOptions, start: Review | None) -> None:
        self._records, self._options, self._library = records, options, records.library
        self._unfinished = UnfinishedGames(records.library)
        self._last_save: Save | None = None
        self.waiting = options.waiting if start else None
        """Its file, as this window last read or wrote it."""
        self.id = self.waiting.state.game if self.waiting else token_hex(10)
        self._counted, self._has_ended = Totals(), False
        if start and self.waiting and not self.id:
            # The second release knew a game only by how far it had come.
            record = self._library.records.own_with(records.key, start.attempt)
            self.id = record.game if record else game_id(self.waiting.version.digest)
            self._counted = Totals.of(start.attempt, start.totals).changed(games=int(bool(record)))

    @property
    def is_unsaved(self) -> bool:
        """The result waits for the disk."""
        return self._last_save in self._library.pending

    def _attempt(self, what: Saved, save: Save) -> None:
        self._last_save = save
        self._library.pending.attempt(save, what, save)

    def _put_aside(self, replay: ReplayDoc, state: ResumeState) -> bool:
        """Gives False if another window has taken the game further. Raises `OSError`."""
        state = state.changed(game=self.id)
        try:
            kept = self._unfinished.keep(self._records.key, replay, state, self.waiting)
        except BadInputError as error:
            raise OSError(errno.EFBIG, explain(error)) from None
        self.waiting = kept or self.waiting
        return kept is not None

    def _stop_waiting(self, ended_as: ReplayDoc | None = None) -> None:
        if self.waiting:
            self._unfinished.forget(self.waiting, ended_as)
        self.waiting = None

    def abandon(self) -> None:
        """After a restart, the game that was resumed waits no longer."""
        if self.waiting and not self.is_unsaved:
            self._attempt("ending", self._stop_waiting)

    def _result_save(
        self,
        game: GameSoFar,
        is_result: bool,
        puzzle_medal: int = 0,
        wins_match: bool | None = None,
    ) -> ResultSave:
        attempt, records = game.attempt, self._records
        entry = Entry(
            records.record_of(attempt, self.id).changed(is_draw=game.is_draw),
            Totals.of(attempt, game.totals),
            is_result and self._options.has_records,
            self._counted,
            (records.key, records.medal_key, records.level_key) if attempt.won else (),
            puzzle_medal,
            wins_match,
            records.medal_key,
        )
        has_news = attempt.pieces or is_result or wins_match is not None
        enter = partial(enter_game, entry=entry) if self._options.counts and has_news else None
        return ResultSave(self._library, enter, game.replay)

    def finish(self, game: GameSoFar, puzzle_medal: int, wins_match: bool | None) -> GameResult:
        """Saves a game that is over, now or once the disk takes it."""
        records = self._records
        is_result = records.ranked_by != BY_PIECES or game.attempt.won
        # After an undo, a game can end again. Its first ending is then a best like any other.
        best, medal = records.best(None if self._has_ended else self.id), records.medals.earned
        self._has_ended = True
        save_result = self._result_save(game, is_result, puzzle_medal, wins_match)

        def save() -> None:
            save_result()
            self._stop_waiting(game.replay)

        self._attempt("result", save)
        result = GameResult(records.record_of(game.attempt, self.id), game.replay)
        if not (is_result and self._options.has_records):
            return result
        earned = records.medals.earned
        return result._replace(best_before=best, new_medal=earned * (earned > medal))

    def _has_result_when_left(self, attempt: Attempt) -> bool:
        """A race has none before its finish."""
        records = self._records
        has_score = records.level.is_open_ended or not records.doc.is_puzzle
        if not (has_score and attempt.pieces) or records.ranked_by == BY_TIME:
            return False
        return records.ranked_by == BY_SURVIVAL or bool(attempt.height or attempt.score)

    def leaving_save(self, game: GameSoFar, state: ResumeState | None) -> LeavingSave:
        """With a state, the game waits to be resumed."""
        level, is_result = self._records.level, self._has_result_when_left(game.attempt)
        put_aside = partial(self._put_aside, game.replay, state) if state and game.replay else None
        is_endless = game.attempt.pieces and level.is_open_ended and not level.time_limit
        if not (is_result or is_endless):
            game = game._replace(replay=None)
        has_record = is_result and self._options.has_records
        return LeavingSave(put_aside, self._result_save(game, is_result), has_record)
