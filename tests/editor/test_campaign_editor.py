import pytest

from editor.model.pack.chapters import with_chapter_fields
from game.formats.documents import write_json
from game.formats.model.level import PackDoc
from game.formats.model.look import LookDoc
from game.formats.sources import read_file, write_code
from game.ui.toolkit.box import Box
from tests.editor.test_chapter_edits import campaign, level, medals, outline


def names(editor):
    return ["".join(held) for _, held in outline(editor.session.pack)]


def near_corner(box, down=20):
    return Box(box.x + 40, box.y + down, 0, 0)


@pytest.fixture
def editor(user):
    pack = campaign("abc", "d", "ef", name="Mine")
    user.app.edit(with_chapter_fields(pack, 1, story="Once.", look=LookDoc(backdrop="cavern")))
    return user.screen


def test_a_plain_pack_becomes_a_campaign_and_is_saved_as_one_file(user, home):
    user.app.edit(PackDoc(name="Mine", levels=(*map(level, "abcd"),)))
    user.click("add-chapters")
    user.screen.focus = "levels"
    user.keys("End", "S")
    user.enter("chapter-name", "Deep")
    user.click("story")
    for line in ("Down", "we go"):
        user.type(line)
        user.keys("Enter")
    user.keys("Up", "Up", "End")
    user.type(",")
    user.keys("Esc")
    user.click("medals:more", "look", "backdrop:cavern", "music:fuse")
    assert user.app.screens[-2].look.music == "fuse"
    user.keys("Esc", "Ctrl+S")
    saved = read_file(home / "packs/Mine.json").document
    assert (outline(saved), medals(saved)) == ([("", [*"abc"]), ("Deep", ["d"])], [0, 3])
    assert saved.chapters[1].story == "Down,\nwe go"
    assert saved.look_around(3) == LookDoc(backdrop="cavern", music="fuse")


def test_levels_move_between_chapters_by_keys_and_by_mouse(user, editor):
    user.keys("End", "Ctrl+Right")
    assert names(editor) == ["ab", "cd", "ef"]
    user.keys("T", "Down", "Enter")
    assert names(editor) == ["ab", "d", "efc"]
    user.drag(near_corner(user.box("chapters")))
    user.drag(near_corner(user.box("levels")), near_corner(user.box("chapters"), 80))
    assert names(editor) == ["b", "da", "efc"]
    user.keys("Ctrl+Down", *["Ctrl+Z"] * 3)
    assert names(editor) == ["ab", "cd", "ef"]


def test_a_story_does_not_go_unasked_with_its_last_level(user, editor):
    editor.session.select(3)
    user.keys("Delete")
    assert user.sees("You will lose the story of")
    user.keys("Esc")
    assert not editor.history.unsaved
    user.click("chapter-menu", "remove-chapter", "keep-levels")
    assert names(editor) == ["abcd", "ef"]


def test_a_new_level_has_its_chapters_look_and_place_even_after_a_crash(user, editor):
    editor.session.select(3)
    user.keys("N", "Esc")
    assert not editor.history.unsaved
    user.keys("N", "Space")
    assert user.screen.session.look.backdrop == "cavern"
    user.crash()
    assert user.is_offered_work()
    user.click("restore")
    user.keys("Esc")
    assert names(user.screen) == ["abc", "d", "ef"]
    pack = user.screen.session.pack
    assert (pack.chapter_of(4), bool(pack.levels[4].board.rows)) == (1, True)


def test_a_campaign_file_keeps_its_chapters_and_loose_levels_join_the_chosen_one(
    user, editor, home
):
    (home / "levels").mkdir(parents=True)
    for name, doc in (("1", campaign("x", "y")), ("2", level("z"))):
        (home / f"levels/{name}.json").write_text(write_json(doc))
    user.click("add-from-a-file", "tick-all", "open")
    assert names(editor) == ["abcz", "x", "y", "d", "ef"]


def test_a_pasted_campaign_keeps_its_chapters_and_try_opens_the_map(user, editor):
    user.app.receive(write_code(campaign("x", "yz")))
    user.click("use")
    assert names(editor) == ["abc", "x", "yz", "d", "ef"]
    user.keys("F5", "Enter")
    assert (user.screen.doc.name, user.screen.session.options.counts) == ("x", False)
