"""Whole games played by the bot, through the ticking game's ordinary inputs."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.engine.game import Game
from game.engine.inputs import Action, taps
from game.engine.level import Level
from game.search.bot import QUICK, Bot, Skill
from game.search.position import Plan, Position
from game.search.routes import actions_of

_TICKS_A_PIECE_AGAINST_THE_CLOCK = 20
_REPORT_EVERY = 25


class Harm(NamedTuple):
    """How much worse a shape left the board."""

    total: float = 0
    times: int = 0

    def plus(self, total: float, times: int = 1) -> "Harm":
        return Harm(self.total + total, self.times + times)


_NO_HARM = Harm()


class Outcome(NamedTuple):
    pieces: int
    rows: int
    score: int
    longest_chain: int
    end: str
    """won, lost or stopped."""
    harm: dict[str, Harm]
    """By the shape's name."""


def _has_clock(level: Level) -> bool:
    return bool(level.time_limit or (level.garbage and level.garbage.every_seconds))


def actions_for(plan: Plan) -> list[Action]:
    """All but the hard drop."""
    return [Action.HOLD] * plan.hold + actions_of(plan.start, plan.legs)


def _play_a_piece(game: Game, bot: Bot, dawdle: int) -> str:
    """Gives its shape's name. The time of a stage can run out before it locks."""
    play, pieces, deadline = game.play, game.play.tally.pieces, game.deadline
    for action, pressed in taps(*actions_for(bot.plan(Position.of(play)))):
        game.apply(action, pressed)
    name = play.piece.form.shape.name if play.piece else ""
    while play.tally.pieces == pieces and play.piece and game.deadline == deadline:
        if (dawdle := dawdle - 1) < 0:
            for action, pressed in taps(Action.DROP):
                game.apply(action, pressed)
        if play.tally.pieces == pieces:
            game.tick()
    game.skip_chain()
    return name


def play_out(
    level: Level,
    seed: int,
    most_pieces: int,
    skill: Skill = QUICK,
    progress: Callable[[int], object] = lambda pieces: None,
) -> Outcome:
    game, bot = Game(level, seed), Bot(level, skill, seed)
    play = game.play
    harm: dict[str, Harm] = {}
    value = bot.judge.value(play.board)
    is_timed = any(_has_clock(part) for part in (level, *level.parts))
    for _ in range(2 * most_pieces):  # A stage's clock can take a piece away, and may always do so.
        if game.end or play.tally.pieces >= most_pieces:
            break
        name = _play_a_piece(game, bot, _TICKS_A_PIECE_AGAINST_THE_CLOCK * is_timed)
        before, value = value, bot.judge.value(play.board)
        harm[name] = harm.get(name, _NO_HARM).plus(before - value)
        if not play.tally.pieces % _REPORT_EVERY:
            game.take_events()
            progress(play.tally.pieces)
    end = "stopped" if not game.end else "won" if game.end.won else "lost"
    tally = play.tally
    return Outcome(tally.pieces, tally.rows, tally.score, tally.longest_chain, end, harm)


def harm_by_shape(games: Sequence[Outcome]) -> dict[str, float]:
    """How much worse each shape left the board than the average piece did, worst first."""
    totals: dict[str, Harm] = {}
    for game in games:
        for name, harm in game.harm.items():
            totals[name] = totals.get(name, _NO_HARM).plus(*harm)
    totals.pop("", None)
    pieces = sum(harm.times for harm in totals.values())
    average = sum(harm.total for harm in totals.values()) / max(1, pieces)
    means = {name: harm.total / harm.times - average for name, harm in totals.items()}
    return {name: means[name] for name in sorted(means, key=lambda name: -means[name])}
