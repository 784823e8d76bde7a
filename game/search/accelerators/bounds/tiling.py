"""Filling a well."""

from game.engine.play.play import Play
from game.search.accelerators.bounds.base import Bounds
from game.search.movegen.queue_orders import pieces_left, size_unit


class Tiling(Bounds):
    """Filling a well in which nothing moves or clears, with pieces that are set down."""

    is_quick = True

    def __init__(self, start: Play, last: int | None = None) -> None:
        super().__init__(last)
        pieces = pieces_left(start)
        self._unit = size_unit(pieces)
        # A pick can run out only where pieces fall, so here the order makes no difference.
        self._any_order = len(pieces) == len(start.hand.offers()) + 1 and start.rules.tray

    @staticmethod
    def suits(start: Play) -> bool:
        rules, goals = start.rules, start.level.goals
        is_still = rules.hovers and rules.clear_traits.never and not rules.gravity_traits.movements
        return is_still and len(goals) == 1 and goals[0].traits.fills_well and not start.feed

    def hopeless(self, play: Play) -> bool:
        grid = play.board.grid
        empty = grid.well & ~play.solid
        if empty.bit_count() > sum(len(piece.colors) for piece in pieces_left(play)):
            return True
        return self._unit > 1 and any(part.bit_count() % self._unit for part in grid.regions(empty))

    def next_place(self, play: Play) -> int:
        """Some piece must cover the most cramped place, so that one may as well be next."""
        if not self._any_order:
            return 0
        grid = play.board.grid
        empty = grid.well & ~play.solid
        cramped = empty & ~grid.around_twice(empty)
        if not cramped and grid.width > grid.height:  # Along the short side, dead ends show sooner.
            columns = grid.columns_used(empty)
            cramped = empty & (columns & -columns) * grid.left_edge
        cramped = cramped or empty
        return cramped & -cramped
