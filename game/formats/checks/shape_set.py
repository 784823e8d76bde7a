"""Faults of a shape set."""

from collections.abc import Iterator

from game.formats import limits
from game.formats.model.shape_set import ShapeDoc, ShapeSetDoc, bounds
from game.formats.problems import Problem, quoted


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


def set_problems(doc: ShapeSetDoc) -> Iterator[Problem]:
    if not doc.shapes:
        yield Problem(("shapes",), "it is empty; a set needs a shape")
    first_named: dict[str, int] = {}
    for index, shape in enumerate(doc.shapes):
        yield from (problem.within("shapes", index) for problem in shape_problems(shape))
        if shape.name and first_named.setdefault(shape.name, index) != index:
            cause = f"{quoted(shape.name)} is already the name of shapes[{first_named[shape.name]}]"
            yield Problem(("shapes", index, "name"), cause)
