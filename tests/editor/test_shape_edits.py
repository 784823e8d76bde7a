import pytest
from hypothesis import given

from editor.model import drafts
from editor.model.drafts import unused_name
from editor.model.history import History
from editor.model.shapes import edits, polyominoes
from editor.model.shapes.inks import Paint, with_paint
from editor.model.shapes.set_edits import with_shape, without_shape
from editor.model.shapes.warnings import ShapeChecker
from game.formats.documents import read_data
from game.formats.model.shape_set import ShapeDoc
from tests.support.boards import drawings, level_doc


def shape_set(*drawn, **fields):
    return read_data({"shapes": [{"rows": text.split()} for text in drawn], **fields}).document


def test_one_sided_polyominoes_are_counted_right():
    assert [len(polyominoes.polyominoes(n)) for n in range(1, 8)] == [1, 1, 2, 7, 18, 60, 196]


def test_random_shapes_differ_and_fit():
    docs = polyominoes.to_docs(polyominoes.random_shapes(50, 12, islands=True, seed=1), str)
    problems = ShapeChecker().problems(shape_set("#").changed(shapes=tuple(docs)))
    assert [" ".join(doc.rows).count("#") for doc in docs] == [12] * 50
    assert not [problem for problem in problems if "same as" in problem.cause]


@given(drawings(12, "#r?"))
def test_turning_and_mirroring_a_drawing_lose_nothing(text):
    start = edits.with_pivot(ShapeDoc(rows=text.split(), kicks={"0>R": [[1, 2]]}), 2.4, 7.6)
    assert edits.rotated(edits.rotated(start), clockwise=False) == start
    assert edits.mirrored(edits.mirrored(start)) == edits.flipped(edits.flipped(start)) == start


def test_mirroring_mirrors_the_kick_table():
    assert edits.mirrored(ShapeDoc(rows=["#"], kicks={"0>R": [[1, 2]]})).kicks == {
        "0>L": ((-1, 2),)
    }


def test_a_nudge_never_pushes_cells_off_the_canvas():
    shape = ShapeDoc(rows=["#" * 12])
    assert edits.nudged(shape, 1, 0) is shape
    assert edits.nudged(shape, 0, -1).rows[4] == "#" * 12


@pytest.mark.parametrize(
    ("drawn", "warning"),
    [
        (["#. ##", "## #."], "the same as"),
        (["#" * 11], "cannot enter a well 10 wide"),
        ([".#. #.# .#."], "a hole that nothing can fill"),
    ],
)
def test_warnings(drawn, warning):
    [problem] = ShapeChecker().problems(shape_set(*drawn))
    assert warning in problem.cause


def test_mirror_images_and_open_cups_are_no_problem():
    assert ShapeChecker().problems(shape_set("##. .##", ".## ##.", "#.# ###")) == []


def test_the_queue_follows_a_rename_and_a_delete():
    level = level_doc(queue="ITIO")
    level = with_shape(level, 0, drafts.shapes_in(level).shapes[0].changed(name="Long"))
    assert without_shape(level, 2).queue == ("Long", "Long", "O")


def test_a_name_that_is_taken_is_refused():
    draft = shape_set("#", "##")
    with pytest.raises(drafts.EditError, match="already named"):
        with_shape(draft, 1, draft.shapes[1].changed(name="Shape 1"))


def test_a_wild_brush_does_not_recolour_a_files_own_question_marks():
    draft, char = with_paint(shape_set("#?", legend={"?": {"color": "red"}}), Paint("?"))
    assert (char, draft.shapes[0].rows, draft.legend["a"].color) == ("?", ("#a",), "#ff0000")


def test_a_gesture_is_one_step_and_unsaved_follows_the_history():
    history = History("", 0)
    for state in ("a", "ab", "abc"):
        history.do("Draw", state, 0, 0, gesture=1)
    history.mark_saved()
    history.do("Draw", "abcd", 0, 0, gesture=1)
    assert history.unsaved
    history.undo()
    assert (history.state, history.unsaved) == ("abc", False)
    history.undo()
    assert (history.state, history.undo_label, history.redo_label) == ("", "", "Draw")


@pytest.mark.parametrize(
    ("wanted", "numbered"), [("Shape 1", "Shape 2"), ("T1", "T 2"), ("形1", "形2"), ("鉤", "鉤 2")]
)
def test_a_taken_name_is_counted_on_in_its_own_script(wanted, numbered):
    assert unused_name(wanted, {wanted}) == numbered
