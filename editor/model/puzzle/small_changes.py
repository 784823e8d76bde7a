"""Small changes to a level that may shut out the solutions that its designer did not mean."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from editor.model.board.sketch import Chunk, Sketch, extent
from editor.model.board.special_brush import with_special
from editor.model.drafts import reordered, spliced
from editor.model.puzzle.offers import entry_for
from editor.model.stage_edits import folded_in
from game.engine.board.board import Board
from game.engine.board.palette import INERT_COLOR
from game.engine.board.specials import PLAIN
from game.engine.play.play import Play
from game.engine.play.stages import stage_seed
from game.engine.rules.goals import GOALS
from game.engine.rules.level import Level
from game.formats import limits
from game.formats.model.board_letters import WALL, Look
from game.formats.model.goal import GoalDoc, as_goal
from game.formats.model.level import LevelDoc
from game.formats.model.level_parts import board_of
from game.formats.model.rules import to_rules
from game.formats.model.stages import keeps_stack, stage_as_level
from game.formats.play.stage_runs import shares_queue
from game.language import tr, trn
from game.search.movegen.line_inputs import Placement
from game.search.prover.spare_pieces import fixed_queue, queued
from game.search.prover.successors import Line, placements_in
from game.text.goals import condition_text

_Path = Sequence[tuple[Play, Line]]
_LONGEST_QUEUE, _MOST_PLACES = 16, 90
_RULES_OFF = {
    "half_turn": tr("Turn half turns off"),
    "flip": tr("Turn flipping off"),
    "double_turn": tr("Turn turning in a shaft off"),
}
_AT_A_PLACE: dict[str, Callable[[int, int], str]] = {
    "add": lambda x, y: tr("Add a cell at column {x}, row {y}", x=x, y=y),
    "erase": lambda x, y: tr("Take out the cell at column {x}, row {y}", x=x, y=y),
    "plain": lambda x, y: tr("Take the special off at column {x}, row {y}", x=x, y=y),
    "anchor": lambda x, y: tr("Anchor the cell at column {x}, row {y}", x=x, y=y),
    "wall": lambda x, y: tr("Put a wall at column {x}, row {y}", x=x, y=y),
}


class Tact(IntEnum):
    """How well a player will take a change."""

    GENTLE = 0
    SPOILING = 1
    """It mars what was drawn, or leaves little to solve."""
    UNSEEN = 2
    """Nothing in the well or the queue shows it, so a win is refused for no plain reason."""


class SmallChange(NamedTuple):
    label: str
    make: Callable[[], LevelDoc]
    kind: str
    """Changes of one kind differ only in where they are made."""
    tact: Tact = Tact.GENTLE
    skips: int | None = None
    """The move of the intended solution that it makes needless."""


def _to_queue(doc: LevelDoc, level: Level, played: Sequence[Line]) -> Iterator[SmallChange]:
    queue, rules = tuple(map(entry_for, fixed_queue(level))), doc.rules
    in_order = tuple(entry_for(queued(step.piece, bool(rules.sprinkle))) for step in played)
    if rules.hold or rules.tray:
        label = tr("Give just the solution's pieces, and take hold away")
        if rules.tray:
            label = tr("Give just the solution's pieces, and take the tray away")
        fixed = partial(doc.changed, queue=in_order, rules=rules.changed(hold=False, tray=0))
        yield SmallChange(label, fixed, "order")
    if len(queue) > len(in_order):
        label = trn(
            "Take out the {count} piece that the solution does not play",
            "Take out the {count} pieces that the solution does not play",
            len(queue) - len(in_order),
        )
        yield SmallChange(label, partial(doc.changed, queue=in_order), "unused")
    for at in range(1, min(len(queue), _LONGEST_QUEUE)):
        if queue[at] != queue[at - 1]:
            swapped = partial(doc.changed, queue=reordered(queue, at, at - 1))
            label = tr("Swap pieces {first} and {second}", first=at, second=at + 1)
            yield SmallChange(label, swapped, f"swap-{at}")
    for name, label in _RULES_OFF.items():
        if getattr(rules, name):
            without = partial(doc.changed, rules=rules.changed(**{name: False}))
            yield SmallChange(label, without, name, Tact.UNSEEN)


def _to_goal(doc: LevelDoc, level: Level, end: Play) -> Iterator[SmallChange]:
    conditions = doc.conditions

    def asking(label: str, at: int, new: GoalDoc) -> SmallChange:
        goal = as_goal(spliced(conditions, at, 1, new))
        tact = Tact.UNSEEN if "score" in GOALS[new.kind].reads else Tact.GENTLE
        return SmallChange(label, partial(doc.changed, goal=goal), label, tact)

    for at, (own, goal) in enumerate(zip(conditions, level.goals, strict=True)):
        if goal.traits.is_counted and not goal.exact:
            reached = goal.reached(end.tally.progress[at], end.board)
            if reached > limits.COUNT:
                continue
            for exact in (False, True) if reached > goal.target else (True,):
                text = condition_text(goal._replace(target=reached, exact=exact), level.rules)
                new = own.changed(count=reached, exact=exact)
                yield asking(tr("Change the goal: {goal}", goal=text), at, new)
    asked, last = {own.kind for own in conditions}, len(conditions)
    chain, score = end.tally.longest_chain, end.tally.score
    for kind, traits in GOALS.items():
        if kind in asked or last >= limits.CONDITIONS:
            continue
        if traits.empties_board and not end.board.filled:
            yield asking(tr("Also ask for an empty board"), last, GoalDoc(kind=kind))
        if traits.counts_phases and chain > 1:
            label = tr("Also ask for a chain of {length}", length=chain)
            yield asking(label, last, GoalDoc(kind=kind, count=chain, within="game"))
        if traits.reads == ("score",) and 0 < score < limits.COUNT:
            label = trn(
                "Also ask for exactly {count} point", "Also ask for exactly {count} points", score
            )
            yield asking(label, last, GoalDoc(kind=kind, count=score, exact=True))


def _drawn_area(level: Level) -> int:
    """Where another cell or wall, or one less, would mar a picture or an outline."""
    grid = level.board.grid
    if any(goal.traits.fills_well for goal in level.goals):
        return grid.well
    drawn = 0
    for goal in level.goals:
        for cells in (goal.picture, *goal.places):
            drawn |= cells
    if not drawn:
        return 0
    left, bottom, right, top = extent(grid, drawn)
    frame = grid.mask((x, y) for x in range(left, right + 1) for y in range(bottom, top + 1))
    return frame | grid.around(frame)


def _to_board(doc: LevelDoc, level: Level, moves: Sequence[Placement]) -> Iterator[SmallChange]:
    sketch, board, grid = Sketch(doc), level.board, level.board.grid
    used = grid.mask(cell for move in moves for cell in move.cells)
    free = grid.below(min(grid.height, grid.top(board.solid | used) + 1)) & ~board.solid
    supported = (
        (board.solid << grid.stride | grid.floor) if level.rules.gravity_traits.movements else -1
    )
    inert, drawn = Look(INERT_COLOR, inert=True), _drawn_area(level)

    def at_each(
        cells: int, kind: str, make: Callable[[int], LevelDoc], mars: int = drawn
    ) -> Iterator[SmallChange]:
        for x, y in grid.points(cells)[-_MOST_PLACES:]:
            cell, label = grid.bit(x, y), _AT_A_PLACE[kind](x + 1, y + 1)
            tact = Tact.SPOILING if cell & mars else Tact.GENTLE
            yield SmallChange(label, partial(make, cell), kind, tact)

    def plain(cell: int) -> LevelDoc:
        return with_special(sketch, cell, PLAIN)

    def anchored(cell: int) -> LevelDoc:
        return sketch.restyled(cell, lambda look: look._replace(anchored=True))

    yield from at_each(free & supported & ~used, "add", lambda c: sketch.put([Chunk(c, inert)]))
    yield from at_each(board.filled, "erase", lambda c: sketch.put([], erase=c))
    special = sum(board.specials.values())
    yield from at_each(special, "plain", plain, mars=0)
    yield from at_each(board.filled & ~board.anchored, "anchor", anchored, mars=0)
    # Walls that were drawn are an outline, and beside a picture a wall looks like part of it.
    mars = grid.well if drawn or board.walls else 0
    yield from at_each(free & ~used, "wall", lambda c: sketch.put([Chunk(c, WALL)]), mars)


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
    queue, tact = fixed_queue(level), Tact.GENTLE if len(played) > 2 else Tact.SPOILING
    grid = level.board.grid
    for number, step in enumerate(played[:_LONGEST_QUEUE] if len(played) > 1 else ()):
        chunks = _chunks_of(step.piece.laid_on(Board(grid), step.state, step.corner))
        if not any(chunk.cells & level.board.solid for chunk in chunks):
            at = queue.index(queued(step.piece, bool(level.rules.sprinkle)))
            rest = doc.changed(queue=tuple(map(entry_for, spliced(queue, at, 1))))
            y, x = min((y, x) for x, y in grid.points(sum(chunk.cells for chunk in chunks)))
            label = tr("Lay the piece for column {x}, row {y} beforehand", x=x + 1, y=y + 1)
            yield SmallChange(label, partial(_with_piece, rest, chunks), "laid", tact, number)


def _in_stage(
    doc: LevelDoc, level: Level, number: int, moves: Sequence[Placement], path: _Path
) -> Iterator[SmallChange]:
    stages = [0, *(play.stage_number for play, _ in path[:-1])]
    if not (own := [at for at, stage in enumerate(stages) if stage == number]):
        return
    view, played = stage_as_level(doc, number), [path[at][1] for at in own]
    part = replace(level.parts[number], seed=stage_seed(level.seed or 0, number))
    has_queue, has_board = not shares_queue(doc, number), not keeps_stack(doc, number)
    changes = [
        *(_to_queue(view, part, played) if has_queue else ()),
        # What an earlier stage has counted is gone once the next begins.
        *(_to_goal(view, part, path[-1][0]) if number == stages[-1] else ()),
        *(_to_board(view, part, [moves[at] for at in own]) if has_board else ()),
        *(_laid_already(view, part, played) if has_queue and has_board else ()),
    ]

    def folded(make: Callable[[], LevelDoc]) -> LevelDoc:
        return folded_in(doc, number, view, make())

    for label, make, kind, tact, skips in changes:
        at = None if skips is None else own[skips]
        yield SmallChange(label, partial(folded, make), f"{number}:{kind}", tact, at)


def small_changes(doc: LevelDoc, level: Level, path: _Path, first_stage: int) -> list[SmallChange]:
    """`path` is the game after each intended move. The gentlest and smallest come first.
    `first_stage` is the number that the first has in the whole level."""
    played, moves = [line for _, line in path], placements_in(path[-1][1])
    if level.stages:
        changes = [
            change._replace(
                label=tr(
                    "Stage {number}: {change}", number=first_stage + number + 1, change=change.label
                )
            )
            for number in range(len(level.stages))
            for change in _in_stage(doc, level, number, moves, path)
        ]
    else:
        changes = [
            *_to_queue(doc, level, played),
            *_to_goal(doc, level, path[-1][0]),
            *_to_board(doc, level, moves),
            *_laid_already(doc, level, played),
        ]
    return sorted(changes, key=lambda change: change.tact)
