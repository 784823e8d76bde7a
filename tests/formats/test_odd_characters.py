"""Drawings in characters that have no meaning of their own, in files and pasted."""

import pytest

from game.engine.board.palette import INERT_COLOR, MATCH_COLORS
from game.formats.documents import read_data, write_json
from game.formats.model.colors import parse_color
from game.formats.model.json_data import to_data
from game.formats.model.level_parts import board_of
from game.formats.problems import BadInputError
from game.formats.sources import read_text
from tests.support.foreign import opened, refusal, rows_in

KEYCAP = "\ufe0f\u20e3"
PAIRS = [
    *("●〇", "🧱➖", "✅❌", "❌⭕", "＃。", "☒☐", "★☆", "🔲⬛", "🍎🍌", "#+", "🟥❌"),
    *((f"1{KEYCAP}", f"0{KEYCAP}"), ("👍🏽", "⬜"), ("👍🏿", "👍🏻"), ("🇯🇵", "🇯🇲")),
    *(("👩\u200d🚀", "⬛"), ("🐈\u200d⬛", "."), ("x\u0304", ".")),
]


def outline(rows):
    return ["".join(".#"[char != "."] for char in row) for row in rows]


def shape(rows, **more):
    return read_data({"shapes": [{"rows": rows}], **more}).document.shapes[0].rows


@pytest.mark.parametrize(("cell", "gap"), PAIRS)
def test_a_t_is_the_same_in_a_file_and_pasted(cell, gap):
    rows = [cell * 3, gap + cell + gap]
    assert outline(shape(rows)) == ["###", ".#."]
    assert outline(opened("\n".join(rows), "shapes")["shapes"][0]["rows"]) == ["###", ".#."]
    assert [row[:3] for row in outline(rows_in("\n".join(rows)).split())] == ["###", ".#."]


def test_two_signs_that_form_no_figure_are_refused_until_they_have_entries():
    with pytest.raises(BadInputError, match=r"red apple.* may be its gaps"):
        shape(["🍎🍌", "🍎🍌"])
    legend = {"🍎": {"color": "red"}, "🍌": {"color": "yellow"}}
    assert shape(["🍎🍌", "🍎🍌"], legend=legend) == ("🍎🍌", "🍎🍌")


@pytest.mark.parametrize("rows", [["✅✅✅", "❌✅❌"], ["1\u20e31", ".\u20e3."], ["#➖", "〇#"]])
def test_what_was_stored_is_written_so_that_an_edit_keeps_its_cells(rows):
    stored = read_data({"shapes": [{"rows": rows}]}, is_literal=True).document
    assert read_text(write_json(stored)).document == stored
    assert [*shape(rows, legend=to_data(stored)["legend"])] == rows


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("🟥⬛⬛⬛🟦🟦\n🟥🟥⭐⬛🟦🟦", "R...BB RRX.BB"),
        ("🟥⬛⬛⬛🟦🟦\n🟥🟥⭐⬛🟦🟦 <- this one", "R...BB RRX.BB"),
        ("🟥⬛⬛⬛🟦🟦\n🟥🟥🟥⬛🟦🟦👈", "R...BB RRR.BB"),
        ("🟥⬛⬛⬛🟦💣\n🟥🟥⭐⬛🟦🟦", "R...BX RRX.BB"),
        ("🟥⬛⬛⬛🟦🟦\n🧱🧱🧱⬛🧱🧱", "R...BB XXX.XX"),
        ("🟥⬛⬛⬛🟦🟦\n🧱🧱🧱🧱🧱🧱", "R...BB XXXXXX"),
        ("🎉🎉\n🟥⬛⬛⬛🟦🟦\n🟥🔲🔲⬛🟦🟦", "R...BB RXX.BB"),
        ("X...XX\nXX?.XX", "X...XX XXX.XX"),
        ("X★..XX\nXX★.XX", "XX..XX XXX.XX"),
        ("|X...XX|\n|XX★.XX|", "X...XX XXX.XX"),
        ("X . . . X X\nX X ? . X X", "X...XX XXX.XX"),
    ],
)
def test_an_odd_character_in_a_pasted_row_is_a_cell(text, rows):
    assert rows_in(text) == rows


@pytest.mark.parametrize(
    "text",
    [
        ",A,B,C,D\n1,1,0,0,1\n2,1,1,0,1",
        ",0,1,2,3\n0,1,0,0,1\n1,1,1,0,1",
        ",0,1,2,3\n0,True,False,False,True\n1,True,True,False,True",
        "1,0,0,0,0\n2,1,0,0,1\n3,1,1,0,1",
        "TRUE;FALSE;FALSE;TRUE\nTRUE;TRUE;FALSE;TRUE",
        "grey,,,grey\ngrey,grey,,grey",
        "`X..X`\n`XX.X`",
        "X\\_\\_X\nXX\\_X",
        "| A | B | C | D |\n|---|---|---|---|\n| x |   |   | x |\n| x | x |   | x |",
        "try this:\n> ```\n> X..X\n> XX.X\n> ```",
        "red, green, blue\n\nX..X\nXX.X\n10, 20, 30, 40",
    ],
)
def test_labels_and_markup_are_no_cells(text):
    assert rows_in(text) == "X..X XX.X"
    assert "`" not in opened(text)["name"]


def test_two_digits_in_a_cell_are_named():
    assert '"10" is more than one cell' in refusal("10,10,0,0\n11,12,12,0")


def colors(row, clear="groups"):
    level = {"shapes": "pairs", "rules": {"clear": clear}, "board": {"rows": [row]}}
    doc = read_data(level).document
    assert read_text(write_json(doc)).document == doc
    return set(board_of(doc).colors)


def test_puyo_letters_have_their_colours_only_where_colours_match():
    assert colors("RGBYO") == {*MATCH_COLORS[:4], INERT_COLOR}
    assert colors("RGBY", "rows").isdisjoint(MATCH_COLORS)
    assert colors("RGBA").isdisjoint(MATCH_COLORS)


def test_full_width_letters_are_a_colour():
    assert [*map(parse_color, ("ｒｅｄ", "＃Ｆ００"))] == ["#ff0000"] * 2


def test_full_width_digits_are_a_number():
    level = read_data({"goal": {"kind": "score", "count": "１０００"}}).document
    assert level.goal.count == 1000


def test_many_small_figures_are_shapes_and_many_boards_are_not():
    figures = "####", "##\n##", "###\n.#.", "##.\n.##", "###\n#.."
    assert len(read_text("\n\n".join(figures)).document.shapes) == 5
    assert read_text("\n\n".join(["#...\n####"] * 5)).pages == 5
