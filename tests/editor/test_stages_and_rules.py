"""The controls for the fields of version 2."""

import pytest

from editor.model.templates import with_own_shapes
from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.formats.model import bundled
from game.formats.model.json_data import to_data
from game.formats.model.level import GarbageDoc, LevelDoc
from game.formats.model.rules import SPECIAL_RULES
from game.formats.model.tables import AttackTableDoc, ScoreTableDoc
from game.formats.sources import read_file, read_text
from tests.support.boards import level_doc

ONE_ROW = {"kind": "rows", "count": 1}


def whole(user):
    return user.screen.session.whole


def test_an_edit_in_a_stage_changes_only_that_stage_and_undo_returns_to_it(user):
    user.app.edit(level_doc(goal=ONE_ROW, stages=[{}, {}]))
    before = whole(user)
    user.click("stage:2", "tab:rules", "gravity:row", "hold", "hold", "tab:shapes", "weight:less")
    assert to_data(whole(user))["stages"] == [
        {},
        {"weights": {"I": 0}, "rules": {"gravity": "row"}},
    ]
    assert whole(user).changed(stages=before.stages) == before
    user.click("stage:all")
    user.keys(*["Ctrl+Z"] * 4)
    assert (whole(user), user.screen.session.place.stage) == (before, 1)


def test_drawing_in_a_stage_gives_it_its_own_shapes_and_keeps_its_queue(user):
    user.app.edit(level_doc(goal=ONE_ROW, queue="IO", stages=[{}]))
    user.click("tab:shapes")
    user.draw((0, 0))
    doc = user.screen.document()
    assert (doc.shapes, doc.stages[0].queue) == ("tetrominoes", ("I", "O"))
    assert len(to_level(doc).parts[0].shapes[0].cells) == 5
    user.click("tab:stages", "reset:shapes")
    assert to_data(whole(user))["stages"] == [{}]


def test_a_renamed_shape_is_followed_into_the_stages(user):
    user.app.edit(level_doc(goal=ONE_ROW, stages=[{"queue": ["I"]}, {"weights": {"I": 3}}]))
    user.click("stage:all", "tab:shapes")
    user.enter("shape-name", "Bar")
    assert to_data(user.screen.document())["stages"] == [
        {"queue": ["Bar"]},
        {"weights": {"Bar": 3}},
    ]


def test_a_smaller_well_asks_before_it_cuts_a_stage(user):
    user.app.edit(level_doc(goal=ONE_ROW, stages=[{}, {"outlines": [[".........#"]]}]))
    user.click("tab:board", "width:less")
    assert user.sees("1 cell would be outside")
    user.click("cut")
    assert user.screen.document().well.width == 9


def test_a_problem_leads_to_its_stage_and_control(user):
    user.app.edit(
        level_doc(
            goal=ONE_ROW, stages=[{}, {"garbage": {"start": 2}, "rules": {"gravity": "block"}}]
        )
    )
    user.wait(0.3)
    assert user.sees("Stage 2: the gap cannot move")
    user.click("first-problem")
    assert (user.screen.session.place.stage, user.screen.focus) == (1, "gap_moves")
    assert user.box("gap_moves")


def test_typing_in_a_bundled_table_makes_it_the_levels_own(user):
    user.app.edit(level_doc(scoring="retro"))
    user.click("tab:rules", "page:scoring")
    user.enter("clears:5", "9000")
    assert to_data(whole(user).rules)["scoring"] == {
        "clears": [40, 100, 300, 1200, 2100, 9000],
        "times_level": True,
    }
    user.enter("clears:0", "many")
    assert user.sees("whole numbers from 0")
    assert whole(user).rules.scoring.clears[0] == 40


def test_a_picture_is_drawn_on_its_own_layer(user):
    user.app.edit(level_doc(size=(4, 4)))
    user.click("tab:goal", "goal-kind", "goal:picture", "draw-the-picture")
    user.app.build()
    user.drag(*(user.screen.board.canvas.view.frame.box(x, 0) for x in (0, 3)))
    assert (whole(user).goal.picture, whole(user).board.rows) == (("####",), ())


def test_every_special_rule_has_a_control(user):
    garbage = {"every_pieces": 3, "anchored": 2, "special": "ice", "colored": True}
    fields = {"half_turn": True, "scoring": "pairs-2", "attack": "pairs-2", "garbage": garbage}
    fields |= {"spin": "corners", "deal": "memory", "opening_colors": 2}
    user.app.edit(level_doc(mode="versus", queue="T", specials=[{"name": "ice"}], **fields))
    user.click("tab:rules")
    ids = {"specials", "sprinkle", "reactions"}  # These have a screen of their own.
    pages = "basics", "more", "timing", "entry", "scoring", "attack", "garbage"
    for control in (*(f"page:{page}" for page in pages), "colored"):  # That hides `keep`.
        user.click(control)
        user.app.build()
        ids |= {id.partition(":")[0] for id in user.app.ui.controls}
    models = GarbageDoc, ScoreTableDoc, AttackTableDoc
    assert SPECIAL_RULES.union(*(model.model_fields for model in models)) - ids == set()


def test_work_in_a_stage_comes_back_after_a_crash(user):
    user.app.edit(bundled_mode("first-steps"))
    user.click("stage:3", "tab:rules", "gravity:slab", "tab:goal", "add-condition", "goal:cells")
    work = whole(user)
    user.crash()
    assert user.is_offered_work()
    user.click("restore")
    assert whole(user) == work


def test_a_template_takes_the_open_shapes_in_two_clicks(user):
    user.app.edit(bundled.shape_set("rings-and-hooks"))
    user.click("file", "new", "family:drills")
    user.drag(user.box("with-shapes").grid(2, 5)[1])
    level = to_level(user.screen.document())
    assert {part.goals[0].kind for part in level.parts} == {"spins"}
    assert "Hook" in {shape.name for shape in level.dealt_shapes}


def test_custom_has_a_goal_and_can_be_kept_and_shared(user):
    user.go("custom", "page:goal", "goal-kind", "goal:combo", "hold", "half_turn")
    user.enter("seconds", 90)
    user.enter("clear_delay", 0)
    user.enter("pieces", 1)
    user.click("goal-kind", "goal:rows")
    assert user.sees("at least 40 cells")
    user.click("goal-kind", "goal:combo", "save")
    user.type("Mine")
    user.keys("Enter")
    [file] = user.app.library.files(LevelDoc)
    kept = read_file(file.path).document
    assert (kept.name, kept.goal.kind, kept.limits.seconds) == ("Mine", "combo", 90)
    assert (kept.rules.hold, kept.rules.half_turn, kept.rules.clear_delay) == (False, True, 0)
    user.click("share", "copy-the-code")
    assert read_text(user.window.get_clipboard_text()).document == kept
    user.click("close", "play")
    user.restart()
    user.go("custom", "page:goal")
    assert user.sees("Make a combo")


@pytest.mark.parametrize("hidden", [False, True])
def test_a_hidden_queue_shows_only_the_previews(user, hidden):
    user.play(queue="TOILJSZ", previews=2, hide_queue=hidden)
    user.keys("Esc")
    user.app.build()
    user.screen.focus = "queue"
    user.keys("End")
    assert user.screen.memory["queue:selected"] == (1 if hidden else 5)


def test_drawn_shapes_go_into_a_template_without_a_question_and_are_then_guarded(user):
    user.click("editor")
    user.draw((4, 4), (6, 4))
    user.click("file", "new", "family:tabletop", "modes")
    user.keys("End")
    user.drag(user.box("with-shapes").grid(2, 5)[1])
    assert user.screen.document().goal.kind == "fill"
    user.click("back")
    assert user.sees("Save your work?")


def test_shapes_that_can_fill_a_templates_outline_keep_it():
    made = with_own_shapes(bundled_mode("heart"), bundled.shape_set("pentominoes"), "pentominoes")
    assert (made.board, len(made.queue)) == (bundled_mode("heart").board, 12)
