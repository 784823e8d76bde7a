"""Carrying out the bot's plans in real time, while gravity pulls at the piece."""

from collections import deque
from typing import Protocol

from game.engine.inputs import Action
from game.engine.timing.game import Game
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.search.bot.position import Plan, Position
from game.search.movegen.routes import Leg

_SHORTEST_TURN = TICKS_PER_SECOND // 3
"""Ticks from one lock to the next drop, so that no bot plays over three pieces a second."""
_MOST_COMING = 5
_SOFT_DROP_PACE = 12
"""At this pace a soft drop takes a tick for each row. A quicker hand drops more rows at once."""


class Planner(Protocol):
    def ask(self, position: Position) -> None: ...

    def answer(self) -> Plan | None:
        """The plan for the last position asked, once it is ready."""


class Pilot:
    def __init__(self, game: Game, planner: Planner, pace: int) -> None:
        self._game, self._planner, self._pace = game, planner, pace
        self._turn: tuple[int, ...] | None = None
        self._plan: Plan | None = None
        self._legs: deque[Leg] = deque()
        self._wait = 0
        self._hurried = False
        self._no_drop_before = self._rows_sunk = 0

    def _ask(self) -> None:
        self._plan = None
        self._planner.ask(Position.of(self._game.play, self._game.waiting_garbage, _MOST_COMING))

    def next_action(self) -> Action | None:
        """Call until it gives None, once for each tick, and tap each action at once."""
        game, play = self._game, self._game.play
        if not game.in_control:
            return None
        # A new deadline is a new stage, which the clock can bring without a lock.
        if self._turn != (turn := (id(play), play.tally.pieces, game.deadline)):
            self._turn, self._wait, self._hurried = turn, self._pace * 2, False
            self._ask()
        if not self._plan and (plan := self._planner.answer()):
            self._plan, self._legs = plan, deque(plan.legs)
        # A piece that is about to lock, or has gone astray, leaves no time to dawdle.
        if self._wait > 0 and not (self._plan and (self._hurried or game.lock_progress > 0.5)):
            self._wait -= 1
            return None
        return self._follow(self._plan) if self._plan else None

    def _follow(self, plan: Plan) -> Action | None:
        play = self._game.play
        self._wait = self._pace
        if plan.hold:
            self._plan = plan._replace(hold=plan.hold - 1)
            return Action.HOLD
        if play.spot[:2] != plan.start[:2]:
            return self._astray()
        while self._legs:
            action, to = self._legs[0]
            if action is not Action.DOWN:
                self._plan = plan._replace(start=self._legs.popleft().to)
                return action
            if play.y > (to.y if play.hovers else max(to.y, play.landing_row())):
                self._rows_sunk += 1
                self._wait = int(
                    self._rows_sunk % max(1, _SOFT_DROP_PACE // max(1, self._pace)) == 0
                )
                return action
            self._legs.popleft()
        if (play.x, play.landing_row()) != plan.target[1:]:
            return self._astray()
        if self._game.ticks < self._no_drop_before:
            self._wait = 0
            return None
        self._no_drop_before = self._game.ticks + _SHORTEST_TURN
        self._hurried, self._wait = False, 1
        return Action.DROP

    def _astray(self) -> Action | None:
        self._hurried = True
        self._ask()
        return None
