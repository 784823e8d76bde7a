"""The games of all players, ticking together, with a log of their inputs."""

from collections.abc import Sequence
from copy import copy

from game.engine.inputs import DEFAULT_HANDLING, Action, Handling, Input, TimedInput
from game.engine.rules.level import Level
from game.engine.rules.lock import REACHED_GOAL, End
from game.engine.timing.events import Event, EventKind
from game.engine.timing.first_input_rules import FirstRulesGame
from game.engine.timing.game import Game

_GAMES = {1: FirstRulesGame, 2: Game}
RULES_VERSION = max(_GAMES)


class Match:
    def __init__(
        self,
        level: Level,
        seed: int = 0,
        handlings: Sequence[Handling] = (DEFAULT_HANDLING,),
        countdown: int = 0,
        rules_version: int = RULES_VERSION,
    ) -> None:
        self.level = level
        self.countdown = countdown
        self.rules_version = rules_version
        kind = _GAMES[rules_version]
        self.games = [kind(level, seed, handling, countdown) for handling in handlings]
        self.seed = self.games[0].play.seed
        self.logs: list[list[TimedInput]] = [[] for _ in handlings]
        self.ticks = 0

    @property
    def over(self) -> bool:
        return all(game.end for game in self.games)

    def copy(self) -> "Match":
        twin = copy(self)
        twin.games = [game.copy() for game in self.games]
        twin.logs = [log.copy() for log in self.logs]
        return twin

    def apply(self, player: int, action: Action, pressed: bool = True) -> None:
        if not self.games[player].end:
            self.logs[player].append((self.ticks, Input(action, pressed)))
            self.games[player].apply(action, pressed)

    def release_all(self, player: int) -> None:
        for action in self.games[player].held_actions:
            self.apply(player, action, False)

    def tick(self) -> list[list[Event]]:
        """Each player's events."""
        self.ticks += not self.over
        events = [game.tick() for game in self.games]
        if len(self.games) > 1:
            self._exchange_garbage(events)
            self._decide()
        return events

    def _exchange_garbage(self, events: list[list[Event]]) -> None:
        sent = [game.take_attack() for game in self.games]
        for game, own_share, own_events in zip(self.games, sent, events, strict=True):
            game.threaten(sum(sent) - own_share)
            if own_share:
                own_events.append(Event(EventKind.ATTACK, amount=own_share))

    def _decide(self) -> None:
        """One player's loss is the other's win, and the other way round."""
        ends = [game.end for game in self.games if game.end]
        # Running out of pieces with an endless goal decides nothing: the other plays on.
        decided = next((end for end in ends if end == REACHED_GOAL or not end.won), None)
        for game in self.games:
            if decided and not game.end:
                game.finish(End(False, "beaten") if decided.won else End(True, "outlasted"))

    @property
    def winner(self) -> int | None:
        """The player who won a finished match; by score, if both ended alike."""
        ranks = [(bool(game.end and game.end.won), game.score) for game in self.games]
        return ranks.index(max(ranks)) if ranks.count(max(ranks)) == 1 else None
