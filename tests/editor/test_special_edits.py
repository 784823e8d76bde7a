"""The shelf, renaming and removing, painting a reaction, and its example and sentence."""

import json
from random import Random

import pytest

from editor.model.drafts import EditError
from editor.model.specials.brushes import after_brushes, before_brushes, painted, takes_off
from editor.model.specials.edits import with_new_reaction, with_reaction_named, with_reactions
from editor.model.specials.examples import reaction_example, shelf_example
from editor.model.specials.pictures import ALSO, Pictures
from editor.model.specials.references import with_special_renamed
from editor.model.specials.shelf import put_back, shelf, taken_from_shelf
from game.engine.play.play import Play
from game.engine.rules.clears import CLEARS
from game.engine.rules.gravity import GRAVITIES
from game.formats.building import to_level
from game.formats.checks.reactions import problems_of_reaction
from game.formats.documents import bundled_mode, problems_of, read_json, write_json
from game.formats.model import bundled
from game.formats.model.json_data import to_data
from game.formats.model.rules import to_rules
from game.text.reactions import sentence, what_it_does
from tests.support.boards import level_doc

SHELF = {entry.name: entry for entry in shelf()}


def taking(level, *names, stage=None):
    for name in names:
        level = taken_from_shelf(level, stage, SHELF[name]).level
    return level


def errors(level):
    return [str(problem) for problem in problems_of(level) if problem.is_error]


@pytest.mark.parametrize("name", SHELF)
def test_each_reaction_of_the_shelf_fires_in_its_example_or_in_its_own_picture(name):
    entry = SHELF[name]
    assert any(getattr(step, "firings", ()) for step in shelf_example(entry).chain.steps)
    rules = to_rules(entry.rules)
    for reaction in rules.reactions:
        assert reaction_example(reaction, rules.specials).chain.steps[0].firings


def test_the_shelf_suits_every_clear_rule_and_gravity_and_comes_off_again():
    gravities = list(GRAVITIES)
    for number, (name, clear) in enumerate((n, c) for n in SHELF for c in CLEARS):
        before = level_doc(clear=clear, gravity=gravities[number % len(gravities)])
        level = taking(before, name)
        assert [p for p in problems_of(level) if "reactions" in p.place or p.is_error] == []
        while level.rules.specials:
            level = put_back(level, None, level.rules.specials[0].name)
        assert level.rules.changed(clear=clear) == before.rules


def test_a_bomb_from_the_shelf_is_dealt_and_blows_up():
    level = taking(level_doc(["####"], "AAA.", size=(4, 8), gravity="row", queue="A"), "Bomb")
    play = Play(to_level(level))
    play.hard_drop()
    assert play.board.filled.bit_count() < 3


def test_a_special_that_waits_for_clears_brings_them_and_says_so():
    taken = taken_from_shelf(level_doc(clear="none"), None, SHELF["Bomb"])
    assert (taken.level.rules.clear, "full rows now clear" in taken.news) == ("rows", True)
    assert taking(level_doc(clear="none"), "Crash gem", "Bomb").rules.clear == "none"


def test_colours_that_look_alike_are_merged_once_a_special_compares_them():
    taken = taken_from_shelf(bundled_mode("first-steps"), None, SHELF["Crash gem"])
    assert (errors(taken.level), "look alike" in taken.news) == ([], True)


def test_names_that_are_taken_get_a_number():
    level = taking(level_doc(), "Bomb", "Bomb", "Numbers", "Numbers")
    assert [one.name for one in level.rules.specials[:2]] == ["bomb", "bomb 2"]
    assert level.rules.reactions[1].tests["B"].special == ("bomb 2",)
    assert [one.name for one in level.rules.reactions] == ["Blast", "Blast 2", "Merge", "Merge 2"]
    assert errors(level) == []


def test_a_full_level_refuses_more():
    with pytest.raises(EditError, match="32 specials"):
        taking(level_doc(), *["Numbers"] * 6)


def test_the_shelf_adds_to_one_stage_or_to_all():
    level = taking(level_doc(goal={"kind": "rows", "count": 1}, stages=[{}, {}]), "Ice", stage=1)
    level = with_new_reaction(taking(level, "Bomb"), None, "bomb")
    names = [[one.name for one in part.rules.specials] for part in to_level(level).parts]
    assert (names, errors(level)) == ([["bomb"], ["ice", "bomb"]], [])


def named_everywhere():
    blast = to_data(SHELF["Bomb"].reactions[0])
    shapes = {"legend": {"b": {"special": "bomb"}}, "shapes": [{"name": "A", "rows": ["b#"]}]}
    board = {"rows": ["bb.."], "legend": {"b": {"special": "bomb"}}}
    parts = {
        "shapes": shapes,
        "board": board,
        "queue": [{"shape": "A", "specials": ["none", "bomb"]}],
        "garbage": {"start": 1, "special": "bomb", "special_share": 50},
        "goal": [
            {"kind": "cells", "count": 1, "special": "bomb"},
            {"kind": "set-off", "count": 1, "reaction": "Blast"},
        ],
        "fail": [{"kind": "have", "count": 9, "special": "bomb"}],
        "rules": {
            "specials": [{"name": "bomb"}, {"name": "egg", "next": "bomb"}],
            "sprinkle": [{"special": "bomb", "every": 2}],
            "reactions": [blast],
        },
    }
    own = {"rules": {"reactions": [blast]}}
    return read_json(json.dumps({"version": 3, **parts, "stages": [parts, own, {}]})).document


def test_every_reference_follows_a_new_name():
    level = named_everywhere()
    renamed = with_reaction_named(with_special_renamed(level, "bomb", "mine"), None, 0, "Bang")
    wanted = write_json(level).replace('"bomb"', '"mine"').replace('"Blast"', '"Bang"')
    assert write_json(renamed) == wanted


@pytest.mark.parametrize("name", ["", "egg", "none", "same", "next"])
def test_a_name_that_cannot_be_used_is_refused(name):
    with pytest.raises(EditError):
        with_special_renamed(named_everywhere(), "bomb", name)


@pytest.mark.parametrize("stage", [None, 0, 1, 2])
def test_removing_leaves_nothing_dangling(stage):
    level = put_back(named_everywhere(), stage, "bomb")
    assert errors(level) == []
    assert ("bomb" in write_json(level)) == (stage is not None)
    assert errors(with_reactions(named_everywhere(), stage, 0)) == []


def test_every_bundled_reaction_survives_an_edit_and_has_an_example():
    for level in map(bundled_mode, bundled.names("modes")):
        rules = to_rules(level.rules)
        for doc, reaction in zip(level.rules.reactions, rules.reactions, strict=True):
            assert Pictures(doc, level.rules).written().doc.value == reaction
            assert reaction_example(reaction, rules.specials).chain.steps, (level.name, doc.name)


def random_edit(random, pictures, rules):
    at = random.randrange(pictures.width), random.randrange(pictures.height)
    at = ALSO if ALSO in pictures.changes and random.random() < 0.2 else at
    test, change, roll = pictures.tests.get(at), pictures.changes.get(at), random.random()
    if roll < 0.4:
        brush, either = random.choice(before_brushes(rules, rules.palette[:1])), roll < 0.1
        pictures.put(at, painted(brush, test, takes_off(brush, test, either), either), change)
    elif roll < 0.8:
        brush = random.choice(after_brushes(rules, rules.palette[:1]))
        pictures.put(at, test, painted(brush, change, takes_off(brush, change)))
    elif roll < 0.87:
        pictures.resize(random.randrange(2), random.randint(1, 4))
    elif roll < 0.94:
        pictures.set_when(random.choice(["clear", "lock", "rest", "turn"]))
    else:
        pictures.set_also(random.choice(["", "row", "column", "well"]))


def test_no_painting_makes_a_malformed_reaction():
    level = with_new_reaction(taking(level_doc(), "Key and lock"), None, "key")
    rules, engine_rules, random = level.rules, to_rules(level.rules), Random(3)
    doc = rules.reactions[-1]
    for number in range(500):
        random_edit(random, pictures := Pictures(doc, rules), rules)
        doc = pictures.written().doc.changed(turns=random.choice(["none", "mirror", "all"]))
        assert problems_of_reaction(doc, rules) == []
        assert sentence(doc.value, engine_rules).endswith(".")
        reaction_example(doc.value, engine_rules.specials)
        if not number % 60:
            stored = read_json(write_json(with_reactions(level, None, 2, doc))).document
            assert stored.rules.reactions[2] == doc


def test_a_picture_that_grows_and_shrinks_again_is_as_it_was():
    rules = SHELF["Conveyor"].rules
    pictures = Pictures(rules.reactions[0], rules)
    for size in (9, 2):
        pictures.resize(0, size)
        pictures.resize(1, size)
    assert pictures.written().doc == rules.reactions[0]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        (
            "Bomb",
            "When any “bomb” clears, the 10 cells around it clear too. "
            "It scores 50 points if it clears anything extra.",
        ),
        ("Ice", "When any “ice” would clear, it becomes plain instead."),
        ("Moss", "After every 3 pieces, each “moss” grows into any empty place above it."),
        (
            "Drill",
            "When any piece lands, each “drill” in the well clears, and every cell in its column "
            "clears too.",
        ),
        (
            "Sand",
            "When things come to rest, if any “sand” has an empty place below it, it moves there.",
        ),
    ],
)
def test_sentences(name, words):
    rules = to_rules(SHELF[name].rules)
    assert sentence(rules.reactions[0], rules) == words


def test_a_special_without_a_note_is_told_by_its_reactions_and_flags():
    rules = to_rules(SHELF["Key and lock"].rules)
    lock = rules.specials[1]
    assert what_it_does(lock, rules) == lock.note
    told = what_it_does(lock._replace(note=""), rules)
    assert told.startswith("When any “lock” would clear, it stays instead. When any “key”")
    assert told.endswith("“lock” matches no colour.")
