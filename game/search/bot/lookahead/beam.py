"""A beam search over the pieces in view. A `Tactic` says what is good; the engine, what happens."""

from operator import attrgetter
from typing import NamedTuple, Protocol

from game.engine.board.board import Board
from game.engine.pieces.placement import Piece, Spot
from game.engine.rules.attack import attack_by_phase
from game.engine.rules.level import Level
from game.engine.rules.lock import Lock, lock_piece
from game.engine.rules.tally import Tally
from game.engine.slots import slotted

_VALUE = attrgetter("value")
_MOST_EFFORT = 16_000
"""In a large well even one fork can cost more than a layer's share. Then the lines stay short."""


class Scene(NamedTuple):
    """A game between two locks. Its board is at rest."""

    board: Board
    tally: Tally
    hand: tuple[Piece, ...]
    """The pieces that can be played next."""
    waiting: int = 0
    """Garbage that an attack can still cancel."""
    landed: int = 0
    """Garbage that has come since the search began. It is not on the board, as its place is a
    matter of chance."""

    def lock(self, level: Level, piece: Piece, state: int, corner: int, spin: bool) -> Lock:
        board, gravity = self.board, level.rules.gravity_traits
        at_rest = gravity.spares(piece.form.shape.is_connected, board.walls > 0)
        return lock_piece(level, board, self.tally, piece, state, corner, at_rest, spin)

    def garbage_after(self, clears: bool, sent: int) -> tuple[int, int]:
        """What waits and what has landed, after a lock."""
        if clears:
            return max(0, self.waiting - sent), self.landed
        return 0, self.landed + self.waiting


@slotted
class Fork:
    """A scene that the search has come to."""

    scene: Scene
    gain: float
    """For the locks on the way."""
    to_go: int
    """Locks that the search will add after the next one."""
    first: "Branch | None" = None
    """The placement that began the way."""


@slotted
class Branch:
    """A placement at a fork."""

    value: float
    gain: float
    """The part of the value that is not the board's."""
    fork: Fork
    piece: Piece
    state: int
    corner: int
    spin: bool


class Tactic(Protocol):
    def suits(self, scene: Scene, depth: int) -> bool: ...

    def branches(self, fork: Fork, piece: Piece, start: Spot | None) -> tuple[list[Branch], int]:
        """The placements that do not lose, and the effort that judging them took. The unit is
        one quiet placement on a stack of rows."""


class Beam:
    """Its work is bounded by `effort` and never by time, so it chooses alike on any machine."""

    def __init__(
        self,
        level: Level,
        tactic: Tactic,
        root: Scene,
        depth: int,
        effort: int,
        start: Spot | None = None,
    ) -> None:
        """`start` is where the first piece of the hand is, if it has left its entry."""
        self._level, self._tactic, self._spent = level, tactic, 0
        self.root, self.depth = root, depth
        self._effort_a_layer = effort // max(1, depth - 1)
        self._layers = 1
        self._branches = self._at(Fork(root, 0, depth - 1), start)[0]

    @property
    def best(self) -> Branch | None:
        """The first placement of the best line, unless they all lose at once."""
        last = max(self._branches, key=_VALUE, default=None)
        return last and (last.fork.first or last)

    def deepen(self, coming: tuple[Piece, ...], depth: int) -> None:
        """Up to lines of so many locks. `coming` are the pieces after the root's hand."""
        while self._layers < depth and self._spent < _MOST_EFFORT:
            self._branches = self._next_layer(coming[self._layers - 1 : self._layers])
            self._layers += 1

    def after(self, branch: Branch, dealt: tuple[Piece, ...]) -> Scene:
        scene, level = branch.fork.scene, self._level
        lock = scene.lock(level, branch.piece, branch.state, branch.corner, branch.spin)
        kept = [*scene.hand]
        kept.remove(branch.piece)
        clears = bool(lock.chain.clears)
        sent = sum(attack_by_phase(lock, level.rules)) if clears and scene.waiting else 0
        garbage = scene.garbage_after(clears, sent)
        return Scene(lock.chain.board, lock.tally, (*dealt, *kept), *garbage)

    def _next_layer(self, dealt: tuple[Piece, ...]) -> list[Branch]:
        """The best branches go on until the effort is spent. If none can, they all stay."""
        found: list[Branch] = []
        seen, effort, to_go = set(), self._effort_a_layer, self.depth - self._layers - 1
        for branch in sorted(self._branches, key=_VALUE, reverse=True):
            scene = self.after(branch, dealt)
            board = scene.board
            paint = frozenset(board.colors.items()) if self._level.rules.matches_colors else None
            if (key := (board.filled, paint, scene.hand, scene.tally.streak > 0)) in seen:
                continue
            seen.add(key)
            branches, spent = self._at(Fork(scene, branch.gain, to_go, branch.fork.first or branch))
            found += branches
            if (effort := effort - spent) <= 0 and found:
                break
        return found or self._branches

    def _at(self, fork: Fork, start: Spot | None = None) -> tuple[list[Branch], int]:
        hand = fork.scene.hand
        # The game ends if the piece that is dealt has no room, whatever is held.
        if not hand or not (start or hand[0].form.entry(fork.scene.board.solid)):
            return [], 0
        found, effort = [], 0
        for piece in dict.fromkeys(hand):
            branches, spent = self._tactic.branches(
                fork, piece, start if piece is hand[0] else None
            )
            found += branches
            effort += spent
        self._spent += effort
        return found, effort
