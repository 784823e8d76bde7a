"""Problems as one who pasted a level reads them."""

import json

from game.formats.documents import read_json
from game.formats.problems import Problem
from game.text.problem_sentences import for_a_reader, standing_alone


def test_a_misspelt_field_comes_first_and_alone_keeps_its_path():
    level = {"shapes": [{"name": "Bar", "rows": ["#####"]}], "well": {"width": 5}, "autor": "A"}
    warnings = read_json(json.dumps({"format": "blockfall-level", **level})).warnings
    first, *others = map(str, for_a_reader(warnings))
    assert first.startswith("autor: unknown field")
    assert others and all(one.endswith(".") and "rules." not in one for one in others)


def test_a_cause_with_no_place_is_a_sentence():
    assert str(standing_alone(Problem((), "the code is cut short"))) == "The code is cut short."
