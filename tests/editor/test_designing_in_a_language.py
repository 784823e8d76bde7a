"""What a designer types and makes up while the window is not in English."""

from gettext import NullTranslations

import pytest

from editor.model.drafts import EditError
from editor.model.edit_session import SpecialsView
from editor.model.rules.speed_table import INSTANT, read_speed
from editor.model.specials.edits import with_new_reaction, with_new_special, with_special_named
from editor.model.specials.shelf import shelf, taken_from_shelf
from game.formats.model.json_data import to_data
from game.formats.model.level import LevelDoc
from game.formats.model.specials import SpecialDoc
from game.language import shown
from game.language.text import ENGLISH, Language, speak
from game.search.ideas import Idea, Motif, Occasion
from game.search.triggers import Trigger, Way
from game.text.puzzle_titles import title


class Words(NullTranslations):
    def pgettext(self, context, message):
        return {
            ("speed", "Instant"): "瞬間",
            ("name of a new one", "special"): "特殊",
            ("bundled special: Clear it, and it blasts", "bomb"): "爆弾",
            ("bundled reaction: ?????/??B??/????? > ?xxx?/xxxxx/?xxx?", "Blast"): "爆発",
            ("bundled shout: ?????/??B??/????? > ?xxx?/xxxxx/?xxx?", "Boom!"): "ドカン",
        }.get((context, message), message)


@pytest.fixture(autouse=True)
def japanese_words_and_spanish_numbers(monkeypatch):
    language = Language("ja", "es", Words())
    monkeypatch.setattr("game.ui.app.language_for", lambda *_: language)
    speak(language)
    yield
    speak(ENGLISH)


def with_bomb(level):
    return taken_from_shelf(level, None, shelf()[0]).level


def names(things):
    return [shown(one.name) for one in things]


def test_a_speed_is_typed_as_the_language_writes_it():
    typed = "0,5", "0.5", "１２", "瞬間", "inst"
    assert [*map(read_speed, typed)] == [0.5, 0.5, 12, INSTANT, INSTANT]


def test_made_up_names_are_in_the_language_and_differ_as_they_are_shown():
    level = with_new_special(with_new_special(with_bomb(with_bomb(LevelDoc())), None), None)
    level = with_new_reaction(level, None, level.rules.specials[0].name)
    assert names(level.rules.specials) == ["爆弾", "爆弾 2", "特殊", "特殊 2"]
    assert names(level.rules.reactions) == ["爆発", "爆発 2", "爆弾"]
    with pytest.raises(EditError, match="already"):
        with_special_named(level, "特殊", "爆弾")
    renamed = with_special_named(level, level.rules.specials[0].name, "雷")
    assert names(renamed.rules.reactions)[-1] == "雷"


def test_a_wide_name_puts_one_character_on_its_cells():
    symbols = {"雷電": "雷", "ばくだん": "ば", "特殊ブロック": "特", "64": "64", "creeper": "Cr"}
    assert {name: SpecialDoc(name=name).shown_symbol for name in symbols} == symbols


def test_a_ready_made_special_that_is_repainted_keeps_its_words_when_it_is_reopened(user):
    user.app.edit(with_bomb(LevelDoc()))
    user.click("tab:specials")
    user.screen.specials.open(SpecialsView.REACTION)
    side = user.screen.specials.reaction.before
    side._chosen = "special:bomb"
    user.drag(*user.box("before").grid(5, 3)[:3])
    rules = LevelDoc.model_validate(to_data(user.screen.session.whole)).rules
    (blast,) = rules.reactions
    assert [*names(rules.specials), shown(blast.name), shown(blast.say)] == [
        "爆弾",
        "爆発",
        "ドカン",
    ]
    assert [blast.test_of(char).specials for char in blast.find[0][:3]] == [("爆弾",)] * 3


def test_a_made_up_title_needs_no_plural_of_a_specials_name():
    twice = Occasion((0,), 1, (), amount=2)
    idea = Idea(Motif.REACTION, ("T",), occasions=(twice,), trigger=Trigger(Way.BLAST, "bomb"))
    assert (title(idea), shown(title(idea))) == ("Bomb ×2", "Bomb ×2")
    assert title(idea, {"Bomb ×2"}) == "Set off bomb ×2"
