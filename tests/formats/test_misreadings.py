"""Input that is easily taken for something else."""

from pathlib import Path

import pytest

from game.formats import bundled
from game.formats.building import to_level
from game.formats.checks.mending import first_slip
from game.formats.documents import read_data, read_json, to_data, write_json
from game.formats.play_keys import play_key
from game.formats.problems import BadInputError
from game.formats.sources import looks_shared, read_file, read_text, write_code
from game.search.prover import prove
from tests.support.boards import SAMPLE

FAULTS = Path(__file__).parents[1] / "cases/faults"


def mended(loaded):
    slip = first_slip(loaded.document, loaded.warnings)
    assert slip.problem in loaded.warnings
    return read_data(to_data(slip.mend(loaded.document)))


@pytest.mark.parametrize(("name", "char"), [("zero", "0"), ("dash", "-"), ("emoji", "⬜")])
def test_a_typed_gap_keeps_its_meaning_and_is_named_and_mended(name, char):
    loaded = read_file(FAULTS / f"typed-{name}.json")
    [warning], [shape] = loaded.warnings, loaded.document.shapes
    assert (f'"{char}"' in warning.cause, "." in "".join(shape.rows)) == (True, False)
    assert read_text(write_json(loaded.document)).warnings == [warning]
    doc, warnings, _ = mended(loaded)
    assert ([row.count(".") for row in doc.shapes[0].rows], warnings) == ([0, 2], [])


@pytest.mark.parametrize(
    ("rows", "right"),
    [
        (["1100", "1110"], ("11..", "111.")),
        (["X--X"], ("X..X",)),
        (["⬛⬜⬜⬛"], ("⬛..⬛",)),
        (["🟥⬛\ufe0f🟥"], ("🟥.🟥.",)),
    ],
)
def test_boards_too_even_in_a_pack(rows, right):
    level = {"well": {"width": 4}, "board": {"rows": rows}}
    assert mended(read_data(level)).document.board.rows == right
    pack = mended(read_data({"levels": [SAMPLE, level, level]})).document
    assert [one.board.rows for one in pack.levels[1:]] == [right] * 2


@pytest.mark.parametrize(
    "data",
    [
        {"shapes": [{"rows": ["000", ".0."]}]},
        {"shapes": [{"rows": ["101"]}], "legend": {"0": {"color": "red"}}},
        {"board": {"rows": ["0..1", "OO.2"]}},
        {"shapes": "pairs", "rules": {"clear": "groups", "colors": 8}, "board": {"rows": ["ABC"]}},
        {"shapes": "pairs", "board": {"rows": ["ZZ"]}},
    ],
)
def test_what_is_plainly_meant_gets_no_warning(data):
    assert read_data(data).warnings == []


def test_nothing_bundled_gets_a_warning():
    for folder in ("modes", "shapes", "packs"):
        for name in bundled.names(folder):
            assert read_json(bundled.text(folder, name)).warnings == [], name


def test_merging_lookalike_colours_makes_the_puzzle_winnable():
    loaded = read_file(FAULTS / "lookalike.json")
    doc, warnings, _ = mended(loaded)
    results = [prove(to_level(one), lambda: True).result for one in (loaded.document, doc)]
    assert (results, warnings) == (["impossible", "solved"], [])


@pytest.mark.parametrize(
    "fields",
    [
        {"shapes": "pairs", "board": {"rows": ["r"], "legend": {"r": {"color": "red"}}}},
        {"shapes": "pairs", "queue": [{"shape": "Pair", "colors": ["#e25454"]}]},
        {"shapes": [{"rows": ["#"], "color": "#40c040"}, {"rows": ["##"], "color": "#44c444"}]},
        {"shapes": "pairs", "rules": {"clear": "runs", "colors": ["#40c040", "#44c444", "red"]}},
    ],
)
def test_lookalikes_are_found_wherever_colours_come_from(fields):
    loaded = read_data({"format": "blockfall-level", "rules": {"clear": "groups"}} | fields)
    doc, warnings, _ = mended(loaded)
    assert warnings == []
    assert play_key(to_level(doc)) != play_key(to_level(loaded.document))


@pytest.mark.parametrize(
    "data",
    [
        {"shapes": [{"rows": [[1, 1, 1], [0, 1, 0]]}]},
        {"shapes": [{"rows": [{"x": 0, "y": 0}]}]},
        {"version": 1, "shapes": [{"cells": [[0, 0], [1, 0]]}]},
        {"shapes": [[[0, 0], [1, 0]]]},
        {"board": {"rows": [[0, 1]]}},
        {"board": [[0, 1]]},
    ],
)
def test_a_matrix_or_coordinates_are_refused_with_an_example(data):
    with pytest.raises(BadInputError, match=r'as in \{"rows": \["###", "\.#\."\]\}'):
        read_data(data)


@pytest.mark.parametrize("dash", ["-", "–", "—", "‑", "−"])
@pytest.mark.parametrize("quote", ["", "| ", "> | ", "│ "])
def test_a_code_survives_dashes_and_quoting(dash, quote):
    doc = read_data(SAMPLE).document
    code = write_code(doc).replace("-", dash)
    text = "".join(f"{quote}{code[at : at + 60]}\r\n" for at in range(0, len(code), 60))
    assert (read_text(text).document, looks_shared(text)) == (doc, True)


def test_other_text_is_called_what_it_is():
    with pytest.raises(BadInputError, match=r'text of 1\.8 million characters that begins "Dear'):
        read_text("Dear diary " * 165_000)


@pytest.mark.parametrize(("name", "reason"), [("survival", "fixed queue"), ("tower", "a tower")])
def test_the_prover_says_why_it_cannot_take_a_level(name, reason):
    doc = read_json(bundled.text("modes", name)).document
    verdict = prove(to_level(doc.changed(queue=("O",) * (name == "tower") or None)), lambda: True)
    assert (verdict.result, reason in verdict.note) == ("unknown", True)


def test_a_level_that_is_read_as_a_set_is_told_what_to_add():
    [warning] = read_data({"well": {"width": 4}, "shapes": [{"rows": ["#"]}]}).warnings
    assert 'add "format": "blockfall-level"' in warning.cause
