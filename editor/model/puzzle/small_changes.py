"""Small changes to a level that may shut out the solutions that its designer did not mean."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from editor.model.board.sketch import Chunk, Sketch
from editor.model.board.special_brush import with_special
from editor.model.drafts import reordered, spliced
from editor.model.puzzle.offers import entry_for
from game.engine.board.board import Board
from game.engine.board.palette import INERT_COLOR
from game.engine.board.specials import PLAIN
from game.engine.play.play import Play
from game.engine.rules.goals import GOALS
from game.engine.rules.level import Level
from game.formats import limits
from game.formats.model.board_letters import WALL, Look
from game.formats.model.goal import GoalDoc, as_goal
from game.formats.model.level import LevelDoc
from game.formats.model.level_parts import board_of
from game.formats.model.rules import to_rules
from game.search.movegen.line_inputs import Placement
from game.search.prover.spare_pieces import fixed_queue, queued
from game.search.prover.successors import Line
from game.text import numbers

_LONGEST_QUEUE, _MOST_PLACES = 16, 90
_RULES_OFF = {"half_turn": "half turns", "flip": "flipping", "double_turn": "turning in a shaft"}


class SmallChange(NamedTuple):
    label: str
    make: Callable[[], LevelDoc]
    kind: str
    """Changes of one kind differ only in where they are made."""
    skips: int | None = None
    """The move of the intended solution that it makes needless."""


def _to_queue(doc: LevelDoc, level: Level, played: Sequence[Line]) -> Iterator[SmallChange]:
    queue, rules = tuple(map(entry_for, fixed_queue(level))), doc.rules
    in_order = tuple(entry_for(queued(step.piece, bool(rules.sprinkle))) for step in played)
    if rules.hold or rules.tray:
        choice = "the tray" if rules.tray else "hold"
        label = f"Queue just the solution's pieces, and take {choice} away"
        fixed = partial(doc.changed, queue=in_order, rules=rules.changed(hold=False, tray=0))
        yield SmallChange(label, fixed, "order")
    if len(queue) > len(in_order):
        unused = numbers.counted(len(queue) - len(in_order), "piece")
        label = f"Take out the {unused} that the solution does not play"
        yield SmallChange(label, partial(doc.changed, queue=in_order), "unused")
    for at in range(1, min(len(queue), _LONGEST_QUEUE)):
        if queue[at] != queue[at - 1]:
            swapped = partial(doc.changed, queue=reordered(queue, at, at - 1))
            yield SmallChange(f"Swap pieces {at} and {at + 1}", swapped, f"swap {at}")
    for name, called in _RULES_OFF.items():
        if getattr(rules, name):
            without = partial(doc.changed, rules=rules.changed(**{name: False}))
            yield SmallChange(f"Turn {called} off", without, name)


def _to_goal(doc: LevelDoc, level: Level, end: Play) -> Iterator[SmallChange]:
    conditions = doc.conditions

    def asking(label: str, at: int, new: GoalDoc) -> SmallChange:
        goal = as_goal(spliced(conditions, at, 1, new))
        return SmallChange(label, partial(doc.changed, goal=goal), label)

    for at, (own, goal) in enumerate(zip(conditions, level.goals, strict=True)):
        if goal.traits.is_counted and not goal.exact:
            reached = goal.reached(end.tally.progress[at], end.board)
            if reached > limits.COUNT:
                continue
            if reached > goal.target:
                label = f"Ask for {numbers.number(reached)}, not {numbers.number(goal.target)}"
                yield asking(label, at, own.changed(count=reached))
            label = f"Ask for exactly {numbers.number(reached)}"
            yield asking(label, at, own.changed(count=reached, exact=True))
    asked, last = {own.kind for own in conditions}, len(conditions)
    chain, score = end.tally.longest_chain, end.tally.score
    for kind, traits in GOALS.items():
        if kind in asked or last >= limits.CONDITIONS:
            continue
        if traits.empties_board and not end.board.filled:
            yield asking("Also ask for an empty board", last, GoalDoc(kind=kind))
        if traits.counts_phases and chain > 1:
            label = f"Also ask for a chain of {chain}"
            yield asking(label, last, GoalDoc(kind=kind, count=chain, within="game"))
        if traits.reads == ("score",) and 0 < score < limits.COUNT:
            label = f"Also ask for exactly {numbers.counted(score, 'point')}"
            yield asking(label, last, GoalDoc(kind=kind, count=score, exact=True))


def _to_board(doc: LevelDoc, level: Level, moves: Sequence[Placement]) -> Iterator[SmallChange]:
    sketch, board, grid = Sketch(doc), level.board, level.board.grid
    used = grid.mask(cell for move in moves for cell in move.cells)
    free = grid.below(min(grid.height, grid.top(board.solid | used) + 1)) & ~board.solid
    supported = (
        (board.solid << grid.stride | grid.floor) if level.rules.gravity_traits.movements else -1
    )
    inert = Look(INERT_COLOR, inert=True)

    def at_each(cells: int, label: str, make: Callable[[int], LevelDoc]) -> Iterator[SmallChange]:
        for x, y in grid.points(cells)[-_MOST_PLACES:]:
            where = f"column {x + 1}, row {y + 1}"
            yield SmallChange(f"{label} {where}", partial(make, grid.bit(x, y)), label)

    def anchored(cell: int) -> LevelDoc:
        return sketch.restyled(cell, lambda look: look._replace(anchored=True))

    yield from at_each(
        free & supported & ~used, "Add a cell at", lambda c: sketch.put([Chunk(c, inert)])
    )
    yield from at_each(board.filled, "Take out the cell at", lambda c: sketch.put([], erase=c))
    special = sum(board.specials.values())
    yield from at_each(special, "Take the special off at", lambda c: with_special(sketch, c, PLAIN))
    yield from at_each(board.filled & ~board.anchored, "Anchor the cell at", anchored)
    yield from at_each(free & ~used, "Put a wall at", lambda c: sketch.put([Chunk(c, WALL)]))


def _with_piece(doc: LevelDoc, chunks: list[Chunk]) -> LevelDoc:
    laid = Sketch(doc).put(chunks)
    return Sketch(laid).settled(board_of(laid)) if to_rules(doc.rules).falls_after_lock else laid


def _chunks_of(piece: Board) -> list[Chunk]:
    kinds = {"": piece.cells_of((PLAIN,))} | {one.name: at for one, at in piece.specials.items()}
    return [
        Chunk(cells & own, Look(color, special=name), part_of=1)
        for color, cells in piece.colors.items()
        for name, own in kinds.items()
    ]


def _laid_already(doc: LevelDoc, level: Level, played: Sequence[Line]) -> Iterator[SmallChange]:
    queue = fixed_queue(level)
    for number, step in enumerate(played[:_LONGEST_QUEUE] if len(played) > 2 else ()):
        chunks = _chunks_of(step.piece.laid_on(Board(level.board.grid), step.state, step.corner))
        if not any(chunk.cells & level.board.solid for chunk in chunks):
            at = queue.index(queued(step.piece, bool(level.rules.sprinkle)))
            rest = doc.changed(queue=tuple(map(entry_for, spliced(queue, at, 1))))
            label = f"Lay piece {at + 1} on the board beforehand"
            yield SmallChange(label, partial(_with_piece, rest, chunks), "laid", number)


def small_changes(
    doc: LevelDoc, level: Level, moves: Sequence[Placement], path: Sequence[tuple[Play, Line]]
) -> list[SmallChange]:
    """`path` is the game after each of the intended `moves`. The smallest come first."""
    played = [line for _, line in path]
    return [
        *_to_queue(doc, level, played),
        *_to_goal(doc, level, path[-1][0]),
        *_to_board(doc, level, moves),
        *_laid_already(doc, level, played),
    ]
