"""A fault keeps its translation on the way from the reader to the window."""

import re
from gettext import NullTranslations

import pytest

from editor.model.problem_words import in_editor_words
from game.formats.problems import BadInputError, Problem
from game.formats.sources import read_text
from game.language import tr
from game.language.text import Language, said_in
from game.systems.key_labels import key_label
from game.text.problem_sentences import as_sentence


class _Wordless(NullTranslations):
    """Its messages have their places and no words, so any word that is left has bypassed it."""

    def gettext(self, message):
        return re.sub(r"(\{\w+\})|[A-Za-z]", r"\1", message)

    def ngettext(self, one, many, count):
        return self.gettext(many)

    def pgettext(self, context, message):
        return "。" if message == "." else self.gettext(message)


def words_left(text):
    return re.findall("[A-Za-z]{2,}", said_in(Language("xx", "en", _Wordless()), text))


@pytest.mark.parametrize(
    ("text", "from_the_file"),
    [
        ('{"well": 1 2}', ""),
        ('{"well": "\\q"}', ""),
        ('{"well": {"width": []}}', "well width"),
        ('{"well": {"width": 0}}', "well width"),
        ('{"shapes": [{"rowz": ["#"]}]}', "shapes rows rowz rows"),
        ('{"rules": {"deal": "bg"}}', "rules deal bg bag random memory bag"),
        ('{"rules": {"clear": "none"}, "goal": {"kind": "rows", "count": 1}}', "goal"),
        ("BlockFall3-123", ""),
    ],
)
def test_a_refusal_has_no_english_of_its_own(text, from_the_file):
    with pytest.raises(BadInputError) as refusal:
        read_text(text)
    assert words_left(str(refusal.value)) == from_the_file.split()
    assert all(word in from_the_file for word in words_left(refusal.value.problems[0].sentence))


def test_the_editor_translates_a_problems_place():
    assert words_left(str(as_sentence(Problem(("stages", 1, "goal"), tr("it is empty"))))) == []


def test_the_provers_refusal_gets_the_editors_words_and_keeps_its_numbers():
    text = in_editor_words("stage 12 has no fixed queue; give it one, or playtest it")
    assert text.startswith("stage 12 has no list of pieces")
    assert words_left(text) == []


def test_a_question_gets_no_full_stop():
    assert Problem((), "did you mean T?").sentence == "Did you mean T?"


def test_only_a_key_that_is_spelled_out_is_translated():
    labels = [key_label(name) for name in ("Enter", "Space", ",", "Pad Left")]
    assert labels == ["Enter", "Space", "Comma", "Pad Left"]
    assert [*map(words_left, labels)] == [["Enter"], [], [], []]
