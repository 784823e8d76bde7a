"""Whole games played by the bot, through the ticking game's ordinary inputs."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.engine.game import Game
from game.engine.inputs import Action, taps
from game.engine.level import Level
from game.search.bot import QUICK, Bot, Plan, Position, Skill
from game.search.routes import actions_of

_TICKS_A_PIECE_AGAINST_THE_CLOCK = 20
_REPORT_EVERY = 25


class Outcome(NamedTuple):
    pieces: int
    rows: int
    score: int
    longest_chain: int
    end: str
    """won, lost or stopped."""
    harm: dict[str, tuple[float, int]]
    """For each shape, how much worse it left the board in total, and how often it came."""


def actions_for(plan: Plan) -> list[Action]:
    """All but the hard drop."""
    return [Action.HOLD] * plan.hold + actions_of(plan.start, plan.legs)


def play_out(
    level: Level,
    seed: int,
    most_pieces: int,
    skill: Skill = QUICK,
    progress: Callable[[int], object] = lambda pieces: None,
) -> Outcome:
    game, bot = Game(level, seed), Bot(level, skill, seed)
    play = game.play
    harm: dict[str, tuple[float, int]] = {}
    value = bot.judge.value(play.board)
    while not game.end and play.pieces < most_pieces:
        pieces = play.pieces
        for action, pressed in taps(*actions_for(bot.plan(Position.of(play)))):
            game.apply(action, pressed)
        name = play.piece.form.shape.name if play.piece else ""
        for _ in range(_TICKS_A_PIECE_AGAINST_THE_CLOCK if level.time_limit else 0):
            if play.pieces == pieces:
                game.tick()
        while play.pieces == pieces and not game.end:
            for action, pressed in taps(Action.DROP):
                game.apply(action, pressed)
            if play.pieces == pieces:
                game.tick()
        while game.step:
            game.tick()
        before, value = value, bot.judge.value(play.board)
        total, count = harm.get(name, (0, 0))
        harm[name] = total + before - value, count + 1
        if not play.pieces % _REPORT_EVERY:
            game.take_events()
            progress(play.pieces)
    end = "stopped" if not game.end else "won" if game.end.won else "lost"
    return Outcome(play.pieces, play.rows, play.score, play.longest_chain, end, harm)


def harm_by_shape(games: Sequence[Outcome]) -> list[tuple[str, float]]:
    """How much worse each shape left the board than the average piece did, worst first."""
    totals: dict[str, tuple[float, int]] = {}
    for game in games:
        for name, (harm, count) in game.harm.items():
            before = totals.get(name, (0, 0))
            totals[name] = before[0] + harm, before[1] + count
    totals.pop("", None)
    pieces = sum(count for _, count in totals.values())
    average = sum(harm for harm, _ in totals.values()) / max(1, pieces)
    means = ((name, harm / count - average) for name, (harm, count) in totals.items())
    return sorted(means, key=lambda pair: -pair[1])
