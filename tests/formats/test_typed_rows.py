"""Rows mean the same wherever they stand."""

from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

from game.formats.documents import read_data
from game.formats.model.json_data import to_data
from game.formats.model.level import LevelDoc
from game.formats.problems import BadInputError
from game.formats.settle import answer
from game.formats.sources import read_file
from tests.support.foreign import opened

FAULTS = Path(__file__).parents[1] / "cases/faults"


def cells(rows):
    """Cropped, with one character for all cells."""
    points = {(x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char != "."}
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*points, strict=True))
    return ["".join(".#"[(x, y) in points] for x in xs) for y in ys]


def staged(**stage):
    [read] = read_data({"stages": [stage]}).document.stages
    return read


def as_shape(rows):
    return read_data({"shapes": [{"rows": rows}]}).document.shapes[0].rows


PLACES = {
    "shape": as_shape,
    "shape as one text": lambda rows: as_shape("\n".join(rows)),
    "board": lambda rows: read_data({"board": {"rows": rows}}).document.board.rows,
    "board in a pack": lambda rows: (
        read_data({"Levels": [{"Board": {"Rows": rows}}]}).document.levels[0].board.rows
    ),
    "stage's board": lambda rows: staged(board={"rows": rows}).board.rows,
    "stage's shape": lambda rows: staged(shapes=[{"rows": rows}]).shapes.shapes[0].rows,
    "outline": lambda rows: staged(outlines=[rows]).outlines[0],
    "picture": lambda rows: staged(goal={"kind": "picture", "picture": rows}).goal.picture,
    "settle": lambda rows: answer({"rows": rows, "gravity": "none", "clear": "none"})[0]["rows"],
    "pasted board": lambda rows: opened("\n".join(rows))["board"]["rows"],
    "pasted shape": lambda rows: opened("\r\n".join(rows), "shapes", "whole")["shapes"][0]["rows"],
}
STYLES = [
    *((cell, gap, "") for cell, gap in ("10", "#-", "# ", "X_", "xo", "■□", "🟥⬜", "🟦⬛", "#・")),
    *(
        ("#", ".", " "),
        ("1", "0", " "),
        ("X", " ", " "),
        ("🟥", "⬜\ufe0f", ""),
        ("🟩", "\u3000", ""),
    ),
    *(("[]", "  ", ""), ("[]", " .", ""), ("[]", ".", ""), ("██", "  ", ""), ("[x]", "[ ]", "")),
    *(("x", "", "\t"), ("x", "", ","), ("x", "", ";"), ('"x"', '""', ","), ("1", "0", ", ")),
    (":red_square:", ":white_large_square:", ""),
]


def drawn(rows, cell, gap, between):
    return [between.join(cell if char == "#" else gap for char in row) for row in rows]


@pytest.mark.parametrize("place", PLACES)
def test_every_style_gives_the_same_cells_in_every_place(place):
    for rows in (["###", ".#."], ["..#.", ".##.", "##.#", "####"]):
        for style in STYLES:
            assert cells(PLACES[place](drawn(rows, *style))) == rows, style


def test_a_random_drawing_is_read_rightly_or_refused():
    random, refused = Random(1), 0
    for _ in range(400):
        rows = ["".join(random.choices("#.", k=4)) for _ in range(3)]
        rows[1] = "##" + rows[1][2:]
        style = random.choice(STYLES)
        try:
            assert cells(as_shape(drawn(rows, *style))) == cells(rows), (rows, style)
        except BadInputError:
            refused += 1
    assert refused < 20


@pytest.mark.parametrize("name", ["typed-zero", "typed-dash", "typed-emoji", "spaced-rows"])
def test_a_typed_shape_is_as_meant(name):
    doc, warnings, _ = read_file(FAULTS / f"{name}.json")
    assert ({tuple(cells(one.rows)) for one in doc.shapes}, warnings) == ({("###", ".#.")}, [])


def test_a_typed_outline_and_picture_are_as_meant():
    [stage] = read_file(FAULTS / "outline-dashes.json").document.stages
    assert stage.outlines == ((".##.......",) * 2,)
    assert read_file(FAULTS / "picture-zeros.json").document.goal.picture == (".11.......",) * 2


@pytest.mark.parametrize(
    ("rows", "right"),
    [
        (["000", ".0."], ["###", ".#."]),
        (["ooo", "-o-"], ["###", ".#."]),
        (["⬛⬛⬛", "⬜⬛⬜"], ["###", ".#."]),
        (["⬜⬜⬜", "⬜⬛⬛"], ["###", "#.."]),
        (["⬜⬜", "⬜⬜"], ["##", "##"]),
        (["|###|", "| # |", "+---+"], ["###", ".#."]),
        (["#   #"], ["#...#"]),
        (["#…#"], ["#...#"]),
    ],
)
def test_a_drawing_shows_which_of_its_characters_are_cells(rows, right):
    assert cells(as_shape(rows)) == right


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"shapes": [{"rows": ["# #", "# #"]}]}, r"shapes\[0\].rows: its spaces may be gaps"),
        ({"shapes": [{"rows": ["1.0", "111"]}]}, '"0" may be a gap or a cell'),
        ({"shapes": [{"rows": ["⬛⬜", "⬛⬜"]}]}, "black or its white squares"),
        ({"shapes": [{"rows": ["██", "██"]}]}, "one █ or two"),
        ({"shapes": [{"rows": ["[][][]", " []"]}]}, "do not line up"),
        ({"shapes": [{"rows": ["x,x,x", ",xx,"]}]}, '"xx" is more than one cell'),
        ({"well": {"width": 4}, "board": {"rows": ["XXOO"] * 2}}, 'rows: "O" may be a gap'),
        ({"shapes": [{"rows": ["# # #"]}, {"rows": ["##"]}]}, "its spaces may be gaps"),
    ],
)
def test_an_ambiguous_drawing_is_refused_with_the_reason(data, cause):
    with pytest.raises(BadInputError, match=cause):
        read_data(data)


@pytest.mark.parametrize(
    ("other", "right"), [(["# # #", ". # ."], ("##", "##")), (["###", " #"], ("#.#", "#.#"))]
)
def test_the_other_shapes_of_a_set_settle_what_one_leaves_open(other, right):
    doc = read_data({"shapes": [{"rows": ["# #", "# #"]}, {"rows": other}]}).document
    assert doc.shapes[0].rows == right


@pytest.mark.parametrize(
    ("rows", "right"),
    [
        (["XXOO", "XXOO"], "XXOO.. XXOO.."),
        (["0..1", "OO.2"], "0..1.. OO.2.."),
        (["X X X "], "X.X.X."),
        (["X   X X X X"], "X.XXXX"),
        (["000000", "012200"], ".122.."),
        (["1100..", "1110.."], "11.... 111..."),
        (["⬜⬜⬜⬜⬜⬜", "⬛⬜⬜⬛⬛⬛"], "⬛..⬛⬛⬛"),
    ],
)
def test_a_board_is_judged_in_its_well(rows, right):
    doc = read_data({"well": {"width": 6}, "board": {"rows": rows}}).document
    assert " ".join(doc.board.rows) == right


def test_a_character_with_an_entry_is_always_a_cell():
    legend = {char: {"color": "red"} for char in ("0", "-", ",", "⬜\ufe0f")}
    rows = ["10-", "1,1", "1⬜\ufe0f1"]
    assert (
        cells(read_data({"legend": legend, "shapes": [{"rows": rows}]})[0].shapes[0].rows)
        == ["###"] * 3
    )


def test_reading_leaves_the_callers_data_alone():
    board = {"rows": ["🟥⬛⬜r"], "legend": {"r": {"color": "red"}}}
    stage = {"outlines": [["-#"]], "shapes": [{"rows": ["?0"]}], "rules": {"colors": ["red"]}}
    data = {"levels": [{"shapes": "pairs", "board": board, "stages": [stage]}]}
    before = deepcopy(data)
    read_data(data)
    assert data == before


def test_a_list_of_shapes_beside_a_well_is_a_level():
    doc = read_file(FAULTS / "level-without-format.json").document
    assert (type(doc), doc.well.width, doc.rules.clear_delay) == (LevelDoc, 4, 0)
    data = {"legend": {"r": {"color": "#ff0000"}}, "shapes": [{"rows": ["r"]}], "seed": 1}
    doc, warnings, _ = read_data(data)
    assert (to_data(doc.shapes.legend), warnings) == (data["legend"], [])
