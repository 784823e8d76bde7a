"""A player's seat taken by the bot."""

from collections.abc import Callable

from game.engine.match import Match
from game.engine.rules.level import Level
from game.jobs.bot_worker import Thinker
from game.jobs.worker import WorkerError
from game.search.bot.bot import Skill
from game.search.bot.pilot import Pilot


class BotSeat:
    """Lasts through restarts, so that its process starts only once."""

    def __init__(
        self, level: Level, skill: Skill, seed: int, warn: Callable[[str], object]
    ) -> None:
        self._thinker = Thinker(level, skill, seed)
        self._pace, self._warn = skill.pace, warn
        self._broken = False

    def sit(self, match: Match, player: int) -> None:
        self._match, self._player = match, player
        self._pilot = Pilot(match.games[player], self._thinker, self._pace)

    def tick(self) -> None:
        try:
            while not self._broken and (action := self._pilot.next_action()):
                self._match.apply(self._player, action, True)
                self._match.apply(self._player, action, False)
        except WorkerError:
            self._broken = True
            self._warn("The bot has stopped working. Leave the game and start it again.")

    def close(self) -> None:
        self._thinker.close()
