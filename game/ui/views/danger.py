"""When the stack or the clock is critical."""

from math import ceil

from game.engine.play.play import Play
from game.engine.timing.game import Game
from game.engine.timing.ticks import TICKS_PER_SECOND

_HIGH, _FULL = 0.8, 0.75
_LAST_SECONDS = 10


def is_crowded(game: Game) -> bool:
    """Judged by the board as the last lock will leave it, with the garbage that is due."""
    play = game.play
    board, grid = play.board, play.board.grid
    if game.end or play.rules.never_clears:
        return False
    in_a_row = grid.width if play.rules.drops_garbage else 1
    due = min(game.waiting_garbage, grid.height * in_a_row) / in_a_row + game.coming_garbage
    if play.hovers:
        room = (grid.well & ~board.walls).bit_count()
        return board.filled.bit_count() + due * grid.width > _FULL * room
    # Anchored cells may be high from the start, and are no fault of the player's.
    stack = board.filled & ~board.anchored
    if play.rules.entry_at:
        if _is_near_entry(play, stack, due):
            return True
        if play.rules.drops_garbage or not due:  # Only rising rows can lose elsewhere.
            return False
    return grid.top(stack) + due >= _HIGH * grid.height


def _is_near_entry(play: Play, stack: int, due: float) -> bool:
    """Only what lies in or under the next piece's way in counts."""
    if not (piece := play.hand.ahead(0) or play.piece):
        return False
    grid, form = play.board.grid, piece.form
    under = grid.at_or_under(form.cells(*form.spawn))
    row = form.spawn.y
    return grid.top(stack & under) + due >= max(1, min(_HIGH * (row + 1), row - 1))


def last_seconds(clock: int, deadline: int, limit: int) -> int:
    """The seconds that are left once they are few, or 0. `limit` is all there were."""
    left = ceil((deadline - clock) / TICKS_PER_SECOND)
    return left if deadline and 0 < left <= min(_LAST_SECONDS, ceil(limit / 3)) else 0


def last_seconds_of(game: Game) -> int:
    """A stage that only flows into the next when its time is up is no cause for alarm."""
    play = game.play
    whole = play.whole.time_limit or 0
    is_final = game.deadline == whole * TICKS_PER_SECOND
    if game.end or (play.flows_on and not is_final):
        return 0
    limit = whole if is_final else play.level.time_limit or 0
    return last_seconds(game.clock, game.deadline, limit)
