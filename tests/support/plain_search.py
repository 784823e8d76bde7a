"""A search that presses every key and remembers no position. It shares only the engine with
the prover: no reach, identity, bound or lean board."""

from game.engine.pieces.kicks import ANTICLOCKWISE, CLOCKWISE, FLIP, HALF
from game.engine.play.play import Play

_KEYS = [
    *((Play.move, step) for step in ((-1, 0), (1, 0), (0, -1), (0, 1))),
    *((Play.turn, (direction,)) for direction in (CLOCKWISE, ANTICLOCKWISE, HALF, FLIP)),
]


def _state(play):
    return play.state, play.x, play.y, play.spin, play._was_blocked


def _steered(play):
    """The piece in every state that keys lead to. A key that is refused can change it too."""
    found, states = [play], {_state(play)}
    for here in found:
        trial, before = here.copy(), vars(here)
        for key, arguments in _KEYS:
            if key(trial, *arguments) or trial._was_blocked != here._was_blocked:
                if (state := _state(trial)) in states:
                    trial.__dict__ = before | {"hand": trial.hand}  # Quicker than another copy.
                else:
                    states.add(state)
                    found.append(trial)
                    trial = here.copy()
    return found


def _hands(play):
    """The game after each number of presses of hold that brings something new."""
    yield play
    for _ in range(max(1, play.rules.tray - 1)):
        play = play.copy()
        if play.hold() and play.piece:
            yield play


def _picture(play):
    """Each cell of the piece where it is, with its colour and the name of its special."""
    piece = play.piece
    cells = piece.form.poses[play.state].cells
    names = [one.name if one else "" for one in piece.specials or [None] * len(cells)]
    return frozenset(zip(cells, piece.colors, names, strict=True)), play.x, play.y


def locks(play, from_any_height=False):
    """The game after each way of playing one piece. Ways that lock the same picture of the same
    piece in the same place count once, unless they are different kinds of spin."""
    for start in _hands(play):
        steered = (one for one in _steered(start.copy()) if one.can_lock())
        resting = (one for one in steered if from_any_height or one.is_grounded())
        for one in {(_picture(one), one.spin): one for one in resting}.values():
            piece, state = one.piece, one.state
            specials = tuple(sorted((at, name) for at, _, name in _picture(one)[0] if name))
            cells = one.hard_drop().cells
            shift = cells.bit_length() - piece.form.masks[state].bit_length()
            parts = tuple((color, own << shift) for color, own in piece.parts(state))
            yield one, (piece.form.shape.name, parts, specials)


def successors(play, from_any_height=False):
    return (after for after, _ in locks(play, from_any_height))


def solutions(play):
    """Each as its locks, sorted."""
    if play.end:
        return {()} if play.end.won else set()
    ways = locks(play)
    return {tuple(sorted((lock, *rest))) for after, lock in ways for rest in solutions(after)}


def can_be_won(play, from_any_height=False):
    if play.end:
        return play.end.won
    return any(can_be_won(one, from_any_height) for one in successors(play, from_any_height))
