import json

import pytest

from game.formats.documents import read_data
from game.formats.sources import read_file
from tests.support.boards import SAMPLE, level_doc


def cell(user, x, y):
    user.app.build()
    return user.screen.board.canvas.view.frame.box(x, y)


def stroke(user, *cells, **how):
    user.drag(*(cell(user, *one) for one in cells), **how)


def picture(user):
    return "  ".join(
        "".join("." if c == "." else "#" for c in row) for row in user.screen.document().board.rows
    )


@pytest.fixture
def designer(user):
    user.app.edit(level_doc(size=(6, 8), start_level=0))
    return user


def test_each_tool_draws_and_undoes_in_one_step(designer):
    designer.keys("U")
    stroke(designer, (0, 0), (1, 1), (2, 2))
    stroke(designer, (1, 1), button="right")
    designer.keys("L")
    stroke(designer, (3, 0), (5, 2))
    assert picture(designer) == "###..#  #.#.#.  ####.."
    designer.keys("F")
    stroke(designer, (5, 0))
    assert picture(designer) == "###..#  #.#.##  ######"
    designer.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert picture(designer) == "###...  ###...  ###..."


def test_a_selection_passes_over_cells_without_harming_them(designer):
    stroke(designer, (0, 0))
    stroke(designer, (2, 0))
    designer.keys("S")
    stroke(designer, (0, 0))
    designer.keys(*["Alt+Right"] * 9)
    assert picture(designer) == "..#..#"
    designer.keys("Ctrl+C", "Ctrl+V")
    stroke(designer, (0, 0))
    assert picture(designer) == "#.#..#"


def test_loose_cells_are_pointed_out_and_settled_or_anchored(designer):
    designer.keys("Up", "Shift+Right", "Shift+Right")
    assert designer.sees("3 cells will fall after the first piece")
    designer.click("settle-them")
    assert picture(designer) == "###..."
    designer.keys("Ctrl+Z")
    designer.click("anchor-them")
    assert (picture(designer), designer.sees("will fall")) == ("###...  ......", False)


def test_a_resize_that_would_cut_cells_asks_first(designer):
    stroke(designer, (4, 0), (5, 0))
    designer.click("width:less", "cancel")
    assert picture(designer) == "....##"
    designer.click("width:less", "cut")
    assert picture(designer) == "....#"


def test_the_queue_is_built_by_clicks_and_reordered_by_dragging(designer):
    designer.keys("4")
    for slot in designer.box("shapes-to-queue")._replace(h=60).columns(4)[:3]:
        designer.drag(slot)
    first, _, third = designer.box("queue")._replace(h=60).columns(4)[:3]
    designer.drag(first, third)
    assert designer.screen.document().queue == ("O", "T", "I")


def test_a_problem_leads_to_its_place(designer):
    designer.keys("3")
    designer.enter("start_level", 5)
    designer.enter("max_level", 2)
    designer.keys("2")
    designer.wait(0.5)
    designer.click("first-problem")
    assert (designer.screen.session.place.tab, designer.screen.focus) == ("rules", "max_level")


def test_the_preview_steps_through_the_chain_and_compares_gravities(user):
    rows = [row.replace("D.", "DI") for row in SAMPLE["board"]["rows"]]
    user.app.edit(read_data(SAMPLE | {"board": {"rows": rows}}).document)
    user.keys("G", ".")
    assert user.sees("SCORE SO FAR 160")
    user.click("view:all")
    assert user.sees("Whole pieces 3 steps, 1,050")
    assert user.sees("Whole rows 1 step, 160")


def test_a_proof_is_stored_watched_and_dropped_only_by_edits_that_affect_play(user):
    user.app.edit(read_data(SAMPLE).document)
    user.keys("4", "F6")
    user.waits_to_see("Shortest win: 1 piece")
    user.click("watch")
    user.wait(5)
    assert user.sees("The goal is reached")
    user.keys("Esc")
    user.enter("name", "Another name")
    assert user.screen.document().solution
    user.keys("2")
    stroke(user, (0, 9), (1, 9), (2, 9))
    assert user.screen.document().solution is None
    user.keys("Ctrl+Z")
    assert user.screen.session.proof_fault() == ""


def test_the_designers_own_win_becomes_the_solution(user):
    user.app.edit(read_data(SAMPLE).document)
    editor = user.screen
    user.keys("F5", "Space")
    user.wait(2)
    user.click("undo")
    user.keys("Up", *["Right"] * 4, "Space")
    user.wait(4)
    user.keys("F5")
    assert (user.screen, editor.session.proof_fault()) == (editor, "")


def test_a_set_that_became_a_level_is_not_saved_over_the_set(user, home):
    (home / "shapes").mkdir(parents=True)
    path = home / "shapes/set.json"
    path.write_text('{"name": "Set", "shapes": [{"rows": ["#"]}]}')
    user.open(path)
    user.keys("2", "Space", "Ctrl+S")
    user.click("save")
    assert "board" not in path.read_text()
    assert read_file(home / "levels/Set.json").document.board.rows


def test_levels_are_gathered_into_a_pack_and_ordered(user, home):
    (home / "levels").mkdir(parents=True)
    (home / "levels/one.json").write_text(json.dumps(SAMPLE))
    user.click("editor", "file", "new", "pack", "add-from-a-file", "open", "new-level")
    user.keys("Space", "Ctrl+S")
    user.click("save")
    user.keys("Esc", "Ctrl+Left", "Ctrl+S")
    pack = read_file(home / "packs/My pack.json").document
    assert [level.name for level in pack.levels] == ["Level 2", "Thousand and fifty"]
