"""Words that came with the game are shown translated wherever they go, and users' never are."""

import pickle
from gettext import NullTranslations

import pytest

from editor.model.edit_session import EditSession
from editor.model.pack.chapters import with_chapter_fields
from editor.model.pack.session import PackSession
from editor.model.specials.shelf import shelf, taken_from_shelf
from game.formats.building import to_level
from game.formats.documents import bundled_mode, bundled_pack, read_data, read_json, write_json
from game.formats.model.level import LevelDoc
from game.formats.play.record_keys import play_key
from game.language import shown
from game.language.text import ENGLISH, Language, speak
from game.ui.screens.online.room_levels import with_other_contest
from scripts.catalogues.documents import bundled_messages


class Capitals(NullTranslations):
    """Has just what a real catalogue would have."""

    def __init__(self):
        super().__init__()
        self._known = {(context, words) for _, context, words in bundled_messages()}

    def pgettext(self, context, message):
        return message.upper() if (context, message) in self._known else message


@pytest.fixture(scope="module")
def capitals():
    return Language("xx", "en", Capitals())


@pytest.fixture(autouse=True)
def speaking(capitals):
    speak(capitals)
    yield
    speak(ENGLISH)


def reopened(doc):
    return read_json(write_json(doc)).document


def test_a_level_that_was_sent_is_translated_down_to_the_engines_values():
    doc = reopened(bundled_mode("nest-egg"))
    level = pickle.loads(pickle.dumps(to_level(doc)))
    special = level.rules.specials[0]
    words = doc.name, doc.description, level.stages[0].name, level.stages[0].text, special.name
    for one in (*words, special.note, level.rules.reactions[0].name, doc.fail[0].special):
        assert shown(one) == one.upper() != one


def test_files_and_keys_are_the_same_in_every_language():
    doc = bundled_mode("nest-egg")
    written, key = write_json(doc), play_key(to_level(doc))
    speak(ENGLISH)
    assert (write_json(doc), play_key(to_level(doc))) == (written, key)
    assert '"name": "Nest Egg"' in written


@pytest.mark.parametrize("description", ["", "Forty rows, my way."])
def test_a_users_own_things_keep_names_that_bundled_ones_have(description):
    doc = read_data({
        "name": "Sprint",
        "description": description,
        "shapes": {"shapes": [{"name": "Cup", "rows": ["#.#", "###"], "color": "#123456"}]},
        "rules": {"specials": [{"name": "bomb", "symbol": "bomb"}]},
        "stages": [{"name": "Dusk", "text": "Nothing odd yet."}],
        "goal": {"kind": "rows", "count": 2},
    }).document  # fmt: skip
    doc = reopened(doc)
    parts = doc, doc.shapes.shapes[0], doc.rules.specials[0], doc.stages[0]
    assert [shown(part.name) for part in parts] == ["Sprint", "Cup", "bomb", "Dusk"]
    assert shown(doc.stages[0].text) == "Nothing odd yet."


def test_a_special_from_the_shelf_stays_translated_in_a_users_level():
    rules = reopened(taken_from_shelf(LevelDoc(), None, shelf()[0]).level).rules
    assert [shown(rules.specials[0].name), shown(rules.reactions[0].say)] == ["BOMB", "BOOM!"]


@pytest.mark.parametrize(("mode", "is_battle"), [("sprint", False), ("versus", True)])
def test_a_guest_reads_the_title_of_a_race_that_became_a_battle_or_back(mode, is_battle):
    doc = reopened(with_other_contest(bundled_mode(mode), is_battle))
    assert not doc.description
    assert shown(doc.name) == doc.name.upper() != doc.name


def test_an_edited_copy_keeps_its_names_as_they_were_shown():
    session = EditSession(bundled_mode("hooked"))
    level = session.whole
    first, *others = level.shapes.shapes
    shapes = level.shapes.changed(shapes=(first.changed(color="#123456"), *others))
    session.do("Colour", level.changed(shapes=shapes))
    doc = reopened(session.whole)
    assert (doc.name, doc.description) == ("HOOKED", "")
    assert [shown(one.name) for one in doc.shapes.shapes] == [
        one.name.upper() for one in level.shapes.shapes
    ]
    assert doc.shapes.shapes[1].name == others[0].name


def test_a_chapter_with_a_new_story_keeps_its_name_as_it_was_shown():
    session = PackSession(bundled_pack("journey"))
    session.change("Story", with_chapter_fields(session.pack, 0, story="Once upon a time."))
    assert [one.name for one in session.pack.chapters[:2]] == ["TUMBLETOWN", "The Odd Yard"]
