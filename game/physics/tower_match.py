"""Each player's tower with a log of its inputs, and those logs played again.

The same inputs build the same tower on one kind of computer. On another, the last digits of the
physics may differ, and grow.
"""

from collections.abc import Sequence

from game.engine.inputs import Action, Handling, Input, TimedInput
from game.engine.match import RULES_VERSION
from game.engine.playback import BasePlayback, Recording
from game.engine.rules.level import Level
from game.engine.timing.events import Event
from game.physics.tower import Tower


class TowerMatch:
    rules_version = RULES_VERSION

    def __init__(
        self, level: Level, seed: int, handlings: Sequence[Handling], countdown: int
    ) -> None:
        self.level, self.countdown = level, countdown
        self.seed = seed if level.seed is None else level.seed
        self.games = [Tower(level, seed, handling, countdown) for handling in handlings]
        self.logs: list[list[TimedInput]] = [[] for _ in handlings]
        self.ticks = 0

    @property
    def over(self) -> bool:
        return all(tower.end for tower in self.games)

    def apply(self, player: int, action: Action, pressed: bool = True) -> None:
        if not self.games[player].end:
            self.logs[player].append((self.ticks, Input(action, pressed)))
            self.games[player].apply(action, pressed)

    def release_all(self, player: int) -> None:
        for action in self.games[player].held_actions:
            self.apply(player, action, False)

    def tick(self) -> list[list[Event]]:
        self.ticks += not self.over
        return [tower.tick() for tower in self.games]


class TowerPlayback(BasePlayback[TowerMatch]):
    def __init__(self, level: Level, recording: Recording) -> None:
        match = TowerMatch(level, recording.seed, recording.handlings, recording.countdown)
        super().__init__(match, recording, recording.ticks)

    def start_towards(self, tick: int) -> None:
        """A copy of a physical world does not behave as its original, so the way back is long."""
        if tick < self.tick:
            fresh = TowerPlayback(self.match.level, self.recording)
            self.match, self.applied, self.tick, self._due = fresh.match, fresh.applied, 0, 0
