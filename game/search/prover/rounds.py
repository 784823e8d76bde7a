"""The searches that together find every win of a position, the short ones first."""

from collections.abc import Iterator
from itertools import islice

from game.engine.play.play import Play
from game.search.accelerators.bounds.base import Bounds
from game.search.accelerators.bounds.exact_rows import ExactRows
from game.search.accelerators.bounds.selection import bounds_for
from game.search.accelerators.bounds.tiling import Tiling
from game.search.accelerators.exact_cover import ExactCover
from game.search.accelerators.sieves.bounds import FEWEST_PIECES, RowSieveBounds, fewest_pieces
from game.search.movegen.queue_orders import locks_left
from game.search.prover.batch_round import BatchRound, SharedBatch
from game.search.prover.round import Round
from game.search.prover.row_beam import row_beam_wins
from game.search.prover.solutions import following
from game.search.prover.successors import Line, MoveGenerator, Search, placements_in

_ROW_BEAMS, _MOST_BEAM_STEPS, _SIEVE_BEAMS = (40, 130), 80, (1000, 8000)
_STEPS_OF_A_FIRST_COVERING = 100
_SMALL_COVER = 30
_MOST_SHORTER_ROUNDS, _LONGEST_SHORTER_ROUND = 12, 64


class QuickRound(Round):
    is_partial, most_shares = True, 1


class _RowBeam(QuickRound):
    def wins(self, share: int, shares: int, memory: int) -> Search:
        assert isinstance(self._bounds, ExactRows)
        rows = self._bounds.total - self.start.tally.rows
        for width in _ROW_BEAMS:
            for line in islice(row_beam_wins(self.start, rows, width), _MOST_BEAM_STEPS):
                path = following(self.start, placements_in(line)) if line else None
                yield path[-1][1] if path else None


class CoverRound(Round):
    def __init__(
        self,
        start: Play,
        bounds: Bounds,
        movegen: MoveGenerator,
        fewest: int,
        cover: ExactCover,
    ) -> None:
        super().__init__(start, bounds, movegen, fewest)
        self.cover = cover
        self.is_large = self.cover.empty.bit_count() > _SMALL_COVER
        """If not, all its tilings are listed before NumPy would have loaded."""

    def wins(self, share: int, shares: int, memory: int) -> Search:
        for tiles in self.cover.tilings(share, shares):
            line = None
            for piece, state, corner, _ in tiles or ():
                line = Line(line, 0, piece, state, corner, None, 1)
            yield line

    def in_order(self, line: Line) -> Line:
        return following(self.start, placements_in(line), any_order=True)[-1][1]


class _FirstCoverRound(CoverRound):
    """A short try in one process, so that all first tiles take turns."""

    is_partial, most_shares = True, 1

    def wins(self, share: int, shares: int, memory: int) -> Search:
        return islice(super().wins(share, shares, memory), _STEPS_OF_A_FIRST_COVERING)


def _in_rows(
    start: Play, bounds: ExactRows, movegen: MoveGenerator, batch: SharedBatch
) -> Iterator[Round]:
    total, fewest = bounds.total, fewest_pieces(start, bounds.total)
    if fewest > locks_left(start) or bounds.hopeless(start):
        return
    # Rows that never merge leave so few moves that the engine is through before NumPy has loaded.
    is_narrow = start.rules.gravity_traits.keeps_rows and fewest < FEWEST_PIECES
    if RowSieveBounds.suits(start, total):
        if start.board.grid.top(start.board.filled) <= total - start.tally.rows:
            yield _RowBeam(start, bounds, movegen, fewest)
        for beam in _SIEVE_BEAMS:
            yield QuickRound(start, RowSieveBounds(start, total, beam), movegen, fewest)
        yield Round(start, RowSieveBounds(start, total), movegen, fewest)
    elif batch.suits(None) and not is_narrow:
        yield BatchRound(start, bounds, movegen, fewest, batch)
    else:
        bounds.is_quick = is_narrow
        yield Round(start, bounds, movegen, fewest)


def _up_to(
    start: Play, last: int | None, movegen: MoveGenerator, fewest: int, batch: SharedBatch
) -> Iterator[Round]:
    for bounds in bounds_for(start, last):
        if isinstance(bounds, ExactRows):
            yield from _in_rows(start, bounds, movegen, batch)
        elif isinstance(bounds, Tiling):
            if not (cover := ExactCover(start, bounds.last)).is_short_of_cells:
                one = CoverRound(start, bounds, movegen, fewest, cover)
                if one.is_large:
                    yield _FirstCoverRound(start, bounds, movegen, fewest, cover)
                yield one
        elif not bounds.hopeless(start):
            if batch.suits(last):
                yield BatchRound(start, bounds, movegen, fewest, batch)
            else:
                yield Round(start, bounds, movegen, fewest)


def rounds_for(start: Play, movegen: MoveGenerator, short_first: bool) -> Iterator[Round]:
    """With `short_first`, a search that is cut short still tells which lengths cannot win."""
    whole, fewest, rounds, batch = start.whole, 1, 0, SharedBatch(start)
    by_rows = any(isinstance(bounds, ExactRows) for bounds in islice(bounds_for(start), 1))
    if short_first and not (by_rows or whole.is_open_ended):
        queued = sum(len(part.queue or ()) for part in whole.parts)
        most = queued if whole.stages else locks_left(start)
        while fewest < min(most, _LONGEST_SHORTER_ROUND) and rounds < _MOST_SHORTER_ROUNDS:
            for one in _up_to(start, start.tally.pieces + fewest, movegen, fewest, batch):
                rounds += 1
                yield one
            fewest += 1
    yield from _up_to(start, None, movegen, fewest, batch)
