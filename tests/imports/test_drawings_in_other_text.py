"""Drawings as spreadsheets, wikis and programs hold them."""

from pathlib import Path
from random import Random

import pytest

from tests.support.foreign import notes_on, opened, reading, refusal, rows_in

FAULTS = Path(__file__).parents[1] / "cases/faults"
WIKI = "{{pfstart}}\n{{pfrow|o|o| | | | | | | | |}}\n{{pfrowblank}}\n{{pfend}}"


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("empty-brackets", "..B... RRBGG. YYRBB."),
        ("spreadsheet-T", "XXX....... .X........"),
        ("spreadsheet-board", "T...II TT.OOI T..OOI"),
        ("indented", "JJ......LL JOO....SSL JOOIIIISSL"),
        ("wiki-rows", "LL........ X...XXXXXX XX.XXXXXXX"),
    ],
)
def test_a_file_gives_the_board_that_was_drawn(name, rows):
    assert rows_in((FAULTS / f"{name}.txt").read_bytes()) == rows


@pytest.mark.parametrize(
    "text",
    [
        *("T,,,I\nT,T,,I", "T;;;I\r\nT;T;;I\r\n;;;\r\n", '"T","","","I"\n"T","T","","I"'),
        *("My board,,,\nT,,,I\nT,T,,I", "sep=;\nT;;;I\nT;T;;I", "T, , , I\nT, T, , I"),
        *("A\tB\tC\tD\nT\t\t\tI\nT\tT\t\tI", ",A,B,C,D\n1,T,,,I\n2,T,T,,I"),
        *("| T | | | I |\n|---|---|---|---|\n| T | T | | I |", "[T][ ][ ][I]\n[T][T][ ][I]"),
        *("[['T','.','.','I'],\n ['T','T','.','I']]", 'char *b[] = {\n "T..I",\n "TT.I"\n};'),
        *("\tT..I\n\tTT.I", "- T..I\n- TT.I", "# T..I\n# TT.I", "BOARD\nT..I\nTT.I\nEND"),
        *("2026\n\nT..I\nTT.I", "x = []\nT..I\nTT.I", "at (1,2) or (3,4)\nT..I\nTT.I"),
        *(
            'T..I\nTT.I\n\nmy ██ and {"this"}',
            '{| class="x"\n|<playfield>\nT..I\nTT.I\n</playfield>\n|}',
        ),
    ],
)
def test_what_stands_around_a_drawing_does_not_change_it(text):
    assert rows_in(text) == "T..I TT.I"


@pytest.mark.parametrize(
    "text", ["1.0,0.0,0.0,1.0\n1.0,1.0,0.0,1.0", "x,,,x\r\r\nx,x,,x\r\r\n", "#..#\n\n##.#\n\n"]
)
def test_floats_and_doubled_line_ends_are_read_as_a_clean_file(text):
    assert rows_in(text) == "X..X XX.X"


@pytest.mark.parametrize(
    "given", [(FAULTS / "two-cases.txt").read_bytes(), "tttTT\nEtTTC\nEEECC\nDDDDC"]
)
def test_a_letter_in_two_cases_is_two_pieces(given):
    data = opened(given, "tiling")
    sizes = {one["name"]: "".join(one["rows"]).count("#") for one in data["shapes"]["shapes"]}
    assert [sizes[name] for name in data["queue"]] == [4] * 5


def test_pieces_in_small_letters_are_no_words():
    assert rows_in("abbb\naacb\ndacc\ndddc", "4") == "ABBB AACB DACC DDDC"


def test_a_letter_above_a_shape_names_it():
    shapes = opened("T\n.#.\n###\n\nO\n##\n##\n\nI\n####", "shapes")["shapes"]
    assert [(one["name"], len(one["rows"])) for one in shapes] == [("T", 2), ("O", 2), ("I", 1)]


@pytest.mark.parametrize(
    "name", ["Slot", "Jolt", "List", "SLOT", "slot", "Tool", "BOX", "T-slot", "Slot 2"]
)
@pytest.mark.parametrize(
    "rows",
    ["#...######\n##.#######", "SS..LL..OO\nTTT.SSZZOO", "ss..ll..oo\nttt.sszzoo", "1001\n1101"],
)
def test_a_word_of_piece_letters_names_the_board_below(name, rows):
    text = f"{name}\n{rows}"
    assert (opened(text)["name"], rows_in(text), notes_on(text)) == (
        name,
        rows_in(rows),
        notes_on(rows),
    )


@pytest.mark.parametrize(
    "text",
    [
        *(
            "Hook\n###\n#..\n\nSlot\n##\n##\n\nList\n####",
            "Hook\n###\n#..\nSlot\n##\n##\nList\n####",
        ),
        *(
            "HOOK\n###\n#..\n\nSLOT\n##\n##\n\nLIST\n####",
            "Hook\nJJJ\nJ..\n\nSlot\nOO\nOO\n\nList\nLLLL",
        ),
        "hook\n###\n#..\n\nslot\n##\n##\n\nlist\n####",
    ],
)
def test_words_of_piece_letters_name_shapes(text):
    shapes = [(one["name"].lower(), *one["rows"]) for one in opened(text, "shapes")["shapes"]]
    assert shapes == [("hook", "###", "#.."), ("slot", "##", "##"), ("list", "####")]


@pytest.mark.parametrize(
    ("text", "top"),
    [
        ("IIII\n####.#####\n####.#####", "IIII......"),
        ("JOO\nJOO.......\nJJ.XXXXXXX", "JOO......."),
        ("Joo\njoo.......\njj.ggggggg", "JOO......."),
        ("SLOT\nSL.T", "SLOT"),
        ("JIOL\nX..X", "JIOL"),
        ("YOBG\nRRG.\nRRGB", "YXBG"),
    ],
)
def test_a_top_row_of_letters_is_no_name(text, top):
    assert rows_in(text).split()[0] == top


def test_a_guess_is_offered_with_its_other_answer():
    [spaces] = [one for one in reading("# #\n# #").doubts if one.topic == "spaces"]
    assert [rows_in("# #\n# #", word, "4") for word in spaces.options] == ["XX.. XX..", "X.X. X.X."]


def test_the_diagrams_of_a_wiki_page_are_a_pack():
    page = f'{{| style="a"\n|{WIKI}\n|<playfield>\nGG--PG\n</playfield>\n|}}'
    boards = [level["board"]["rows"] for level in opened(page)["levels"]]
    assert boards == [["OO........", ".........."], ["XX..TX"]]
    assert "left out: ghost pieces and marks" in notes_on(page)


def shapes_list(count):
    numbers = Random(1).sample(range(1 << 12), count)
    drawings = (f"{n:012b}".replace("0", " ").replace("1", "X") for n in numbers)
    return "\n\n".join("\n".join(f"X{one[at : at + 4]}" for at in (0, 4, 8)) for one in drawings)


@pytest.mark.parametrize("guess", [False, True])
def test_a_list_of_shapes_that_is_higher_than_any_well_is_shapes(guess):
    assert len(opened(shapes_list(369), guess=guess)["shapes"]) == 369


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (shapes_list(1001), "at most 1,000 shapes"),
        ("#..#\n" * 50_000, "limit of 200,000 characters"),
        ("#.\n\n" * 8000, "limit of 15,000 lines"),
        ("[[1,0],[1,1]]\n" * 15_000, "limit of 200,000 characters"),
        ("#." * 600, "a well is at most 40 by 80"),
        ("T,,,I\nT,TT,,I\nT,T,T,I", '"TT" is more than one cell'),
        (WIKI[:-9], "cut before its {{pfend}}"),
        ("<playfield>\nGG..GG\nGG", "cut before its </playfield>"),
        ("{{pfrow|G|W|G}}", '"W" is no cell'),
    ],
    ids=lambda value: value[:12],
)
def test_a_refusal_names_the_limit_or_the_cause(text, cause):
    assert cause in refusal(text)
