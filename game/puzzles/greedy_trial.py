"""How often greedy bots with a little noise win a puzzle. They are a second opinion beside the
difficulty: they see every tuck, but nothing ahead."""

from collections.abc import Generator

from game.engine.play.stages import play_of
from game.engine.rules.level import Level
from game.search.bot.fallible_bot import FallibleBot
from game.search.bot.greedy_bot import GreedyBot
from game.search.bot.interface import Bot, Position, Skill

_SKILLS = Skill(GreedyBot, slips=10), Skill(GreedyBot, slips=30), Skill(GreedyBot, slips=60)
GAMES, CLUMSY_GAMES = 12, 8


def _wins(level: Level, bot: Bot) -> bool:
    play = play_of(level)
    while play.piece:
        best = bot.choose(Position.of(play))
        while play.piece is not best.piece and play.hold():
            pass
        play = play.after_placing(best.state, best.corner, best.spin or 0)
    return bool(play.end and play.end.won)


def _steps_of_a_game(level: Level) -> list[None]:
    return [None] * (2 if level.rules.reactions else 1)


def greedy_wins(level: Level, most_losses: int, most_wins: int) -> Generator[None, None, int]:
    """Out of `GAMES`. Once there are more of either, the rest are taken to go the same way."""
    wins, bots = 0, [skill.new_bot(level) for skill in _SKILLS]
    for game in range(GAMES):
        wins += _wins(level, bots[game % len(bots)])
        yield from _steps_of_a_game(level)
        if wins > most_wins or game + 1 - wins > most_losses:
            return wins * GAMES // (game + 1)
    return wins


def clumsy_wins(level: Level) -> Generator[None, None, int]:
    """Out of `CLUMSY_GAMES`, by the bot that errs as a person does."""
    wins, bot = 0, Skill(FallibleBot).new_bot(level)
    for _ in range(CLUMSY_GAMES):
        wins += _wins(level, bot)
        yield from _steps_of_a_game(level)
    return wins
