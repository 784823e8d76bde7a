"""Each player's tower with a log of its inputs, and those logs played again.

The same inputs build the same tower on one kind of computer. On another, the last digits of the
physics may differ, and grow. So online, each tower is built only on its player's computer, and
everywhere else it follows the reports among that player's cues.
"""

from collections.abc import Collection, Sequence
from functools import partial
from sys import maxsize

from game.engine.base_match import BaseMatch
from game.engine.cues import REPORTS, Cue
from game.engine.inputs import Handling
from game.engine.playback import CHECKPOINT_EVERY, BasePlayback, Recording
from game.engine.rules.level import Level
from game.engine.timing.events import Event
from game.physics.base_tower import BaseTower
from game.physics.reported_tower import ReportedTower
from game.physics.tower import Tower
from game.physics.tower_reporter import TowerReporter

_MOST_CHECKPOINTS = 20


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

    def reported_copy(self) -> "TowerMatch":
        """Of a match whose towers are all reported."""
        twin = self._with_own_logs()
        twin.games = [tower.copy() for tower in self.games if isinstance(tower, ReportedTower)]
        return twin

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
    """A copy of a physical world does not behave as its original. So only reported towers have
    checkpoints, and for others the way back begins at the start."""

    def __init__(self, level: Level, recording: Recording) -> None:
        start = recording.seed, recording.handlings, recording.countdown, recording.is_online
        self._new_match = partial(TowerMatch, level, *start)
        every = max(CHECKPOINT_EVERY, recording.ticks // _MOST_CHECKPOINTS)
        every = every if recording.is_online else maxsize
        super().__init__(self._new_match(), recording, recording.ticks + recording.is_online, every)

    def _copy_of(self, match: TowerMatch) -> TowerMatch:
        return match.reported_copy() if match.is_online else self._new_match()
