import pytest

from editor.model.drafts import shapes_in
from editor.model.edit_session import EditSession
from editor.model.shapes.warnings import ShapeChecker
from game.formats.model.level import PackDoc
from game.formats.model.shape_set import to_shape
from game.formats.model.stages import stage_as_level
from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Pointer
from tests.support.boards import level_doc

RING = "### #.# ###"
STAGE = {"goal": {"kind": "rows", "count": 1}}


@pytest.mark.parametrize(
    ("fields", "speed"),
    [
        ({}, 0),
        ({"start_level": 5}, 5),
        ({"queue": "O"}, 1),
        ({"goal": {"kind": "level", "count": 2}}, 1),
        ({"mode": "versus"}, 1),
    ],
)
def test_a_first_queue_stops_the_fall_unless_the_speed_matters(fields, speed):
    session = EditSession(start := level_doc(**fields))
    session.set_fields("Queue", queue=("T",))
    assert (session.level.rules.start_level, len(session.news)) == (speed, int(not speed))
    session.undo()
    assert session.level is start


def test_a_stages_first_queue_stops_the_fall_in_that_stage_alone():
    session = EditSession(level_doc(stages=[STAGE, STAGE]))
    session.select_stage(1)
    session.set_fields("Queue", queue=("T",))
    speeds = [stage_as_level(session.whole, n).rules.start_level for n in (0, 1)]
    assert speeds == [1, 0]


def test_rules_that_change_unasked_are_announced(user):
    user.app.edit(level_doc())
    user.click("tab:goal", "one-of-each")
    assert user.sees("Pieces now wait")
    user.click("tab:rules", "gravity:slab")
    assert user.sees("No fall") and not user.sees("To suit that")
    user.click("gravity:none")
    assert user.sees("pieces are now placed, the clear rule is now “Rows and columns”")


def test_custom_announces_them_too(user):
    user.go("custom", "gravity:block")
    assert user.sees("things now fall after a clear")


@pytest.mark.parametrize(
    ("fields", "warnings"),
    [
        ({}, 1),
        ({"queue": "B"}, 0),
        ({"stages": [STAGE | {"weights": {"A": 0}}]}, 0),
        ({"queue": "B", "stages": [STAGE, STAGE | {"queue": ["A"]}]}, 1),
    ],
)
def test_a_hole_counts_only_in_a_shape_that_is_dealt(fields, warnings):
    assert len(ShapeChecker().problems(level_doc([RING, "#"], **fields))) == warnings


def test_a_hole_hides_no_other_problem_and_is_dismissed_for_good(user):
    user.app.edit(
        level_doc(
            [RING, "#"], "T.........  ..........", rank="survival", start_level=0, name="Mine"
        )
    )
    user.wait(0.3)
    assert user.sees("anyone can last") and not user.sees("has a hole")
    user.keys("F1")
    assert user.sees("F8 List the problems")
    user.app.edit(level_doc([RING], name="Mine"))
    user.keys("F9")
    user.restart()
    user.app.edit(level_doc(["#", RING], name="Mine"))
    assert user.sees("No problems")
    user.keys("1", "]")
    user.click("hole-is-meant")
    assert user.sees("has a hole")


def colors_of_shape(user):
    session = user.screen.session
    return set(to_shape(session.shape, shapes_in(session.draft).legend).colors)


def test_a_shapes_own_colour_always_shows(user):
    user.click("editor", "brush:#f2606c")
    user.draw((5, 5), (6, 5))
    user.click("shape-colour:#6fd46f")
    assert colors_of_shape(user) == {"#6fd46f"}
    user.click("brush:#f2606c", "add-a-shape")
    user.draw((5, 5))
    assert colors_of_shape(user) == {user.screen.session.shape.color} != {"#f2606c"}


def test_a_mixed_colour_is_kept(user):
    user.click("editor", "brush:other")
    user.enter("code", "#123456")
    user.click("use")
    user.restart()
    user.click("editor", "shape-colour:#123456")
    assert user.screen.session.shape.color == "#123456"


@pytest.mark.parametrize("height", [5, 30, 999])
def test_a_towers_goal_line_is_in_view(user, height):
    user.app.edit(level_doc(mode="tower", goal={"kind": "height", "count": height}))
    canvas = user.box("board")
    [label] = [box for text, box, *_ in user.app.ui.p.written if f"Goal: {height}" in text]
    assert label.within(canvas).h == pytest.approx(label.h)


def covered(user):
    """The controls under a notice or tooltip, but for canvases, which are of use all the same."""
    user.app.build()
    ui = user.app.ui
    assert ui.floating
    return [
        id
        for id, control in ui.controls.items()
        for part in ([control.box] if control.parts is None else control.parts)
        for box in ui.floating
        if id not in ("canvas", "board") and min(part.within(box)[2:]) > 0
    ]


@pytest.mark.parametrize("size", [(1280, 720), (960, 540)])
def test_notices_cover_no_control(user, size):
    user.app.size = size
    user.app.edit(level_doc([RING, "#"], "TT........  ..........", queue="AB"))
    user.app.tell("Saved as My level.json. Left out: 1 blank shape.")
    for key in ("1", "2", "3", "4", "5", "Ctrl+O", "Esc", "Ctrl+E"):
        user.keys(key)
        assert covered(user) == [], key


def test_a_tip_shows_only_on_an_item_and_beside_the_controls(user):
    def rest_on(box):
        user.app.mouse_move(Pointer(0, 0))
        user.app.build()
        user.app.mouse_move(Pointer(box.cx, box.cy))
        user.app.ui.time += 1

    user.app.edit(level_doc(queue="TIO"))
    user.keys("4")
    queue = user.box("queue")
    rest_on(queue)
    assert not user.sees("Drag to reorder")
    rest_on(Box(queue.x, queue.y, 20, 20))
    assert user.sees("Drag to reorder") and covered(user) == []
    user.app.edit(PackDoc(levels=(level_doc(),)))
    rest_on(user.box("new-level"))
    assert covered(user) == []
