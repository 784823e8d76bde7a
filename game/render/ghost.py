"""Where the cells of the piece in play would come to rest."""

from game.engine.board.board import Board
from game.engine.board.specials import PLAIN
from game.engine.pieces.placement import Piece
from game.engine.play.play import Play
from game.engine.rules.reactions.reaction import LOCK, NEW, REMOVE, REST, Reaction
from game.render.outlines import SAND


def _may_move(reaction: Reaction, piece: Piece) -> bool:
    """Whether it takes a cell like one of the piece's away, and puts one elsewhere."""
    if reaction.when not in (LOCK, REST) or all(one.kind != NEW for one in reaction.changes):
        return False
    own = {one.name if one else PLAIN for one in piece.specials} or {PLAIN}
    return any(
        change
        and change.kind == REMOVE
        and not (test and test.specials and own.isdisjoint(test.specials))
        for rows in zip(reaction.find, reaction.make, strict=True)
        for test, change in zip(*rows, strict=True)
    )


def ghost_look(drawn_as: str) -> str:
    """Grains have no outline of their own, so their ghost gets one around them all."""
    return "mass" if drawn_as == SAND else drawn_as


def ghost_of(play: Play) -> Board:
    """The piece alone on the well's grid, after its drop and the fall that follows.

    Where that fall would move the stack too, or reactions move its cells on, it stays as it
    lands: its place after the fall would mean nothing.
    """
    assert play.piece
    grid, rules = play.board.grid, play.rules
    corner = play.landing_row() * grid.stride + play.x
    landed = ghost = play.piece.laid_on(Board(grid), play.state, corner)
    stays = rules.gravity_traits.spares_any and not play.hovers
    if stays or not rules.falls_after_lock or not play.can_lock():
        return landed
    if any(_may_move(one, play.piece) for one in rules.reactions):
        return landed
    board = play.piece.laid_on(play.board._replace(marks={}), play.state, corner)
    for stage in rules.gravity_traits.movements:
        if slides := stage(board):
            if any(slide.cells & ~ghost.filled for slide in slides):
                return landed
            board, ghost = board.after(slides), ghost.after(slides)
    return ghost
