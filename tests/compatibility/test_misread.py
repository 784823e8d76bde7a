"""Documents with rows and colours that a release took otherwise than they were typed, and saved.

Each line of `misread.jsonl` has the file, the code and the play keys that the release gave.
"""

import json
from pathlib import Path

import pytest

from game.formats.building import to_level
from game.formats.documents import MendableError, levels_in, read_data, write_json
from game.formats.model.json_data import to_data
from game.formats.play.record_keys import play_key
from game.formats.sources import read_text

SAMPLES = [
    json.loads(line)
    for path in sorted(Path(__file__).parent.glob("version-*/misread.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]
SOLID = {
    "format": "blockfall-shapes",
    "version": 1,
    "shapes": [
        {
            "name": name,
            "rows": ["111", "010"],
            "color": color,
            "weight": 1,
            "pivot": [1, 1],
            "kicks": "auto",
            "turn": "rotate",
        }
        for name, color in (("A", "#f28b6b"), ("B", "#6bf2b3"))
    ],
}


def keys_of(doc):
    return [play_key(to_level(level)) for level in levels_in(doc)]


def colors_of(data):
    return [shape.colors for shape in to_level(levels_in(read_data(data).document)[0]).shapes]


@pytest.mark.parametrize("sample", SAMPLES, ids=range(len(SAMPLES)))
def test_what_a_release_stored_keeps_its_key_also_once_it_is_saved_and_edited(sample):
    doc = read_data(sample["file"]).document
    assert keys_of(doc) == keys_of(read_text(sample["code"]).document) == sample["keys"]
    edited = json.loads(write_json(doc))
    edited["Version"] = edited.pop("version")  # It now counts as typed.
    try:
        typed = read_data(edited).document
    except MendableError as error:
        typed = error.document
    assert typed == doc


@pytest.mark.parametrize("count", [1, 2])
def test_a_doubtful_cell_is_written_so_that_it_stays_one(count):
    stored = SOLID | {"shapes": SOLID["shapes"][:count]}
    doc, warnings, _ = read_data(stored)
    assert ['"0" is a cell' in one.cause for one in warnings] == [True] * count
    saved = to_data(doc)
    assert (list(saved.get("legend", ())), read_data(saved).warnings) == (["0"] * (count == 1), [])
    del saved["shapes"][0]["weight"]
    assert colors_of(saved) == [(shape["color"],) * 6 for shape in stored["shapes"]]


@pytest.mark.parametrize("field", ["name", "color", "weight", "pivot", "kicks", "turn"])
def test_a_file_that_leaves_out_one_default_is_typed(field):
    first, second = SOLID["shapes"]
    typed = SOLID | {"shapes": [first, {k: v for k, v in second.items() if k != field}]}
    assert list(map(len, colors_of(typed))) == [4, 4]


def test_a_row_that_no_release_would_write_is_typed_and_changes_no_other_drawing():
    first, second = SOLID["shapes"]
    edited = SOLID | {"shapes": [first, second | {"rows": ["# # #", ". # ."]}]}
    assert list(map(len, colors_of(edited))) == [6, 4]
