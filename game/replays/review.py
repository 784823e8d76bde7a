"""A replay played through, to find its true result and statistics."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from sys import maxsize
from time import perf_counter

from game.engine.inputs import TimedInput
from game.engine.match import Match
from game.engine.ranking import Attempt
from game.engine.rules.level import Level
from game.formats.building import to_level
from game.formats.model.replay import ReplayDoc, ResultDoc
from game.language import trc
from game.replays.any_match import AnyGame, AnyMatch, playback_of
from game.replays.human_pace import why_too_fast
from game.replays.statistics import Moment, Statistics
from game.replays.undo_stack import UndoStack

TO_THE_END = maxsize
"""As `until`: the game is played on from where its recording stops."""


def _claim(field: str, value: int | str) -> str:
    """Of a `ResultDoc`."""
    match field, value:
        case "pieces", _:
            return trc("a replay's claim", "pieces {number}", number=str(value))
        case "rows", _:
            return trc("a replay's claim", "rows {number}", number=str(value))
        case "score", _:
            return trc("a replay's claim", "score {number}", number=str(value))
        case _, "won":
            return trc("a replay's claim", "end won")
        case _, "lost":
            return trc("a replay's claim", "end lost")
    return trc("a replay's claim", "end stopped")


class Review:
    def __init__(
        self, doc: ReplayDoc, level: Level | None = None, until: int | None = None
    ) -> None:
        """`level` spares building it again. `until` is a tick to stop at, and play on from."""
        self.doc, self.level = doc, level or to_level(doc.level)
        self.player = doc.own
        """The one whose result the replay claims. The figures below are theirs."""
        self.playback = playback = playback_of(self.level, doc.recording())
        playback.length = playback.length if until is None else min(until, playback.length)
        self.all_statistics = [Statistics(self.level) for _ in doc.players]
        self.statistics = self.all_statistics[self.player]
        self._logs: list[list[TimedInput]] = [[] for _ in doc.players]
        self.is_played_on, match = until is not None, playback.match
        self.undo_stack: UndoStack | None = None
        if self.is_played_on and isinstance(match, Match):
            self.undo_stack = UndoStack(match, self.player)

    @property
    def is_done(self) -> bool:
        return self.playback.finished

    @property
    def share(self) -> float:
        return self.playback.share

    def step(self) -> None:
        playback = self.playback
        match, logs = playback.match, playback.recording.logs
        for player, events in enumerate(playback.hurry()):
            used = playback.applied[player]
            self.all_statistics[player].note(match.games[player], events, logs[player], used)
            if events and self.undo_stack and isinstance(match, Match):
                self.undo_stack.note(match, playback.applied)

    def work(self, seconds: float = float("inf")) -> "Review":
        deadline = perf_counter() + seconds
        while not self.is_done and perf_counter() < deadline:
            self.step()
        if self.is_played_on:
            self._extend_logs()
        return self

    def _extend_logs(self) -> None:
        """A little at a time, since the inputs of hours take longer than a frame to unpack."""
        playback = self.playback
        for player, own in enumerate(self._logs):
            own += playback.recording.logs[player][len(own) : playback.applied[player]]

    @property
    def game(self) -> AnyGame:
        return self.playback.match.games[self.player]

    @property
    def attempt(self) -> Attempt:
        return self.game.attempt

    @property
    def totals(self) -> Moment:
        return self.statistics.close(self.game, self._inputs_played())

    def _inputs_played(self) -> Iterator[TimedInput]:
        return islice(self.playback.recording.logs[self.player], self.playback.applied[self.player])

    @property
    def result(self) -> ResultDoc:
        return ResultDoc.of(self.playback.match, self.player)

    @property
    def false_claims(self) -> list[str]:
        claims = ((name, getattr(self.doc.result, name)) for name in ResultDoc.model_fields)
        return [
            _claim(name, value) for name, value in claims if getattr(self.result, name) != value
        ]

    @cached_property
    def too_fast(self) -> str:
        """Once it is done: why no person can have played it, if that is so."""
        doc, log = self.doc, self._inputs_played()
        return why_too_fast(self.level, log, doc.countdown, self.attempt.ticks, doc.level.is_puzzle)

    @property
    def is_verified(self) -> bool:
        return not (self.false_claims or self.too_fast or self.doc.is_reported)

    def hand_over(self) -> AnyMatch:
        """The match as it stands, to be played on. No key is down."""
        self._extend_logs()
        match = self.playback.match
        match.logs = [log.copy() for log in self._logs]
        for player in range(len(match.games)):
            match.release_all(player)
        return match
