"""Every placement that a player can reach, as at level 0.

The corners at which a state fits form one integer, so each move and each kick is tried for
all positions at once.
"""

from functools import lru_cache

from game.engine.board.grid import indices
from game.engine.pieces.kick_paths import KickPath
from game.engine.pieces.kicks import ANTICLOCKWISE, CLOCKWISE, FLIP, HALF
from game.engine.pieces.placement import Form, Piece, Spot
from game.engine.rules.rules import Rules
from game.engine.slots import slotted


@slotted
class _Kick:
    sources: int
    """The corners from which it stays between the walls."""
    shift: int
    passage: KickPath | None


DOUBLE = 3
"""Among the ways: a half turn where a quarter turn is blocked. It comes after those."""


def directions(rules: Rules) -> tuple[int, ...]:
    if not (rules.half_turn or rules.double_turn or rules.flip):
        return CLOCKWISE, ANTICLOCKWISE
    half = (HALF,) if rules.half_turn else (DOUBLE,) if rules.double_turn else ()
    return (CLOCKWISE, ANTICLOCKWISE, *half, *(FLIP,) * rules.flip)


@lru_cache(maxsize=8192)
def _turns(form: Form, state: int, ways: tuple[int, ...]) -> list[tuple[int, int, list[_Kick]]]:
    grid = form.grid
    turns = []
    for way in ways:
        after, kicks = form.kicks(state, HALF if way == DOUBLE else way)
        usable = []
        for kick in kicks:
            dx = kick.dx
            first, last = max(0, -dx), min(form.last_columns[state], form.last_columns[after] - dx)
            if first <= last:
                sources = grid.box(first, 0, last - first + 1, form.ceiling + 1)
                usable.append(_Kick(sources, kick.dy * grid.stride + dx, kick.passage))
        turns.append((way, after, usable))
    return turns


def _with_open_passage(corners: int, filled: int, passage: KickPath) -> int:
    # A box that starts after the last filled cell is empty.
    for at in indices(corners & (1 << filled.bit_length() + passage.corner) - 1):
        if not passage.is_open(filled, at):
            corners ^= 1 << at
    return corners


def _spread(
    form: Form,
    filled: int,
    free: list[int],
    seeds: list[int],
    ways: tuple[int, ...],
    keep: int,
    by_way: dict[bool, list[int]] | None = None,
) -> list[int]:
    """All corners that moves and turns lead to from `seeds`, without leaving `keep`. `by_way`
    gathers where turns end, under True, and where flips do."""
    stride = form.grid.stride
    reached = [0] * len(free)
    while any(seeds):
        for state, front in enumerate(seeds):
            seeds[state] = 0
            unvisited = before = free[state] & keep & ~reached[state]
            front &= unvisited
            if not front:
                continue
            while front:
                unvisited ^= front
                front = (front >> stride | front << 1 | front >> 1) & unvisited
            new = before ^ unvisited
            reached[state] |= new
            blocked = 0
            for way, after, kicks in _turns(form, state, ways):
                waiting, room, turned = blocked if way == DOUBLE else new, free[after], 0
                for kick in kicks:
                    shift = kick.shift
                    fits = waiting & kick.sources & (room >> shift if shift > 0 else room << -shift)
                    if fits and kick.passage:
                        fits = _with_open_passage(fits, filled, kick.passage)
                    if fits:
                        turned |= fits << shift if shift > 0 else fits >> -shift
                        waiting ^= fits
                        if not waiting:
                            break
                if waiting:
                    blocked |= waiting
                seeds[after] |= turned & ~reached[after]
                if by_way:
                    by_way[way != FLIP][after] |= turned
    return reached


@lru_cache(maxsize=2048)
def _open_corners(form: Form) -> list[int]:
    return [form.corners_below(state, form.ceiling + 1) for state in range(len(form.poses))]


def _seed(form: Form, spot: Spot) -> list[int]:
    seeds = [0] * len(form.poses)
    seeds[spot.state] = form.grid.bit(spot.x, spot.y)
    return seeds


@lru_cache(maxsize=8192)
def _above(form: Form, start: Spot, row: int, ways: tuple[int, ...]) -> list[int]:
    """What can be reached without going under `row`: the same for every stack that low."""
    keep = -1 << row * form.grid.stride
    return _spread(form, 0, _open_corners(form), _seed(form, start), ways, keep)


def _resting(
    form: Form, filled: int, rules: Rules, start: Spot, by_way: dict[bool, list[int]] | None = None
) -> tuple[list[int], list[int]]:
    """For each state, where the piece can come to rest, and where it fits at all."""
    free = [
        corners & ~form.blocked_corners(filled, state)
        for state, corners in enumerate(_open_corners(form))
    ]
    stride, top = form.grid.stride, form.grid.top(filled)
    ways = directions(rules)
    seeds = _above(form, start, top, ways).copy() if top <= start.y else _seed(form, start)
    reached = _spread(form, filled, free, seeds, ways, -1, by_way)
    return [corners & ~(room << stride) for corners, room in zip(reached, free, strict=True)], free


def without_twins(piece: Piece, found: list[int]) -> list[int]:
    for state, earlier in _twins(piece):
        found[state] &= ~found[earlier]
    return found


def landings(piece: Piece, filled: int, rules: Rules, start: Spot | None = None) -> list[int]:
    """For each state, the corners at which the piece can lock. Placements that give the same
    cells in the same colours are listed under one state only. `filled` includes the walls."""
    form = piece.form
    if rules.hovers:
        found = [form.corners_inside(filled, state) for state in range(len(form.poses))]
    elif start := start or form.entry(filled):
        found = _resting(form, filled, rules, start)[0]
    else:
        return []
    return without_twins(piece, found)


def arrivals(
    piece: Piece, filled: int, rules: Rules, start: Spot | None = None, has_turned: bool = False
) -> tuple[list[int], list[int]]:
    """The landings that are no spin, and those that are. One can be both.

    No move leads to a place from which the piece cannot move up, left or right. So it got there
    by a turn or a flip, or began there.
    """
    form, stride = piece.form, piece.form.grid.stride
    if rules.hovers or not (start := start or form.entry(filled)):
        return landings(piece, filled, rules, start), []
    by_way = {True: [0] * len(form.poses), False: [0] * len(form.poses)}
    by_way[has_turned] = _seed(form, start)
    resting, free = _resting(form, filled, rules, start, by_way)
    plain, spun = [], []
    for state, (corners, room) in enumerate(zip(resting, free, strict=True)):
        wedged = corners & form.blocked_corners(filled, state) >> stride & ~(room << 1 | room >> 1)
        plain.append(corners & (~wedged | by_way[False][state]))
        spun.append(wedged & by_way[True][state])
    return without_twins(piece, plain), without_twins(piece, spun)


@lru_cache(maxsize=4096)
def _twins(piece: Piece) -> list[tuple[int, int]]:
    states = range(len(piece.form.poses))
    return [(b, a) for b in states for a in range(b) if piece.is_alike(a, b)]
