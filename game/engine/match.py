"""The games of all players, ticking together, with a log of their inputs."""

from collections.abc import Sequence

from game.engine.game import Event, Game
from game.engine.inputs import DEFAULT_HANDLING, Action, Handling, Input, TimedInput
from game.engine.level import Level


class Match:
    def __init__(
        self,
        level: Level,
        seed: int = 0,
        handlings: Sequence[Handling] = (DEFAULT_HANDLING,),
        countdown: int = 0,
    ) -> None:
        self.level = level
        self.countdown = countdown
        self.games = [Game(level, seed, handling, countdown) for handling in handlings]
        self.seed = self.games[0].play.seed
        self.logs: list[list[TimedInput]] = [[] for _ in handlings]
        self.ticks = 0

    @property
    def over(self) -> bool:
        return all(game.end for game in self.games)

    def apply(self, player: int, action: Action, pressed: bool = True) -> None:
        if not self.games[player].end:
            self.logs[player].append((self.ticks, Input(action, pressed)))
            self.games[player].apply(action, pressed)

    def tick(self) -> list[list[Event]]:
        """Each player's events."""
        self.ticks += not self.over
        return [game.tick() for game in self.games]
