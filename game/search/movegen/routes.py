"""The inputs that take a piece to a placement."""

from collections import deque
from collections.abc import Callable
from functools import lru_cache, partial, reduce
from typing import NamedTuple

from game.engine.inputs import TURNS, Action
from game.engine.pieces.kicks import FLIP, HALF
from game.engine.pieces.placement import Form, Piece, Spot
from game.engine.pieces.spins import NO_SPIN
from game.engine.play.play import Play
from game.engine.rules.rules import Rules
from game.engine.slots import from_fields
from game.search.movegen.placements import DOUBLE, directions

_ACTION_OF = {direction: action for action, direction in TURNS.items()}
_TURN_ORDERS = ((), (1,), (-1,), (2,), (1, 1), (-1, -1), (1, 1, 1), (-1, -1, -1))
_FLIPPED_ORDERS = (*_TURN_ORDERS, *((FLIP, *order) for order in _TURN_ORDERS))
_STEPS_SIDEWAYS = ((Action.LEFT, -1), (Action.RIGHT, 1))

_TO_THE_STACK, _ROW_BY_ROW, _INSTANT = range(3)
"""How a piece comes down."""

_PlainSpot = tuple[int, int, int]
"""A `Spot` as a plain tuple, which is several times quicker to make."""


class Leg(NamedTuple):
    """One action, and where it leads. A `DOWN` is repeated until the piece is there."""

    action: Action
    to: Spot


def actions_of(start: Spot, legs: list[Leg]) -> list[Action]:
    """The taps of a route, without the hard drop."""
    actions = []
    for action, to in legs:
        actions += [action] * (start.y - to.y if action is Action.DOWN else 1)
        start = to
    return actions


def route(
    piece: Piece,
    filled: int,
    rules: Rules,
    start: Spot,
    target: Spot,
    spin: int | None = None,
    instant: bool = False,
) -> list[Leg]:
    """Moves after which a hard drop gives the cells, colours and specials of `target`, and that
    kind of `spin`; a piece that is there already is moved to make one. With `instant`, the piece
    is on the stack before and after every key, and each leg ends there."""
    form = piece.form
    if rules.hovers:
        return [*_hovering(form, start, target)]
    if spin is not None and not form.spin_at(rules.spin, filled, target, by_last_kick=True):
        spin = None
    if instant:
        start = start._replace(y=form.landing_row(filled, *start))
    elif not spin and (legs := _straight(piece, filled, rules, start, target)) is not None:
        falls = (legs[-1].to if legs else start).y > target.y
        if spin is None or falls:
            return legs
    for descent in (_INSTANT,) if instant else (_TO_THE_STACK, _ROW_BY_ROW):
        if (legs := _searched(piece, filled, rules, start, target, descent, spin)) is not None:
            return legs
    raise ValueError(f"{target} cannot be reached from {start}")  # not shown


def route_from(play: Play, target: Spot, spin: int | None, instant: bool = False) -> list[Leg]:
    piece = play.piece
    assert piece
    is_there = not play.hovers and _arrives(piece, play.solid, play.spot, target)
    if is_there and spin == (play.spin if play.y == target.y else NO_SPIN):
        return []
    return route(piece, play.solid, play.rules, play.spot, target, spin, instant)


def _arrives(piece: Piece, filled: int, spot: Spot, target: Spot) -> bool:
    return (
        spot.x == target.x
        and piece.is_alike(spot.state, target.state)
        and piece.form.landing_row(filled, *spot) == target.y
    )


def _turn(piece: Piece, filled: int, spot: Spot, direction: int) -> Leg | None:
    turned = piece.form.turned(filled, *spot, direction)
    if not turned:
        return None
    state, kick = turned
    return Leg(_ACTION_OF[direction], Spot(state, spot.x + kick.dx, spot.y + kick.dy))


def _slide(start: Spot, x: int) -> list[Leg]:
    action, step = (Action.RIGHT, 1) if x > start.x else (Action.LEFT, -1)
    spots = (from_fields(Spot, (start.state, n + step, start.y)) for n in range(start.x, x, step))
    return [from_fields(Leg, (action, spot)) for spot in spots]


@lru_cache(maxsize=4096)
def _state_after(form: Form, state: int, directions: tuple[int, ...]) -> int:
    return reduce(form.state_after, directions, state)


def _straight(
    piece: Piece, filled: int, rules: Rules, start: Spot, target: Spot
) -> list[Leg] | None:
    """Turn, slide, drop: the way to most placements."""
    form = piece.form
    for order in _FLIPPED_ORDERS if rules.flip else _TURN_ORDERS:
        state = _state_after(form, start.state, order)
        if not piece.is_alike(state, target.state) or (2 in order and not rules.half_turn):
            continue
        legs, spot = [], start
        for direction in order:
            if leg := _turn(piece, filled, spot, direction):
                legs.append(leg)
                spot = leg.to
            elif rules.double_turn:  # A blocked turn is remembered, and changes the next.
                return None
        slide = _slide(spot, target.x)
        end = slide[-1].to if slide else spot
        if all(form.fits(filled, *to) for _, to in slide) and _arrives(piece, filled, end, target):
            return legs + slide
    return None


_Move = tuple[tuple[Action, ...], _PlainSpot]
"""One press, or the two of a half turn in a shaft, and where they lead."""


def _turning_moves(
    form: Form, filled: int, place: _PlainSpot, ways: tuple[int, ...]
) -> list[_Move]:
    moves: list[_Move] = []
    blocked: tuple[Action, ...] = ()
    for way in ways:
        presses = blocked * 2 if way == DOUBLE else (_ACTION_OF[way],)
        if presses and (turned := form.turned(filled, *place, HALF if way == DOUBLE else way)):
            after, kick = turned
            moves.append((presses, (after, place[1] + kick.dx, place[2] + kick.dy)))
        else:
            blocked = presses[:1]
    return moves


def _spin_of(form: Form, filled: int, rules: Rules, place: _PlainSpot, move: _Move) -> int:
    """What locking after that move would be, if the piece does not fall."""
    presses, to = move
    if presses[0] not in TURNS or presses[0] is Action.FLIP:
        return NO_SPIN
    turned = form.turned(filled, *place, HALF if len(presses) > 1 else TURNS[presses[0]])
    assert turned
    return form.spin_at(rules.spin, filled, Spot(*to), turned[1].is_last_of_five)


def _searched(
    piece: Piece,
    filled: int,
    rules: Rules,
    start: Spot,
    target: Spot,
    descent: int,
    spin: int | None,
) -> list[Leg] | None:
    """The fewest moves. Stopping in mid-air multiplies the positions, so it is tried last."""
    form, ways = piece.form, directions(rules)
    came_from: dict[_PlainSpot, _Move | None] = {start: None}
    waiting: deque[_PlainSpot] = deque([start])
    while waiting:
        state, x, y = place = waiting.popleft()
        if spin is None and x == target.x and _arrives(piece, filled, Spot(*place), target):
            return _legs_to(place, came_from)
        moves = _turning_moves(form, filled, place, ways)
        for action, step in _STEPS_SIDEWAYS:
            if form.fits(filled, state, x + step, y):
                moves.append(((action,), (state, x + step, y)))
        if (landing := form.landing_row(filled, state, x, y)) < y:
            moves.append(((Action.DOWN,), (state, x, landing)))
            if descent == _ROW_BY_ROW:
                moves.append(((Action.DOWN,), (state, x, y - 1)))
        for move in moves:
            presses, to = move
            if descent == _INSTANT:
                to = to[0], to[1], form.landing_row(filled, *to)
            if spin is not None and _arrives(piece, filled, Spot(*to), target):
                rests = move[1][2] == target.y
                if spin == (_spin_of(form, filled, rules, place, move) if rests else NO_SPIN):
                    return _legs_to(place, came_from) + _legs_of(presses, place, to)
            if to not in came_from:
                came_from[to] = presses, place
                waiting.append(to)
    return None


def routes_in_the_air(
    form: Form, rules: Rules, start: Spot
) -> tuple[dict[tuple[int, int], Spot], Callable[[Spot], list[Leg]]]:
    """In an empty well, by turns and steps alone: the nearest spot for each state and column, and
    a function that gives the way there."""
    ways, nearest = directions(rules), {start[:2]: start}
    came_from: dict[_PlainSpot, _Move | None] = {start: None}
    waiting = deque([start])
    while waiting:
        state, x, y = place = waiting.popleft()
        moves = _turning_moves(form, 0, place, ways)
        moves += [((action,), (state, x + step, y)) for action, step in _STEPS_SIDEWAYS]
        for presses, to in moves:
            if to[:2] not in nearest and form.fits(0, *to):
                came_from[to], nearest[to[:2]] = (presses, place), Spot(*to)
                waiting.append(Spot(*to))
    return nearest, partial(_legs_to, came_from=came_from)


def _legs_of(presses: tuple[Action, ...], before: _PlainSpot, after: _PlainSpot) -> list[Leg]:
    return [*(Leg(one, Spot(*before)) for one in presses[:-1]), Leg(presses[-1], Spot(*after))]


def _legs_to(place: _PlainSpot, came_from: dict[_PlainSpot, _Move | None]) -> list[Leg]:
    legs: list[Leg] = []
    while step := came_from[place]:
        legs[:0] = _legs_of(*step, place)
        place = step[1]
    return legs


@lru_cache(maxsize=2048)
def _hovering(form: Form, spot: Spot, target: Spot) -> list[Leg]:
    legs = []
    if form.is_mirrored(spot.state) != form.is_mirrored(target.state):
        spot = spot._replace(state=form.state_after(spot.state, FLIP))
        legs.append(Leg(Action.FLIP, spot))
    while spot.state != target.state:
        turned = form.turned_overhead(*spot, 1)
        assert turned
        state, kick = turned
        spot = Spot(state, spot.x + kick.dx, spot.y + kick.dy)
        legs.append(Leg(Action.CLOCKWISE, spot))
    legs += _slide(spot, target.x)
    legs += [Leg(Action.UP, target._replace(y=y + 1)) for y in range(spot.y, target.y)]
    if target.y < spot.y:
        legs.append(Leg(Action.DOWN, target))
    return legs
