import json
from random import Random
from textwrap import fill
from urllib.parse import quote

import pytest

from game.formats.building import to_level
from game.formats.documents import read_data
from game.formats.problems import BadInputError
from game.search.prover import prove
from tests.support.command import blockfall
from tests.support.foreign import (
    notes_on,
    opened,
    quest,
    random_stack,
    refusal,
    rows_in,
    techmino_board,
    tetrio,
)

ROWS = ["T.........", "TTSS..JOOI", "XXXXX.XXXX"]
FIELD = f"Techmino Field:{techmino_board(ROWS)}"


def verdict(data):
    return prove(to_level(read_data(data).document), lambda: True, watchable=False).result


@pytest.mark.parametrize(
    "dress",
    [
        str,
        str.upper,
        quote,
        lambda map: "\n".join(map[at : at + 10] for at in range(0, 390, 10)) + f"\n{map[390:]}",
        lambda map: f"my map:\n{fill(map, 76)}\nhave fun",
    ],
)
def test_a_map_has_its_board_and_its_queue_with_the_held_piece_first(dress):
    data = opened(dress(tetrio(ROWS, "?i,o,t?s")))
    assert (data["board"]["rows"], data["queue"]) == (ROWS, ["S", "I", "O", "T"])


@pytest.mark.parametrize("width", [4, 7, 12, 40])
def test_a_maps_width_is_found_from_its_cells(width):
    rows = random_stack(Random(width), width, cells="X")
    assert rows_in(tetrio(rows, width=width) + "?t" * (width < 10)) == " ".join(rows)


def test_a_map_takes_another_width_and_names_what_it_changed():
    assert rows_in(tetrio(ROWS), "20") == "..........T......... TTSS..JOOIXXXXX.XXXX"
    assert "has become walls" in notes_on(tetrio(["@@@@.@@@@@"]))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (tetrio(ROWS)[:-12], "cut after 388 of its 400 cells"),
        (tetrio(ROWS)[3:] + "?t", "make no whole rows"),
        (tetrio(ROWS).replace("j", "q"), '"Q" is no cell'),
        (tetrio(ROWS, "?tx"), '"X" has no meaning'),
        (tetrio(random_stack(Random(0), 50, cells="X"), width=50), "a well is at most 40"),
        ("Notes\n" + "_" * 120 + "\nmore", "it is not JSON"),
        (FIELD[:-9], "cut"),
        (FIELD[:25] + FIELD[29:], "altered or cut"),
        ("Techmino SEQ:ab~", '"~" has no meaning'),
        ("Techmino SEQ:" + "a`" * 200, "limit of 10,000 pieces"),
        (quest(ROWS, "a", "+"), "mission 10 is not known"),
        (quest(ROWS, "a", '"~' * 9), "limit of 100 stages"),
        (quest(["X........."] * 300), "higher than the limit"),
        ("Techmino Quest:1ZZbag!ab", "cut before its board"),
        ("4\nXXXXXX____\nXXXX", "line 3 has 4 cells"),
        ("1\nXXXXXX____\nXXXXXX____", "only 1 is to be cleared"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    assert cause in refusal(text)


def test_a_cut_techmino_code_never_gives_another_board():
    for text in (FIELD, quest(ROWS, "ea", "*")):
        for end in range(len(text)):
            try:
                assert rows_in(text[:end]) == " ".join(ROWS)
            except BadInputError:
                assert end < len(text) - 1 or text == FIELD


def test_a_techmino_field_survives_a_chat():
    assert rows_in(f"look `{FIELD}` nice") == rows_in(fill(FIELD, 30) + "\nbye") == " ".join(ROWS)
    assert opened(f"Techmino Field:{techmino_board(['aX........'])}")["board"]["legend"]["a"][
        "color"
    ]


@pytest.mark.parametrize("dress", ["{}", '"{}"', "say `{}` to it", "({})"])
def test_a_sequence_brings_the_pieces_that_it_needs(dress):
    data = opened(dress.format("Techmino SEQ:e#r}"))
    assert data["queue"] == ["T", "T", "T", "X", "O1"]
    assert [shape["name"] for shape in data["shapes"]["shapes"]] == ["T", "X", "O1"]


def test_a_field_and_the_pieces_beside_it_are_one_level():
    data = opened(f"{FIELD}\nTechmino SEQ:eg")
    assert (data["board"]["rows"], data["queue"]) == (ROWS, ["T", "I"])


def test_a_quest_can_be_won_and_lost_by_its_mission():
    rows = ["XXXX.XXXXX"] * 4
    assert [verdict(opened(quest(rows, "g", mission))) for mission in "%*$"] == [
        "solved",
        "solved",
        "impossible",
    ]
    assert verdict(opened(quest(["XXXX.XXXXX"] * 3, "|}", '#"'))) == "solved"
    assert verdict(opened(quest(["XXXX.XXXXX"] * 3, "|}", '"#', "0ZZfixed"))) == "impossible"


def test_missions_become_goals_and_what_cannot_be_kept_is_named():
    code = quest(ROWS, "e", "Us'*s", "3OMloop")
    goals = [stage["goal"] for stage in opened(code)["stages"]]
    assert goals == [
        {"kind": "spins", "count": 2, "rows": 2},
        {"kind": "spins", "count": 1, "rows": 2},
        {"kind": "all-clears", "count": 2},
    ]
    for lost in ("which piece", "a wrong clear", "O-spin", "3 holds", "the loop"):
        assert lost in notes_on(code)


def test_other_dealers_draw_from_a_pool():
    data = opened(quest(ROWS, 'g"h', rules="1ZZrnd"))
    assert [(one["name"], one["weight"]) for one in data["shapes"]["shapes"]] == [
        ("I", 2),
        ("Z5", 1),
    ]
    assert (data.get("queue"), data["rules"]["deal"]) == (None, "random")


def test_the_boards_of_a_quest_are_pages():
    code = quest(ROWS) + techmino_board(["XX........"]) + "! enjoy"
    assert (rows_in(code), rows_in(code, page=2)) == (" ".join(ROWS), "XX........")


def test_a_field_asks_for_a_perfect_clear_of_its_rows():
    field = "# two rows\n3\nXXXXXX____\nXXXXXXXXXX\nLLLXXX____ # here\n"
    assert rows_in(field) == "XXXXXX.... XXXXXXXXXX LLLXXX...."
    assert "in the first piece's way" in notes_on(field)
    assert rows_in(field, guess=True) == "XXXXXX.... LLLXXX...."
    assert verdict(opened(field, "cleared") | {"queue": ["O", "O"]}) == "solved"
    assert verdict(opened("4\nXXXXXX____") | {"queue": ["I"]}) == "impossible"
    assert "left out: its queue pattern" in notes_on(field + "T, *p4")
    assert "A row may be missing" in notes_on("2\nXXXXX_____")


def test_published_boards_are_read_as_their_sources_give_them(outside_cases):
    for case in outside_cases("imports/boards.jsonl"):
        if "refuse" in case or case.get("width", 0) > 40:
            assert ("database" if "refuse" in case else "at most 40") in refusal(case["text"])
            continue
        data = opened(case["text"])
        assert rows_in(case["text"]).replace("=", "X") == " ".join(case["rows"]), case["text"]
        if case["format"] == "techmino":
            assert data.get("queue") == case.get("queue")


def test_a_field_with_a_full_row_has_as_many_good_queues_as_solution_finder_finds(outside_cases):
    cases = [case for case in outside_cases("imports/boards.jsonl") if "success" in case]
    [case] = [case for case in cases if "X" * 10 in case["rows"]]
    _, out, _ = blockfall("solve", "-", "--queues", case["queue"], "--json", given=case["text"])
    assert [json.loads(out)[key] for key in ("solved", "queues")] == case["success"]


def test_techminos_pieces_have_their_shapes(outside_cases):
    pieces = outside_cases("imports/techmino_pieces.jsonl")
    shapes = opened("Techmino SEQ:" + "".join(one["char"] for one in pieces))["shapes"]["shapes"]
    assert [(s["name"], s["rows"]) for s in shapes] == [(p["name"], p["rows"]) for p in pieces]
