"""A scratch board on which pieces are locked, and what followed the last lock, step by step."""

from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.board.grid import Point
from game.engine.board.specials import Special
from game.engine.pieces.placement import Piece, Spot
from game.engine.rules.chain import resolve
from game.engine.rules.reactions.reaction import LockTime
from game.engine.rules.rules import Rules
from game.engine.rules.steps import Chain, Clear, Firing, Reacted, Step

LONG_AFTER = 2**40
"""Ticks, by which every timer has run out."""


class Stop(NamedTuple):
    """One line of the story of a lock."""

    step: int
    """Its place in the chain. The last stop is after every step."""
    firing: Firing | None = None
    passes: int = 0
    """Of those in which something happened, this one included."""


def stops_of(steps: list[Step]) -> list[Stop]:
    stops, passes = [], 0
    for index, step in enumerate(steps):
        follows_one = index and isinstance(steps[index - 1], Reacted)
        passes += isinstance(step, Reacted) or (isinstance(step, Clear) and not follows_one)
        firings = step.firings if isinstance(step, Reacted) else [None]
        stops += [Stop(index, firing, passes) for firing in firings]
    return [*stops, Stop(len(steps), None, passes)]


def landing(board: Board, piece: Piece, state: int, at: Point, hovers: bool) -> Spot | None:
    """Where it locks when let go at that place. From inside the stack it drops from the top."""
    form, pose, grid = piece.form, piece.form.poses[state], board.grid
    x = max(0, min(at[0] - pose.width // 2, grid.width - pose.width))
    y = max(0, min(at[1] - pose.height // 2, grid.height - pose.height))
    for row in (y,) if hovers else (y, grid.height - pose.height):
        if form.fits(board.solid, state, x, row):
            return Spot(state, x, row if hovers else form.landing_row(board.solid, state, x, row))
    return None


class _State(NamedTuple):
    board: Board
    number: int = 1
    """Of the next lock; or of this one, if the board has just locked."""
    is_locked: bool = False


class Sandbox:
    """The last lock is worked out again whenever the rules change."""

    def __init__(self, board: Board, rules: Rules) -> None:
        self._states, self.rules = [_State(board)], rules
        self.timers_are_due = True
        self._worked_out: tuple[object, Chain, list[Stop]] | None = None

    def _story(self) -> tuple[object, Chain, list[Stop]]:
        state, rules = self._states[-1], self.rules
        key = state, rules, self.timers_are_due
        if not self._worked_out or self._worked_out[0] != key:
            board = state.board.under(rules.specials)
            moment = LockTime(state.number, LONG_AFTER * self.timers_are_due)
            chain = (
                resolve(board, rules, moment=moment) if state.is_locked else Chain(board, [], [])
            )
            self._worked_out = key, chain, stops_of(chain.steps) if state.is_locked else []
        return self._worked_out

    @property
    def chain(self) -> Chain:
        return self._story()[1]

    @property
    def stops(self) -> list[Stop]:
        """None unless the board has just locked."""
        return self._story()[2]

    @property
    def number(self) -> int:
        """Of the lock that is shown, or else of the next."""
        return self._states[-1].number

    def set_number(self, number: int) -> None:
        self._states[-1] = self._states[-1]._replace(number=number)

    @property
    def can_take_back(self) -> bool:
        return len(self._states) > 1

    def take_back(self) -> None:
        self._states.pop()

    def lay(self, board: Board, is_locked: bool = False) -> None:
        last = self._states[-1]
        self._states.append(_State(board, last.number + last.is_locked, is_locked))

    def start_over(self, board: Board) -> None:
        self._states.append(_State(board))

    def lock(self, piece: Piece | None = None, spot: Spot | None = None) -> None:
        board = self.chain.board
        if piece and spot:
            board = piece.laid_on(board, spot.state, spot.y * board.grid.stride + spot.x)
        self.lay(board, is_locked=True)

    def paint(self, at: Point, color: str, special: Special | None) -> None:
        """Within the stroke that `lay` began. With no colour, it erases."""
        board = self._states[-1].board
        bit = board.grid.bit(*at)
        board = board.without(bit)._replace(walls=board.walls & ~bit)
        board = board.painted({color: bit}).with_special(bit, special) if color else board
        self._states[-1] = self._states[-1]._replace(board=board)
