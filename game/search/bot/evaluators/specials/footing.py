"""The stack that a row must stand on to reach a quarry that cannot fall to it."""

from game.engine.board.board import Board
from game.engine.rules.level import Level
from game.search.bot.evaluators.specials.roles import Roles


class Footing:
    def __init__(self, level: Level, roles: Roles) -> None:
        rules, board = level.rules, level.board
        self._grid, clear = board.grid, rules.clear_traits
        anchored = {one.name for one in rules.specials if one.anchored}
        self.hanging = anchored & roles.passing
        """Those that hang in the air for a while, and are no roof over a hole."""
        if board.anchored or board.walls:  # Either can hold other cells up.
            anchored |= {one.name for one in board.specials}
        quarry = roles.quarry - roles.locks
        stacks_rows = clear.takes_only_lines and not (clear.never or rules.hovers)
        self.out_of_reach = quarry if stacks_rows and anchored & quarry else set()
        """Those that the stack may have to be built up to."""

    def stack_of(self, board: Board) -> Board:
        """As its outline is judged. Under the lowest quarry, holes do no harm."""
        return board._replace(filled=self._standing(board) | self._under_quarry(board))

    def gaps(self, board: Board) -> int:
        """How many places under the lowest quarry are still open to the sky."""
        covered = self._grid.at_or_under(self._standing(board) | board.walls)
        return (self._under_quarry(board) & ~covered).bit_count()

    def _standing(self, board: Board) -> int:
        return board.filled & ~board.cells_of(self.hanging)

    def _under_quarry(self, board: Board) -> int:
        quarry = board.cells_of(self.out_of_reach)
        return quarry and self._grid.below(self._grid.top(quarry & -quarry) - 1)
