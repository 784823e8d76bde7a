"""A misspelt field is a fault in our own code, and only a warning in a user's file."""

import pytest

from game.formats.documents import read_data
from game.formats.model.json_data import to_data
from game.formats.model.level import LevelDoc
from game.storage.folder import Library


@pytest.mark.parametrize(
    "make",
    [
        lambda: LevelDoc(nmae="x"),
        lambda: LevelDoc(rules={"nmae": "x"}),
        lambda: LevelDoc.model_construct(nmae="x"),
        lambda: LevelDoc().changed(nmae="x"),
        lambda: LevelDoc().model_copy(update={"nmae": "x"}),
        lambda: LevelDoc().with_extra("nmae", "y").changed(nmae="x"),
    ],
)
def test_our_own_code_cannot_give_a_model_an_unknown_field(make):
    with pytest.raises(TypeError, match="no field 'nmae'"):
        make()


def test_a_misspelt_setting_fails_and_spoils_no_later_save(home):
    settings = Library(home, pytest.fail).settings
    with pytest.raises(TypeError, match="no field 'nmae'"):
        settings.set(nmae="x")
    other = Library(home, pytest.fail).settings
    other.update(lambda old: old.changed(first_to=3))
    settings.update(lambda old: old.changed(patterns=True))
    assert (settings.value.first_to, settings.value.patterns) == (3, True)


def test_an_unknown_field_of_a_file_survives_changes():
    doc, [warning], _ = read_data({"rules": {"gravty": "row"}})
    assert 'did you mean "gravity"' in warning.cause
    assert to_data(LevelDoc(rules=doc.rules.changed(hold=False)))["rules"]["gravty"] == "row"
