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
from game.language import listed, tr, trn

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


def _columns(xs: Sequence[int]) -> str:
    low, high = min(xs) + 1, max(xs) + 1
    if low == high:
        return tr("column {number}", number=low)
    return tr("columns {low} to {high}", low=low, high=high)


def _rows(ys: Sequence[int]) -> str:
    low, high = min(ys) + 1, max(ys) + 1
    if low == high:
        return tr("row {number} from the floor", number=low)
    return tr("rows {low} to {high} from the floor", low=low, high=high)


def _foretold(ready: ReadyCells, where: str) -> str:
    count = ready.cells.bit_count()
    if ready.fall_first and ready.clear:
        return trn(
            "a cell will fall and clear when the first piece lands, unless the piece is in "
            "the way ({where})",
            "{count} cells will fall and clear when the first piece lands, unless the piece"
            " is in the way ({where})",
            count,
            where=where,
        )
    if ready.fall_first:
        return trn(
            "a cell will fall and react when the first piece lands, unless the piece is in "
            "the way ({where})",
            "{count} cells will fall and react when the first piece lands, unless the piece"
            " is in the way ({where})",
            count,
            where=where,
        )
    if ready.clear:
        return trn(
            "a cell will clear when the first piece lands, whatever the player does ({where})",
            "{count} cells will clear when the first piece lands, whatever the player does "
            "({where})",
            count,
            where=where,
        )
    return trn(
        "a cell will react when the first piece lands, whatever the player does ({where})",
        "{count} cells will react when the first piece lands, whatever the player does ({where})",
        count,
        where=where,
    )


def ready_problems(level: Level) -> Iterator[Problem]:
    board = level.board
    ready = ready_cells(board, level.rules)
    if ready.cells:
        xs, ys = zip(*board.grid.points(ready.cells), strict=True)
        cause = _foretold(ready, listed([_columns(xs), _rows(ys)]))
        yield warning(place_of(board, ready.cells), cause)
