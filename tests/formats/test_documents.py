import json

import pytest

from game.engine.play.play import Play
from game.formats.building import endless_level, to_level
from game.formats.documents import read_data, read_json, write_json
from game.formats.model import bundled
from game.formats.play.record_keys import play_key
from game.formats.problems import BadInputError
from game.formats.sources import read_bytes
from tests.support.boards import SAMPLE, level, level_doc

HOOKS = {
    "format": "blockfall-shapes",
    "version": 1,
    "name": "Crochets à café",
    "legend": {"r": {"color": "#ff0000"}},
    "shapes": [
        {"name": "Hook", "rows": ["###", "#..", "##."], "color": "#eeaa33", "weight": 2},
        {"name": "Twins", "rows": ["#.r"], "pivot": [1, 0], "kicks": "none"},
    ],
}
TEXT = json.dumps(HOOKS, indent=1, ensure_ascii=False)
SAVED_AS = {
    "mark": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16 without a mark": TEXT.encode("utf-16-be"),
    "windows": TEXT.replace("\n", "\r\n").encode("cp1252"),
    "old mac": ("// note\n" + TEXT).replace("\n", "\r").encode(),
    "comments": TEXT.replace('"shapes": [', '/* all */ "shapes": [ // two').encode(),
    "trailing commas": TEXT.replace("\n ]", ",\n ],").encode(),
    "fence": f"Try this:\n```json\n{TEXT}\n```\nHave fun".encode(),
    "key case": TEXT.replace('"rows"', '" Rows "').replace('"color"', '"COLOUR"').encode(),
    "keyword case": TEXT.replace('"none"', '" None"').replace("blockfall", "BlockFall").encode(),
    "quoted number": TEXT.replace(": 2", ': "2"').replace(": 1,", ': "1",').encode(),
    "decimal": TEXT.replace(": 2", ": 2.0").replace(": 1,", ": 1.0,").encode(),
    "null": TEXT.replace('"weight"', '"pivot": null, "turn": null, "weight"').encode(),
    "colours": TEXT.replace("#ff0000", "Red").replace("#eeaa33", "#EA3").encode(),
    "no header": json.dumps({k: HOOKS[k] for k in ("name", "legend", "shapes")}).encode(),
    "other gaps": TEXT.replace("#..", "#").replace("##.", "##_").replace("#.r", "# r").encode(),
}


def refusal(data):
    with pytest.raises(BadInputError) as error:
        read_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
    return str(error.value)


def one_shape(**fields):
    return {"shapes": [{"rows": ["#"]}, {"rows": ["##"], **fields}]}


@pytest.mark.parametrize("way", SAVED_AS)
def test_files_as_people_save_them_mean_the_same(way):
    loaded = read_bytes(SAVED_AS[way])
    assert (write_json(loaded.document), loaded.warnings) == (
        write_json(read_data(HOOKS).document),
        [],
    )


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" \n", "it is empty"),
        (b'{\n // note\n "shapes": [oops]}', "line 3, column 13"),
        (b'{"shapes": [{"rows": ["#"', "may have been cut"),
        (b'{"shapes": [{"rows": ["#"], "rows": ["##"]}]}', 'shapes[0]: the key "rows" is repeated'),
        (b'{"shapes": [{"rows": ["#"], "color": "red", "Colour": "tan"}]}', "is repeated"),
        (b'{"shapes": [], "x": ' + b"[" * 40 + b"]" * 40 + b"}", "nested more than 32"),
        (b"[" * 100_000, "nested more than 32"),
        (b'{"name": "\\ud800", "shapes": [{"rows": ["#"]}]}', "half a character"),
        ([1], "not a BlockFall document"),
        ({"shapes": []}, "a set needs a shape"),
        ({"version": 4, "shapes": 5}, "needs a newer BlockFall"),
        (one_shape(rows=["..."]), "shapes[1].rows: it is blank"),
        (one_shape(rows=["#" * 13]), "shapes[1].rows: it is 13 by 1"),
        (one_shape(rows=["#\t#"]), "shapes[1].rows[0]: it holds the invisible character U+0009"),
        (one_shape(weight=0), "shapes[1].weight: it must be at least 1"),
        (one_shape(weight=True), "shapes[1].weight: it should be a number"),
        (one_shape(weight=1.5), "shapes[1].weight: it should be a whole number"),
        (one_shape(pivot=[0.5, 1]), "shapes[1].pivot: both numbers must be whole"),
        (one_shape(pivot=[99, 1]), "shapes[1].pivot: it is more than 12 cells"),
        (one_shape(color="bleu"), 'did you mean "blue"'),
        (one_shape(kicks={"0>0": []}), 'shapes[1].kicks: "0>0" is not a turn'),
        (one_shape(kicks={"0>R": [[0]]}), "shapes[1].kicks.0>R[0]"),
        ({"shapes": [{"name": "A", "rows": ["#"]}] * 2}, 'shapes[1].name: "A" is already'),
        ({"shapes": [{"rows": ["#"]}] * 1001}, "the limit is 1000"),
        (SAMPLE | {"shapes": "tetris.json"}, "is not a bundled set"),
        (SAMPLE | {"queue": ["I", "Q"]}, 'queue[1]: no shape is named "Q"'),
        (SAMPLE | {"queue": []}, "the list of pieces is empty"),
        (SAMPLE | {"well": {"width": 41}}, "well.width: it must be at most 40"),
        (SAMPLE | {"well": {"width": 9}}, "board.rows[0]: the row is 10 cells wide"),
        (SAMPLE | {"well": {"height": 7}}, "board.rows: the board is 8 rows high"),
        (SAMPLE | {"rules": {"gravity": "stiky"}}, 'did you mean "sticky"'),
        (SAMPLE | {"goal": {"kind": "rows"}}, "goal.count"),
        ({"shapes": "pentominoes", "well": {"width": 4}}, '"I" is 5 wide and cannot enter'),
        ({"levels": [SAMPLE, SAMPLE | {"queue": ["Q"]}]}, "levels[1].queue[0]"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_refused_with_its_place_and_cause(data, message):
    assert message in refusal(data)


def test_an_unknown_field_is_a_warning_and_survives_a_save():
    document, warnings, _ = read_data(one_shape(wieght={"b": None, "a": [1]}))
    assert str(warnings[0]).startswith("shapes[1].wieght: unknown field")
    assert 'did you mean "weight"' in str(warnings[0])
    assert json.loads(write_json(document))["shapes"][1]["wieght"] == {"a": [1], "b": None}


def test_default_names_and_colours_are_distinct_even_from_given_ones():
    shapes = read_data(
        {"shapes": [{"rows": ["#"]}] * 999 + [{"rows": ["#"], "name": "Shape 1"}]}
    ).document.shapes
    assert len({shape.name for shape in shapes}) == len({shape.color for shape in shapes}) == 1000


def test_board_characters():
    board = level(board="iIAa?Xx#TT", legend={"T": {"bond": "none"}, "#": {"anchored": True}}).board
    assert sorted(cells.bit_count() for cells in board.colors.values()) == [1, 1, 1, 1, 2, 2, 2]
    assert (board.inert, board.anchored, board.pieces) == (0b1100000, 0b10000000, ())


@pytest.mark.parametrize(
    ("folder", "name"), [(f, n) for f in ("shapes", "modes") for n in bundled.names(f)]
)
def test_bundled_files_are_canonical_and_play(folder, name):
    document, warnings, _ = read_json(bundled.text(folder, name))
    assert (write_json(document), warnings) == (bundled.text(folder, name), [])
    assert Play(to_level(endless_level(document) if folder == "shapes" else document)).piece


def test_the_key_of_a_level_follows_play_and_not_names():
    def key(shape, **fields):
        return play_key(to_level(level_doc([shape], **fields)))

    plain = key({"rows": ["##"]})
    assert key({"rows": ["##"], "name": "Other", "color": "red"}, name="New") == plain
    assert plain not in {
        key({"rows": ["###"]}),
        key({"rows": ["##"]}, hold=False),
        key({"rows": ["##"]}, size=(9, 20)),
    }


@pytest.mark.parametrize(
    ("fields", "warning"),
    [
        ({"rules": {"clear": "groups"}}, '"I" clears itself'),
        ({"rules": {"gravity": "none"}}, "placing them suits it better"),
        ({"goal": {"kind": "clear-anchored"}}, "no pinned (anchored) cell"),
        (
            {"rules": {"gravity": "row"}, "goal": {"kind": "chain", "count": 2}},
            "cannot make a chain",
        ),
        (
            {
                "shapes": "pairs",
                "rules": {"clear": "runs"},
                "goal": {"kind": "clear-board"},
                "board": {"rows": ["A"]},
            },
            "nothing dealt can match",
        ),
    ],
)
def test_a_set_up_that_makes_no_sense_is_warned_about(fields, warning):
    [problem] = read_data(fields).warnings
    assert warning in problem.cause
