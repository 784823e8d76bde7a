"""The welcome's one-move levels: two that are bundled, and one built round a drawn shape."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from game.engine.board.grid import Point
from game.engine.pieces.shapes import Pose
from game.formats.building import to_level
from game.formats.documents import bundled_level, read_data
from game.formats.model.level import LevelDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.play.solutions import recording_of
from game.language import shown, tr
from game.search.prover.solutions import moves_in

CANVAS = 5
"""The side of the drawing."""
_WELL = {"width": CANVAS + 3, "height": CANVAS + 4}
_ROW_COLORS = "#b5dc5a", "#4fd6a8", "#52a6f0", "#b673ee", "#f08cc3"


class Lesson(NamedTuple):
    level: LevelDoc
    """Its name says what to do, and its description is said after the win."""
    target: Sequence[Point]
    needs_a_turn: bool = False


def bundled_lesson(name: str) -> Lesson:
    doc = bundled_level("welcome", name)
    assert doc.solution
    [move] = moves_in(to_level(doc), recording_of(doc.solution))
    return Lesson(doc, move.cells, needs_a_turn=move.spot[0] != 0)


def _shaft(cells: Collection[Point]) -> set[Point]:
    """What must be empty for the cells to drop into place."""
    top = max(y for _, y in cells)
    return {(x, above) for x, y in cells for above in range(y, top + 1)}


def _rows_filled(pose: Pose) -> int:
    """In its mould. An overhang leaves a gap, but never in the lowest row."""
    return pose.height - len({y for _, y in _shaft(pose.cells) - {*pose.cells}})


def drawn_set(cells: Collection[Point], color: str) -> ShapeSetDoc:
    own, _, _, width, height = Pose.around([*cells])
    rows = ["".join(".#"[(x, y) in own] for x in range(width)) for y in reversed(range(height))]
    name = shown(tr("My first shape"))
    shape = {"name": name, "rows": rows, "color": color}
    doc = read_data({"name": name, "shapes": [shape]}, is_literal=True).document
    assert isinstance(doc, ShapeSetDoc)
    return doc


def mould_lesson(cells: Collection[Point], color: str) -> Lesson:
    """Rows with a hole in the form of the shape, turned the way that fills the most of them."""
    turns = [Pose.around([*cells])]
    for _ in range(3):
        turns.append(Pose.around([(y, -x) for x, y in turns[-1].cells]))
    own = max(turns, key=lambda one: _rows_filled(one) / one.height)
    target = [(x + _WELL["width"] - 1 - own.width, y) for x, y in own.cells]
    shaft = _shaft(target)
    rows = [
        "".join("." if (x, y) in shaft else "abcde"[y] for x in range(_WELL["width"]))
        for y in reversed(range(own.height))
    ]
    legend = {char: {"color": ink} for char, ink in zip("abcde", _ROW_COLORS, strict=True)}
    data = {
        "well": _WELL,
        "rules": {"start_level": 0, "hold": False, "fall": "after-clear", "clear_delay": 400},
        "board": {"rows": rows, "legend": legend},
        "goal": {"kind": "rows", "count": 1},
        "look": {"backdrop": "blueprint"},
    }
    doc = read_data(data, is_literal=True).document
    assert isinstance(doc, LevelDoc)
    shapes = drawn_set(cells, color)
    level = doc.changed(
        name=tr("Drop it into its hole"),
        description=tr("Any shape that you can draw, you can play."),
        shapes=shapes,
        queue=(shapes.shapes[0].name,),
    )
    return Lesson(level, target, needs_a_turn=own is not turns[0])
