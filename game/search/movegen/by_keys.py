"""Placements found by pressing every key in the engine: slow, but right under any rule."""

from game.engine.inputs import STEPS, TURNS
from game.engine.pieces.spins import MINI, NO_SPIN, SPIN
from game.engine.play.play import Play
from game.search.movegen.placements import without_twins


def landings_by_keys(play: Play) -> list[list[int]]:
    """As `placements.landings_by_spin`, for the piece in play."""
    piece = play.piece
    assert piece
    found = [[0] * len(piece.form.poses) for _ in (NO_SPIN, SPIN, MINI)]
    waiting, seen = [play], {play.steering}
    while waiting:
        here = waiting.pop()
        if here.is_grounded() and here.can_lock():
            found[here.spin][here.state] |= piece.form.grid.bit(here.x, here.y)
        for action in (*STEPS, *TURNS):
            after = here.copy()
            if action in STEPS:
                after.move(*STEPS[action])
            else:
                after.turn(TURNS[action])
            if after.steering not in seen:
                seen.add(after.steering)
                waiting.append(after)
    return [without_twins(piece, by_state) for by_state in found]
