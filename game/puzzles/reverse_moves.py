"""Playing backwards from a win: clears are put back, and pieces are taken out."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.board.grid import few_indices
from game.engine.board.palette import INERT_COLOR
from game.engine.pieces.shapes import Shape
from game.engine.rules.chain import resolve
from game.engine.rules.goals import LockFacts
from game.engine.rules.level import Level
from game.engine.rules.lock import lock_piece
from game.engine.rules.scoring import points_alone
from game.engine.rules.steps import Chain
from game.engine.rules.tally import NOTHING_YET
from game.puzzles.piece_removal import Move, PieceRemover, is_at_rest
from game.puzzles.reverse_clears import ReverseClears
from game.puzzles.seeded_random import SeededRandom
from game.search.prover.nearest_miss import gap
from game.search.prover.spare_pieces import queued

_TRIES_FOR_A_CLEAR, _TRIES_FOR_A_MOVE, _TRIES_FOR_ANCHORS = 25, 10, 12
_MOST_CLEARS_IN_A_LOCK = 30
_SHAPES_TRIED = 4
_TALLEST_SPIRE = 3
"""Rows above the height that the cells would have if they lay level."""


class Endgame(NamedTuple):
    """The last moves of a solution, and the board at rest on which they begin."""

    board: Board
    moves: tuple[Move, ...] = ()
    wins: bool = False
    """Whether the last move wins."""


class ReverseMoves:
    """The level gives the shapes, rules and goal, and a board with nothing but walls."""

    def __init__(self, level: Level, rng: SeededRandom) -> None:
        self._level, self._rng, self._rules, self._goals = level, rng, level.rules, level.goals
        self._grid = grid = level.board.grid
        self._clears, self._remover = ReverseClears(level, rng), PieceRemover(level, rng)
        self._fills = any(goal.traits.fills_well for goal in level.goals)
        self._room = grid.below(max(0, grid.height - level.rules.hidden_rows)) & ~level.board.walls
        self._tally = NOTHING_YET.with_progress(level.goals.nothing_yet)
        all_anchored = Board(grid, grid.well, anchored=grid.well)
        self.needs_anchors = any(
            (cells := goal.traits.to_clear) and cells(all_anchored) != cells(Board(grid, grid.well))
            for goal in level.goals
        )
        self._last = self._last_board()

    def _last_board(self) -> Board:
        board, goals = self._level.board, self._goals
        if cells := (self._grid.well & ~board.walls if self._fills else 0):
            return board._replace(filled=cells, colors={INERT_COLOR: cells}, inert=cells)
        if cells := next((goal.picture for goal in goals if goal.picture), 0):
            return self._clears.with_bodies(board, cells)
        must_empty = any(goal.empties_board or goal.traits.counts_emptying for goal in goals)
        if not must_empty and self._rng.chance(30):
            heap = self._clears.heap(board)
            return heap if is_at_rest(heap, self._rules) else board
        return board

    @property
    def end(self) -> Endgame:
        return Endgame(self._last)

    def level_of(self, endgame: Endgame) -> Level:
        queue = tuple(queued(move.piece) for move in endgame.moves)
        return replace(self._level, board=endgame.board, queue=queue)

    def _gaps(self, chain: Chain) -> tuple[int, float]:
        """What is missing for the goals that one lock must meet, and the share for the others."""
        tally, points = self._tally.after(chain.clears), [0, *points_alone(chain, self._rules)]
        facts = LockFacts(self._rules, 0, chain, True, points[-1], tally)
        progress = self._goals.counted(tally.progress, facts)
        at_once, lasting = 0, 0.0
        for goal, own in zip(self._goals, progress, strict=True):
            if goal.traits.count and goal.lasts:
                lasting = max(lasting, gap(goal, own, chain.board) / goal.target)
            elif goal.traits.count and goal.traits.needs_clear:
                at_once += gap(goal, own, chain.board)
        return at_once, lasting

    def _with_a_clear(
        self, board: Board, chain: Chain, is_last: bool
    ) -> tuple[Board, Chain] | None:
        """A board whose chain has one more clear, and leaves the same cells."""
        primed, gaps = chain.phases[0].cells if chain.clears else 0, self._gaps(chain)[0]
        for attempt in range(_TRIES_FOR_A_CLEAR):
            before = self._clears.before(board, primed)
            if not before or before.filled & ~self._room:
                continue
            if any(stage(before) for stage in self._rules.gravity_traits.movements):
                continue
            longer = resolve(before, self._rules, at_rest=True)
            if longer.board.filled != chain.board.filled:
                continue
            is_patient = attempt < _TRIES_FOR_A_CLEAR // 2
            level_top = before.solid.bit_count() / self._grid.width
            if is_patient and self._grid.top(before.filled) > level_top + _TALLEST_SPIRE:
                continue
            # One piece can seldom set off two clears, unless they are rows side by side.
            if self._rules.matches_colors and is_patient and not gaps and longer.clears[0] > 1:
                continue
            if not is_last or self._gaps(longer)[0] < gaps + (not (gaps and is_patient)):
                return before, longer
        return None

    def _primed(self, endgame: Endgame) -> tuple[Board, Chain] | None:
        """The board just after the previous lock, and the chain that leads from it to this one."""
        board, rng, is_last = endgame.board, self._rng, not endgame.moves
        chain = Chain(board, [], [])
        if self._rules.clear_traits.never:
            return board, chain
        cells = board.filled.bit_count()
        if is_last:
            clears = rng.between(1, 3)
        else:
            wants_more = not (endgame.wins or self.needs_anchors) or cells < rng.between(6, 22)
            clears = rng.between(1, 2) if rng.chance(75 if wants_more else 10) else 0
        share = rng.below(80) / 100
        for number in range(_MOST_CLEARS_IN_A_LOCK):
            at_once, lasting = self._gaps(chain) if is_last else (0, 0)
            is_enough = not at_once and lasting <= share
            if number >= clears and is_enough:
                return board, chain
            if not (longer := self._with_a_clear(board, chain, is_last)):
                return (board, chain) if not at_once and (chain.clears or not is_last) else None
            board, chain = longer
        return None

    def _replayed(
        self, board: Board, moves: tuple[Move, ...], may_end: bool = True
    ) -> Endgame | None:
        """None unless the moves still work, and no earlier one ends the game."""
        start, tally, end = board, self._tally, None
        for piece, state, corner, spin in moves:
            if (end and may_end) or piece.form.masks[state] << corner & board.solid:
                return None
            lock = lock_piece(self._level, board, tally, piece, state, corner, False, spin)
            board, tally, end = lock.chain.board, lock.tally, lock.end
        if board.filled != self._last.filled or (may_end and end and not end.won):
            return None
        return Endgame(start, moves, may_end and bool(end))

    def _shapes(self, endgame: Endgame) -> list[Shape]:
        """The shapes that were used least tend to come first."""
        used, rng = [move.piece.form.shape for move in endgame.moves], self._rng
        shapes = rng.shuffled(self._level.dealt_shapes)
        shapes.sort(key=lambda shape: 2 * used.count(shape) + rng.below(3))
        return shapes[:_SHAPES_TRIED]

    def earlier(self, endgame: Endgame) -> Iterator[Endgame | None]:
        """Yields a few endgames that begin one move earlier, and None for each try that fails."""
        for _ in range(_TRIES_FOR_A_MOVE):
            yield (primed := self._primed(endgame)) and self._without_a_piece(endgame, *primed)

    def _without_a_piece(self, endgame: Endgame, board: Board, chain: Chain) -> Endgame | None:
        touching, hollow = chain.phases[0].cells if chain.clears else -1, self._room & ~board.filled
        if is_snug := bool(self._fills and hollow):
            touching = self._grid.around(hollow)
        for shape in self._shapes(endgame):
            for rest, move in self._remover.removals(board, shape, touching, is_snug):
                if found := self._replayed(rest, (move, *endgame.moves), not self.needs_anchors):
                    return found
        return None

    def finished(self, endgame: Endgame) -> Endgame | None:
        """As a puzzle that its moves win. Anchors come last, since they could not be pushed up."""
        if not self.needs_anchors:
            return endgame if endgame.wins else None
        board = endgame.board
        for _ in range(_TRIES_FOR_ANCHORS):
            low = board.filled & self._grid.below(
                self._rng.between(1, self._grid.top(board.filled))
            )
            bodies = [*board.pieces, *(1 << at for at in few_indices(low & ~sum(board.pieces)))]
            anchored = sum(body for body in bodies if body & low and self._rng.chance(60))
            found = anchored and self._replayed(board._replace(anchored=anchored), endgame.moves)
            if found and found.wins and is_at_rest(found.board, self._rules):
                return found
        return None
