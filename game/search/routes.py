"""The inputs that take a piece to a placement."""

from collections import deque
from typing import NamedTuple

from game.engine.inputs import TURNS, Action
from game.engine.placement import Piece, Spot
from game.engine.records import from_fields
from game.engine.rules import Rules
from game.search.reach import directions

_ACTION_OF = {direction: action for action, direction in TURNS.items()}
_TURN_ORDERS = ((), (1,), (-1,), (2,), (1, 1), (-1, -1), (1, 1, 1), (-1, -1, -1))
_STEPS_SIDEWAYS = ((Action.LEFT, -1), (Action.RIGHT, 1))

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


def route(piece: Piece, filled: int, rules: Rules, start: Spot, target: Spot) -> list[Leg]:
    """Moves after which a hard drop gives the cells and colours of `target`."""
    if rules.hovers:
        return _hovering(piece, start, target)
    legs = _straight(piece, filled, rules, start, target)
    if legs is None:
        legs = _searched(piece, filled, rules, start, target, row_by_row=False)
    if legs is None:
        legs = _searched(piece, filled, rules, start, target, row_by_row=True)
    if legs is None:
        raise ValueError(f"{target} cannot be reached from {start}")
    return legs


def _arrives(piece: Piece, filled: int, spot: Spot, target: Spot) -> bool:
    return (
        spot.x == target.x
        and piece.parts(spot.state) == piece.parts(target.state)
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


def _straight(
    piece: Piece, filled: int, rules: Rules, start: Spot, target: Spot
) -> list[Leg] | None:
    """Turn, slide, drop: the way to most placements."""
    form, wanted = piece.form, piece.parts(target.state)
    for order in _TURN_ORDERS:
        state = (start.state + sum(order)) % len(form.poses)
        if piece.parts(state) != wanted or (2 in order and not rules.half_turn):
            continue
        legs, spot = [], start
        for direction in order:
            if leg := _turn(piece, filled, spot, direction):
                legs.append(leg)
                spot = leg.to
        slide = _slide(spot, target.x)
        end = slide[-1].to if slide else spot
        if all(form.fits(filled, *to) for _, to in slide) and _arrives(piece, filled, end, target):
            return legs + slide
    return None


def _searched(
    piece: Piece, filled: int, rules: Rules, start: Spot, target: Spot, row_by_row: bool
) -> list[Leg] | None:
    """The fewest moves. Stopping in mid-air multiplies the positions, so it is tried last."""
    form, ways = piece.form, directions(rules)
    came_from: dict[_PlainSpot, tuple[_PlainSpot, Action] | None] = {start: None}
    waiting: deque[_PlainSpot] = deque([start])
    while waiting:
        state, x, y = place = waiting.popleft()
        if x == target.x and _arrives(piece, filled, Spot(*place), target):
            return _legs_to(place, came_from)
        moves = []
        for direction in ways:
            if turned := form.turned(filled, state, x, y, direction):
                after, kick = turned
                moves.append((_ACTION_OF[direction], (after, x + kick.dx, y + kick.dy)))
        for action, step in _STEPS_SIDEWAYS:
            if form.fits(filled, state, x + step, y):
                moves.append((action, (state, x + step, y)))
        if (landing := form.landing_row(filled, state, x, y)) < y:
            moves.append((Action.DOWN, (state, x, landing)))
            if row_by_row:
                moves.append((Action.DOWN, (state, x, y - 1)))
        for action, to in moves:
            if to not in came_from:
                came_from[to] = place, action
                waiting.append(to)
    return None


def _legs_to(
    place: _PlainSpot, came_from: dict[_PlainSpot, tuple[_PlainSpot, Action] | None]
) -> list[Leg]:
    legs = []
    while step := came_from[place]:
        legs.append(Leg(step[1], Spot(*place)))
        place = step[0]
    return legs[::-1]


def _hovering(piece: Piece, spot: Spot, target: Spot) -> list[Leg]:
    legs = []
    while spot.state != target.state:
        turned = piece.form.turned_overhead(*spot, 1)
        assert turned
        state, kick = turned
        spot = Spot(state, spot.x + kick.dx, spot.y + kick.dy)
        legs.append(Leg(Action.CLOCKWISE, spot))
    legs += _slide(spot, target.x)
    legs += [Leg(Action.UP, target._replace(y=y + 1)) for y in range(spot.y, target.y)]
    if target.y < spot.y:
        legs.append(Leg(Action.DOWN, target))
    return legs
