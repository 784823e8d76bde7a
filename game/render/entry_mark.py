"""When the cross on the place of entry has something to tell."""

from game.engine.play.play import Play

_NEAR, _NEAREST = 0.3, 4
"""A share of the well's height, and the fewest rows that this may be."""


def entry_urgency(play: Play) -> float:
    """From 0 while the stack is far from the next piece's way in, to 1 when it is close."""
    if not play.rules.entry_at:
        return 0
    if not (piece := play.hand.ahead(0) or play.piece):
        return 0
    board, form = play.board, piece.form
    grid = board.grid
    free = form.spawn.y - grid.top(board.solid & grid.at_or_under(form.cells(*form.spawn)))
    near = max(_NEAREST, _NEAR * grid.height)
    return max(0, min(1, 2 * (near - free) / near))
