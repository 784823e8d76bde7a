"""Where the cells of the piece in play would come to rest."""

from game.engine.board.board import Board
from game.engine.play.play import Play


def ghost_of(play: Play) -> Board:
    """The piece alone on the well's grid, after its drop and the fall that follows.

    Where that fall would move the stack too, it stays as it lands: its later place would mean
    nothing beside the stack as it is now.
    """
    assert play.piece
    grid, rules = play.board.grid, play.rules
    corner = play.landing_row() * grid.stride + play.x
    landed = ghost = play.piece.laid_on(Board(grid), play.state, corner)
    stays = rules.gravity_traits.spares_any and not play.hovers
    if stays or not rules.falls_after_lock or not play.can_lock():
        return landed
    board = play.piece.laid_on(play.board._replace(marks={}), play.state, corner)
    for stage in rules.gravity_traits.movements:
        if slides := stage(board):
            if any(slide.cells & ~ghost.filled for slide in slides):
                return landed
            board, ghost = board.after(slides), ghost.after(slides)
    return ghost
