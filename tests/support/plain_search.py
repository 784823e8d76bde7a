"""A search that presses every key and remembers no position. It shares only the engine with
the prover: no reach, identity, bound or lean board."""

from game.engine.kicks import ANTICLOCKWISE, CLOCKWISE, HALF
from game.engine.play import Play

_KEYS = [
    *((Play.move, step) for step in ((-1, 0), (1, 0), (0, -1), (0, 1))),
    *((Play.turn, (direction,)) for direction in (CLOCKWISE, ANTICLOCKWISE, HALF)),
]


def _steered(play):
    """The piece at every spot that keys lead to."""
    found, spots = [play], {play.spot}
    for here in found:
        trial = here.copy()
        for key, arguments in _KEYS:
            if key(trial, *arguments):
                if trial.spot not in spots:
                    spots.add(trial.spot)
                    found.append(trial)
                trial = here.copy()
    return found


def successors(play):
    """The game after each way of playing one piece. Ways that lock the same picture of the same
    piece in the same place count once."""
    swapped = play.copy()
    for start in (play, swapped) if swapped.hold() and swapped.piece else (play,):
        resting = (one for one in _steered(start.copy()) if one.is_grounded() and one.can_lock())
        for one in {(o.piece.parts(o.state), o.x, o.y): o for o in resting}.values():
            one.hard_drop()
            yield one


def can_be_won(play):
    return play.end.won if play.end else any(map(can_be_won, successors(play)))
