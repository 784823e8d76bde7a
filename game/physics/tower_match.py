"""Each player's tower with a log of its inputs, and those logs played again.

The same inputs build the same tower on one kind of computer. On another, the last digits of the
physics may differ, and grow. So online, each tower is built only on its player's computer, and
everywhere else it follows the reports among that player's cues.
"""

from collections.abc import Collection, Sequence

from game.engine.base_match import BaseMatch
from game.engine.cues import REPORTS, Cue
from game.engine.inputs import Handling
from game.engine.playback import BasePlayback, Recording
from game.engine.rules.level import Level
from game.engine.timing.events import Event
from game.physics.base_tower import BaseTower
from game.physics.reported_tower import ReportedTower
from game.physics.tower import Tower
from game.physics.tower_reporter import TowerReporter


class TowerMatch(BaseMatch[BaseTower]):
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
        towers: list[BaseTower] = [
            (ReportedTower if is_online and player not in own else Tower)(
                level, seed, handling, countdown
            )
            for player, handling in enumerate(handlings)
        ]
        self._reporters = {
            player: TowerReporter(tower)
            for player, tower in enumerate(towers)
            if is_online and isinstance(tower, Tower)
        }
        seed = seed if level.seed is None else level.seed
        super().__init__(level, seed, towers, countdown, is_online)

    def _follow(self, player: int, cue: Cue) -> None:
        if cue.word in REPORTS and isinstance(tower := self.games[player], ReportedTower):
            tower.follow(cue)
        else:
            super()._follow(player, cue)

    def _pass_on(self, player: int, events: list[Event]) -> None:
        if reporter := self._reporters.get(player):
            tick = self.clocks[player].ticks
            self.cues[player] += ((tick, report) for report in reporter.after_tick(events))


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
