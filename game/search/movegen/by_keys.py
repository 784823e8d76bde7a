"""Placements found by pressing every key in the engine: slow, but right under any rule."""

from game.engine.inputs import STEPS, TURNS
from game.engine.play.play import Play
from game.search.movegen.placements import without_twins


def arrivals_by_keys(play: Play) -> tuple[list[int], list[int]]:
    """As `placements.arrivals`, for the piece in play."""
    piece = play.piece
    assert piece
    plain, spun = ([0] * len(piece.form.poses) for _ in range(2))
    waiting, seen = [play], {play.steering}
    while waiting:
        here = waiting.pop()
        if here.is_grounded() and here.can_lock():
            (spun if here.is_spin else plain)[here.state] |= piece.form.grid.bit(here.x, here.y)
        for action in (*STEPS, *TURNS):
            after = here.copy()
            if action in STEPS:
                after.move(*STEPS[action])
            else:
                after.turn(TURNS[action])
            if after.steering not in seen:
                seen.add(after.steering)
                waiting.append(after)
    return without_twins(piece, plain), without_twins(piece, spun)
