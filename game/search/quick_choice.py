"""Choosing under a colour rule, with no more thought than the position needs."""

from operator import attrgetter, itemgetter

from game.search.glancing import Glance, Glimpse
from game.search.position import InHand, Position
from game.search.weighing import DECISIVE, Option, Scales

_GLANCES, _GLANCES_IN_A_PINCH = 6, 16
_CONFIRMED, _PROBED, _FOLLOWED_UP = 3, 3, 6
"""Of the best placements: those that get a real lock, a search for chains, or the next piece."""
_PINCH_FROM_OVERHEAD, _PINCH_OF_A_STACK = 0.4, 0.75
"""The share of the well's cells that are taken; and of its rows."""

_VALUE, _GLIMPSED_VALUE = attrgetter("value"), itemgetter(0)


class QuickChoice:
    def __init__(self, scales: Scales) -> None:
        self._scales, self._glance = scales, Glance(scales.level, scales.judge)
        rules = scales.rules
        self._hovers = rules.hovers
        # Runs chain by luck about as often as by plan, so they are planned only for a goal.
        is_worth_it = scales.judge.favours_chains or not rules.clear_traits.is_straight
        self._builds_chains = is_worth_it and scales.chain_goal > 1
        self._promised = 0
        """The chain that the last placement left ready."""

    def best(self, position: Position) -> Option:
        scales, glance = self._scales, self._glance
        glance.look_at(position.board, position.at_rest, position.in_hand)
        is_pinched = self._is_pinched(position)
        scales.patient &= self._builds_chains and glance.plays_chains and not is_pinched
        promised, self._promised = self._promised, 0
        if is_pinched:
            options = self._confirmed(position, self._glimpses(_GLANCES_IN_A_PINCH), _FOLLOWED_UP)
            return max(options, key=lambda option: self._with_next_piece(position, option))
        glimpses = self._glimpses(_GLANCES, scales.patient and promised < scales.chain_goal)
        if scales.patient:
            glimpses = self._most_promising(glimpses)
        if glance.guesses_well:
            value, _, piece, state, at, _, _ = glimpses[0]
            return Option(value, 0, piece, state, at, None)
        return max(self._confirmed(position, glimpses, _CONFIRMED), key=_VALUE)

    def _is_pinched(self, position: Position) -> bool:
        board, grid = position.board, position.board.grid
        if self._hovers:
            room = (grid.well & ~board.walls).bit_count()
            return board.filled.bit_count() > _PINCH_FROM_OVERHEAD * room
        return grid.top(board.filled) > _PINCH_OF_A_STACK * grid.height

    def _glimpses(self, count: int, waits: bool = False) -> list[Glimpse]:
        """The best first."""
        glance, scales = self._glance, self._scales
        glimpses = glance.glimpses(glance.sifted(count, waits), scales.climb, scales.for_matches)
        glimpses.sort(key=_GLIMPSED_VALUE, reverse=True)
        return glimpses

    def _most_promising(self, glimpses: list[Glimpse]) -> list[Glimpse]:
        worth, best, most = self._scales.weights.promised_color_phase, glimpses[0], -DECISIVE
        for glimpse in glimpses[:_PROBED]:
            phases = self._glance.promise(*glimpse[5:])
            if (value := glimpse[0] + worth * max(0, phases - 1)) > most:
                best, most, self._promised = glimpse, value, phases
        return [best]

    def _confirmed(self, position: Position, glimpses: list[Glimpse], count: int) -> list[Option]:
        """So many of the first, by real locks. One that loses does not count."""
        options = []
        for _, _, piece, state, at, _, _ in glimpses:
            options.append(self._scales.locked(position, piece, state, at))
            if not (count := count - (options[-1].value > -DECISIVE / 2)):
                break
        return options

    def _with_next_piece(self, position: Position, option: Option) -> float:
        if abs(option.value) > DECISIVE / 2:
            return option.value
        scales, board = self._scales, self._scales.board_after(position, option)
        seen = [position.piece, *position.spares]
        if position.following and position.following not in position.spares:
            seen.append(position.following)
        seen.remove(option.piece)
        room = scales.judge.room(board) if self._hovers else 0
        if not seen:
            return option.value + room
        in_hand: InHand = [(piece, None) for piece in dict.fromkeys(seen)]
        self._glance.look_at(board, scales.rules.falls_after_lock, in_hand)
        replies = self._glimpses(_GLANCES)
        reply = replies[0][0] if replies else -DECISIVE / 2
        return (option.value + option.gain + reply) / 2 + room
