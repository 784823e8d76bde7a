import json
from io import BytesIO

import pytest
from PIL import Image

from editor.model.drafts import shapes_in
from editor.model.pack.edits import swap_shapes
from game.formats.documents import bundled_pack, read_data, write_json
from game.formats.model.level import PackDoc
from game.formats.sources import read_file, write_code
from game.render.card import card_png
from game.render.pack_shapes import pack_shapes
from tests.support.boards import level_doc


def shape_set(**drawn):
    shapes = [{"name": name, "rows": rows.split()} for name, rows in drawn.items()]
    return read_data({"name": "Mine", "shapes": shapes}).document


def puzzle(name="One", queue="AB"):
    """Its first piece wins."""
    won = {"goal": {"kind": "rows", "count": 1}, "solution": {"inputs": "drop 60"}}
    return level_doc(["####", "#"], size=(4, 6), name=name, queue=queue, start_level=0, **won)


def stored(path, doc):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(write_json(doc))
    return path


def names_of_shapes(draft):
    return [shape.name for shape in shapes_in(draft).shapes]


def names_of_levels(editor):
    return [level.name for level in editor.history.state.levels]


def test_ready_made_offers_ones_own_sets(user, home):
    stored(home / "shapes/mine.json", shape_set(Bar="###"))
    user.app.edit(level_doc())
    user.click("tab:shapes", "ready-made", "replace-my-set")
    assert user.screen.session.document().shapes == shape_set(Bar="###")


def test_a_pasted_set_can_be_used_in_the_open_level(user):
    code = write_code(shape_set(A="###"))
    user.app.receive(code)
    assert not user.sees("Use these shapes")
    user.keys("Esc")
    user.app.edit(puzzle())
    user.app.receive(code)
    user.click("use", "add-to-my-set")
    assert names_of_shapes(user.screen.session.draft) == ["A", "B", "A 2"]
    user.click("ready-made")
    user.app.receive(code)
    user.click("use", "replace-my-set")
    assert user.screen.session.level.queue == ("A",)
    assert user.sees("lost 1 piece")


def test_a_new_level_follows_its_neighbour_and_one_save_writes_the_pack(user, tmp_path):
    first = level_doc(["##"], "X...", (5, 7), name="One", gravity="slab")
    path = stored(tmp_path / "pack.json", PackDoc(name="P", levels=(first,)))
    user.open(path)
    user.keys("Ctrl+D", "N", "Ctrl+S")
    one, copy, new = read_file(path).document.levels
    assert copy == one.changed(name="One 2")
    assert new == one.changed(name="Level 3", board=new.board) and not new.board.rows
    user.keys("Esc", "Esc")
    assert user.screen_name == "Menu"


def test_a_level_stays_in_its_pack_when_naming_the_pack_is_called_off(user):
    user.app.edit(PackDoc(levels=()))
    user.keys("N", "Space", "Ctrl+S")
    user.click("cancel")
    user.keys("Esc")
    assert user.screen.history.state.levels[0].board.rows
    user.keys("Esc")
    assert user.sees("Save your work?")


def test_several_files_are_added_in_the_order_ticked_as_one_step(user, home):
    for name in "abc":
        stored(home / f"levels/{name}.json", puzzle(name))
    (home / "levels/d.json").write_text("{")
    user.app.edit(PackDoc(levels=()))
    editor = user.screen
    user.keys("A", "Down", "Down", "Space", "Home", "Space", "Enter")
    assert names_of_levels(editor) == ["c", "a"]
    user.keys("Ctrl+Z")
    user.click("add-from-a-file", "tick-all", "open")
    assert names_of_levels(editor) == ["a", "b", "c"]
    assert user.sees("d.json was not added")


@pytest.mark.parametrize(
    ("drawn", "queue", "keeps_solution", "remark"),
    [
        ({"A": "####", "B": "#", "C": "##"}, ("A", "B"), True, ""),
        ({"Long": "####", "B": "##"}, ("Long", "B"), True, ""),
        ({"A": "####"}, ("A",), True, "loses 1 piece"),
        ({"A": "###", "B": "#"}, ("A", "B"), False, "solution no longer holds"),
        ({"C": "##"}, ("A", "B"), True, "none of the shapes"),
        ({"A": "#####", "B": "#"}, ("A", "B"), True, "cannot enter"),
    ],
)
def test_what_other_shapes_do_to_a_level_is_said(drawn, queue, keeps_solution, remark):
    level, loss, obstacle = swap_shapes(puzzle(), shape_set(**drawn))
    assert (level is None) == bool(obstacle)
    level = level or puzzle()
    assert (level.queue, bool(level.solution)) == (queue, keeps_solution)
    assert (level == puzzle()) == bool(obstacle)
    assert remark in loss + obstacle and bool(remark) == bool(loss + obstacle)


def test_one_set_goes_to_every_level_in_one_step(user):
    source = level_doc(["###", "#"], size=(4, 6))
    pack = PackDoc(levels=(source, puzzle("Two"), puzzle("Three")))
    user.app.edit(pack)
    editor = user.screen
    user.keys("U")
    user.wait(0.1)
    assert user.sees("3. Three: its solution no longer holds")
    user.keys("Enter")
    assert [level.shapes for level in editor.history.state.levels] == [source.shapes] * 3
    user.keys("Ctrl+Z")
    assert editor.history.state is pack


def test_a_packs_card_shows_its_shapes():
    pack = PackDoc(levels=(puzzle(), puzzle(queue="B")))
    assert [picture.grid.width for picture in pack_shapes(pack, 9)] == [4, 1]
    assert len(pack_shapes(bundled_pack("1-row"), 3)) == 3
    strip = Image.open(BytesIO(card_png(pack))).crop((600, 440, 1140, 540))
    assert len(strip.getcolors(10_000)) > 2


def test_a_packs_preview_shows_several_boards(user):
    def picture_with(second):
        user.app.receive(write_code(PackDoc(levels=(puzzle(), second))))
        user.app.build()
        quads = b"".join(quad for batch in user.app.ui.p.batches for quad in batch.quads)
        user.keys("Esc")
        return len(quads)

    boards = (level_doc(["#"], rows, (4, 6)) for rows in ("T...", "TTT.  TTT."))
    fewer, more = map(picture_with, boards)
    assert fewer < more


def test_recent_files_come_first_and_outlast_a_restart(user, tmp_path):
    paths = [stored(tmp_path / name / "level.json", puzzle(name)) for name in ("a", "b", "gone")]
    for path in paths:
        user.open(path)
    paths[2].unlink()
    user.restart()
    user.open(paths[0])
    user.keys("Ctrl+O", "Enter")
    assert user.screen.origin.path == paths[1]
    assert user.app.library.recent_files() == [paths[1], paths[0]]


def test_save_as_gives_the_title_unless_one_was_just_typed(user, tmp_path):
    def title_in(path):
        return json.loads(path.read_text())["name"]

    old = stored(tmp_path / "old.json", puzzle("First"))
    editor = user.open(old)
    user.keys("Ctrl+S")
    assert title_in(user.save_as("Second")) == editor.session.draft.name == "Second"
    assert not editor.history.unsaved
    user.enter("name", "My own")
    assert (title_in(user.save_as("third")), title_in(old)) == ("My own", "First")
