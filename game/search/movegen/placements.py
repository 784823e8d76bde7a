"""Every placement that a player can reach, as at level 0 or under instant fall.

The corners at which a state fits form one integer, so each move and each kick is tried for
all positions at once.
"""

from functools import lru_cache

from game.engine.board.grid import few_indices, indices
from game.engine.pieces.kick_paths import KickPath
from game.engine.pieces.kicks import ANTICLOCKWISE, CLOCKWISE, FLIP, HALF
from game.engine.pieces.placement import Form, Piece, Spot
from game.engine.pieces.spins import NO_SPIN
from game.engine.rules.rules import Rules
from game.engine.slots import slotted


@slotted
class _Kick:
    sources: int
    """The corners from which it stays between the walls."""
    shift: int
    passage: KickPath | None
    ending: int


_BY_FLIP, _BY_TURN, _BY_LAST_KICK = _ENDINGS = range(3)
_Endings = list[list[int]]
"""For each way of getting there, and each state, the corners at which a turn or a flip ends."""

_LARGEST_SHAPE = 12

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
                ending = _BY_LAST_KICK if kick.is_last_of_five else _BY_TURN
                shift = kick.dy * grid.stride + dx
                usable.append(
                    _Kick(sources, shift, kick.passage, _BY_FLIP if way == FLIP else ending)
                )
        turns.append((way, after, usable))
    return turns


def _with_open_passage(corners: int, filled: int, passage: KickPath) -> int:
    # A box that starts after the last filled cell is empty.
    for at in indices(corners & (1 << filled.bit_length() + passage.corner) - 1):
        if not passage.is_open(filled, at):
            corners ^= 1 << at
    return corners


def _sunk(corners: int, room: int, stride: int) -> int:
    """Where they come to rest."""
    in_the_air = room << stride
    while falling := corners & in_the_air:
        corners = corners ^ falling | falling >> stride
    return corners


def _spread(
    form: Form,
    filled: int,
    free: list[int],
    seeds: list[int],
    ways: tuple[int, ...],
    keep: int,
    endings: _Endings | None = None,
    instant: bool = False,
) -> list[int]:
    """All corners that moves and turns lead to from `seeds`, without leaving `keep`."""
    stride = form.grid.stride
    reached = [0] * len(free)
    while any(seeds):
        for state, front in enumerate(seeds):
            seeds[state] = 0
            unvisited = before = free[state] & keep & ~reached[state]
            if instant:
                room = free[state]
                while front := _sunk(front & room, room, stride) & unvisited:
                    unvisited ^= front
                    front = front << 1 | front >> 1
            elif not (front := front & unvisited):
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
                        waiting ^= fits
                        fits = fits << shift if shift > 0 else fits >> -shift
                        turned |= fits
                        if endings:
                            endings[kick.ending][after] |= fits
                        if not waiting:
                            break
                if waiting:
                    blocked |= waiting
                seeds[after] |= turned & ~reached[after]
    return reached


@lru_cache(maxsize=2048)
def _open_corners(form: Form) -> list[int]:
    return [form.corners_below(state, row + 1) for state, row in enumerate(form.ceilings)]


def _seed(form: Form, spot: Spot) -> list[int]:
    seeds = [0] * len(form.poses)
    seeds[spot.state] = form.grid.bit(spot.x, spot.y)
    return seeds


@lru_cache(maxsize=8192)
def _above(form: Form, start: Spot, row: int, ways: tuple[int, ...]) -> list[int]:
    """What can be reached without going under `row`: the same for every stack that low."""
    keep = -1 << row * form.grid.stride
    return _spread(form, 0, _open_corners(form), _seed(form, start), ways, keep)


@lru_cache(maxsize=2048)
def open_row(form: Form, ways: tuple[int, ...]) -> int:
    """Over a stack of up to so many rows, it can be brought to every state and column, and
    dropped from there. It is -1 if there is no such row."""
    if not (start := form.entry(0)):
        return -1
    for row in range(start.y, max(-1, start.y - 2 * _LARGEST_SHAPE), -1):
        reached = enumerate(_above(form, start, row, ways))
        if all(not form.corners_below(n, 1) << row * form.grid.stride & ~own for n, own in reached):
            return row
    return -1


def _resting(
    form: Form, filled: int, rules: Rules, start: Spot, endings: _Endings | None, instant: bool
) -> tuple[list[int], list[int], list[int]]:
    """For each state: where the piece can come to rest, where it can be, and where it fits."""
    free = [
        corners & ~form.blocked_corners(filled, state)
        for state, corners in enumerate(_open_corners(form))
    ]
    stride, top = form.grid.stride, form.grid.top(filled)
    ways = directions(rules)
    is_above = top <= start.y and not instant
    seeds = _above(form, start, top, ways).copy() if is_above else _seed(form, start)
    reached = _spread(form, filled, free, seeds, ways, -1, endings, instant)
    resting = [corners & ~(room << stride) for corners, room in zip(reached, free, strict=True)]
    return resting, reached, free


def without_twins(piece: Piece, found: list[int]) -> list[int]:
    for state, earlier in _twins(piece):
        found[state] &= ~found[earlier]
    return found


def landings(
    piece: Piece, filled: int, rules: Rules, start: Spot | None = None, instant: bool = False
) -> list[int]:
    """For each state, the corners at which the piece can lock. Placements that give the same
    cells, colours and specials are listed under one state only. `filled` includes the walls.
    With `instant`, the piece is on the stack before and after every key."""
    form = piece.form
    if rules.hovers:
        found = [form.corners_inside(filled, state) for state in range(len(form.poses))]
    elif start := start or form.entry(filled):
        found = _resting(form, filled, rules, start, None, instant)[0]
    else:
        return []
    return without_twins(piece, found)


def landings_by_spin(
    piece: Piece,
    filled: int,
    rules: Rules,
    start: Spot | None = None,
    spin: int = NO_SPIN,
    instant: bool = False,
) -> list[list[int]]:
    """The `landings` that are no spin, a spin and a mini; one can be under several of these.
    `spin` is what locking at `start` would be now."""
    form, grid = piece.form, piece.form.grid
    none = [0] * len(form.poses)
    found = [none, none.copy(), none.copy()]
    if rules.hovers or not (start := start or form.entry(filled)):
        return [landings(piece, filled, rules, start), *found[1:]]
    stride, endings = grid.stride, [none.copy() for _ in _ENDINGS]
    resting, reached, free = _resting(form, filled, rules, start, endings, instant)
    here = grid.bit(start.x, start.y)
    by_state = zip(resting, reached, free, *endings, strict=True)
    for state, (corners, visited, room, flipped, by_turn, by_last_kick) in enumerate(by_state):
        own = here if state == start.state else 0
        turned = by_turn | by_last_kick
        moved = flipped | visited << 1 | visited >> 1 | visited >> stride
        if instant:
            moved = _sunk((moved | (turned | own) & room << stride) & room, room, stride)
        spots = corners & turned & _tight_corners(form, filled, rules, state, room)
        found[NO_SPIN][state] = corners & (moved | turned ^ spots)
        found[spin][state] |= corners & own
        for at in few_indices(spots) if spots else ():
            spot = Spot(state, at % stride, at // stride)
            for is_last, ends in enumerate((by_turn, by_last_kick)):
                if ends >> at & 1:
                    found[form.spin_at(rules.spin, filled, spot, bool(is_last))][state] |= 1 << at
    return [without_twins(piece, own) if any(own) else own for own in found]


def _tight_corners(form: Form, filled: int, rules: Rules, state: int, room: int) -> int:
    """No turn that ends elsewhere is a spin."""
    grid, stride = form.grid, form.grid.stride
    tight = form.blocked_corners(filled, state) >> stride & ~(room << 1 | room >> 1)
    if rules.spin != "immobile" and (corners := form.t_corners[state]):
        under = 2 * stride
        solid = ((filled | grid.guard) + 1 << under) - 1
        a, b, c, d = (solid >> under + y * stride + x for pair in corners for x, y in pair)
        tight |= a & b & (c | d) | c & d & (a | b)
    return tight


@lru_cache(maxsize=4096)
def _twins(piece: Piece) -> list[tuple[int, int]]:
    states = range(len(piece.form.poses))
    return [(b, a) for b in states for a in range(b) if piece.is_alike(a, b)]
