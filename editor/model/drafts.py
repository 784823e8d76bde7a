"""The document that is being edited, and the finished form in which it is saved and played."""

from collections.abc import Container, Iterator, Sequence
from itertools import count
from string import digits
from typing import TypeVar

from editor.model.queue_specials import on_same_cells
from editor.model.shape_canvas import off_canvas
from editor.model.stage_edits import folded_in
from game.engine.rules.level import Level
from game.formats.building import endless_level, to_level
from game.formats.completion import complete
from game.formats.documents import problems_of
from game.formats.model.colors import distinct_color
from game.formats.model.level import LevelDoc, QueueEntry, StageDoc
from game.formats.model.level_parts import set_of
from game.formats.model.shape_set import ShapeDoc, ShapeSetDoc, wild_cells
from game.formats.model.stages import stage_as_level
from game.formats.problems import BadInputError
from game.language import shown, tr
from game.render.theme import SWATCHES

Draft = ShapeSetDoc | LevelDoc
"""Unlike a saved document, it may have blank shapes and other faults."""
T = TypeVar("T")


class EditError(Exception):
    """An edit that cannot be made, with the reason in the designer's words."""


def new_draft() -> ShapeSetDoc:
    empty = ShapeSetDoc(shapes=())
    return empty.changed(shapes=(blank_shape(empty),))


def shapes_in(draft: Draft) -> ShapeSetDoc:
    return set_of(draft) if isinstance(draft, LevelDoc) else draft


def as_level(draft: Draft) -> LevelDoc:
    return draft if isinstance(draft, LevelDoc) else endless_level(draft)


def with_set(draft: Draft, shapes: ShapeSetDoc, renamed: tuple[str, str] = ("", "")) -> Draft:
    """Queues and weights follow: a shape that is gone leaves them, and a renamed one stays."""
    if isinstance(draft, ShapeSetDoc):
        return shapes
    if shapes == set_of(draft):
        return draft
    named = {shape.name: shape for shape in shapes.shapes}
    before = {shape.name: shape for shape in set_of(draft).shapes}

    def follow(queue: Sequence[str | QueueEntry]) -> Iterator[str | QueueEntry]:
        for queued in queue:
            name = queued if isinstance(queued, str) else queued.shape
            name = renamed[1] if name == renamed[0] else name
            if name in named and isinstance(queued, str):
                yield name
            elif name in named and isinstance(queued, QueueEntry):
                colors = queued.colors[: wild_cells(named[name], shapes)]
                specials = queued.specials and on_same_cells(
                    queued.specials, before.get(queued.shape, named[name]), named[name], shapes
                )
                yield queued.changed(shape=name, colors=colors, specials=specials)

    def followed(stage: StageDoc) -> StageDoc:
        if stage.shapes is not None:
            return stage
        weights = {
            renamed[1] if name == renamed[0] else name: n for name, n in stage.weights.items()
        }
        weights = {name: weight for name, weight in weights.items() if name in named}
        return stage.changed(queue=stage.queue and tuple(follow(stage.queue)), weights=weights)

    queue, stages = draft.queue and tuple(follow(draft.queue)), tuple(map(followed, draft.stages))
    return draft.changed(shapes=shapes, queue=queue, stages=stages)


def spliced(items: tuple[T, ...], index: int, removed: int, *added: T) -> tuple[T, ...]:
    return (*items[:index], *added, *items[index + removed :])


def reordered(items: tuple[T, ...], index: int, target: int) -> tuple[T, ...]:
    return spliced(spliced(items, index, 1), target, 0, items[index])


def unused_name(wanted: str, taken: Container[str]) -> str:
    """One that is taken gets a number, and is from then on in the window's language."""
    if wanted not in taken:
        return wanted
    said = shown(wanted)
    start = said.rstrip(digits)
    # Japanese puts no space before a number, so such a name is counted on in the same way.
    gap = "" if start != said and not start[-1:].isascii() else " "
    numbered = (f"{start.strip() or said}{gap}{n}" for n in count(2))
    return next(name for name in numbered if name not in taken)


_FIRST_SWATCHES = 6, 1, 9, 4, 0, 2, 8, 10, 3, 7, 5
"""Those that differ most come first. White is left out, as it looks like grey garbage."""


def unused_color(taken: set[str | None]) -> str:
    spread = (SWATCHES[number] for number in _FIRST_SWATCHES)
    return next((c for c in spread if c not in taken), None) or distinct_color(len(taken), taken)


def blank_shape(shapes: ShapeSetDoc) -> ShapeDoc:
    # Translators: a name that ends in a number is taken for one that was never chosen.
    name = shown(tr("Shape {number}", number=str(len(shapes.shapes) + 1)))
    return ShapeDoc(name=name, rows=(), color=unused_color({s.color for s in shapes.shapes}))


def queues_in(draft: Draft) -> list[tuple[str | QueueEntry, ...]]:
    """The level's, and those of its stages."""
    if not isinstance(draft, LevelDoc):
        return []
    queues = draft.queue, *(stage.queue for stage in draft.stages)
    return [queue for queue in queues if queue is not None]


def queued_pieces(draft: Draft) -> int:
    return sum(map(len, queues_in(draft)))


def is_blank(shape: ShapeDoc) -> bool:
    return not "".join(shape.rows).strip(".")


def finished(draft: Draft) -> Draft:
    """What is saved and played: the draft without its blank shapes."""
    if isinstance(draft, LevelDoc):
        for number, stage in enumerate(draft.stages):
            if isinstance(stage.shapes, ShapeSetDoc):
                view = stage_as_level(draft, number)
                draft = folded_in(draft, number, view, as_level(finished(view)))
        if isinstance(draft.shapes, str):
            return draft
    shapes = shapes_in(draft)
    kept = tuple(off_canvas(shape) for shape in shapes.shapes if not is_blank(shape))
    return with_set(draft, shapes.changed(shapes=kept))


def checked_document(draft: Draft) -> Draft:
    """Raises `BadInputError` if the draft has errors."""
    doc = finished(draft)
    if not shapes_in(doc).shapes:
        raise BadInputError(tr("Every shape is blank. Draw a cell first."))
    if errors := [problem for problem in problems_of(doc) if problem.is_error]:
        raise BadInputError(errors)
    done = complete(doc)
    assert isinstance(done, Draft)
    return done


def playable_level(draft: Draft) -> Level | None:
    """None if the draft has errors."""
    try:
        return to_level(as_level(checked_document(draft)))
    except BadInputError:
        return None
