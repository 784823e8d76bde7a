"""From a level document to the engine's level."""

from functools import cache

from game.engine.board import Board
from game.engine.goals import Goal
from game.engine.grid import grid_of
from game.engine.level import Level, Queued
from game.engine.relevance import colors_matter
from game.engine.rules import Rules
from game.engine.shapes import Shape
from game.formats import bundled
from game.formats.model.board import cell_kinds, to_board
from game.formats.model.level import LevelDoc, QueueEntry, RulesDoc
from game.formats.model.shape_set import ShapeSetDoc, bounds, complete_set, shape_names, to_shapes


def set_of(level: LevelDoc) -> ShapeSetDoc:
    return bundled.shape_set(level.shapes) if isinstance(level.shapes, str) else level.shapes


class ShapeNames:
    """Finds a shape by its name; in another case too, where that leaves no doubt."""

    def __init__(self, shapes: ShapeSetDoc) -> None:
        self.names = shape_names(shapes)
        self._exact = set(self.names)
        self._loose: dict[str, str | None] = {}
        for name in self.names:
            self._loose[name.casefold()] = None if name.casefold() in self._loose else name

    def find(self, name: str) -> str | None:
        return name if name in self._exact else self._loose.get(name.casefold())


def _with_complete_shapes(level: LevelDoc) -> LevelDoc:
    if isinstance(level.shapes, str):
        return level.changed(shapes=bundled.find("shapes", level.shapes))
    return level.changed(shapes=complete_set(level.shapes))


def other_colors(level: LevelDoc) -> set[str]:
    """The colours that a board character without one of its own must avoid."""
    shapes = set_of(level)
    colors = {shape.color for shape in shapes.shapes if shape.color}
    return colors | {ink.color for ink in shapes.legend.values()} | set(level.rules.palette)


def complete_level(level: LevelDoc) -> LevelDoc:
    """The one form of all levels that mean the same. The level must have no errors."""
    level = _with_complete_shapes(level)
    width = level.well.width
    rows = [row[:width].ljust(width, ".") for row in level.board.rows]
    first = next((index for index, row in enumerate(rows) if row.strip(".")), len(rows))
    legend = cell_kinds((), level.board.legend, other_colors(level))
    names = ShapeNames(set_of(level))

    def tidy(queued: str | QueueEntry) -> str | QueueEntry | None:
        if isinstance(queued, str):
            return names.find(queued)
        name = names.find(queued.shape)
        return queued.changed(shape=name) if queued.colors or queued.model_extra else name

    return level.changed(
        board=level.board.changed(rows=tuple(rows[first:]), legend=legend),
        queue=level.queue and tuple(map(tidy, level.queue)),
        goal=level.goal if level.goal.traits.is_counted else level.goal.changed(count=None),
    )


def to_rules(doc: RulesDoc) -> Rules:
    values = {name: getattr(doc, name) for name in RulesDoc.model_fields}
    return Rules(**{**values, "colors": doc.palette})


def colors_matter_in(level: LevelDoc) -> bool:
    return level.mode_traits.has_grid and colors_matter(to_rules(level.rules), level.goal.traits)


def board_of(level: LevelDoc) -> Board:
    grid = grid_of(level.well.width, level.well.height)
    return to_board(level.board.rows, level.board.legend, grid, other_colors(level))


@cache
def _bundled_shapes(name: str) -> tuple[Shape, ...]:
    return to_shapes(bundled.shape_set(name))


def shapes_of(level: LevelDoc) -> tuple[Shape, ...]:
    shapes = level.shapes
    return _bundled_shapes(shapes) if isinstance(shapes, str) else to_shapes(shapes)


def to_level(doc: LevelDoc) -> Level:
    shapes = shapes_of(doc)
    named = {shape.name: shape for shape in shapes}
    queue = None
    if doc.queue is not None:
        plain = {name: Queued(shape) for name, shape in named.items()}
        queue = tuple(
            plain[entry] if isinstance(entry, str) else Queued(named[entry.shape], entry.colors)
            for entry in doc.queue
        )
    return Level(
        shapes=shapes,
        board=board_of(doc)._replace(marks={}),
        rules=to_rules(doc.rules),
        queue=queue,
        goal=Goal(doc.goal.kind, doc.goal.count or 0),
        piece_limit=doc.limits.pieces,
        time_limit=doc.limits.seconds,
        seed=doc.seed,
        mode=doc.mode,
    )


def endless_level(shapes: ShapeSetDoc) -> LevelDoc:
    """A game for a shape set alone, in a well that suits its largest shape."""
    largest = max(max(bounds(shape.rows)[2:]) for shape in shapes.shapes)
    level = LevelDoc(name=shapes.name, author=shapes.author, description=shapes.description)
    well = level.well.changed(width=max(10, 2 * largest + 2), height=max(20, 4 * largest + 2))
    return level.changed(shapes=shapes, well=well)
