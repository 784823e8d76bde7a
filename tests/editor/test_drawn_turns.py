"""A drawing for each turn, and copying kicks."""

from functools import partial
from random import Random

import pytest

from editor.model.drafts import checked_document, shapes_in
from editor.model.edit_session import Tab
from editor.model.shape_canvas import off_canvas, on_canvas
from editor.model.shapes import drawings, edits
from game.formats.documents import bundled_mode, write_json
from game.formats.model import bundled
from game.formats.model.shape_set import ShapeDoc, ShapeSetDoc, drawn_cells, to_shape
from game.formats.sources import read_text


def places(shape):
    """The cells of each state, from the corner of the first."""
    poses = to_shape(shape, {}).poses
    return [sorted((x + one.left, y + one.bottom) for x, y in one.cells) for one in poses]


def saved(shape):
    doc = checked_document(ShapeSetDoc(shapes=(shape,)))
    return read_text(write_json(doc)).document.shapes[0]


def any_edit(random, shape):
    def anywhere():
        return random.randrange(12), random.randrange(12)

    state, step = random.randint(1, 3), {"dx": random.randint(-9, 9), "dy": random.randint(-9, 9)}
    cell = random.choice([*drawn_cells(on_canvas(shape).rows)])
    turned = random.choice([*drawn_cells(drawings.with_all_drawings(shape).drawings[state - 1])])
    return random.choice([
        partial(edits.painted, cells={anywhere(): random.choice("#?")}),
        partial(edits.painted, cells={cell: random.choice("#?."), anywhere(): "#"}),
        partial(edits.nudged, **step),
        partial(drawings.state_shifted, state=state, **step),
        partial(drawings.cell_moved, state=state, start=turned, end=anywhere()),
        partial(drawings.state_copied, state=state, source=random.randrange(4)),
        partial(drawings.state_reset, state=state),
        drawings.on_one_floor, edits.rotated, edits.mirrored, edits.flipped, off_canvas,
    ])  # fmt: skip


def test_after_any_edits_a_shape_is_saved_and_turns_as_it_did_in_the_editor():
    for seed in range(8):
        random, shape = Random(seed), ShapeDoc(name="A", rows=("#?.", ".##"))
        for _ in range(20):
            shape = any_edit(random, shape)(shape)
            assert places(saved(shape)) == places(shape), seed


@pytest.mark.parametrize("shape", shapes_in(bundled_mode("plummet")).shapes, ids=lambda s: s.name)
def test_an_edit_and_its_opposite_leave_every_turn_where_it_was(shape):
    rotated_back = partial(edits.rotated, clockwise=False)
    for do, undo in (
        (edits.rotated, rotated_back),
        (edits.mirrored, edits.mirrored),
        (partial(edits.painted, cells={(3, 3): "#"}), partial(edits.painted, cells={(3, 3): "."})),
    ):
        assert places(undo(do(shape))) == places(shape)


def test_turns_are_shifted_and_redrawn_by_mouse_and_keys(user):
    user.click("editor")
    user.draw((4, 5), (6, 5))
    editor = user.screen
    user.click("turned:r")
    user.keys("Up")
    assert places(editor.session.shape)[1] == [(1, 0), (1, 1), (1, 2)]
    user.click("tool:cell")
    cells = user.box("drawing").grid(12, 12)
    user.drag(cells[3 * 12 + 5], cells[4 * 12 + 5], cells[5 * 12 + 6])
    user.click("state:l", "like:r", "done")
    shape = editor.document().shapes[0]
    assert places(shape)[1] == places(shape)[3] == [(1, 0), (1, 1), (2, 0)]
    user.click("turning:more")
    assert not editor.document().shapes[0].drawings
    user.click("turning:less")
    assert editor.document().shapes[0] == shape


def test_kicks_are_copied_between_turns_and_shapes(user):
    user.app.edit(bundled.shape_set("tetrominoes"))
    editor = user.screen
    user.click("tab:rules", "page:more")
    editor.focus = "never-first"
    user.keys("Enter")
    editor.show_tab(Tab.SHAPES)
    assert user.sees("Never comes first")
    user.click("edit-the-kick-table", "right:more", "up:more")
    user.click("copy-to-turns", "way:reversed", "copy")
    user.click("copy-to-turns", "way:mirrored", "copy")
    user.click("copy-to-shapes", "way:mirrored", "all-shapes", "copy")
    first, *_, last = editor.document().shapes
    assert [first.kicks[turn][0] for turn in ("0>R", "R>0", "0>L")] == [(1, 1), (-1, -1), (-1, 1)]
    assert last.kicks["L>0"][0] == (1, -1)
    assert (first.never_first, last.never_first) == (True, False)
