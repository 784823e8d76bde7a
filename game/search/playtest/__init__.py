"""Whole games played by the bot, through the ticking game's ordinary inputs."""

from collections.abc import Callable
from typing import NamedTuple

from game.engine.inputs import Action, taps
from game.engine.rules.level import Level
from game.engine.timing.game import Game
from game.search.bot.bot import QUICK, Bot, Skill
from game.search.bot.position import Plan, Position
from game.search.movegen.routes import actions_of

_TICKS_A_PIECE_AGAINST_THE_CLOCK = 20
REPORT_EVERY = 25
"""Pieces."""


class Outcome(NamedTuple):
    pieces: int
    rows: int
    score: int
    longest_chain: int
    end: str
    """won, lost or stopped."""


def _has_clock(level: Level) -> bool:
    return bool(level.time_limit or (level.garbage and level.garbage.every_seconds))


def end_of(game: Game) -> str:
    return "stopped" if not game.end else "won" if game.end.won else "lost"


def actions_for(plan: Plan) -> list[Action]:
    """All but the hard drop."""
    return [Action.HOLD] * plan.hold + actions_of(plan.start, plan.legs)


def _play_a_piece(game: Game, bot: Bot, dawdle: int) -> None:
    """The time of a stage can run out before the piece locks."""
    play, pieces, deadline = game.play, game.play.tally.pieces, game.deadline
    for action, pressed in taps(*actions_for(bot.plan(Position.of(play)))):
        game.apply(action, pressed)
    while play.tally.pieces == pieces and play.piece and game.deadline == deadline:
        if (dawdle := dawdle - 1) < 0:
            for action, pressed in taps(Action.DROP):
                game.apply(action, pressed)
        if play.tally.pieces == pieces:
            game.tick()
    game.skip_chain()


def play_out(
    level: Level,
    seed: int,
    most_pieces: int,
    skill: Skill = QUICK,
    progress: Callable[[int], object] = lambda pieces: None,
) -> Outcome:
    game, bot = Game(level, seed), Bot(level, skill, seed)
    play = game.play
    is_timed = any(_has_clock(part) for part in (level, *level.parts))
    for _ in range(2 * most_pieces):  # A stage's clock can take a piece away, and may always do so.
        if game.end or play.tally.pieces >= most_pieces:
            break
        _play_a_piece(game, bot, _TICKS_A_PIECE_AGAINST_THE_CLOCK * is_timed)
        if not play.tally.pieces % REPORT_EVERY:
            game.take_events()
            progress(play.tally.pieces)
    tally = play.tally
    return Outcome(tally.pieces, tally.rows, tally.score, tally.longest_chain, end_of(game))
