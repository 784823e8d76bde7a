"""The document being edited, its list of shapes, and what is saved of it."""

from collections.abc import Container, Iterator, Sequence
from itertools import chain, count
from string import digits
from typing import TypeVar

from editor.model.shape_canvas import off_canvas
from editor.model.stage_edits import folded_in
from game.formats import limits
from game.formats.board_letters import free_chars
from game.formats.building import endless_level
from game.formats.model.colors import distinct_color
from game.formats.model.level import LevelDoc, QueueEntry, StageDoc
from game.formats.model.shape_set import WILD, Ink, ShapeDoc, ShapeSetDoc, wild_cells
from game.formats.problems import quoted
from game.formats.shape_lookup import set_of
from game.formats.stages import stage_as_level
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

    def follow(queue: Sequence[str | QueueEntry]) -> Iterator[str | QueueEntry]:
        for queued in queue:
            name = queued if isinstance(queued, str) else queued.shape
            name = renamed[1] if name == renamed[0] else name
            if name in named and isinstance(queued, str):
                yield name
            elif name in named and isinstance(queued, QueueEntry):
                colors = queued.colors[: wild_cells(named[name], shapes)]
                yield queued.changed(shape=name, colors=colors)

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


def with_shape(draft: Draft, index: int, shape: ShapeDoc) -> Draft:
    shapes = shapes_in(draft)
    old_name = shapes.shapes[index].name
    if shape.name != old_name:
        if not shape.name:
            raise EditError("A shape needs a name.")
        if any(other.name == shape.name for other in shapes.shapes):
            raise EditError(f"Another shape is already named {quoted(shape.name)}.")
    changed = shapes.changed(shapes=spliced(shapes.shapes, index, 1, shape))
    return with_set(draft, changed, (old_name, shape.name))


def unused_name(wanted: str, taken: Container[str]) -> str:
    stem = wanted.rstrip(digits).strip() or wanted
    return next(n for n in chain([wanted], (f"{stem} {n}" for n in count(2))) if n not in taken)


def unused_color(taken: set[str | None]) -> str:
    spread = (SWATCHES[n * 5 % len(SWATCHES)] for n in range(6, 6 + len(SWATCHES)))
    return next((c for c in spread if c not in taken), None) or distinct_color(len(taken), taken)


def blank_shape(shapes: ShapeSetDoc) -> ShapeDoc:
    name = f"Shape {len(shapes.shapes) + 1}"
    return ShapeDoc(name=name, rows=(), color=unused_color({s.color for s in shapes.shapes}))


def with_added(draft: Draft, index: int, added: Sequence[ShapeDoc]) -> Draft:
    """Names that are taken get a number."""
    shapes = shapes_in(draft)
    if len(shapes.shapes) + len(added) > limits.SHAPES:
        raise EditError(f"A set holds at most {limits.SHAPES:,} shapes.")
    names = {shape.name for shape in shapes.shapes}
    fresh = []
    for shape in added:
        fresh.append(shape.changed(name=unused_name(shape.name, names)))
        names.add(fresh[-1].name)
    return with_set(draft, shapes.changed(shapes=spliced(shapes.shapes, index, 0, *fresh)))


def without_shape(draft: Draft, index: int) -> Draft:
    """The last shape gives way to a blank one."""
    shapes = shapes_in(draft)
    rest = shapes.changed(shapes=spliced(shapes.shapes, index, 1))
    draft = with_set(draft, rest)
    return draft if rest.shapes else with_added(draft, 0, [blank_shape(rest)])


def with_order(draft: Draft, index: int, target: int) -> Draft:
    shapes = shapes_in(draft)
    return with_set(draft, shapes.changed(shapes=reordered(shapes.shapes, index, target)))


def with_ink(draft: Draft, ink: str) -> tuple[Draft, str]:
    """The character for `ink`: a colour, "#" for the shape's own, or "?"."""
    shapes = shapes_in(draft)
    legend = shapes.legend
    known = next((char for char, entry in legend.items() if entry.color == ink), None)
    if known or (len(ink) == 1 and ink not in legend):
        return draft, known or ink
    used = {*legend, *"".join(row for shape in shapes.shapes for row in shape.rows)}
    char = next(free_chars(used))
    if len(ink) > 1:
        return with_set(draft, shapes.changed(legend=legend | {char: Ink(color=ink)})), char
    # A file has given this character a colour; move that meaning to another.
    redrawn = (
        s.changed(rows=tuple(row.replace(ink, char) for row in s.rows)) for s in shapes.shapes
    )
    legend = {char if key == ink else key: entry for key, entry in legend.items()}
    return with_set(draft, shapes.changed(shapes=tuple(redrawn), legend=legend)), ink


def with_only(draft: Draft, offer: ShapeSetDoc, bundled: str = "") -> Draft:
    """Another set's shapes in place of its own. A level refers to a `bundled` set by name."""
    if isinstance(draft, ShapeSetDoc):
        return draft.changed(shapes=offer.shapes, legend=offer.legend)
    return with_set(_with_names_of(draft, offer), offer).changed(shapes=bundled or offer)


def _with_names_of(level: Draft, offer: ShapeSetDoc) -> Draft:
    """A shape that `offer` has under another name takes that name, and so stays in the queue."""
    shapes = shapes_in(level).shapes
    old, new = ({shape.name for shape in some} for some in (shapes, offer.shapes))
    renamed = {off_canvas(s).rows: s.name for s in offer.shapes if s.name not in old}
    for index, shape in enumerate(shapes if queued_pieces(level) else ()):
        if shape.name not in new and (name := renamed.pop(off_canvas(shape).rows, "")):
            level = with_shape(level, index, shape.changed(name=name))
    return level


def queues_in(draft: Draft) -> list[tuple[str | QueueEntry, ...]]:
    """The level's, and those of its stages."""
    if not isinstance(draft, LevelDoc):
        return []
    queues = draft.queue, *(stage.queue for stage in draft.stages)
    return [queue for queue in queues if queue is not None]


def queued_pieces(draft: Draft) -> int:
    return sum(map(len, queues_in(draft)))


def with_all(draft: Draft, offer: ShapeSetDoc) -> Draft:
    """Another set's shapes after its own, each cell in the colour that it has there."""
    inks = {"#": "#", WILD: WILD} | {char: ink.color for char, ink in offer.legend.items()}
    chars = {}
    for char, ink in inks.items():
        draft, chars[ord(char)] = with_ink(draft, ink)
    added = [s.changed(rows=tuple(row.translate(chars) for row in s.rows)) for s in offer.shapes]
    return with_added(draft, len(shapes_in(draft).shapes), added)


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
