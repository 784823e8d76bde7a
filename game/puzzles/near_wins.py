"""A quick test for wins that are nearly the intended one."""

from collections.abc import Sequence

from game.engine.play.play import Play
from game.engine.play.stages import play_of
from game.engine.rules.level import Level
from game.puzzles.piece_removal import Move
from game.search.prover.successors import MoveGenerator


def _landed(play: Play, move: Move) -> Play | None:
    """After the same move, from whatever height the stack now gives it."""
    piece, state, corner, spin = move
    form, (y, x) = piece.form, divmod(corner, play.board.grid.stride)
    if not play.hovers:
        y = form.landing_row(
            play.solid, state, x, y if form.fits(play.solid, state, x, y) else form.ceiling
        )
    if play.piece is not piece or not form.fits(play.solid, state, x, y):
        return None
    return play.after_placing(state, y * form.grid.stride + x, spin)


def count_near_wins(level: Level, moves: Sequence[Move]) -> int:
    """Estimates how many wins differ from these in one move. It is far quicker than a search."""
    movegen, others = MoveGenerator(level), 0
    play: Play | None = play_of(level).lean_copy()
    for number, move in enumerate(moves):
        for trial, line in movegen.placed(play, None, 0, None) if play else ():
            later: Play | None = None if (line.state, line.corner) == move[1:3] else trial
            for following_move in moves[number + 1 :]:
                later = _landed(later, following_move) if later and not later.end else later
            others += bool(later and later.end and later.end.won)
        play = play and _landed(play, move)
    return others
