"""Faults of a shape set."""

from collections.abc import Iterator

from game.engine.board.specials import PLAIN
from game.engine.rules.reactions.reaction import NEXT, SAME
from game.formats import limits
from game.formats.model.shape_set import ShapeDoc, ShapeSetDoc, bounds, has_whole_drawings
from game.formats.problems import Problem, quoted, warning


def shape_problems(shape: ShapeDoc) -> Iterator[Problem]:
    most = limits.SHAPE_SIZE
    too_large = f"a shape is at most {most} by {most}"
    drawing = max(map(len, shape.rows), default=0), len(shape.rows)
    if max(drawing) > limits.SHAPE_DRAWING:
        yield Problem(("rows",), f"it is {drawing[0]} by {drawing[1]}; {too_large}")
        return
    left, top, width, height = bounds(shape.rows)
    if not width:
        yield Problem(("rows",), "it is blank; a shape needs a cell")
    elif max(width, height) > most:
        yield Problem(("rows",), f"it is {width} by {height}; {too_large}")
    elif shape.pivot:
        x, y = shape.pivot[0] - left, shape.pivot[1] - top
        if max(-x, -y, x - width + 1, y - height + 1) > limits.PIVOT_REACH:
            yield Problem(("pivot",), f"it is more than {limits.PIVOT_REACH} cells from the shape")
    if shape.drawings:
        yield from _drawing_problems(shape)


def _drawing_problems(shape: ShapeDoc) -> Iterator[Problem]:
    if shape.turn != "rotate":
        yield warning(("drawings",), "the shape does not rotate, so they are not used")
    elif not has_whole_drawings(shape):
        cause = "give three, for one, two and three turns, each with the same characters as rows"
        yield Problem(("drawings",), cause)
    for number, rows in enumerate(shape.drawings):
        if not "".join(rows).strip("."):
            continue
        pairs = list(zip(bounds(rows), bounds(shape.rows), strict=True))
        if max(size for size, _ in pairs[2:]) > (most := limits.SHAPE_SIZE):
            yield Problem(("drawings", number), f"a shape is at most {most} by {most}")
        elif max(abs(own - first) for own, first in pairs[:2]) > limits.PIVOT_REACH:
            cause = f"it is more than {limits.PIVOT_REACH} cells from the shape"
            yield Problem(("drawings", number), cause)


def set_problems(doc: ShapeSetDoc) -> Iterator[Problem]:
    if not doc.shapes:
        yield Problem(("shapes",), "it is empty; a set needs a shape")
    for char, ink in doc.legend.items():
        if not ink.given_fields():
            yield Problem(("legend", char, "color"), "it is missing; give a color or a special")
        elif ink.color and ink.random:
            yield Problem(("legend", char), 'give either a "color" or "random"')
        elif ink.special in (NEXT, SAME):
            yield Problem(("legend", char, "special"), f"no special is named {quoted(ink.special)}")
    if (count := len({ink.special for ink in doc.legend.values()} - {"", PLAIN})) > limits.SPECIALS:
        yield Problem(("legend",), f"it names {count} specials; the limit is {limits.SPECIALS}")
    first_named: dict[str, int] = {}
    for index, shape in enumerate(doc.shapes):
        yield from (problem.within("shapes", index) for problem in shape_problems(shape))
        if shape.name and first_named.setdefault(shape.name, index) != index:
            cause = f"{quoted(shape.name)} is already the name of shapes[{first_named[shape.name]}]"
            yield Problem(("shapes", index, "name"), cause)
