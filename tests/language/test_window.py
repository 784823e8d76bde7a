import json

from game.formats.documents import bundled_mode
from game.language import shown, tr
from game.language.choice import language_for
from game.language.text import speak
from game.systems.key_labels import chord_label
from game.systems.keys import Key
from game.ui.screens.screen import Screen
from game.ui.toolkit.box import Box
from game.ui.toolkit.text_editing import TextEdit
from tests.support.boards import level_doc
from tests.support.command import blockfall
from tests.support.proofreading import MADE_UP, Proofreader, in_catalogue


def test_the_setting_changes_the_language_at_once_and_is_kept(user):
    user.click("settings")
    user.app.tell(tr("The connection was lost."))
    user.click("language:es")
    assert user.sees("Ajustes") and user.sees(in_catalogue("es", "The connection was lost."))
    user.restart()
    assert user.sees("Ajustes")
    user.click("settings", "language:")
    assert user.sees("Settings") and user.sees("model-translated")


def test_a_shortcut_calls_its_key_as_the_caps_do():
    labels = [*map(chord_label, ("Ctrl+Left", "Space", "Ctrl+S", "+"))]
    assert labels == ["Ctrl+Left", "Space", "Ctrl+S", "+"]
    speak(language_for("es", ()))
    assert [*map(shown, labels)] == ["Ctrl+←", "Espacio", "Ctrl+S", "+"]


def test_a_users_level_keeps_its_words_even_if_they_are_the_games(user):
    user.app.library.settings.set(language="ja")
    user.start(level_doc(name="Sprint", description="Settings {name} %s"))
    assert user.sees("Sprint") and user.sees("Settings {name} %s") and user.sees("ネクスト")


def test_commands_say_the_same_in_every_language(tmp_path):
    file = tmp_path / "level.json"
    file.write_text(json.dumps({"well": {"width": 4000}, "rules": {"gravity": "stiky"}}))
    usual = blockfall("check", file)
    assert blockfall("check", file, LANGUAGE="ja") == usual and "sticky" in "".join(usual[1:])


def test_the_caret_moves_and_deletes_by_whole_characters():
    edit = TextEdit("name", "aか\u3099👩\u200d🚀🇯🇵", print)
    for name in ("End", "Left", "Backspace", "Left", "Delete"):
        edit.key(Key.named(name), None)
    assert (edit.text, edit.caret) == ("a🇯🇵", 1)
    edit.longest = 6
    edit.insert("e\u0301e\u0301")
    assert edit.text == "ae\u0301🇯🇵"


def test_a_whole_phrase_from_an_input_method_reaches_a_field(user):
    user.click("settings", "page:online", "name")
    user.app.text("山田\u3000太郎")
    user.keys("Enter")
    assert user.app.settings.player_name == "山田 太郎"


class Careless(Screen):
    def build(self, ui):
        ui.p.text("Close the room", Box(0, 0, 400, 30))
        ui.p.paragraph(tr("Watch the replay"), Box(0, 50, 140, 24))
        ui.p.text(tr("Leave the room"), Box(0, 100, 400, 30))
        ui.p.text("123", Box(140, 100, 400, 30))


def test_the_proofreader_finds_each_kind_of_fault(user, monkeypatch):
    reader = Proofreader(monkeypatch, MADE_UP)
    assert not reader.read(user.app)
    user.app.push(Careless(user.app))
    kinds = sorted(kind for kind, _ in reader.read(user.app))
    assert kinds == ["clipped", "overlapping", "untranslated"]


def test_a_bundled_title_that_becomes_ones_own_is_no_new_title(user):
    user.app.library.settings.set(language="ja")
    user.app.edit(bundled_mode("sprint"))
    user.app.build()
    editor, title = user.screen, shown(bundled_mode("sprint").name)
    user.keys("Ctrl+S")
    path = editor.origin.path
    user.click("tab:rules", "gravity:slab")
    user.keys("Ctrl+S")
    assert user.screen is editor and json.loads(path.read_bytes())["name"] == title
