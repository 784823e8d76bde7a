"""A beam search over the pieces in view. The engine says what happens, and a `Tactic` what it is
worth."""

from collections.abc import Hashable
from operator import attrgetter
from typing import NamedTuple, Protocol

from game.engine.board.board import Board
from game.engine.pieces.placement import Piece, Spot
from game.engine.pieces.spins import NO_SPIN
from game.engine.rules.attack import attack_by_phase
from game.engine.rules.level import Level
from game.engine.rules.lock import Lock, lock_piece
from game.engine.rules.tally import Tally
from game.engine.slots import slotted
from game.search.accelerators.quiet_locks import stays_at_rest
from game.search.beam import by_value, cut, distinct, ranked
from game.search.bot.interface import Candidate

_MOST_EFFORT = 16_000
"""In a large well even one node can cost more than a layer's share. Then the lines stay short."""


class GameState(NamedTuple):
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
    instant: bool = False

    def lock(self, level: Level, piece: Piece, state: int, corner: int, spin: int) -> Lock:
        at_rest = stays_at_rest(level.rules, self.board, piece)
        return lock_piece(level, self.board, self.tally, piece, state, corner, at_rest, spin)

    def garbage_after(self, clears: bool, sent: int) -> tuple[int, int]:
        """What waits and what has landed, after a lock."""
        if clears:
            return max(0, self.waiting - sent), self.landed
        return 0, self.landed + self.waiting


@slotted
class Node:
    game: GameState
    gain: float
    """The worth of the locks that led here."""
    to_go: int
    """Locks that the search will add after the next one."""
    first: "Branch | None" = None
    """The placement that began its line."""


@slotted
class Branch(Candidate):
    """A placement at a node."""

    gain: float
    """The part of the value that is not the board's."""
    node: Node


class Expansion(NamedTuple):
    branches: list[Branch]
    """The placements that do not lose."""
    effort: int
    """What evaluating them took. The unit is one quiet placement on a stack of rows."""


class Tactic(Protocol):
    """How the placements of one stage are valued."""

    level: Level

    def suits(self, game: GameState, depth: int) -> bool:
        return True

    def expand(self, node: Node, piece: Piece, start: Spot | None) -> Expansion: ...


class SearchTree:
    """Its work is bounded by `effort` and never by time, so it chooses alike on any machine."""

    def __init__(
        self, tactic: Tactic, root: GameState, depth: int, effort: int, start: Spot | None
    ) -> None:
        """`start` is where the first piece of the hand is, if it has left its entry."""
        self._level, self._tactic, self.root, self.depth = tactic.level, tactic, root, depth
        self._effort_a_layer = effort // max(1, depth - 1)
        self._layers, self._spent = 1, 0
        self._leaves = self._expand(Node(root, 0, depth - 1), start).branches

    @property
    def best(self) -> Branch | None:
        """The first placement of the best line, unless they all lose at once."""
        last = max(self._leaves, key=by_value, default=None)
        return last and (last.node.first or last)

    def deepen(self, coming: tuple[Piece, ...], depth: int) -> None:
        """Up to lines of so many locks. `coming` are the pieces after the root's hand."""
        while self._layers < depth and self._spent < _MOST_EFFORT:
            self._leaves = self._next_layer(coming[self._layers - 1 : self._layers]) or self._leaves
            self._layers += 1

    def after(self, branch: Branch, dealt: tuple[Piece, ...]) -> GameState:
        game, level = branch.node.game, self._level
        lock = game.lock(level, branch.piece, branch.state, branch.corner, branch.spin or NO_SPIN)
        kept = [*game.hand]
        kept.remove(branch.piece)
        clears = bool(lock.chain.clears)
        sent = sum(attack_by_phase(lock, level.rules)) if clears and game.waiting else 0
        garbage = game.garbage_after(clears, sent)
        return GameState(lock.chain.board, lock.tally, (*dealt, *kept), *garbage, game.instant)

    def _next_layer(self, dealt: tuple[Piece, ...]) -> list[Branch]:
        """The best leaves are expanded until the layer's effort is spent."""
        to_go = self.depth - self._layers - 1
        nodes = (
            Node(self.after(leaf, dealt), leaf.gain, to_go, leaf.node.first or leaf)
            for leaf in ranked(self._leaves)
        )
        expansions = map(self._expand, distinct(nodes, self._transposition_key))
        beam = cut(expansions, self._effort_a_layer, attrgetter("effort"), attrgetter("branches"))
        return [branch for one in beam for branch in one.branches]

    def _transposition_key(self, node: Node) -> Hashable:
        game, board = node.game, node.game.board
        rules, kinds = self._level.rules, None
        if rules.matches_colors or rules.reactions:
            kinds = frozenset((*board.colors.items(), *board.specials.items()))
        return board.filled, kinds, game.hand, game.tally.streak > 0

    def _expand(self, node: Node, start: Spot | None = None) -> Expansion:
        hand, found, effort = node.game.hand, [], 0
        # The game ends if the piece that is dealt has no room, whatever is held.
        if hand and (start or hand[0].form.entry(node.game.board.solid)):
            for piece in dict.fromkeys(hand):
                one = self._tactic.expand(node, piece, start if piece is hand[0] else None)
                found += one.branches
                effort += one.effort
        self._spent += effort
        return Expansion(found, effort)
