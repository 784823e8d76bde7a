"""Colours that are typed by name, and near twins."""

import json
import pickle
from pathlib import Path

import pytest

from game.engine.board.palette import MATCH_COLORS
from game.formats.building import to_level
from game.formats.documents import MendableError, levels_in, read_data, write_json
from game.formats.mending import first_slip
from game.formats.play.record_keys import play_key
from game.formats.problems import BadInputError
from game.formats.sources import read_file, read_text, write_code
from game.search.prover import prove

FAULTS = Path(__file__).parents[1] / "cases/faults"
MATCHING = {"rules": {"clear": "groups"}}


def board_in(color):
    return {"board": {"rows": ["r"], "legend": {"r": {"color": color}}}}


def refusal_of(data):
    with pytest.raises(MendableError) as error:
        read_data(data)
    return error.value


@pytest.mark.parametrize(
    ("fields", "color"),
    [
        ({"shapes": "pairs"}, "#e05252"),
        ({"shapes": "pairs", "rules": {"clear": "rows"}}, "#e05252"),
        ({"shapes": "pairs", "rules": {"clear": "runs", "colors": ["#d03030", "blue"]}}, "#d03030"),
        ({"shapes": "pairs", "rules": {"clear": "runs", "colors": ["red", "blue"]}}, "#ff0000"),
        ({"shapes": "tetrominoes", "rules": {"gravity": "sticky"}}, "#f2606c"),
        ({"shapes": "tetrominoes", "rules": {}}, "#ff0000"),
        ({"stages": [{"shapes": "pairs"}], "rules": {}}, "#e05252"),
        ({"shapes": "pairs", "board": {"rows": ["🟥⬛⬛🟥"]}}, "#e05252"),
    ],
)
def test_red_is_the_levels_own_red(fields, color):
    doc = read_data(MATCHING | board_in(" Red") | fields).document
    assert list(to_level(doc).board.colors) == [color]


def test_a_name_means_one_colour_in_board_queue_and_goal():
    queue = [{"shape": "Pair", "colors": ["red", "red"]}]
    data = MATCHING | {"shapes": "pairs", "queue": queue, "goal": {"kind": "clear-board"}}
    data["board"] = {"rows": ["rr"], "legend": {"r": {"color": "red"}}}
    data["goal"]["color"] = "red"
    doc, warnings, _ = read_data(data)
    assert (prove(to_level(doc), lambda: True).result, warnings) == ("solved", [])


def test_near_twins_are_refused_and_merging_them_makes_the_puzzle_winnable():
    with pytest.raises(MendableError, match=r"lookalike.json: error: board.rows\[2\]\[1\]") as info:
        read_file(FAULTS / "lookalike.json")
    error = pickle.loads(pickle.dumps(info.value))
    doc, warnings, _ = error.mend()
    results = [prove(to_level(one), lambda: True).result for one in (error.document, doc)]
    assert (results, warnings) == (["impossible", "solved"], [])


TWINS = [
    {"shapes": "pairs", **board_in("#ff0000")},
    {"shapes": "pairs", "board": {"rows": ["ZS"]}},
    {"shapes": "pairs", "queue": [{"shape": "Pair", "colors": ["#e25454"]}]},
    {"shapes": [{"rows": ["#"], "color": "#40c040"}, {"rows": ["##"], "color": "#44c444"}]},
    {"shapes": "pairs", "rules": {"clear": "runs", "colors": ["#40c040", "#44c444", "red"]}},
    {"shapes": "pairs", "stages": [{"board": {"rows": ["Z"]}}]},
    {"shapes": "pairs", "stages": [{"rules": {"colors": ["#40c040", "#44c444"]}}]},
]


@pytest.mark.parametrize("fields", TWINS)
def test_one_mend_merges_all_twins_wherever_they_come_from(fields):
    for data in (MATCHING | fields, {"levels": [MATCHING | fields] * 2}):
        error = refusal_of(data)
        doc, warnings, _ = error.mend()
        assert [one for one in warnings if "never match" in one.cause] == []
        keys = [play_key(to_level(levels_in(one)[-1])) for one in (doc, error.document)]
        assert keys[0] != keys[1]


@pytest.mark.parametrize("write", [write_json, write_code])
def test_stored_twins_open_as_they_are_and_can_be_mended(write):
    error = refusal_of(MATCHING | TWINS[1])
    doc, warnings, _ = read_text(write(error.document))
    slip = first_slip(doc, warnings)
    assert (doc, slip.problem in warnings) == (error.document, True)
    assert slip.mend(doc) == error.mend().document


def test_colours_that_the_game_picked_are_never_refused():
    shapes = [{"rows": ["##"]}] * 40
    board = {"rows": ["abcdefgh"], "legend": {char: {} for char in "abcdefgh"}}
    data = {"shapes": shapes, "rules": {"gravity": "sticky"}, "board": board}
    assert len(read_data(data).document.shapes.shapes) == 40


def test_a_level_with_another_fault_offers_no_mend():
    with pytest.raises(BadInputError) as error:
        read_data(MATCHING | TWINS[1] | {"queue": ["Trio"]})
    assert type(error.value) is BadInputError


def test_saved_letters_keep_their_colours_after_an_edit():
    stored = {"shapes": "pairs", "rules": {"clear": "groups"}, "board": {"rows": ["rg"]}}
    doc = read_data(stored, is_literal=True).document
    edited = json.loads(write_json(doc))
    del edited["rules"]["previews"]
    assert read_data(edited).document == doc
    assert doc.board.legend["r"].color != MATCH_COLORS[0]
