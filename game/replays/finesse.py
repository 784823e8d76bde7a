"""The fewest presses that bring any shape over its place."""

from collections.abc import Iterator
from functools import lru_cache

from game.engine.board.grid import Point
from game.engine.pieces.kicks import ANTICLOCKWISE, CLOCKWISE, FLIP, HALF, auto_kicks, listed_kicks
from game.engine.pieces.placement import Form
from game.engine.rules.lock import Lock
from game.engine.rules.rules import Rules

_Place = tuple[int, int]
"""A state and a column."""


def _turn(form: Form, state: int, direction: int) -> tuple[int, list[Point]]:
    """As `Form.kicks`, but without their passages. Those take long to work out for a large
    shape, and in an empty well all are open."""
    after, shape = form.state_after(state, direction), form.shape
    rotates = after != state and direction != FLIP and shape.turn == "rotate"
    if not rotates or listed_kicks(shape, state % 4, after % 4) is not None:
        return after, [(kick.dx, kick.dy) for kick in form.kicks(state, direction)[1]]
    old, new = form.poses[state], form.poses[after]
    dx, dy = new.left - old.left, new.bottom - old.bottom
    return after, [(dx + x, dy + y) for x, y in auto_kicks(old, new, direction, form.turning)]


def _after_one_press(
    form: Form, turns: list[tuple[int, list[Point]]], state: int, x: int
) -> Iterator[_Place]:
    """A tap, a shift to the wall or one of that state's turns."""
    last = form.last_columns[state]
    yield from ((state, to) for to in (x - 1, x + 1, 0, last) if 0 <= to <= last)
    for after, kicks in turns:
        for dx, dy in kicks:
            if form.fits(0, after, x + dx, form.spawn.y + dy):
                yield after, x + dx
                break


@lru_cache(maxsize=1024)
def _presses(form: Form, turns: tuple[int, ...]) -> dict[_Place, int]:
    """From the entry of an empty well."""
    waiting = [(form.spawn.state, form.spawn.x)]
    presses = dict.fromkeys(waiting, 0)
    by_state = [[_turn(form, state, one) for one in turns] for state in range(len(form.poses))]
    for place in waiting:
        for reached in _after_one_press(form, by_state[place[0]], *place):
            if reached not in presses:
                presses[reached] = presses[place] + 1
                waiting.append(reached)
    return presses


def _is_under_cover(lock: Lock) -> bool:
    board = lock.chain.steps[0].board if lock.chain.steps else lock.chain.board
    grid, others = board.grid, board.solid & ~lock.cells
    return any(lock.cells << rows * grid.stride & others for rows in range(1, grid.top(others)))


def fewest_presses(lock: Lock, rules: Rules, minds_colors: bool) -> int | None:
    """Moves and turns, by any way that looks the same. None for a tuck or a spin."""
    piece, form = lock.piece, lock.piece.form
    if lock.is_spin or _is_under_cover(lock):
        return None
    corner = lock.cells.bit_length() - form.masks[lock.state].bit_length()
    presses = _presses(
        form, (CLOCKWISE, ANTICLOCKWISE, *[HALF] * rules.half_turn, *[FLIP] * rules.flip)
    )

    def look(state: int) -> object:
        cells = piece.parts(state) if minds_colors else form.masks[state]
        return cells, piece.specials and piece.special_parts(state)

    alike = (state for state in range(len(form.poses)) if look(state) == look(lock.state))
    places = ((state, corner % form.grid.stride) for state in alike)
    return min((presses[place] for place in places if place in presses), default=None)
