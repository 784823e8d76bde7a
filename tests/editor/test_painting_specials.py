"""Specials on boards, shapes, queues and goals, by mouse and keys."""

import pytest

from editor.model.board.preview import preview_of, working_rules
from editor.model.board.sketch import Sketch, mirror_in
from editor.model.board.stamps import Stamp
from editor.model.board.well_size import resized
from editor.model.drafts import checked_document, playable_level, shapes_in
from editor.model.edit_session import Tab
from editor.model.pack.edits import swap_shapes
from editor.model.puzzle.queue_search import QueueSearch
from editor.model.puzzle.small_changes import small_changes
from editor.model.shapes.brush_colors import with_own_color
from editor.model.shapes.inks import Paint, brushed, paints_of
from editor.model.shapes.set_edits import with_all
from editor.model.templates import what_changed, with_own_shapes
from game.engine.play.play import Play
from game.formats.building import to_level
from game.formats.documents import bundled_mode, read_data
from game.formats.model import bundled
from game.formats.model.goal import GoalDoc
from game.formats.model.level import LevelDoc
from game.formats.model.level_parts import board_of, shapes_of
from game.formats.play.solutions import why_unproven
from game.search.playtest import play_out
from game.search.prover import prove
from game.search.prover.solutions import following
from game.storage.custom_game import level_for, set_up_like, with_rules, without_specials
from game.storage.settings import CustomSetup
from tests.support.special_levels import BLAST, bomb_level, specials_at

ARMED = {"legend": {"b": {"special": "bomb"}}, "shapes": [{"name": "Fuse", "rows": ["b##"]}]}


def armed_set():
    return read_data({"format": "blockfall-shapes", "version": 3, **ARMED}).document


def edit(user, level, tab=Tab.BOARD):
    user.app.edit(level)
    user.screen.show_tab(tab)
    return user.screen


def stroke(user, *cells):
    user.box("board")
    frame = user.screen.board.canvas.view.frame
    user.drag(*(frame.box(*cell) for cell in cells))


def test_a_special_goes_on_old_cells_makes_new_ones_and_comes_off(user):
    editor = edit(user, bomb_level("III..."))
    before = board_of(editor.document())
    user.click("special:1")
    stroke(user, (2, 0), (3, 0))
    board = board_of(editor.document())
    assert specials_at(board) == {"bomb": [(2, 0), (3, 0)]}
    assert board.pieces == before.pieces
    assert before.colors.items() <= board.colors.items()
    user.click("special:none")
    stroke(user, (0, 0), (5, 0))
    assert (board_of(editor.document()).specials, board_of(editor.document()).filled) == ({}, 15)


def test_a_level_without_specials_shows_no_brush_and_no_goal_for_them(user):
    editor = edit(user, LevelDoc())
    for tab in (Tab.BOARD, Tab.SHAPES, Tab.GOAL):
        editor.show_tab(tab)
        user.app.build()
        assert not [id for id in user.app.ui.controls if id.startswith(("special", "piece-spec"))]
    user.click("goal-kind")
    assert not (user.sees("Collect special cells") or user.sees("Set off"))


def test_board_edits_keep_specials_and_never_bake_in_what_one_lends():
    level = bomb_level("b.....", "......", "e....I", rules={"gravity": "block"})
    sketch = Sketch(level)
    level = sketch.mapped(sketch.filled, mirror_in(sketch.grid, sketch.filled, False))
    level = resized(Sketch(level).settled(board_of(level)), 7, 5)
    assert specials_at(board_of(level)) == {"egg": [(5, 0)], "bomb": [(5, 1)]}
    assert not any(kind.anchored or kind.inert for kind in level.board.legend.values())


def test_cells_pasted_into_a_level_without_their_special_are_plain_and_it_says_so(user):
    sketch = Sketch(bomb_level("bb...."))
    editor = edit(user, LevelDoc())
    editor.pasted(Stamp.copy_of(sketch, sketch.filled).to_text())
    assert user.sees('no special "bomb"')
    stroke(user, (0, 0))
    assert board_of(editor.document()).filled == 3


def test_the_preview_counts_reactions_and_leaves_out_half_made_ones(user):
    level = bomb_level("T.....", "bIIIII")
    [blast] = level.rules.reactions
    half_made = blast.changed(name="Half", make=("x",))
    edit(user, level.changed(rules=level.rules.changed(reactions=(half_made, blast))))
    user.keys("G", "Space")
    user.wait(3)
    assert all(map(user.sees, ("Blast", "17", "errors: 1 reaction")))
    user.click("view:all")
    assert user.sees("1 step, 17")


def test_the_preview_of_a_restless_chain_ends():
    flip = {"when": "rest", "find": ["#"], "make": ["+"], "points": 1}
    specials = [{"name": "bomb", "next": "egg"}, {"name": "egg", "next": "bomb"}]
    level = bomb_level("b.....", rules={"reactions": [flip], "specials": specials})
    preview = preview_of(board_of(level), working_rules(level.rules), "block")
    assert (preview.chain.is_restless, preview.scores[-1]) == (True, 6 * 8)


def test_a_special_is_painted_on_a_shape_in_each_kind_of_colour(user):
    editor = edit(
        user, bomb_level(shapes={"shapes": [{"rows": ["#"], "color": "lime"}]}), Tab.SHAPES
    )
    user.click("special:1", "brush:?")
    user.draw((5, 5), (6, 5))
    user.click("brush:other")
    user.enter("code", "navy")
    user.click("use")
    user.draw((7, 5))
    [shape] = shapes_of(editor.document())
    assert (shape.specials, shape.colors[1]) == (("bomb",) * 3, None)
    assert shape.colors[0] == shapes_in(editor.document()).shapes[0].color != shape.colors[2]
    user.box("canvas")
    assert editor.tabs[Tab.SHAPES].well.play.piece.specials[0].name == "bomb"
    user.click("special:none")
    user.draw((4, 5), (8, 5))
    assert shapes_of(editor.document())[0].colors == shape.colors
    assert not any(ink.special for ink in shapes_in(editor.document()).legend.values())


def test_recolouring_keeps_a_special_and_a_plain_brush_never_borrows_one():
    level = brushed(bomb_level(shapes=ARMED), 0, [(4, 5)], Paint("#ff0000", "bomb"), covers=True)
    level = brushed(level, 0, [(5, 5), (6, 5)], Paint("#ff0000"), covers=False)
    paints = paints_of(with_own_color(level, 0, "#00ff00"), 0)
    assert [*paints.values()] == [Paint("#", "bomb"), Paint(), Paint()]


def test_shapes_bring_their_specials_wherever_they_go():
    armed, template = armed_set(), bundled_mode("pairs")
    made, swap = with_own_shapes(template, armed), swap_shapes(LevelDoc(), armed)
    custom = level_for(CustomSetup(), armed, "Armed")[0]
    for level in (with_all(LevelDoc(), armed), made, swap.level, custom):
        played = playable_level(level)
        assert played.shapes[-1].specials == ("bomb", "none", "none")
        assert [special.name for special in played.rules.specials] == ["bomb"]
    assert '"bomb"' in swap.loss
    assert '"bomb"' in what_changed(template, armed, made)


@pytest.mark.parametrize("name", ["geode", "downbeat", "double-up", "ogre"])
def test_own_shapes_clear_in_a_template_that_relies_on_its_own(name):
    made = with_own_shapes(bundled_mode(name), bundled.shape_set("islands"), "islands")
    assert play_out(to_level(checked_document(made)), 1, 12).score > 0


def test_sand_takes_own_shapes_enlarged_and_in_each_of_its_colours():
    template = bundled_mode("dunes")
    made = with_own_shapes(template, bundled.shape_set("tetrominoes"), "tetrominoes")
    own, its = ({(one.cells, one.colors) for one in shapes_of(doc)} for doc in (made, template))
    assert own == its


def test_a_custom_game_keeps_specials_under_any_gravity_and_drops_them_with_their_goal():
    setup = set_up_like(CustomSetup(), bundled_mode("powder-keg"))
    setup = setup.changed(goal=GoalDoc(kind="set-off", count=2, reaction="Blast"))
    assert with_rules(setup, setup.rules.changed(gravity="row")).rules.reactions
    for plain in (without_specials(setup), with_rules(setup, setup.rules.changed(clear="lines"))):
        assert not (plain.rules.specials or plain.rules.reactions)
        assert level_for(plain, bundled.shape_set("tetrominoes"), "Plain")[0]


def test_a_queued_special_stays_on_its_cell_when_the_shape_is_edited(user):
    shapes = {"shapes": [{"name": "A", "rows": ["#..", "###"]}]}
    editor = edit(user, bomb_level(shapes=shapes, queue=["A", "A"]), Tab.GOAL)
    user.click("piece-specials", "next-piece", "cell:3", "done")

    def bombs():
        play = Play(playable_level(editor.session.whole))
        assert not play.piece.specials
        play.hard_drop()
        return specials_at(play.piece.laid_on(play.board.without(-1), 0))

    assert bombs() == {"bomb": [(2, 0)]}
    editor.show_tab(Tab.SHAPES)
    user.draw((4, 4))
    assert bombs() == {"bomb": [(2, 0)]}
    user.keys("R")
    assert bombs() == {"bomb": [(0, 0)]}


def test_losing_by_the_egg_is_two_clicks_and_goals_start_with_a_name(user):
    editor = edit(user, bomb_level("e....."), Tab.GOAL)
    user.click("lose-if")
    user.keys("Down", "Down", "Enter", "Esc")
    assert user.sees("You lose if any “egg” is cleared")
    assert editor.document().fail == (GoalDoc(kind="cells", count=1, special="egg"),)
    user.click("goal-kind", "goal:set-off", "add-condition", "goal:have", "special:more")
    set_off, have = editor.document().goal
    assert (set_off.reaction, have.special) == (BLAST["name"], "egg")


def test_a_stage_has_ways_to_lose_of_its_own(user):
    level = bomb_level("e.....", fail=[{"kind": "height", "count": 5}], stages=[{"name": "One"}])
    editor = edit(user, level, Tab.GOAL)
    user.click("lose-if", "remove-fail", "done")
    assert (editor.document().fail, editor.document().stages[0].fail) == (level.fail, ())
    editor.show_tab(Tab.STAGES)
    user.click("reset:fail")
    assert editor.document().stages[0].fail is None


def test_under_bridges_a_custom_game_deals_each_piece_in_one_colour():
    setup = CustomSetup(rules=CustomSetup().rules.changed(clear="bridges"), random_colors=True)
    shapes = shapes_of(level_for(setup, armed_set(), "Armed")[0])
    assert [set(shape.colors) for shape in shapes] == [{color} for color in setup.rules.palette]
    assert {shape.specials for shape in shapes} == {("bomb", "none", "none")}


def test_small_changes_keep_the_specials_of_queue_and_board():
    dot = {"shape": "A", "specials": ["bomb"]}
    shapes, goal = {"shapes": [{"name": "A", "rows": ["#"]}]}, {"kind": "clear-board"}
    doc = bomb_level("e.....", "I...II", shapes=shapes, queue=["A", "A", dot], goal=goal)
    level = to_level(doc)
    moves = prove(level, lambda: True).moves
    for change in small_changes(doc, level, following(Play(level), moves), 0):
        made = playable_level(change.make())
        names = [name for entry in made.queue for name in entry.specials]
        names += [special.name for special in made.board.specials]
        assert names.count("bomb") == 1, change.label
        assert "egg" in names or change.label.startswith("Take"), change.label


@pytest.mark.parametrize("sprinkle", [[], [{"special": "bomb", "every": 2}]])
def test_a_queue_that_is_found_has_the_specials_that_win_and_its_solution_holds(sprinkle):
    doc = bomb_level(
        "XX..XX",
        rules={"sprinkle": sprinkle, "start_level": 0},
        queue=None if sprinkle else [{"shape": "I", "specials": ["bomb"]}],
        goal={"kind": "set-off", "count": 1, "reaction": "Blast"},
        seed=1,
    )
    search = QueueSearch(doc, 1)
    offer = next(one for task in range(search.tasks) for one in search.do(task) if one)
    assert "bomb" in offer.level.queue[0].specials
    assert why_unproven(playable_level(offer.level), offer.level.solution) == ""
