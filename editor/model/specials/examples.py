"""Small boards that show what a reaction does."""

from collections.abc import Iterator
from itertools import product
from math import lcm
from typing import NamedTuple

from editor.model.specials.shelf import ShelfEntry
from game.engine.board.board import Board, Slide
from game.engine.board.grid import Point, grid_of
from game.engine.board.palette import INERT_COLOR, MATCH_COLORS
from game.engine.board.specials import PLAIN, Special, by_name
from game.engine.rules.chain import resolve
from game.engine.rules.reaction_chain import MOST_EFFORT
from game.engine.rules.reactions.passes import Pass
from game.engine.rules.reactions.reaction import (
    CELL,
    EMPTY,
    NEW,
    REST,
    SPARE,
    TURN,
    WALL,
    LockTime,
    Reaction,
    Test,
)
from game.engine.rules.reactions.reaction_set import ReactionSet
from game.engine.rules.steps import Chain, Clear, Fall, Reacted, Step
from game.formats.model.board import to_board
from game.formats.model.rules import to_rules

_LEAST_SIDE = 5
_TURNS_SHOWN = 3


class Example(NamedTuple):
    chain: Chain
    gravity: str = "block"
    clearing: int = 0
    """The cells that are about to clear as it begins."""


def shelf_example(entry: ShelfEntry) -> Example:
    rules, (rows, legend) = to_rules(entry.rules), (entry.example.rows, entry.example.legend)
    grid = grid_of(len(rows[0]), len(rows))
    board = to_board(rows, legend, grid, specials=by_name(rules.specials))
    piece = sum(cells for char, cells in board.marks.items() if legend[char].piece)
    down, stack = 0, board.filled ^ piece
    while not ((low := piece >> down * grid.stride) & grid.floor or low >> grid.stride & stack):
        down += 1
    slides = [Slide(piece, down)]
    steps: list[Step] = [Fall(board, slides)]
    board, moment = board.after(slides), LockTime(lcm(*(one.every for one in rules.reactions)))
    for _ in range(_TURNS_SHOWN if any(one.when == TURN for one in rules.reactions) else 1):
        board, more, *_ = resolve(board, rules, moment=moment)
        steps += more
    return Example(Chain(board, steps, []), rules.gravity)


class _Scene:
    """A board on which the picture matches, with cells wherever it would do something."""

    def __init__(self, reaction: Reaction, specials: tuple[Special, ...]) -> None:
        self._reaction, self._named = reaction, by_name(specials)
        wide, high = len(reaction.find[0]), len(reaction.find)
        reach = max(wide, high) - 1 if reaction.turns == "all" else 0
        self._left = max(min(reach, 2), (_LEAST_SIDE + 1 - wide) // 2, 1)
        self._under = max(min(reach, 2), (_LEAST_SIDE + 1 - high) // 2, 1)
        self.board, self.marked = Board.empty(wide + 2 * self._left, high + 2 * self._under), 0
        also = reaction.also
        tests = [*reaction.tests, *filter(None, [also and also.test])]
        self._color = next((t.color for t in tests if t.same_color and t.color), MATCH_COLORS[0])
        named = {
            self._color,
            *(one.color for one in tests),
            *(one.color for one in reaction.changes),
        }
        self._others = [one for one in MATCH_COLORS[1:] if one not in named][:3] or [INERT_COLOR]
        lists = [set(test.specials) for test in tests if test.same_special and test.specials]
        self._shared = self._fittest(set.intersection(*lists) if lists else set(), Test())

    def _fittest(self, names: set[str], test: Test) -> str:
        """The first of them that suits the test."""
        is_live = test.same_color or test.inert is False
        own = [one for one in self._named.values() if one.name in names]
        return next((one.name for one in own if not (is_live and one.inert)), PLAIN)

    def _lay(self, at: Point, test: Test) -> None:
        board, (x, y) = self.board, at
        bit = board.grid.bit(x, y)
        if test.kind == WALL:
            self.board = board._replace(walls=board.walls | bit)
        elif test.kind != EMPTY:
            is_main = test.same_color or (test.specials and PLAIN not in test.specials)
            color = self._color if is_main else self._others[(x + 2 * y) % len(self._others)]
            board = board.painted({test.color or (INERT_COLOR if test.inert else color): bit})
            board = board._replace(inert=board.inert | bit * bool(test.inert))
            name = self._shared if test.same_special else self._fittest({*test.specials}, test)
            self.board = board.with_special(bit, self._named.get(name))
            self.marked |= bit * bool(test.clearing)

    def _places(self, is_bare: bool) -> Iterator[tuple[Point, Test]]:
        reaction, grid = self._reaction, self.board.grid
        also, high = reaction.also, len(reaction.find)
        drawn = {
            (self._left + x, self._under + high - 1 - y): pair
            for y, rows in enumerate(zip(reaction.find, reaction.make, strict=True))
            for x, pair in enumerate(zip(*rows, strict=True))
        }
        is_open = any(change.kind == NEW for change in reaction.changes)
        reaches = bool(also) or any(change and not test for test, change in drawn.values())
        for at in product(range(grid.width), range(grid.height)):
            test, change = drawn.get(at, (None, None))
            if change and change.kind == SPARE and (not test or test.kind == CELL):
                test = test or Test()
                yield at, test._replace(clearing=test.clearing is not False)
            elif test or (change and change.kind != NEW and not is_bare):
                yield at, test or Test()
            elif reaches and not (is_open or is_bare):
                is_sample = also and also.test and also.test.kind == CELL and not sum(at) % 2
                yield at, also.test if also and also.test and is_sample else Test()

    def laid(self, is_bare: bool = False) -> Board:
        for at, test in self._places(is_bare):
            self._lay(at, test)
        return self.board


def bare_board(reaction: Reaction, specials: tuple[Special, ...]) -> Board:
    """With only what its picture needs to match."""
    return _Scene(reaction, specials).laid(is_bare=True)


def reaction_example(reaction: Reaction, specials: tuple[Special, ...]) -> Example:
    """One pass of that reaction alone, on a board made from its own picture. Nothing falls."""
    scene = _Scene(reaction, specials)
    board = scene.laid()
    program = ReactionSet([reaction._replace(when=REST)]).program(board.grid, 0, specials)
    one = Pass(board, program, scene.marked, MOST_EFFORT)
    one.run(program.at_rest.patterns)
    after, steps = one.result(), list[Step]()
    if one.firings:
        spared = scene.marked & ~one.marked
        steps.append(Reacted(board, after, REST, one.firings, one.altered, spared, 0))
    if one.marked:
        steps.append(Clear(after, one.marked, 1, 1, 0, one.marked & ~one.by_rule))
    return Example(Chain(after.without(one.marked), steps, []), clearing=scene.marked)
