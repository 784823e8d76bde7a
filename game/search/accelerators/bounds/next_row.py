"""Where only a full row can set a reaction off."""

from game.engine.play.play import Play
from game.search.accelerators.bounds.base import Allowed, Bounds
from game.search.movegen.queue_orders import locks_left, pieces_left


class NextRow(Bounds):
    """If every reaction needs a marked cell, the game has none until a row is full. Nothing is
    known of what follows that, so this asks only whether one more row can be filled."""

    def __init__(self, start: Play, last: int | None = None) -> None:
        super().__init__(last)
        rules, self._goals = start.rules, start.level.goals
        self._largest = max(len(piece.colors) for piece in pieces_left(start))
        self._never_merges = rules.gravity_traits.keeps_rows or not rules.falls_after_lock
        self._lands_quietly = rules.gravity_traits.spares_any and not rules.hovers

    @staticmethod
    def suits(start: Play) -> bool:
        rules = start.rules
        program = rules.reactions.program(start.board.grid, rules.hidden_rows, rules.specials)
        starts = any(plan.starters for plan in (program.at_lock, program.at_rest, program.at_turn))
        has_more = start.whole.stages or (start.feed and start.feed.plan.goes_on)
        # Rows that move past walls would be full in other ways.
        is_plain = not (rules.loses_overflow or start.board.walls or has_more)
        return rules.clear_traits.takes_only_rows and is_plain and not starts

    def _must_fill_a_row(self, play: Play) -> bool:
        """With the cells that it has now, and those of the coming pieces where they lock."""
        if not (self._never_merges or (self._lands_quietly and play.at_rest)):
            return False
        return any(
            not (goal.traits.reads or (goal.lasts and goal.is_met(progress, play.board)))
            if goal.traits.needs_clear
            else goal.traits.to_clear and goal.left_to_do(play.board)
            for goal, progress in zip(self._goals, play.tally.progress, strict=True)
        )

    def allowed(self, play: Play) -> Allowed | None:
        grid = play.board.grid
        fewest = grid.width - (locks_left(play, self.last) - 1) * self._largest
        if fewest <= 0 or not self._must_fill_a_row(play):
            return None
        if fewest == grid.width:
            left_edge, guard = grid.left_edge, grid.guard
            return lambda filled: (filled + left_edge) & guard != 0

        def has_a_row_in_reach(filled: int) -> bool:
            while filled and (filled & grid.floor).bit_count() < fewest:
                filled >>= grid.stride
            return filled != 0

        return has_a_row_in_reach
