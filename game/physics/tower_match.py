"""Each player's tower with a log of its inputs, and those logs played again.

The same inputs build the same tower on one kind of computer. On another, the last digits of the
physics may differ, and grow.
"""

from collections.abc import Collection, Sequence

from game.engine.base_match import BaseMatch
from game.engine.inputs import Handling
from game.engine.playback import BasePlayback, Recording
from game.engine.rules.level import Level
from game.physics.tower import Tower


class TowerMatch(BaseMatch[Tower]):
    def __init__(
        self,
        level: Level,
        seed: int,
        handlings: Sequence[Handling],
        countdown: int,
        is_online: bool = False,
        own: Collection[int] = (),
    ) -> None:
        """Online, only the towers of the players in `own` are built on this computer."""
        towers = [Tower(level, seed, handling, countdown) for handling in handlings]
        seed = seed if level.seed is None else level.seed
        super().__init__(level, seed, towers, countdown, is_online)


class TowerPlayback(BasePlayback[TowerMatch]):
    def __init__(self, level: Level, recording: Recording) -> None:
        seed, countdown = recording.seed, recording.countdown
        match = TowerMatch(level, seed, recording.handlings, countdown, recording.is_online)
        super().__init__(match, recording, recording.ticks)

    def start_towards(self, tick: int) -> None:
        """A copy of a physical world does not behave as its original, so the way back is long."""
        if tick < self.tick:
            fresh = TowerPlayback(self.match.level, self.recording)
            self.match, self.applied, self.tick, self._due = fresh.match, fresh.applied, 0, 0
