"""A board with the moves that are meant to win on it, and what the engine makes of them."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.pieces.placement import Piece
from game.engine.pieces.spins import MINI, NO_SPIN, SPIN
from game.engine.rules.chain import resolve
from game.engine.rules.lock import ABOVE_WELL, FAILED, Lock, lock_piece
from game.engine.rules.rules import Rules
from game.engine.rules.steps import Chain
from game.engine.rules.tally import NOTHING_YET
from game.puzzles.setting import PuzzleSetting
from game.search.movegen.placements import landings, landings_by_spin


class Move(NamedTuple):
    piece: Piece
    state: int
    corner: int
    is_dropped: bool = False
    """It keeps its column, and lands on whatever a change of the board puts there."""


class Draft(NamedTuple):
    board: Board
    moves: tuple[Move, ...]


def cost_of(chain: Chain) -> int:
    """Of a lock, in units of about three microseconds."""
    each = 3 + chain.board.filled.bit_length() // 100
    return 6 + each * (len(chain.steps) + 3 * len(chain.reacted))


class Effort:
    """Counts work, since a limit of time would give another pack on each machine."""

    _A_STEP = 750

    def __init__(self) -> None:
        self._spent = 0

    def add(self, units: int) -> None:
        self._spent += units

    def add_chain(self, chain: Chain) -> None:
        self._spent += cost_of(chain)

    def steps(self) -> list[None]:
        """One for each that has passed since it was last asked."""
        steps, self._spent = divmod(self._spent, self._A_STEP)
        return [None] * steps


def is_covered(board: Board, cells: int) -> bool:
    """Whether a piece on those cells cannot have dropped straight there."""
    return bool(board.grid.at_or_over(cells) & board.solid)


def arrival(move: Move, solid: int, rules: Rules, minds_spins: bool) -> int | None:
    """The best kind of spin by which the piece can get there. None if it cannot."""
    piece, state, corner, _ = move
    if minds_spins:
        plain, spun, mini = landings_by_spin(piece, solid, rules)
    else:
        plain, spun, mini = landings(piece, solid, rules), [], []
    for spin, by_state in ((SPIN, spun), (MINI, mini), (NO_SPIN, plain)):
        for twin, corners in enumerate(by_state):
            if corners >> corner & 1 and piece.is_alike(twin, state):
                return spin
    return None


def dropped_corner(piece: Piece, state: int, corner: int, solid: int) -> int:
    form, stride = piece.form, piece.form.grid.stride
    x = corner % stride
    return form.landing_row(solid, state, x, form.ceiling) * stride + x


def played(
    setting: PuzzleSetting, draft: Draft, effort: Effort, pieces: int = 0
) -> Sequence[Lock] | None:
    """The lock of each move, whether or not the goal is met on the way. None if one cannot be
    made, or loses. With `pieces`, they are the last moves of so many."""
    level, rules, board = setting.level, setting.rules, draft.board
    tally = NOTHING_YET.with_progress(level.goals.nothing_yet)
    if pieces:
        tally = tally._replace(pieces=pieces - len(draft.moves))
    if level.fails:
        tally = tally._replace(failing=level.fails.nothing_yet)
    locks = []
    for move in draft.moves:
        piece, state, corner, is_dropped = move
        spin: int | None = NO_SPIN
        if is_dropped:
            corner = dropped_corner(piece, state, corner, board.solid)
        elif piece.form.masks[state] << corner & board.solid:
            return None
        elif not rules.hovers:
            effort.add(15)
            spin = arrival(move, board.solid, rules, setting.wants_spins)
        if spin is None:
            return None
        lock = lock_piece(level, board, tally, piece, state, corner, False, spin)
        effort.add(cost_of(lock.chain) + 3 * len(rules.reactions))
        if lock.end in (FAILED, ABOVE_WELL) or lock.chain.is_restless:
            return None
        locks.append(lock)
        board, tally = lock.chain.board, lock.tally
    return locks


def settled(setting: PuzzleSetting, board: Board, effort: Effort) -> Board | None:
    """Once it has come to rest. None if it clears by itself, or leaves too few free rows."""
    if board.filled & board.walls:
        return None
    chain = resolve(board, setting.calm_rules)
    effort.add_chain(chain)
    is_too_high = board.grid.top(chain.board.filled) > setting.highest
    return None if chain.clears or chain.is_restless or is_too_high else chain.board
