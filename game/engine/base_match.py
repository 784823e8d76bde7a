"""What a match on the grid and one of towers share: the logs, the players' clocks and the places.

Online, a machine has each player's log only as far as it has arrived, so `tick_player` advances
one game by itself. Nothing passes between the games but by a cue in the receiver's log. So the
order in which they advance changes nothing, and the logs played in step are the replay.
"""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import Generic, Protocol, Self, TypeVar

from game.engine.cues import QUIT, RESUME, STOP, WAIT, Cue, TimedCue
from game.engine.inputs import Action, Handling, Input, TimedInput
from game.engine.places import LEFT, STOPPED, Standing, final_ends, places_of
from game.engine.ranking import Attempt
from game.engine.rules.level import Level
from game.engine.rules.lock import End
from game.engine.timing.events import Event

RULES_VERSION = 2
"""The newest rules of input."""
_ENDS = {STOP: STOPPED, QUIT: LEFT}


class PlayedGame(Protocol):
    end: End | None
    clock: int
    countdown: int

    @property
    def handling(self) -> Handling: ...

    @property
    def held_actions(self) -> list[Action]: ...

    @property
    def attempt(self) -> Attempt: ...

    def apply(self, action: Action, pressed: bool = True) -> None: ...

    def tick(self) -> list[Event]: ...

    def take_events(self) -> list[Event]: ...

    def finish(self, end: End) -> None: ...


G = TypeVar("G", bound=PlayedGame)


@dataclass(slots=True)
class PlayerClock:
    ticks: int = 0
    """Of the match, up to that in which the player's game ended."""
    waited: int = 0
    """Those of them for which the game stood still."""
    is_waiting: bool = False
    is_done: bool = False

    @property
    def played(self) -> int:
        return self.ticks - self.waited


class BaseMatch(Generic[G]):
    rules_version = RULES_VERSION

    def __init__(
        self, level: Level, seed: int, games: list[G], countdown: int, is_online: bool
    ) -> None:
        self.level, self.seed, self.games = level, seed, games
        self.countdown, self.is_online = countdown, is_online
        self.logs: list[list[TimedInput]] = [[] for _ in games]
        self.cues: list[list[TimedCue]] = [[] for _ in games]
        self.clocks = [PlayerClock() for _ in games]
        """A player alone needs none, and theirs stands still."""
        self.ticks = 0
        self._final_places: list[int] = []

    @property
    def over(self) -> bool:
        return bool(self._final_places) if self.is_online else all(game.end for game in self.games)

    def _with_own_logs(self) -> Self:
        twin = copy(self)
        twin.logs = [log.copy() for log in self.logs]
        twin.cues = [log.copy() for log in self.cues]
        twin.clocks = [*map(copy, self.clocks)]
        return twin

    def ticks_of(self, player: int) -> int:
        """Under which that player's next input is logged."""
        return self.clocks[player].ticks if self.is_online else self.ticks

    def length_of_log(self, player: int) -> int:
        """For a replay, which has no tick after a key that ends the game."""
        game = self.games[player]
        played = self.countdown - game.countdown + game.clock
        may_end_early = self.is_online or (game.end and len(self.games) > 2)
        return played + self.clocks[player].waited if may_end_early else self.ticks

    # Inputs.

    def apply(self, player: int, action: Action, pressed: bool = True) -> None:
        if self.act(player, action, pressed):
            self.logs[player].append((self.ticks_of(player), Input(action, pressed)))

    def act(self, player: int, action: Action, pressed: bool) -> bool:
        """As `apply`, for an input that is logged elsewhere. Gives whether the game took it."""
        game = self.games[player]
        if game.end or (pressed and self.clocks[player].is_waiting):
            return False
        game.apply(action, pressed)
        return True

    def release_all(self, player: int) -> None:
        for action in self.games[player].held_actions:
            self.apply(player, action, False)

    def cue(self, player: int, cue: Cue) -> None:
        """Any but `aim` must come before the keys of its tick, as it will when played again."""
        if not self.games[player].end:
            self.cues[player].append((self.ticks_of(player), cue))
            self._follow(player, cue)

    def _follow(self, player: int, cue: Cue) -> None:
        if cue.word in (WAIT, RESUME):
            self.clocks[player].is_waiting = cue.word == WAIT
        elif cue.word in _ENDS:
            self.games[player].finish(_ENDS[cue.word])

    # Time.

    def tick(self) -> list[list[Event]]:
        """Each player's events."""
        if self.is_online:
            return [*map(self.tick_player, range(len(self.games)))]
        self.ticks += not self.over
        events = [game.tick() for game in self.games]
        if len(self.games) > 1:
            self._bring_together(events)
        return events

    def _bring_together(self, events: list[list[Event]]) -> None:
        """After each tick of several games at one computer."""
        for game, clock in zip(self.games, self.clocks, strict=True):
            if not clock.is_done:
                clock.ticks, clock.is_done = self.ticks, bool(game.end)

    def tick_player(self, player: int) -> list[Event]:
        """Only in an online match."""
        game, clock = self.games[player], self.clocks[player]
        if clock.is_done:
            return game.tick()
        events = game.take_events() if clock.is_waiting else game.tick()
        self._pass_on(player, events)
        clock.ticks += 1
        clock.waited += clock.is_waiting
        self.ticks = max(self.ticks, clock.ticks)
        if game.end:
            clock.is_done, clock.is_waiting = True, False
            if all(one.is_done for one in self.clocks):
                self._conclude()
        return events

    def _pass_on(self, player: int, events: list[Event]) -> None:
        """What the others need of an online game's tick, before its clock moves."""

    # Places.

    @property
    def standings(self) -> Sequence[Standing]:
        """An online game has not ended for the others until its last tick has passed."""
        return [
            Standing(
                game.attempt, game.end if one.is_done or not self.is_online else None, one.ticks
            )
            for game, one in zip(self.games, self.clocks, strict=True)
        ]

    def _conclude(self) -> None:
        standings = self.standings
        self._final_places = places_of(self.level, standings)
        ends = final_ends(self.level, standings, self._final_places)
        for game, end in zip(self.games, ends, strict=True):
            if game.end != end:
                game.finish(end)

    @property
    def places(self) -> list[int]:
        """Each player's, from 1. Before the match is over, they are as it stands."""
        return self._final_places or places_of(self.level, self.standings)

    @property
    def ranking(self) -> list[int]:
        """The players, with the best first."""
        return sorted(range(len(self.games)), key=self.places.__getitem__)

    @property
    def winner(self) -> int | None:
        """Of a finished match. A draw has none."""
        places = self.places
        return places.index(1) if places.count(1) == 1 else None
