import json

from game.formats.documents import read_data
from game.formats.sources import read_file, read_text, write_code
from game.render.card import card_png
from game.ui.screens.browse.launch import play_document
from tests.support.boards import SAMPLE
from tests.support.command import blockfall
from tests.support.desktop import wait_for

LEVEL = read_data(SAMPLE).document


def paste(user, text):
    user.window.set_clipboard_text(text)
    user.keys("Ctrl+V")


def stock(home, **files):
    (home / "levels").mkdir(parents=True)
    for name, text in files.items():
        (home / f"levels/{name}.json").write_text(text)


def test_a_paste_is_previewed_and_kept_only_when_asked_and_never_over_another(user, home):
    for count in (1, 2):
        paste(user, write_code(LEVEL.changed(name="../CON", seed=count)))
        assert len(list(home.rglob("*.json"))) == count - 1
        user.click("keep", "close")
    assert [path.parent for path in home.parent.rglob("*.json")] == [home / "levels"] * 2


def test_a_bad_paste_in_the_editor_changes_nothing(user):
    user.click("editor")
    user.draw((1, 1))
    editor, draft = user.screen, user.screen.session.draft
    paste(user, write_code(LEVEL)[:-5])
    assert user.sees("has been cut")
    user.keys("Esc")
    assert (user.screen, editor.session.draft) == (editor, draft)


def test_a_dropped_card_plays(user, tmp_path):
    (tmp_path / "card.png").write_bytes(card_png(LEVEL))
    user.window.on_file_drop(0, 0, [str(tmp_path / "card.png")])
    user.click("play")
    assert user.screen.doc == LEVEL


def test_a_card_opened_in_the_editor_is_not_saved_over(user, tmp_path):
    (tmp_path / "card.png").write_bytes(card_png(LEVEL))
    user.open(tmp_path / "card.png")
    user.keys("Ctrl+S")
    assert user.screen.origin.path.suffix == ".json"
    assert (tmp_path / "card.png").read_bytes().startswith(b"\x89PNG")


def test_the_code_is_copied_and_files_export_to_any_folder(user, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    user.app.edit(LEVEL)
    user.click("share", "copy-the-code")
    assert read_text(user.window.get_clipboard_text()).document == LEVEL
    user.click("save-a-card", "save", "more-ways", "save-a-file", "save")
    assert [read_file(path).document for path in tmp_path.glob("Thousand*")] == [LEVEL] * 2


def test_rename_duplicate_delete_and_undo(user, home):
    stock(home, one=json.dumps(SAMPLE))
    user.click("library", "rename")
    user.type("New/name")
    user.keys("Enter", "Ctrl+D", "Delete")
    assert [read_file(path).document.name for path in home.glob("levels/*.json")] == ["New/name"]
    user.keys("Ctrl+Z")
    assert sorted(path.stem for path in home.glob("levels/*.json")) == ["New name", "New name copy"]


def test_a_damaged_file_is_shown_as_such_and_left_alone(user, home):
    stock(home, broken="{oops")
    user.click("library")
    assert user.sees("This file is damaged")
    user.keys("Enter", "F2", "E", "Ctrl+D")
    assert (user.screen_name, (home / "levels/broken.json").read_text()) == (
        "LibraryScreen",
        "{oops",
    )


def test_a_large_library_reads_only_what_is_in_view_yet_searches_all(user, home):
    stock(home, **{f"file {n}": json.dumps(SAMPLE | {"name": f"Level {n}!"}) for n in range(1000)})
    user.click("library")
    user.app.build()
    assert 0 < sum(item.was_read for item in user.screen.documents.items) <= 20
    user.enter("search", "level 123!")
    [found] = wait_for(lambda: user.wait(0.5) or user.screen.listed(), "the search")
    assert found.path.stem == "file 123"


def test_a_finished_game_is_kept_verified_watched_and_clipped(user, home, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    play_document(user.app, LEVEL)
    user.keys("Space")
    user.wait(2)
    user.click("undo")
    user.keys("Up", *["Right"] * 4, "Space")
    user.wait(4)
    results = sorted(blockfall("verify", path)[:2] for path in home.glob("replays/*.json"))
    assert results == [
        (0, "pieces 1, rows 0, score 0, end lost\n"),
        (0, "pieces 1, rows 6, score 1050, end won\n"),
    ]
    user.click("details", "replay")
    user.wait(4)
    assert user.sees("1,050 / 1,050")
    user.click("clip", "save-the-gif", "save")
    wait_for(lambda: user.wait(0.05) or list(tmp_path.glob("*.gif")), "the clip")


def test_a_window_too_small_for_the_search_field_keeps_its_text(user):
    user.click("library", "search")
    user.type("abc")
    user.app.size = 50, 30
    user.app.build()
    user.app.size = 1280, 720
    assert user.sees("abc")
