"""Whole games played by bots. The one here has no hands to slow it; `trials` are by testers."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from game.engine.inputs import Action, taps
from game.engine.rules.level import Level
from game.engine.timing.game import Game
from game.search.bot.interface import Bot, Position, Skill
from game.search.bot.registry import BOTS

_TICKS_A_PIECE_AGAINST_THE_CLOCK = 20


class Outcome(NamedTuple):
    pieces: int
    rows: int
    score: int
    longest_chain: int
    end: str
    """won, lost or stopped."""


def _has_clock(level: Level) -> bool:
    has_timed_garbage = level.garbage and level.garbage.every_seconds
    return bool(level.time_limit or has_timed_garbage or level.rules.goes_by_clock)


def ticks_a_piece(level: Level) -> int:
    """Where there is a clock, a bot that took no time would never meet it."""
    return _TICKS_A_PIECE_AGAINST_THE_CLOCK * any(map(_has_clock, (level, *level.parts)))


def end_of(game: Game) -> str:
    return "stopped" if not game.end else "won" if game.end.won else "lost"


def turns(game: Callable[[], Game], most_pieces: int) -> Iterator[int]:
    """Before each piece that is to be played, yields how many have been placed."""
    for _ in range(2 * most_pieces):  # A stage's clock can take a piece away, and may always do so.
        if game().end or (pieces := game().play.tally.pieces) >= most_pieces:
            return
        yield pieces


def _come_down(game: Game) -> None:
    """Where the drop key does not lock: presses until the piece locks, or only time can lock it."""
    play = game.play
    rows = play.y - play.landing_row()
    presses = [Action.DROP] if game.drop_key == "land" else [Action.DOWN] * rows
    for action, pressed in taps(*presses, *[Action.DOWN] * game.down_locks):
        game.apply(action, pressed)


def _play_a_piece(game: Game, bot: Bot, dawdle: int) -> None:
    """The time of a stage can run out before the piece locks."""
    play, pieces, deadline = game.play, game.play.tally.pieces, game.deadline
    for action, pressed in taps(*bot.plan(Position.in_game(game, ticks_to_lock=dawdle)).actions):
        game.apply(action, pressed)
    while play.tally.pieces == pieces and play.piece and game.deadline == deadline:
        if (dawdle := dawdle - 1) < 0:
            if game.drop_key != "lock":
                _come_down(game)
            else:
                for action, pressed in taps(Action.DROP):
                    game.apply(action, pressed)
        if play.tally.pieces == pieces:
            game.tick()
    game.skip_chain()
    game.take_events()


def game_steps(
    level: Level, seed: int, most_pieces: int, skill: Skill = BOTS["quick"]
) -> Iterator[int | Outcome]:
    """Yields the number of pieces placed as the game goes on, and at last its outcome."""
    game, bot = Game(level, seed), skill.new_bot(level, seed)
    dawdle = ticks_a_piece(level)
    for pieces in turns(lambda: game, most_pieces):
        yield pieces
        _play_a_piece(game, bot, dawdle)
    tally = game.play.tally
    yield Outcome(tally.pieces, tally.rows, tally.score, tally.longest_chain, end_of(game))


def play_out(level: Level, seed: int, most_pieces: int, skill: Skill = BOTS["quick"]) -> Outcome:
    return next(s for s in game_steps(level, seed, most_pieces, skill) if isinstance(s, Outcome))
