"""From a list of placements to inputs that win the real game, at the level's real speed."""

from typing import NamedTuple

from game.engine.board.grid import Point
from game.engine.board.specials import Special
from game.engine.inputs import Action, taps
from game.engine.match import Match
from game.engine.pieces.placement import Piece, Spot
from game.engine.playback import Recording
from game.search.movegen.routes import route_from

_WATCHABLE, _QUICKEST = 8, 1
"""Ticks between inputs."""
_MOST_INPUTS = 2000


class Placement(NamedTuple):
    shape: str
    hold: int
    """Presses of that key: in a tray there can be several."""
    spot: Spot
    cells: list[Point]
    spin: int | None = None
    """Its kind. None where it makes no difference."""
    colors: tuple[str, ...] = ()
    """Of `cells`."""
    places: int = 1
    """How many the piece had to choose from."""
    specials: tuple[Special | None, ...] = ()
    """Of `cells`; or nothing, if all are plain."""


def placement_of(piece: Piece, state: int, corner: int) -> Placement:
    form = piece.form
    y, x = divmod(corner, form.grid.stride)
    own = form.poses[state].cells
    order = sorted(range(len(own)), key=lambda number: own[number][::-1])
    cells = [(x + own[number][0], y + own[number][1]) for number in order]
    colors = tuple(piece.colors[number] for number in order)
    specials = piece.specials and tuple(piece.specials[number] for number in order)
    return Placement(form.shape.name, 0, Spot(state, x, y), cells, None, colors, 1, specials)


def inputs_for(start: Match, moves: list[Placement], watchable: bool) -> Recording | None:
    """Both paces are tried, so `watchable` only says which one is preferred."""
    for pace in (_WATCHABLE, _QUICKEST) if watchable else (_QUICKEST, _WATCHABLE):
        match = start.copy()
        match.release_all(0)
        game = match.games[0]
        are_made = all(game.end or _make(match, move, pace) for move in moves)
        if are_made and game.end and game.end.won:
            return Recording.of(match)
    return None


def _make(match: Match, move: Placement, pace: int) -> bool:
    game = match.games[0]
    play, pieces = game.play, game.play.tally.pieces

    def tap(action: Action, wait: int) -> None:
        for one in taps(action):
            match.apply(0, *one)
        for _ in range(wait):
            if game.in_control and play.tally.pieces == pieces:
                match.tick()

    for _ in range(move.hold):
        tap(Action.HOLD, pace)
    legs, expected = [], None
    for _ in range(_MOST_INPUTS):
        if play.tally.pieces > pieces or not play.piece:
            break
        if play.spot != expected:  # At the start, and whenever gravity has moved the piece.
            try:
                legs = route_from(play, move.spot, move.spin)
            except ValueError:
                return False
        if not legs:
            expected = play.spot
            tap(Action.DROP, 1)
        elif legs[0].action is Action.DOWN and play.y - 1 > legs[0].to.y:
            expected = play.spot._replace(y=play.y - 1)
            tap(Action.DOWN, min(2, pace))
        else:
            action, expected = legs.pop(0)
            tap(action, pace)
    while game.step:
        match.tick()
    for _ in range(2 * pace if pace > 1 and not game.speed_level else 0):
        match.tick()
    return play.tally.pieces > pieces
