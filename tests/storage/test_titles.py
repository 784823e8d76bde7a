"""What is stored in English is recognised when it is shown, and a user's own names are not."""

import json
from datetime import date
from gettext import NullTranslations
from pathlib import Path

import pytest

from game.formats.documents import bundled_mode, bundled_pack
from game.formats.model import bundled
from game.formats.model.bundled_words import text_witness
from game.formats.model.earlier_titles import EARLIER_TITLES
from game.formats.model.fields import Header
from game.formats.model.goal import GoalDoc
from game.formats.model.level import LimitsDoc
from game.language import english
from game.language.text import Language, said_in
from game.session.daily_challenge import challenge_for
from game.storage.custom_game import level_for
from game.storage.folder import open_document
from game.storage.opponents import record_key, title_against
from game.storage.records.titles import pack_title, title_of
from game.storage.settings import CustomSetup
from game.storage.unfinished import name_in
from game.text.made_up_names import made_up_name, with_made_up_words
from game.text.players import player_name


class Marking(NullTranslations):
    def gettext(self, message):
        return f"<{message}>"

    def pgettext(self, context, message):
        return message if message == ", " else f"<{message}>"


MARKED = Language("xx", "en", Marking())
STORED = Path(__file__).parents[1] / "compatibility"


@pytest.mark.parametrize(
    ("mode", "opponent", "expected"),
    [
        ("sprint", "", "<Sprint>"),
        ("sprint", "online-race", "<<Sprint>, <online>>"),
        ("duel", "easy", "<<Spin Duel>, <Easy bot>>"),
    ],
)
def test_a_bundled_levels_title_is_translated(mode, opponent, expected):
    doc = bundled_mode(mode)
    stored = title_against(doc.name, opponent)
    title = title_of(record_key(doc, opponent), stored)
    assert (title, said_in(MARKED, title)) == (stored, expected)


def test_a_level_of_a_pack_or_of_an_earlier_release_is_recognised():
    level = bundled_pack("1-row").levels[0]
    assert said_in(MARKED, title_of(record_key(level), english(level.name))) == f"<{level.name}>"
    title = title_of("1472e5dc495b66449737 hard", "Duel, hard bot")
    assert title == "Duel, hard bot, earlier rules"
    assert said_in(MARKED, title) == "<<Spin Duel>, <Hard bot>, <earlier rules>>"


def test_a_level_that_was_renamed_or_reworded_is_recognised_in_an_old_replay():
    replay = open_document(STORED / "version-2/replays/duel.json").document
    assert (replay.name, said_in(MARKED, replay.name)) == ("Duel", "<Spin Duel>")
    assert said_in(MARKED, Header(format="", name="Duel").name) == "Duel"
    modes, packs = (
        [json.loads(bundled.text(folder, name)) for name in bundled.names(folder)]
        for folder in ("modes", "packs")
    )
    docs = [*modes, *packs, *(level for pack in packs for level in pack["levels"])]
    today = {(one["name"], text_witness(one.get("description", ""))) for one in docs}
    assert set(EARLIER_TITLES.values()) - today == set()


def test_a_game_that_was_left_has_its_level_and_its_pack_recognised(tmp_path):
    pack, path = bundled_pack("1-row"), tmp_path / "left.json"
    path.write_text(json.dumps({"level": json.loads(bundled.text("modes", "sprint"))}))
    assert said_in(MARKED, name_in(path)) == "<Sprint>"
    assert said_in(MARKED, pack_title(english(pack.name), len(pack.levels))) == f"<{pack.name}>"
    assert said_in(MARKED, pack_title(english(pack.name), 1)) == pack.name


def test_a_users_names_stay():
    assert said_in(MARKED, title_of(record_key(bundled_mode("ultra")), "Sprint")) == "Sprint"
    assert said_in(MARKED, player_name("You", is_chosen=True)) == "You"
    assert said_in(MARKED, player_name("Easy bot 2", is_chosen=True)) == "<<Easy bot> 2>"


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"mode": "tower", "tower_height": 12},
        {"goal": GoalDoc(kind="rows", count=40)},
        {"goal": GoalDoc(kind="score", count=5000), "limits": LimitsDoc(pieces=50, seconds=90)},
        {"limits": LimitsDoc(pieces=30)},
    ],
)
def test_a_custom_games_stored_name_is_shown_as_it_was_made(changes):
    shapes = bundled.shape_set("tetrominoes")
    name = level_for(CustomSetup().changed(**changes), shapes, shapes.name)[0].name
    assert said_in(MARKED, made_up_name(english(name))) == said_in(MARKED, name) != name


def test_a_daily_challenge_gets_its_words_back():
    made = challenge_for(date(2027, 1, 5))
    read = made.changed(name=english(made.name), description=english(made.description))
    assert read.name == "Daily challenge 2027-01-05"
    read = with_made_up_words(read)
    assert said_in(MARKED, read.name) == "<Daily challenge 1/5/2027>"
    assert said_in(MARKED, read.description) == said_in(MARKED, made.description)
