"""Cells of a starting board that clear or react at the first lock, without the player's help."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.engine.board.board import Board, Slide
from game.engine.rules.clears import without_hidden
from game.engine.rules.level import Level
from game.engine.rules.reactions.passes import Pass
from game.engine.rules.reactions.reaction import FIRST_LOCK
from game.engine.rules.reactions.reaction_set import PassPlan
from game.engine.rules.rules import Rules
from game.formats.checks.sizes import place_of
from game.formats.problems import Problem, warning

_MOST_EFFORT = 20_000
"""For each pass. Only the first event matters, so a restless board costs no more than another."""


class ReadyCells(NamedTuple):
    cells: int = 0
    """Where they are drawn."""
    clear: bool = False
    """Otherwise a reaction changes them."""
    fall_first: bool = False


def _before(cells: int, slides: Sequence[Slide], stride: int) -> int:
    earlier = 0
    for moving, down, left in slides:
        arrived = cells & moving >> (shift := down * stride + left)
        earlier, cells = earlier | arrived << shift, cells ^ arrived
    return earlier | cells


def _pass(board: Board, rules: Rules, when: str, found: int = 0) -> tuple[int, int]:
    """The cells that it clears, and those that it changes or that set off a change."""
    if not rules.reactions:
        return found, 0
    program = rules.reactions.program(board.grid, rules.hidden_rows, rules.specials)
    plan: PassPlan = getattr(program, when)
    one = Pass(board, program, found, _MOST_EFFORT)
    one.run([pattern for pattern in plan.patterns if FIRST_LOCK.is_due(pattern.reaction)])
    changed = one.altered & board.filled
    for firing in one.firings if one.altered and not changed else ():
        changed |= firing.found & board.filled
    return one.marked, changed


def ready_cells(board: Board, rules: Rules) -> ReadyCells:
    """Changes that come with every turn, such as a countdown, are meant and do not count."""
    if not board.filled:
        return ReadyCells()
    falls: list[Sequence[Slide]] = []
    cleared, changed = _pass(board, rules, "at_lock")
    if not (cleared or changed):
        for movement in rules.gravity_traits.movements if rules.falls_after_lock else ():
            if slides := movement(board):
                falls.insert(0, slides)
                board = board.after(slides)
        seen = without_hidden(board, rules.hidden_rows) if rules.hidden_rows else board
        found, count = rules.clear_traits.find(seen, rules)
        cleared, changed = _pass(board, rules, "at_rest", found & seen.filled if count else 0)
    if not (cleared or changed):
        cleared = _pass(board, rules, "at_turn")[0]
    cells = drawn = cleared or changed
    for fall in falls:
        drawn = _before(drawn, fall, board.grid.stride)
    return ReadyCells(drawn, bool(cleared), drawn != cells)


def _span(noun: str, places: Sequence[int]) -> str:
    low, high = min(places) + 1, max(places) + 1
    return f"{noun} {low}" if low == high else f"{noun}s {low} to {high}"


def ready_problems(level: Level) -> Iterator[Problem]:
    board = level.board
    cells, clear, fall_first = ready_cells(board, level.rules)
    if not cells:
        return
    xs, ys = zip(*board.grid.points(cells), strict=True)
    some = f"{len(xs):,} cells" if xs[1:] else "a cell"
    where = f"{_span('column', xs)}, {_span('row', ys)} from the floor"
    event = "fall and " * fall_first + ("clear" if clear else "react")
    however = "unless the piece is in the way" if fall_first else "whatever the player does"
    cause = f"{some} will {event} when the first piece lands, {however} ({where})"
    yield warning(place_of(board, cells), cause)
