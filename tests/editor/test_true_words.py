"""What is said of reactions must be what they do."""

from editor.model.specials.shelf import shelf, taken_from_shelf
from game.formats.building import to_level
from game.text.rules import clear_noun
from tests.support.boards import level_doc

SHELF = {entry.name: entry for entry in shelf()}


def having(name, **fields):
    return taken_from_shelf(level_doc(**fields), None, SHELF[name]).level


def test_a_clear_that_a_reaction_may_start_is_not_called_a_row():
    nouns = {
        name: clear_noun(to_level(having(name))) for name in ("Bomb", "Laser", "Drill", "Moss")
    }
    assert nouns == {"Bomb": "row", "Laser": "row", "Drill": "clear", "Moss": "row"}
