"""Presses the keys of a bot's plans in real time, while gravity pulls at the piece."""

from collections.abc import Callable

from game.engine.inputs import Action, taps
from game.engine.match import Match
from game.engine.timing.game import Game
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.search.bot.interface import Plan, Position

_SHORTEST_TURN = TICKS_PER_SECOND // 3
"""Ticks between drops, so that no bot plays over three pieces a second."""
_MOST_COMING, _KEYS_A_PIECE = 5, 5
_SOFT_DROP_PACE = 12
"""At this pace a soft drop takes a tick for each row. A quicker hand drops more rows at once."""
_BRIEF_LOCK_DELAY = 2
"""In ticks. Half of it may have passed only when it is too late."""

PlanFor = Callable[[Position], Plan | None]
"""A bot's `plan`. While it gives None, it is asked again on each tick."""


def _locking_key(game: Game) -> Action | None:
    """What brings the lock nearer for a piece that is over its place. None if only waiting does."""
    if game.drop_key == "lock":
        return Action.DROP
    if game.play.is_grounded():
        return Action.DOWN if game.down_locks else None
    return Action.DROP if game.drop_key == "land" else Action.DOWN


class Pilot:
    def __init__(self, match: Match, player: int, plan_for: PlanFor, pace: int) -> None:
        self._match, self._player, self._game = match, player, match.games[player]
        self._plan_for, self._pace = plan_for, pace
        self._turn: tuple[int, ...] | None = None
        self._position: Position | None = None
        self._plan: Plan | None = None
        self._hurried = False
        self._wait = self._no_drop_before = self._rows_sunk = 0

    def _ask(self) -> None:
        self._position = Position.in_game(self._game, _MOST_COMING, self._pace * _KEYS_A_PIECE)
        self._plan = self._plan_for(self._position)

    def tick(self) -> None:
        while action := self._next_action():
            for one in taps(action):
                self._match.apply(self._player, *one)

    def _next_action(self) -> Action | None:
        game, play = self._game, self._game.play
        if not game.in_control:
            return None
        # A new deadline is a new stage, which the clock can bring without a lock.
        if self._turn != (turn := (id(play), play.tally.pieces, game.deadline)):
            self._turn, self._wait, self._hurried = turn, self._pace * 2, False
            self._ask()
        elif self._position and not self._plan:
            self._plan = self._plan_for(self._position)
        # A piece that is about to lock, or has gone astray, leaves no time to dawdle.
        if self._wait > 0 and not (self._plan and (self._hurried or self._is_about_to_lock())):
            self._wait -= 1
            return None
        return self._follow(self._plan) if self._plan else None

    def _is_about_to_lock(self) -> bool:
        game = self._game
        is_brief = game.speed_level and game.pace.lock_ticks <= _BRIEF_LOCK_DELAY
        return game.lock_progress > 0.5 or bool(is_brief and game.play.is_grounded())

    def _sink(self) -> Action:
        self._rows_sunk += 1
        rows_at_once = max(1, _SOFT_DROP_PACE // max(1, self._pace))
        self._wait = int(self._rows_sunk % rows_at_once == 0)
        return Action.DOWN

    def _follow(self, plan: Plan) -> Action | None:
        play = self._game.play
        self._wait = self._pace
        if plan.hold:
            self._plan = plan._replace(hold=plan.hold - 1)
            return Action.HOLD
        if (play.spot.state, play.x) != (plan.start.state, plan.start.x):
            return self._astray()
        for done, (action, to) in enumerate(plan.legs, 1):
            if action is not Action.DOWN:
                self._plan = plan._replace(start=to, legs=plan.legs[done:])
                return action
            if play.y > (to.y if play.hovers else max(to.y, play.landing_row())):
                return self._sink()
            self._plan = plan._replace(legs=plan.legs[done:])
        if (play.x, play.landing_row()) != (plan.target.x, plan.target.y):
            return self._astray()
        key = _locking_key(self._game)
        if key and self._game.drop_key != "lock" and not play.is_grounded():
            return self._sink() if key is Action.DOWN else key
        if not key or self._game.ticks < self._no_drop_before:
            self._wait = 0
            return None
        self._no_drop_before = self._game.ticks + _SHORTEST_TURN
        self._hurried, self._wait = False, 1
        return key

    def _astray(self) -> Action | None:
        """Gravity has taken the piece off its route, so the bot plans again from there."""
        self._hurried = True
        self._ask()
        return None
