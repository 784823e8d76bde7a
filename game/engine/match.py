"""The games of all players on the grid, and the garbage between them."""

from collections.abc import Sequence

from game.engine.base_match import RULES_VERSION, BaseMatch
from game.engine.crossfire import Crossfire
from game.engine.cues import AIM, TAKE, Cue
from game.engine.inputs import DEFAULT_HANDLING, Handling
from game.engine.places import BEATEN, OUTLASTED
from game.engine.rules.level import Level
from game.engine.rules.lock import REACHED_GOAL
from game.engine.timing.events import Event, EventKind
from game.engine.timing.first_input_rules import FirstRulesGame
from game.engine.timing.game import Game

_GAMES = {1: FirstRulesGame, RULES_VERSION: Game}
_QUIET = Crossfire()


class Match(BaseMatch[Game]):
    """A battle if the level has attacks, and otherwise a race."""

    def __init__(
        self,
        level: Level,
        seed: int = 0,
        handlings: Sequence[Handling] = (DEFAULT_HANDLING,),
        countdown: int = 0,
        rules_version: int = RULES_VERSION,
        is_online: bool = False,
    ) -> None:
        games = [_GAMES[rules_version](level, seed, handling, countdown) for handling in handlings]
        super().__init__(level, games[0].play.seed, games, countdown, is_online)
        self.rules_version = rules_version
        self.is_battle = len(games) > 1 and level.has_attacks
        self.targets = [(player + 1) % len(games) for player in range(len(games))]
        """Whom each player's attacks go to."""
        self._crossfire: dict[tuple[int, int], Crossfire] = {}
        """By a player and a rival."""

    def copy(self) -> "Match":
        twin = self._with_own_logs()
        twin.games = [game.copy() for game in self.games]
        twin.targets, twin._crossfire = self.targets.copy(), self._crossfire.copy()
        return twin

    # Aiming.

    def next_target(self, player: int) -> int:
        """The rival after the present target who still plays, or else the present target."""
        count, target = len(self.games), self.targets[player]
        rivals = ((target + step) % count for step in range(1, count))
        return next((one for one in rivals if one != player and not self.games[one].end), target)

    def aim(self, player: int, target: int) -> None:
        """At a rival who still plays. Any other target is ignored."""
        if target not in (player, self.targets[player]) and not self.games[target].end:
            self.cue(player, Cue(AIM, (target,)))

    def _follow(self, player: int, cue: Cue) -> None:
        if cue.word == AIM:
            self.targets[player] = cue.numbers[0]
        elif cue.word != TAKE:
            super()._follow(player, cue)
        elif self.can_take(player, rival := cue.numbers[0]):
            self._crossfire[player, rival], amount = self._crossfire[player, rival].taking()
            self.games[player].threaten(amount)

    # At one computer, garbage arrives at once.

    def _bring_together(self, events: list[list[Event]]) -> None:
        if self.is_battle:
            self._exchange_garbage(events)
            self._decide()
        super()._bring_together(events)

    def _exchange_garbage(self, events: list[list[Event]]) -> None:
        for player, amount in enumerate([game.take_attack() for game in self.games]):
            if self.games[self.targets[player]].end:
                self.targets[player] = self.next_target(player)
            if amount:
                self.games[self.targets[player]].threaten(amount)
                events[player].append(Event(EventKind.ATTACK, amount=amount))

    def _decide(self) -> None:
        """The first to reach the goal wins, or else the last who has not lost."""
        ends = [game.end for game in self.games if game.end]
        # Running out of pieces with an endless goal is no loss: the others play on.
        losses = sum(not end.won for end in ends)
        if REACHED_GOAL in ends or losses == len(self.games) - 1:
            for game in self.games:
                if not game.end:
                    game.finish(BEATEN if REACHED_GOAL in ends else OUTLASTED)

    # Online, it arrives when its target's log takes it.

    def _pass_on(self, player: int, events: list[Event]) -> None:
        if self.is_battle and (amount := self.games[player].take_attack()):
            target, fire = self.targets[player], self._crossfire
            own = fire.get((player, target), _QUIET)
            fire[player, target], shot = own.sending(self.clocks[player].ticks, amount)
            fire[target, player] = fire.get((target, player), _QUIET).awaiting(shot)
            events.append(Event(EventKind.ATTACK, amount=amount))

    def untaken_since(self, player: int, rival: int) -> int | None:
        """The tick of the rival's oldest attack that is still on its way to the player."""
        incoming = self._crossfire.get((player, rival), _QUIET).incoming
        return incoming[0].tick if incoming else None

    def can_take(self, player: int, rival: int) -> bool:
        """Only from an earlier tick, so that a replay has sent each attack before it is taken."""
        sent = self.untaken_since(player, rival)
        return sent is not None and sent < self.clocks[player].ticks
