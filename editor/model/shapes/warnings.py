"""Live warnings about the shapes of a draft."""

from collections.abc import Container
from hashlib import sha256
from itertools import zip_longest
from typing import NamedTuple

from editor.model.drafts import Draft, is_blank, shapes_in
from game.engine.board.grid import grid_of
from game.engine.pieces.shapes import Shape
from game.formats.checks.built_level import fit_problem
from game.formats.model.level import LevelDoc, StageDoc
from game.formats.model.level_parts import colors_matter_in
from game.formats.model.shape_set import ShapeDoc, ShapeSetDoc, to_shape
from game.formats.problems import Problem, quoted, warning
from game.language import tr

_NO_CHANGES = StageDoc.model_construct()


class _Facts(NamedTuple):
    doc: ShapeDoc
    shape: Shape | None
    likeness: str
    problems: list[Problem]
    hole: str = ""


def has_closed_hole(shape: Shape) -> bool:
    width, height = shape.size
    grid = grid_of(width + 2, height + 2)
    empty = grid.well & ~grid.mask((x + 1, y + 1) for x, y in shape.cells)
    return grid.flood(1, empty) != empty


def _likeness(shape: Shape, by_color: bool) -> str:
    """Equal for shapes that turn into each other."""
    colors = shape.colors if by_color else (None,) * len(shape.cells)
    looks = [*zip_longest(colors, shape.specials)]
    poses = shape.poses if shape.turn == "rotate" or by_color else shape.poses[:1]
    # Text, because sets of cells for 1,000 shapes would make each full collection drop a frame.
    return repr(sorted({repr(sorted(zip(pose.cells, looks, strict=True))) for pose in poses}))


class ShapeChecker:
    """Remembers each shape's facts, so that a stroke in a large set costs one shape's work."""

    def __init__(self) -> None:
        self._facts: dict[int, _Facts] = {}
        self._context: object = None
        self._colors_matter = False
        self.borrowed: frozenset[tuple[str, ...]] = frozenset()
        """The drawings that a copy came with. Their holes are their maker's choice."""
        self.holes: dict[Problem, str] = {}
        """The last warnings of a hole, each with the outline that it is about."""

    def shape(self, doc: ShapeDoc) -> Shape | None:
        """The engine's form of a shape in the draft last given to `problems`. None if blank."""
        return self._facts[id(doc)].shape

    def hole(self, doc: ShapeDoc) -> str:
        """Its outline, if it has a hole that nothing can fill."""
        return self._facts[id(doc)].hole

    def problems(self, draft: Draft, meant_holes: Container[str] = ()) -> list[Problem]:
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
        found, self.holes = [], {}
        has_holes = any(facts.hole for facts in self._facts.values())
        dealt = _dealt_names(level, shapes) if has_holes else set()
        for index, doc in enumerate(shapes.shapes):
            facts = self._facts[id(doc)]
            for problem in facts.problems:
                is_error = problem.is_error and (
                    doc.weight > 0 if queued is None else doc.name in queued
                )
                found.append(Problem(("shapes", index), problem.cause, is_error))
            twin = first_like.setdefault(facts.likeness, doc.name)
            if facts.shape and twin != doc.name:
                cause = tr(
                    "{shape} is the same as {other} when turned",
                    shape=quoted(doc.name),
                    other=quoted(twin),
                )
                found.append(warning(("shapes", index), cause))
            is_meant = facts.hole in meant_holes or doc.rows in self.borrowed
            if facts.hole and doc.name in dealt and not is_meant:
                cause = tr(
                    "{shape} has a hole that nothing can fill until a clear opens it",
                    shape=quoted(doc.name),
                )
                found.append(warning(("shapes", index), cause))
                self.holes[found[-1]] = facts.hole
        return found

    def _work_out(self, doc: ShapeDoc, draft: Draft, level: LevelDoc) -> _Facts:
        if is_blank(doc):
            cause = tr(
                "{shape} is blank, and is left out when you save or play", shape=quoted(doc.name)
            )
            return _Facts(doc, None, "", [warning((), cause)])
        shape = to_shape(doc, shapes_in(draft).legend)
        likeness = _likeness(shape, self._colors_matter or len(set(shape.colors)) > 1)
        well, problems = level.well, []
        misfit = fit_problem(shape, well.width, well.height, level.rules.entry)
        if misfit and level.mode_traits.has_grid:
            problems.append(misfit._replace(is_error=misfit.is_error and level is draft))
        return _Facts(doc, shape, likeness, problems, _outline_with_hole(shape, level))


def _outline_with_hole(shape: Shape, level: LevelDoc) -> str:
    """A digest that all its turns share. Empty unless it has a hole that stays empty here."""
    caves_in = level.rules.gravity_traits.flattens_pieces or level.rules.entry == "place"
    if caves_in or not level.mode_traits.has_grid or not has_closed_hole(shape):
        return ""
    outline = min(sorted(pose.cells) for pose in shape.poses)
    return sha256(repr(outline).encode()).hexdigest()[:12]


def _dealt_names(level: LevelDoc, shapes: ShapeSetDoc) -> set[str]:
    """Of the level's own shapes, in any of its stages."""
    dealt: set[str] = set()
    for stage in level.stages or (_NO_CHANGES,):
        queue = level.queue if stage.queue is None else stage.queue
        if stage.shapes is None and queue is None:
            dealt.update(s.name for s in shapes.shapes if stage.weights.get(s.name, s.weight))
        elif stage.shapes is None:
            dealt.update(entry if isinstance(entry, str) else entry.shape for entry in queue or ())
    return dealt
