"""A recorded match, played again."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.events import Event
from game.engine.inputs import Handling, TimedInput
from game.engine.level import Level
from game.engine.match import Match

_CHECKPOINT_EVERY = 1800


class Recording(NamedTuple):
    seed: int
    countdown: int
    handlings: Sequence[Handling]
    logs: Sequence[Sequence[TimedInput]]
    ticks: int
    rules_version: int

    @classmethod
    def of(cls, match: Match) -> "Recording":
        handlings = [game.handling for game in match.games]
        return cls(
            match.seed, match.countdown, handlings, match.logs, match.ticks, match.rules_version
        )


def as_replayed(match: Match) -> Match:
    """Where a replay of the match ends. If the match is still on, that is one tick later."""
    if match.over:
        return match
    later = match.copy()
    later.tick()
    return later


class Playback:
    def __init__(self, level: Level, recording: Recording) -> None:
        self.recording = recording
        self.match = Match(
            level, recording.seed, recording.handlings, recording.countdown, recording.rules_version
        )
        self.tick = 0
        self.length = recording.ticks + 1
        """One more than was recorded: a last input can end a game between two ticks."""
        self._next = [0] * len(recording.logs)
        self._checkpoints = [(self.match.copy(), self._next.copy())]

    def step(self) -> list[list[Event]]:
        events = self._play_tick()
        if self.tick == len(self._checkpoints) * _CHECKPOINT_EVERY:
            self._checkpoints.append((self.match.copy(), self._next.copy()))
        return events

    def _play_tick(self) -> list[list[Event]]:
        for player, log in enumerate(self.recording.logs):
            at = self._next[player]
            while at < len(log) and log[at][0] <= self.tick:
                self.match.games[player].apply(*log[at][1])
                at += 1
            self._next[player] = at
        self.tick += 1
        return self.match.tick()

    @property
    def furthest(self) -> int:
        """The latest tick that can be reached without playing through new ones."""
        return max(self.tick, (len(self._checkpoints) - 1) * _CHECKPOINT_EVERY)

    @property
    def finished(self) -> bool:
        return self.match.over or self.tick >= self.length

    def seek(self, tick: int) -> None:
        """`match` may be another object afterwards."""
        tick = max(0, tick)
        index = min(tick // _CHECKPOINT_EVERY, len(self._checkpoints) - 1)
        if not index * _CHECKPOINT_EVERY <= self.tick <= tick:
            match, positions = self._checkpoints[index]
            self.match, self._next = match.copy(), positions.copy()
            self.tick = index * _CHECKPOINT_EVERY
        while self.tick < tick and not self.finished:
            self.step()

    def run(self) -> Match:
        """Straight to the end, keeping no checkpoints."""
        while not self.finished:
            self._skip_thinking_time()
            self._play_tick()
        return self.match

    def _skip_thinking_time(self) -> None:
        """While no piece falls by itself and no key is held, only the clocks move."""
        games = [game for game in self.match.games if not game.end]
        if not all(game.is_idle for game in games):
            return
        logs = zip(self.recording.logs, self._next, strict=True)
        until = min([self.length - 1, *(log[at][0] for log, at in logs if at < len(log))])
        ticks = until - self.tick
        ticks = min([ticks, *(game.deadline - game.clock - 1 for game in games if game.deadline)])
        if ticks > 0:
            self.tick += ticks
            self.match.ticks += ticks
            for game in games:
                game.skip(ticks)
