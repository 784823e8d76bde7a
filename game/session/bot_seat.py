"""A bot as one player of a match. It thinks in another process, so the window never waits."""

from collections.abc import Callable

from game.engine.match import Match
from game.engine.playback import LoggedMatch
from game.engine.rules.level import Level
from game.jobs.pool import WorkerError
from game.language import tr
from game.search.bot.interface import Plan, Position, Skill
from game.search.bot.pilot import Pilot
from game.session.bot_worker import BotWorker

_OPENING = 3
"""Bots of one skill get the same pieces, and would play the very same game. So they leave their
first few to chance."""


class BotSeat:
    """Lasts through restarts, so that its process starts only once."""

    def __init__(
        self, level: Level, skill: Skill, seed: int, warn: Callable[[str], object]
    ) -> None:
        self._worker, self._pace, self._warn = BotWorker.for_level(level), skill.pace, warn
        self._seat = self._worker.join(skill, seed)
        self._pilot: Pilot | None = None
        self._position: Position | None = None
        self._asked = self._opening = 0

    def sit(self, match: LoggedMatch, player: int) -> None:
        assert isinstance(match, Match)
        self._pilot = Pilot(match, player, self._plan, self._pace)
        may_have_a_twin = match.is_battle and (match.is_online or len(match.games) > 2)
        self._opening = _OPENING * may_have_a_twin

    def tick(self) -> None:
        try:
            if self._pilot:
                self._pilot.tick()
        except WorkerError:
            self._pilot = None
            self._warn(tr("The bot has stopped working. Leave the game and start it again."))

    def close(self) -> None:
        self._worker.leave(self._seat)

    def _plan(self, position: Position) -> Plan | None:
        """As `Bot.plan`, but None until the worker has answered."""
        if position is not self._position:
            self._position, self._asked = position, self._asked + 1
            is_opening = position.tally.pieces < self._opening
            self._worker.ask(self._seat, self._asked, position, is_opening)
        return self._worker.answer(self._seat, self._asked)
