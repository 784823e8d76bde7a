"""Input that is easily taken for something else."""

import pytest

from game.formats.building import to_level
from game.formats.documents import read_data, read_json
from game.formats.model import bundled
from game.formats.problems import BadInputError
from game.formats.sources import looks_shared, read_text, write_code
from game.search.prover import prove
from tests.support.boards import SAMPLE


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
