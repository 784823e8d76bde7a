"""A recorded match, played again."""

from collections.abc import Sequence
from sys import maxsize
from typing import Any, Generic, NamedTuple, TypeVar

from game.engine.base_match import BaseMatch
from game.engine.cues import TimedCue
from game.engine.inputs import Action, Handling, TimedInput
from game.engine.match import Match
from game.engine.rules.level import Level
from game.engine.timing.events import Event

CHECKPOINT_EVERY = 1800
_INPUTS_A_STEP, _DROPS_A_STEP = 256, 8
"""A tick with more takes several steps, so that no step is long or gathers many events."""
_DROP = Action.DROP, True


LoggedMatch = BaseMatch[Any]
"""A match on the grid, or one of towers."""
M = TypeVar("M", bound=LoggedMatch)


class Recording(NamedTuple):
    seed: int
    countdown: int
    handlings: Sequence[Handling]
    logs: Sequence[Sequence[TimedInput]]
    ticks: int
    rules_version: int
    cues: Sequence[Sequence[TimedCue]] = ()
    is_online: bool = False
    own: int = 0
    """The player whose game it is, to a viewer."""

    @classmethod
    def of(cls, match: LoggedMatch) -> "Recording":
        handlings = [game.handling for game in match.games]
        played = handlings, match.logs, match.ticks, match.rules_version, match.cues
        return cls(match.seed, match.countdown, *played, match.is_online)


def as_replayed(match: M) -> M | Match:
    """Where a replay of the match ends. If it is still on, on the grid, that is one tick later."""
    if match.over or match.is_online or not isinstance(match, Match):
        return match
    later = match.copy()
    later.tick()
    return later


class BasePlayback(Generic[M]):
    """Gives a match the recorded inputs, tick by tick."""

    def __init__(
        self, match: M, recording: Recording, length: int, every: int = CHECKPOINT_EVERY
    ) -> None:
        """It keeps a copy of the match for `every` so many ticks, to come back to."""
        self.match, self.recording, self.length = match, recording, length
        self.tick = 0
        self.applied = [0] * len(recording.logs)
        """How many of each player's inputs."""
        self._due = 0
        """No input comes before this tick."""
        self._every, self._checkpoints = every, [self._checkpoint()]

    def _copy_of(self, match: M) -> M:
        raise NotImplementedError

    def _checkpoint(self) -> tuple[M, list[int], list[int]]:
        """With the numbers of inputs and of cues that it has had. The recording has the cues."""
        kept = self._copy_of(self.match)
        cued = [*map(len, kept.cues)]
        kept.cues = []
        return kept, self.applied.copy(), cued

    def step(self) -> list[list[Event]]:
        """A tick, or part of a crowded one. Gives each player's events."""
        events = self._play_tick()
        if self.tick == len(self._checkpoints) * self._every:
            self._checkpoints.append(self._checkpoint())
        return events

    def hurry(self) -> list[list[Event]]:
        """A step or more, for whoever neither watches nor comes back."""
        return self._play_tick()

    def _play_tick(self) -> list[list[Event]]:
        if self.tick >= self._due:
            self._due = min(map(self._apply_due_inputs, range(len(self.applied))))
            if self._due <= self.tick:
                return [game.take_events() for game in self.match.games]
        self.tick += 1
        return self.match.tick()

    def _apply_due_inputs(self, player: int) -> int:
        """As many as one step takes. Gives the tick of the next."""
        log, first, drops = self.recording.logs[player], self.applied[player], 0
        if (next_cue := self._give_due_cues(player)) <= self.tick:
            return next_cue
        for at in range(first, len(log)):
            tick, one = log[at]
            drops += one == _DROP
            if tick > self.tick or at - first == _INPUTS_A_STEP or drops > _DROPS_A_STEP:
                return min(tick, next_cue)
            self.match.act(player, *one)
            self.applied[player] = at + 1
        return next_cue

    def _cues_of(self, player: int) -> Sequence[TimedCue]:
        return self.recording.cues[player] if self.recording.cues else ()

    def _give_due_cues(self, player: int) -> int:
        """Gives the tick of the next. The match logs them again, and so knows how far it is."""
        match, cues = self.match, self._cues_of(player)
        first = len(match.cues[player])
        for at in range(first, len(cues)):
            if match.games[player].end:
                break
            if cues[at][0] > self.tick or at - first == _INPUTS_A_STEP:
                return cues[at][0]
            match.cue(player, cues[at][1])
        return maxsize

    @property
    def share(self) -> float:
        """Of the work, which lies in the inputs as much as in the ticks."""
        inputs = sum(map(len, self.recording.logs))
        return (self.tick + sum(self.applied)) / max(1, self.length + inputs)

    @property
    def finished(self) -> bool:
        return self.match.over or self.tick >= self.length

    def start_towards(self, tick: int) -> None:
        """Go to the nearest known moment that is not later. `match` may then be another object."""
        index = min(tick // self._every, len(self._checkpoints) - 1)
        if not index * self._every <= self.tick <= tick:
            match, applied, cued = self._checkpoints[index]
            self.match, self.applied = self._copy_of(match), applied.copy()
            self.match.cues = [[*self._cues_of(n)[:count]] for n, count in enumerate(cued)]
            self.tick = self._due = index * self._every

    def seek(self, tick: int) -> None:
        self.start_towards(max(0, tick))
        while self.tick < tick and not self.finished:
            self.step()

    def run(self) -> M:
        while not self.finished:
            self.hurry()
        return self.match


class Playback(BasePlayback[Match]):
    def __init__(self, level: Level, recording: Recording) -> None:
        seed, countdown, handlings, _, ticks, rules, _, is_online, _ = recording
        match = Match(level, seed, handlings, countdown, rules, is_online)
        # One more tick than was recorded: a last input can end a game between two.
        super().__init__(match, recording, ticks + 1)

    def _copy_of(self, match: Match) -> Match:
        return match.copy()

    def hurry(self) -> list[list[Event]]:
        self._skip_thinking_time()
        return self._play_tick()

    def _skip_thinking_time(self) -> None:
        """While no piece falls by itself and no key is held, only the clocks move."""
        games = [game for game in self.match.games if not game.end]
        if self.match.is_online or not all(game.is_idle for game in games):
            return
        logs = zip(self.recording.logs, self.applied, strict=True)
        until = min([self.length - 1, *(log[at][0] for log, at in logs if at < len(log))])
        if any(self.recording.cues):
            until = min(until, self._due)
        ticks = until - self.tick
        ticks = min([ticks, *(game.deadline - game.clock - 1 for game in games if game.deadline)])
        if ticks > 0:
            self.tick += ticks
            self.match.ticks += ticks
            for game in games:
                game.skip(ticks)
