"""The level from which puzzles are generated, and the documents of the finished puzzles."""

from math import isqrt
from string import ascii_letters, digits

from game.engine.board.board import Board
from game.engine.board.grid import few_indices
from game.engine.rules.goals import TO_EMPTY, TO_FILL
from game.formats import limits
from game.formats.completion import complete_level
from game.formats.model.board import BoardDoc, CellKind, to_rows
from game.formats.model.goal import GoalDoc
from game.formats.model.level import LevelDoc, queue_entry
from game.formats.model.level_parts import board_of, shapes_of
from game.formats.model.rules import RulesDoc
from game.formats.model.shape_set import ShapeSetDoc, to_shapes
from game.formats.model.suited_rules import FOR_TILING
from game.formats.play.solutions import to_solution
from game.puzzles.attempt import Puzzle

_FROM_THE_SOURCE = "name", "author", "shapes", "well", "rules", "look"
_CHARS = [*ascii_letters, *digits, *map(chr, range(0x4E00, 0x5000))]


def level_for(shapes: ShapeSetDoc) -> LevelDoc:
    """A small well, and colour rules for a set whose colours are all dealt at random."""
    dealt = [shape for shape in to_shapes(shapes) if shape.weight]
    largest = max(max(shape.size) for shape in dealt)
    rules = RulesDoc(hold=False, start_level=0)
    if is_colored := all(None in shape.colors for shape in dealt):
        match = max(4, *(len(shape.cells) for shape in dealt))
        rules = rules.changed(gravity="block", clear="groups", match=min(match, 6))
    level = LevelDoc(name=shapes.name, author=shapes.author, shapes=shapes, rules=rules)
    width = max(6, largest + (2 if is_colored else 3))
    return level.changed(well=level.well.changed(width=width, height=max(10, 2 * largest + 4)))


def template_of(source: ShapeSetDoc | LevelDoc) -> LevelDoc:
    """Its shapes, well, walls, rules, look and goal. A goal that cannot be met is replaced."""
    level = level_for(source) if isinstance(source, ShapeSetDoc) else source
    board = board_of(level)
    goal = level.goal
    if not all(
        one.traits.can_be_met and not one.traits.follows_outlines for one in level.conditions
    ):
        goal = GoalDoc(kind=TO_FILL if level.rules.clear_traits.never else TO_EMPTY)
    kept = {name: getattr(level, name) for name in _FROM_THE_SOURCE}
    return complete_level(
        LevelDoc().changed(**kept, goal=goal, board=board_doc(Board(board.grid, walls=board.walls)))
    )


def board_doc(board: Board) -> BoardDoc:
    """Of a board whose pieces are connected, and each of one colour."""
    grid = board.grid
    legend = {"=": CellKind(wall=True)} if board.walls else {}
    marks = {"=": board.walls} if board.walls else {}
    loose = [1 << at for at in few_indices(board.filled & ~sum(board.pieces))]
    for body in (*board.pieces, *loose):
        kind = CellKind(
            color=next(color for color, cells in board.colors.items() if cells & body),
            anchored=bool(board.anchored & body),
            inert=bool(board.inert & body),
            bond="touching" if body & (body - 1) else "none",
        )
        near = grid.around(body) if body & (body - 1) else 0
        alike = (char for char, own in legend.items() if own == kind and not marks[char] & near)
        char = next(alike, None) or next(char for char in _CHARS if char not in legend)
        legend[char], marks[char] = kind, marks.get(char, 0) | body
    rows = to_rows(Board(grid, marks=marks), grid.top(board.solid))
    return BoardDoc().changed(rows=tuple(rows), legend=legend)


def as_outline(level: LevelDoc) -> LevelDoc:
    """A tiling with walls in place of its cells, which plays the same."""
    board = board_of(level)
    return level.changed(board=board_doc(Board(board.grid, walls=board.solid)))


def for_tilings(level: LevelDoc, pieces: int) -> LevelDoc:
    """Its shapes, all on offer at once, in a well with room to spare."""
    dealt = [shape for shape in shapes_of(level) if shape.weight]
    area = pieces * max(len(shape.cells) for shape in dealt)
    side = max(isqrt(area * 3 // 2) + 1, limits.WELL_LEAST, *(max(shape.size) for shape in dealt))
    side = min(side, limits.WELL_WIDTH)
    rules = RulesDoc().changed(**FOR_TILING, hold=False, previews=0, flip=True, tray=pieces)
    well, goal = level.well.changed(width=side, height=side), GoalDoc(kind=TO_FILL)
    return level.changed(well=well, rules=rules, goal=goal, board=BoardDoc())


def puzzle_doc(template: LevelDoc, puzzle: Puzzle) -> LevelDoc:
    queue = (queue_entry(shape, own) for shape, own in puzzle.queue)
    level = template.changed(board=board_doc(puzzle.board), queue=tuple(queue))
    return level.changed(solution=to_solution(puzzle.recording))
