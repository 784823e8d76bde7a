"""Live warnings about the shapes of a draft."""

from collections.abc import Iterator
from typing import NamedTuple

from editor.model.drafts import Draft, is_blank, shapes_in
from game.engine.grid import grid_of
from game.engine.shapes import Shape
from game.formats.building import colors_matter_in
from game.formats.checks.level import fit_problem
from game.formats.model.level import LevelDoc
from game.formats.model.shape_set import ShapeDoc, to_shape
from game.formats.problems import Problem, quoted, warning


class _Facts(NamedTuple):
    doc: ShapeDoc
    shape: Shape | None
    likeness: str
    problems: list[Problem]


def has_closed_hole(shape: Shape) -> bool:
    width, height = shape.size
    grid = grid_of(width + 2, height + 2)
    empty = grid.well & ~grid.mask((x + 1, y + 1) for x, y in shape.cells)
    return grid.flood(1, empty) != empty


def _likeness(shape: Shape, by_color: bool) -> str:
    """Equal for shapes that turn into each other."""
    colors = shape.colors if by_color else (None,) * len(shape.cells)
    poses = shape.poses if shape.turn == "rotate" or by_color else shape.poses[:1]
    # Text, because sets of cells for 1,000 shapes would make each full collection drop a frame.
    return repr(sorted({repr(sorted(zip(pose.cells, colors, strict=True))) for pose in poses}))


class Adviser:
    """Remembers each shape's facts, so that a stroke in a large set costs one shape's work."""

    def __init__(self) -> None:
        self._facts: dict[int, _Facts] = {}
        self._context: object = None
        self._colors_matter = False

    def shape(self, doc: ShapeDoc) -> Shape | None:
        """The engine's form of a shape in the draft last given to `problems`. None if blank."""
        return self._facts[id(doc)].shape

    def problems(self, draft: Draft) -> list[Problem]:
        """Each has the place `("shapes", index)`."""
        shapes = shapes_in(draft)
        level = draft if isinstance(draft, LevelDoc) else LevelDoc()
        rules = level.rules
        context = (
            shapes.legend,
            level.well,
            rules.gravity,
            rules.clear,
            rules.entry,
            type(draft),
            level.mode,
            colors_matter_in(level),
        )
        known = self._facts if context == self._context else {}
        self._context, self._colors_matter = context, context[-1]
        self._facts = {
            id(doc): known.get(id(doc)) or self._work_out(doc, draft, level)
            for doc in shapes.shapes
        }
        queued = level.queue and {e if isinstance(e, str) else e.shape for e in level.queue}
        first_like: dict[str, str] = {}
        found = []
        for index, doc in enumerate(shapes.shapes):
            facts = self._facts[id(doc)]
            for problem in facts.problems:
                is_error = problem.is_error and (
                    doc.weight > 0 if queued is None else doc.name in queued
                )
                found.append(Problem(("shapes", index), problem.cause, is_error))
            if (
                facts.shape
                and (twin := first_like.setdefault(facts.likeness, doc.name)) != doc.name
            ):
                cause = f"{quoted(doc.name)} is the same as {quoted(twin)} when turned"
                found.append(warning(("shapes", index), cause))
        return found

    def _work_out(self, doc: ShapeDoc, draft: Draft, level: LevelDoc) -> _Facts:
        if is_blank(doc):
            cause = f"{quoted(doc.name)} is blank, and is left out when you save or play"
            return _Facts(doc, None, "", [warning((), cause)])
        shape = to_shape(doc, shapes_in(draft).legend)
        likeness = _likeness(shape, self._colors_matter or len(set(shape.colors)) > 1)
        return _Facts(doc, shape, likeness, list(_shape_problems(shape, level, level is draft)))


def _shape_problems(shape: Shape, level: LevelDoc, well_is_fixed: bool) -> Iterator[Problem]:
    rules = level.rules
    if not level.mode_traits.has_grid:
        return
    if problem := fit_problem(shape, level.well.width, level.well.height, rules.entry):
        yield problem._replace(is_error=problem.is_error and well_is_fixed)
    caves_in = rules.gravity_traits.flattens_pieces or rules.entry == "place"
    if not caves_in and has_closed_hole(shape):
        yield warning(
            (), f"{quoted(shape.name)} has a hole that nothing can fill until a clear opens it"
        )
