"""What a log holds beside keys. The cues of a tick act before its keys."""

from typing import NamedTuple

from game.engine.rules.level import Level

MOST_PLAYERS = 8
"""In a replay and in a room."""

AIM, TAKE, WAIT, RESUME, STOP, QUIT = "aim", "take", "wait", "resume", "stop", "quit"
CUE_NUMBERS = {AIM: 1, TAKE: 1, WAIT: 0, RESUME: 0, STOP: 0, QUIT: 0}
"""How many numbers follow each word. That of `aim` and `take` is another player's."""


class Cue(NamedTuple):
    word: str
    numbers: tuple[int, ...] = ()

    def why_unfit(self, level: Level, player: int, players: int, is_online: bool) -> str:
        """Empty if that player's log may hold it."""
        if self.word != AIM and not is_online:
            return f"{self.word} is only for an online match"
        if self.word in (AIM, TAKE):
            if not level.has_attacks:
                return f"{self.word} is only for a level with attacks"
            if self.numbers[0] == player or self.numbers[0] not in range(players):
                return f"{self.word} must name another player"
        return ""


TimedCue = tuple[int, Cue]
"""The number of ticks that had passed, and the cue."""
