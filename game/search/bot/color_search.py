"""Choosing under a colour rule, with no more thought than the position needs."""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from game.engine.pieces.placement import Piece
from game.engine.pieces.shapes import Shape
from game.search.bot.color_evaluator import ColorEvaluator, Glimpse
from game.search.bot.lock_evaluator import DECISIVE, LockEvaluator, Option
from game.search.bot.position import InHand, Position


class _Effort(NamedTuple):
    glances: int
    """Placements of the first piece that are judged."""
    width: int
    """Lines of play that are followed."""
    depth: int
    """Pieces in each."""


class _Line(NamedTuple):
    value: float
    gain: float
    first: Option
    position: Position
    """Only its board is up to date."""
    in_hand: list[Piece]


_Step = tuple[float, Glimpse, _Line | None]
"""What a line would be worth with one more placement, or a first placement by itself."""

_GLANCES, _PROBED, _NOTICED = 5, 3, 16
_UNEVEN_ROWS = 2
"""By which a stack is taken to rise above its average."""
_ONE_PIECE = _Effort(glances=8, width=3, depth=1)
_FROM_OVERHEAD = ((0.55, _Effort(30, 14, 4)), (0.48, _Effort(14, 4, 3)), (0.4, _Effort(8, 3, 2)))
"""The effort once more than a share of the well's cells are taken; below, of its height
where pieces enter."""
_OF_A_STACK = ((0.9, _Effort(20, 4, 3)), (0.75, _Effort(12, 2, 2)))

_VALUE = itemgetter(0)


def _as_option(glimpse: Glimpse) -> Option:
    value, piece, state, at, _, _ = glimpse
    return Option(value, 0, piece, state, at, None)


class ColorSearch:
    def __init__(self, scales: LockEvaluator, dealt: Sequence[Shape]) -> None:
        self._scales, self._glance = scales, ColorEvaluator(scales.level, scales.judge, dealt)
        rules = scales.rules
        self._hovers = rules.hovers
        # Looking for chains of runs takes a fifth of the time, so only a goal is worth it.
        is_worth_it = scales.judge.favours_chains or not rules.clear_traits.is_straight
        self._builds_chains = is_worth_it and scales.chain_goal > 1
        self._promised = 0
        """The chain that the last placement left ready."""

    def best(self, position: Position) -> Option:
        scales, glance = self._scales, self._glance
        glance.look_at(position.board, position.at_rest, position.in_hand)
        effort = self._effort_in_a_pinch(position)
        scales.patient = False
        if self._builds_chains and glance.plays_chains and not effort:
            scales.adopt(position)
        promised, self._promised = self._promised, 0
        if effort or not glance.guesses_well:
            return self._searched(position, effort or _ONE_PIECE)
        glimpses = self._glimpses(_GLANCES, scales.patient and promised < scales.chain_goal)
        best = self._most_promising(glimpses) if scales.patient else glimpses[0]
        overflows = best[-1] > position.board.grid.well
        return self._searched(position, _ONE_PIECE) if overflows else _as_option(best)

    def first_impressions(self, position: Position, in_hand: InHand) -> list[Option]:
        """The placements that catch the eye, as they look before anything has fallen."""
        self._glance.look_at(position.board, position.at_rest, in_hand)
        self._scales.patient = False
        return [*map(_as_option, self._glimpses(_NOTICED))]

    def _effort_in_a_pinch(self, position: Position) -> _Effort | None:
        board, grid = position.board, position.board.grid
        if self._hovers:
            taken = board.filled.bit_count() / (grid.well & ~board.walls).bit_count()
        else:
            form = position.piece.form
            entry = grid.box(form.spawn.x, 0, form.shape.size[0], grid.height)
            on_average = board.filled.bit_count() / grid.width
            taken = max(grid.top(board.filled & entry), on_average + _UNEVEN_ROWS) / grid.height
        for share, effort in _FROM_OVERHEAD if self._hovers else _OF_A_STACK:
            if taken > share:
                return effort
        return None

    def _glimpses(self, count: int, waits: bool = False) -> list[Glimpse]:
        """The best first."""
        glance, scales = self._glance, self._scales
        glimpses = glance.glimpses(glance.sifted(count, waits), scales.climb, scales.for_matches)
        glimpses.sort(key=_VALUE, reverse=True)
        return glimpses

    def _most_promising(self, glimpses: list[Glimpse]) -> Glimpse:
        worth, best, most = self._scales.weights.promised_color_phase, glimpses[0], -DECISIVE
        for glimpse in glimpses[:_PROBED]:
            value, _, _, _, paint, filled = glimpse
            longest = (paint.bit_count() + 1) // self._scales.rules.match
            could_win = longest > 1 and value + worth * (longest - 1) > most
            phases = self._glance.promise(paint, filled) if could_win else 0
            if (value := value + worth * max(0, phases - 1)) > most:
                best, most, self._promised = glimpse, value, phases
        return best

    def _searched(self, position: Position, effort: _Effort) -> Option:
        """A beam search through the pieces in view, whose every step is a real lock."""
        in_hand = [position.piece, *position.spares]
        steps = [(one[0], one, None) for one in self._glimpses(effort.glances)]
        lines = self._taken(steps, position, in_hand, effort.width)
        for number in range(effort.depth - 1):
            if abs(lines[0].value) > DECISIVE / 2:
                break
            next_steps: list[_Step] = []
            for line in lines:
                line.in_hand.extend(position.coming[number : number + 1])
                if line.in_hand and line.value > -DECISIVE / 2:
                    pieces: InHand = [(piece, None) for piece in dict.fromkeys(line.in_hand)]
                    self._glance.look_at(line.position.board, line.position.at_rest, pieces)
                    next_steps += [(line.gain + g[0], g, line) for g in self._glimpses(_GLANCES)]
            if not next_steps:
                break
            next_steps.sort(key=_VALUE, reverse=True)
            is_last = number == effort.depth - 2
            lines = self._taken(next_steps, position, in_hand, 1 if is_last else effort.width)
        return lines[0].first

    def _taken(
        self, steps: Sequence[_Step], start: Position, in_hand: list[Piece], count: int
    ) -> list[_Line]:
        """The lines that so many of the first steps make, the best first. A loss does not count."""
        lines, settles = [], self._scales.rules.falls_after_lock
        for _, (_, piece, state, at, _, _), line in steps:
            position, gain = (line.position, line.gain) if line else (start, 0)
            option = self._scales.weigh_one(position, piece, state, at)
            board = self._scales.board_after(position, option)
            left = [*(line.in_hand if line else in_hand)]
            left.remove(piece)
            after = start._replace(board=board, at_rest=settles)
            first = line.first if line else option
            lines.append(_Line(gain + option.value, gain + option.gain, first, after, left))
            if not (count := count - (option.value > -DECISIVE / 2)):
                break
        return sorted(lines, key=_VALUE, reverse=True)
