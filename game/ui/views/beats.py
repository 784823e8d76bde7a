"""Reactions that keep a rhythm: when each is due, and what it will take."""

from collections.abc import Sequence
from math import cos, tau
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.play.play import Play
from game.engine.rules.level import Level
from game.engine.rules.lock import moment_of
from game.engine.rules.reactions.passes import Pass
from game.engine.rules.reactions.reaction import CLEAR, TURN, LockTime, Reaction
from game.engine.timing.game import Game
from game.render import theme
from game.storage.effects import Strengths
from game.text.in_play import in_play
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.views.cells import Frame, draw_area, draw_cells

_MOST = 2
_EFFORT = 30_000
"""For the forecast, which must not hold up a frame."""
_PULSE_TICKS = 48


class Beat(NamedTuple):
    reaction: Reaction
    is_due: bool
    """Whether it runs when the piece in play locks."""
    left: int
    """Pieces with this one, or ticks."""
    share: float


def _has_rhythm(reaction: Reaction) -> bool:
    return reaction.when == TURN and bool(reaction.every > 1 or reaction.every_ticks)


def _beat(reaction: Reaction, moment: LockTime) -> Beat:
    if period := reaction.every_ticks:
        left = period - moment.ticks % period
        return Beat(reaction, moment.is_due(reaction), left, 1 - left / period)
    left = -moment.number % reaction.every
    return Beat(reaction, not left, left + 1, 1 - left / reaction.every)


def _reached(play: Play, due: Sequence[Reaction]) -> int:
    """The cells that those reactions would clear or alter on the board as it is."""
    rules, board = play.rules, play.board
    program = rules.reactions.program(board.grid, rules.hidden_rows, rules.specials)
    patterns, trial = program.at_turn.patterns, Pass(board, program, 0, _EFFORT)
    trial.run([one for one in patterns if one.reaction.when == CLEAR or one.reaction in due])
    return (trial.marked | trial.altered) & board.filled


class Beats:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._rhythmic: tuple[Level, list[Reaction]] | None = None
        self._forecast: tuple[Board, list[Reaction], int] | None = None

    def _all(self) -> list[Beat]:
        play = self._game.play
        if not self._rhythmic or self._rhythmic[0] is not play.level:
            reactions = in_play(play.whole, play.stage_number).reactions
            found = sorted(filter(_has_rhythm, reactions), key=lambda one: not one.say)
            self._rhythmic = play.level, found
        if not self._rhythmic[1]:
            return []
        ticks = self._game.clock - play.tally.clock.beat_from.ticks
        moment = moment_of(play.tally)._replace(ticks=ticks)
        return [_beat(one, moment) for one in self._rhythmic[1]]

    @property
    def shown(self) -> list[Beat]:
        """One for each rhythm, named by the reaction that speaks."""
        rhythms: dict[tuple[int, int], Beat] = {}
        for one in self._all():
            rhythms.setdefault((one.reaction.every, one.reaction.every_ticks), one)
        return list(rhythms.values())[:_MOST]

    @property
    def threatened(self) -> int:
        """The cells that the coming lock's beat will take, unless the piece changes that."""
        game, play = self._game, self._game.play
        due = [one.reaction for one in self._all() if one.is_due]
        if not due or game.step or not play.piece or play.rules.fade:
            return 0
        if not (last := self._forecast) or last[0] is not play.board or last[1] != due:
            last = self._forecast = play.board, due, _reached(play, due)
        return last[2]

    def _pulse(self, strengths: Strengths) -> float:
        swing = (1 + cos(tau * self._game.ticks / _PULSE_TICKS)) / 2
        return 1 - round(swing * strengths.flashes, 1)

    def draw_line(self, p: Painter, well: Box, strengths: Strengths) -> None:
        """A beat by the clock crosses the well, and waits at the far wall for the lock."""
        beat = next((one for one in self.shown if one.reaction.every_ticks), None)
        if not beat or self._game.end:
            return
        x = well.x + (well.w - theme.WALL) * (1 if beat.is_due else beat.share)
        opacity = 0.5 + 0.5 * self._pulse(strengths) if beat.is_due else 0.6
        if trail := min(x - well.x, theme.ITEM) * strengths.trails:
            ink = theme.faded(theme.WARNING, opacity * 0.35)
            p.fade(Box(x - trail, well.y, trail, well.h), ink, "left")
        p.rect(Box(x, well.y, theme.WALL, well.h), theme.faded(theme.WARNING, opacity))

    def draw_threat(self, p: Painter, frame: Frame, strengths: Strengths) -> None:
        if cells := self.threatened:
            board = self._game.board
            if glow := 0.5 * self._pulse(strengths) * strengths.flashes:
                draw_cells(p, board, "mass", frame, cells, "flash", glow)
            draw_area(p, board.grid, cells, theme.WARNING, frame)
