"""Faults of a shape set."""

from collections.abc import Iterator

from game.engine.board.specials import PLAIN
from game.engine.rules.reactions.reaction import NEXT, SAME
from game.formats import limits
from game.formats.model.shape_set import ShapeDoc, ShapeSetDoc, bounds, has_whole_drawings
from game.formats.problems import Problem, quoted, warning
from game.language import tr, trn


def _too_large(width: int, height: int) -> Problem:
    cause = tr(
        "it is {width} by {height}; a shape is at most {most} by {most}",
        width=width,
        height=height,
        most=limits.SHAPE_SIZE,
    )
    return Problem(("rows",), cause)


def _too_far() -> str:
    return trn(
        "it is more than {count} cell from the shape",
        "it is more than {count} cells from the shape",
        limits.PIVOT_REACH,
    )


def shape_problems(shape: ShapeDoc) -> Iterator[Problem]:
    most = limits.SHAPE_SIZE
    drawing = max(map(len, shape.rows), default=0), len(shape.rows)
    if max(drawing) > limits.SHAPE_DRAWING:
        yield _too_large(*drawing)
        return
    left, top, width, height = bounds(shape.rows)
    if not width:
        yield Problem(("rows",), tr("it is blank; a shape needs a cell"))
    elif max(width, height) > most:
        yield _too_large(width, height)
    elif shape.pivot:
        x, y = shape.pivot[0] - left, shape.pivot[1] - top
        if max(-x, -y, x - width + 1, y - height + 1) > limits.PIVOT_REACH:
            yield Problem(("pivot",), _too_far())
    if shape.drawings:
        yield from _drawing_problems(shape)


def _drawing_problems(shape: ShapeDoc) -> Iterator[Problem]:
    if shape.turn != "rotate":
        yield warning(("drawings",), tr("the shape does not rotate, so they are not used"))
    elif not has_whole_drawings(shape):
        cause = tr(
            "give three, for one, two and three turns, each with the same characters as rows"
        )
        yield Problem(("drawings",), cause)
    for number, rows in enumerate(shape.drawings):
        if not "".join(rows).strip("."):
            continue
        pairs = list(zip(bounds(rows), bounds(shape.rows), strict=True))
        if max(size for size, _ in pairs[2:]) > (most := limits.SHAPE_SIZE):
            yield Problem(
                ("drawings", number), tr("a shape is at most {most} by {most}", most=most)
            )
        elif max(abs(own - first) for own, first in pairs[:2]) > limits.PIVOT_REACH:
            cause = _too_far()
            yield Problem(("drawings", number), cause)


def set_problems(doc: ShapeSetDoc) -> Iterator[Problem]:
    if not doc.shapes:
        yield Problem(("shapes",), tr("it is empty; a set needs a shape"))
    for char, ink in doc.legend.items():
        if not ink.given_fields():
            yield Problem(("legend", char, "color"), tr("it is missing; give a color or a special"))
        elif ink.color and ink.random:
            yield Problem(("legend", char), tr('give either a "color" or "random"'))
        elif ink.special in (NEXT, SAME):
            yield Problem(
                ("legend", char, "special"),
                tr("no special is named {name}", name=quoted(ink.special)),
            )
    if (count := len({ink.special for ink in doc.legend.values()} - {"", PLAIN})) > limits.SPECIALS:
        yield Problem(
            ("legend",),
            trn(
                "it names {count} special; the limit is {most}",
                "it names {count} specials; the limit is {most}",
                count,
                most=limits.SPECIALS,
            ),
        )
    first_named: dict[str, int] = {}
    for index, shape in enumerate(doc.shapes):
        yield from (problem.within("shapes", index) for problem in shape_problems(shape))
        if shape.name and first_named.setdefault(shape.name, index) != index:
            cause = tr(
                "{name} is already the name of shapes[{index}]",
                name=quoted(shape.name),
                index=str(first_named[shape.name]),
            )
            yield Problem(("shapes", index, "name"), cause)
