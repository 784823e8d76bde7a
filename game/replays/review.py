"""A replay played through for what it shows. Nothing that it claims is trusted."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from time import perf_counter

from game.engine.inputs import TimedInput
from game.engine.match import Match
from game.engine.ranking import Attempt
from game.engine.rules.level import Level
from game.formats.building import to_level
from game.formats.model.replay import ReplayDoc, ResultDoc
from game.replays.matches import AnyMatch, attempt_of, playback_of
from game.replays.pace import why_too_fast
from game.replays.statistics import Moment, Statistics
from game.replays.undo_stack import UndoStack


class Review:
    def __init__(
        self, doc: ReplayDoc, level: Level | None = None, until: int | None = None
    ) -> None:
        """`level` spares building it again. `until` is a tick to stop at, and play on from."""
        self.doc, self.level = doc, level or to_level(doc.level)
        self.playback = playback = playback_of(self.level, doc.recording())
        playback.length = playback.length if until is None else min(until, playback.length)
        self.statistics = [Statistics(self.level) for _ in doc.players]
        self._logs: list[list[TimedInput]] = [[] for _ in doc.players]
        self.is_played_on, match = until is not None, playback.match
        self.turns = UndoStack(match) if self.is_played_on and isinstance(match, Match) else None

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
            self.statistics[player].note(match.games[player], events, logs[player], used)
            if events and self.turns and isinstance(match, Match):
                self.turns.note(match, playback.applied)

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
    def attempt(self) -> Attempt:
        """The first player's, as all below."""
        return attempt_of(self.playback.match.games[0])

    @property
    def totals(self) -> Moment:
        return self.statistics[0].close(self.playback.match.games[0], self._inputs_played())

    def _inputs_played(self) -> Iterator[TimedInput]:
        return islice(self.playback.recording.logs[0], self.playback.applied[0])

    @property
    def result(self) -> ResultDoc:
        return ResultDoc.of(self.playback.match)

    @property
    def false_claims(self) -> list[str]:
        claims = ((name, getattr(self.doc.result, name)) for name in ResultDoc.model_fields)
        return [f"{name} {value}" for name, value in claims if getattr(self.result, name) != value]

    @cached_property
    def too_fast(self) -> str:
        """Once it is done: why no person can have played it, if that is so."""
        doc, log = self.doc, self._inputs_played()
        return why_too_fast(self.level, log, doc.countdown, self.attempt.ticks, doc.level.is_puzzle)

    @property
    def is_verified(self) -> bool:
        return not (self.false_claims or self.too_fast)

    def hand_over(self) -> AnyMatch:
        """The match as it stands, to be played on. No key is down."""
        self._extend_logs()
        match = self.playback.match
        match.logs = [log.copy() for log in self._logs]
        for player in range(len(match.games)):
            match.release_all(player)
        return match
