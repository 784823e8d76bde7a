"""Specials and reactions as they are written: their errors, warnings and typed forms."""

import json
from copy import deepcopy

import pytest

from game.formats.building import to_level
from game.formats.documents import levels_in, read_data, read_json, write_json
from game.formats.play.record_keys import play_key
from game.formats.problems import BadInputError
from game.formats.settle import answer
from game.formats.sources import read_text, write_code

BLAST = {
    "name": "Blast",
    "when": "clear",
    "find": ["???", "?B?"],
    "make": ["?x?", "xxx"],
    "tests": {"B": {"special": "bomb", "clearing": True}},
}
RULES = {"specials": [{"name": "bomb"}], "sprinkle": [{"special": "bomb", "every": 3}]}


def level_with(reaction=None, rules=None, **fields):
    own = RULES | {"reactions": [BLAST | (reaction or {})]} | (rules or {})
    return deepcopy({"format": "blockfall-level", "version": 3, "rules": own, **fields})


def faults(data):
    try:
        return [("warning", str(one)) for one in read_data(data).warnings]
    except BadInputError as refusal:
        return [("error", str(one)) for one in refusal.problems if one.is_error]


def one_cell(find, make="x", when="rest", **more):
    return {"when": when, "find": [find], "make": [make]} | more


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"when": None}, "when: it is missing"),
        ({"when": "always"}, 'when: "always" is not one of'),
        ({"find": []}, "find: it needs at least 1"),
        ({"find": ["", ""]}, "find[0]: it is empty"),
        ({"find": ["???", "B"]}, "find[1]: it is 1 wide, but the first row of find is 3"),
        ({"make": ["xxx"]}, "make: it is 1 high, but find is 2"),
        ({"make": ["xx", "xx"]}, "make[0]: it is 2 wide"),
        (
            {"find": ["???", "?b?"]},
            'find[1]: "b" is not built in, and not in tests; did you mean "B"',
        ),
        (
            {"make": ["?X?", "xxx"]},
            'make[0]: "X" is not built in, and not in changes; did you mean',
        ),
        ({"find": ["?? ?", "?B??"]}, 'find[0]: "?? ?" has a space'),
        ({"find": ["B" * 10]}, "find[0]: it is 10 wide; the limit is 9"),
        ({"find": ["B"] * 10}, "find: it has 10 entries; the limit is 9"),
        ({"tests": BLAST["tests"] | {"a": {}}}, 'tests.a: "a" is built in'),
        ({"changes": {"k": {}}}, 'changes.k: "k" is built in'),
        ({"tests": {"B": {"special": "Bomb"}}}, 'tests.B.special: no special is named "Bomb"; did'),
        ({"tests": {"B": {"special": "bomb"}}}, 'find: a "clear" reaction must test for'),
        (
            {"tests": {"B": {"is": "wall", "clearing": True}}},
            "tests.B: a place that is wall has no",
        ),
        ({"changes": {"n": {"new": True}}}, "changes.n.color: a new cell needs a colour"),
        (one_cell("#", "c", changes={"c": {"color": "same"}}), 'changes.c.color: "same" needs a'),
        (one_cell("a", "c", changes={"c": {"special": "same"}}), 'changes.c.special: "same" needs'),
        ({"also": {"in": "well", "find": "a", "make": "x"}}, 'also.find: "same" needs a place'),
        (
            {"also": {"in": "row", "find": "##", "make": "x"}},
            "also.find: it should be one character",
        ),
        ({"also": {"find": "#", "make": "x"}}, "also.in: it is missing"),
        ({"every": 2}, 'every: only a "turn" reaction has a beat'),
        (one_cell("#", when="turn", every=2, every_seconds=1), "every_seconds: give either"),
        ({"points": -1}, "points: it must be at least 0"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_reaction_is_refused_with_its_place(change, message):
    [(kind, found), *_] = faults(data := level_with(change))
    assert (kind, found[: len(message) + 19]) == ("error", f"rules.reactions[0].{message}")
    with pytest.raises(BadInputError) as refusal:
        answer(data["rules"] | {"rows": ["."]})
    assert str(refusal.value.problems[0]).startswith(f"reactions[0].{message}")


@pytest.mark.parametrize(
    ("data", "place"),
    [
        (level_with(rules={"specials": ["bomb", "bomb"]}), "rules.specials[1].name"),
        (level_with(rules={"specials": ["bomb", "None"]}), "rules.specials[1].name"),
        (
            level_with(rules={"specials": [{"name": "bomb", "next": "ash"}]}),
            "rules.specials[0].next",
        ),
        (level_with(rules={"specials": list(map(str, range(33)))}), "rules.specials"),
        (level_with(rules={"reactions": [BLAST] * 33}), "rules.reactions"),
        (level_with(rules={"sprinkle": {"special": "bomb"}}), "rules.sprinkle[0]"),
        (
            level_with(rules={"sprinkle": {"special": "bomb", "share": 0.25}}),
            "rules.sprinkle[0].share",
        ),
        (level_with(board={"legend": {"e": {"special": "egg"}}}), "board.legend.e.special"),
        (level_with(queue=[{"shape": "O", "specials": ["egg"]}]), "queue[0].specials"),
        (level_with(queue=[{"shape": "O", "specials": ["bomb"] * 5}]), "queue[0].specials"),
        (level_with(garbage={"special": "egg"}), "garbage.special"),
        (level_with(garbage={"keep": 2, "colored": True}), "garbage.keep"),
        (level_with(goal={"kind": "have", "count": 1, "special": "egg"}), "goal.special"),
        (level_with(goal={"kind": "set-off", "count": 1, "reaction": "Bang"}), "goal.reaction"),
        (level_with(fail={"kind": "endless"}), "fail[0].kind"),
        (level_with(rules={"entry_at": [10, 0]}), "rules.entry_at"),
        (level_with(stages=[{"rules": {"specials": []}}]), "stages[0].rules.sprinkle[0].special"),
        ({"shapes": [{"rows": ["##"], "drawings": [["#"]] * 3}]}, "shapes[0].drawings"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_special_that_is_misnamed_or_past_a_limit_is_refused(data, place):
    [(kind, found), *_] = faults(data)
    assert (kind, found.partition(": ")[0]) == ("error", place)


ICE = {
    "specials": ["bomb", {"name": "ice", "inert": True}],
    "sprinkle": {"special": "ice", "every": 1},
}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (level_with(rules={"sprinkle": []}), 'no "bomb" gets into the game'),
        (level_with(rules={"clear": "none"}), "nothing clears one at that moment"),
        (level_with(one_cell("!", when="turn")), "nothing clears one at that moment"),
        (level_with(one_cell("C", tests={"C": {"color": "#010203"}})), "no cell of this level is"),
        (level_with(one_cell("I", tests={"I": {"inert": True}})), "has no inert cell"),
        (
            level_with(one_cell("I", tests={"I": {"special": "ice", "same": "color"}}), ICE),
            "never has",
        ),
        (level_with(one_cell("#" * 6, "x" * 6), well={"width": 5}), "larger than the well"),
        (level_with(one_cell("#=#", "x?x")), "a wall where this well has none"),
        (level_with(one_cell("=#=", "?x?")), "a wall where this well has none"),
        (
            level_with(
                {"when": "rest", "find": ["#", "."], "make": ["x", "?"]}, {"gravity": "block"}
            ),
            "rests over",
        ),
        (level_with(one_cell(".")), "changes nothing"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_reaction_that_can_never_match_gets_a_warning(data, cause):
    [(kind, found)] = faults(data)
    assert (kind, found[:18]) == ("warning", "rules.reactions[0]")
    assert cause in found


MAKE_BOMB = one_cell("#", "b", "turn", changes={"b": {"special": "bomb"}})
A_BOMB = {"rows": ["b"], "legend": {"b": {"special": "bomb"}}}


@pytest.mark.parametrize(
    "data",
    [
        level_with(),
        level_with(rules={"sprinkle": [], "reactions": [BLAST, MAKE_BOMB]}),
        level_with(rules={"clear": "none", "reactions": [BLAST, one_cell("###", "xxx", "lock")]}),
        level_with(rules={"sprinkle": []}, stages=[{"limits": {"pieces": 1}}, {"board": A_BOMB}]),
        level_with(one_cell("#" * 6, "x" * 6, turns="all"), well={"width": 5}),
        level_with(one_cell("=#####=", "?xxxxx?"), well={"width": 5}),
        level_with(
            one_cell("=#=", "?x?"), board={"rows": ["=.="], "legend": {"=": {"wall": True}}}
        ),
    ],
)
def test_one_that_can_match_gets_none(data):
    assert faults(data) == []


def test_colours_that_look_alike_are_a_fault_only_where_a_reaction_compares_them():
    board = {"rows": ["r"], "legend": {"r": {"color": "#ff0000"}}}
    copying = one_cell("a.", "?n", "turn", changes={"n": {"new": True, "color": "same"}})
    assert faults(level_with(copying, board=board)) == []
    [(kind, found)] = faults(level_with(one_cell("aa", "xx"), board=board))
    assert (kind, "never match" in found) == ("error", True)


def test_a_tower_names_what_it_cannot_take_and_plays_without():
    data = level_with(mode="tower", board=A_BOMB, fail={"kind": "height", "count": 9})
    places = [found.partition(": a tower")[0] for _, found in faults(data)]
    assert places == ["rules.specials", "rules.sprinkle", "rules.reactions", "fail"]
    tower = to_level(read_data(data).document)
    assert (tower.rules.reactions, tower.board.specials, tower.fails) == ((), {}, ())


@pytest.mark.parametrize(
    "typed",
    [
        level_with({"find": ["? ? ?", " ? B ? "], "make": "?x?\r\nxxx\r\n"}),
        level_with({"find": ["\uff1f\uff1f\uff1f", "?B?"], "when": "Clear"}),
        level_with({"tests": {"B": {"Special": ["bomb"], "Clearing": "yes", "is": None}}}),
        level_with(rules={"specials": "bomb", "reactions": BLAST}),
        level_with(rules={"sprinkle": {"special": " bomb", "every": "3"}}),
        level_with(rules={"specials": [{"name": "bomb", "next": "None"}]}),
    ],
)
def test_a_reaction_as_people_type_it_is_the_clean_one(typed):
    assert read_data(typed) == read_data(level_with())


def test_a_colour_that_a_reaction_names_is_the_levels_own():
    reaction = one_cell("R", "b", tests={"R": {"colour": "red"}}, changes={"b": {"color": "Blue"}})
    [own] = read_data(level_with(reaction, shapes="pairs")).document.rules.reactions
    assert (own.tests["R"].color, own.changes["b"].color) == ("#e05252", "#52b0e0")


def test_a_symbol_and_a_turned_drawing_are_read_as_any_other():
    shape = {
        "rows": ["111", "010"],
        "drawings": [["01", "11", "01"], ["010", "111"], ["10", "11", "10"]],
    }
    doc = read_data(
        level_with(rules={"specials": [{"name": "bomb", "symbol": ["010", "111"]}]}, shapes=[shape])
    ).document
    assert doc.rules.specials[0].symbol == (".#.", "###")
    assert [len(pose.cells) for pose in to_level(doc).shapes[0].poses] == [4] * 4


@pytest.mark.parametrize(
    ("symbol", "shown", "warnings"),
    [("Key", "key", 0), ("64", "64", 0), ("爆", "爆", 0), ("💣", "bomb", 0), ("❄️", "frost", 0),
     ("🔥", "flame", 0), ("🦉", "Th", 1), ("dynamite", "Th", 1), ("", "Th", 0)],
)  # fmt: skip
def test_a_symbol_is_one_that_the_game_can_draw(symbol, shown, warnings):
    loaded = read_data({"rules": {"specials": [{"name": "thing", "symbol": symbol}]}})
    assert loaded.document.rules.specials[0].shown_symbol == shown
    assert len(loaded.warnings) == warnings


def test_all_of_it_survives_a_save_and_a_code():
    also = {"also": {"in": "row", "find": "S", "make": "x"}, "say": "Bang"}
    data = level_with(also | {"tests": BLAST["tests"] | {"S": {"is": "solid"}}}, board=A_BOMB)
    doc = read_data(data).document
    written = write_json(doc)
    assert json.loads(written)["rules"]["reactions"][0]["also"] == also["also"]
    assert read_json(written) == read_text(write_code(doc)) == (doc, [], 1)


def test_an_older_file_keeps_its_meaning_whatever_new_fields_it_names():
    old, plain = (
        level_with(board=A_BOMB, version=2),
        {"version": 2, "board": {"rows": ["b"], "legend": {"b": {}}}},
    )
    assert len({play_key(to_level(read_data(one).document)) for one in (old, plain)}) == 1


def test_a_set_that_names_a_special_plays_by_itself():
    data = {"legend": {"b": {"special": "bomb"}}, "shapes": [{"rows": ["#b"]}]}
    [doc] = levels_in(read_data(data).document)
    assert read_json(write_json(doc)).warnings == []
    assert [one.name for one in to_level(doc).rules.specials] == ["bomb"]
