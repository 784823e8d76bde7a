"""A number that could mean two things is refused, in every field."""

import json
import re

import pytest

from game.formats.documents import write_json
from game.formats.model.json_data import to_data
from game.formats.problems import BadInputError
from game.formats.sources import read_bundled, read_text


def goal_of(count):
    text = f'{{"format": "blockfall-level", "goal": {{"kind": "score", "count": {count}}}}}'
    return to_data(read_text(text).document)["goal"]["count"]


@pytest.mark.parametrize(
    ("count", "cause"),
    [
        ('"10.000"', "ambiguous: write 10000 or 10$"),
        ("10.000", "ambiguous: write 10000 or 10$"),
        ('" 1,000"', "ambiguous: write 1000 or 1$"),
        ("1,000", "ambiguous: write 1000 or 1$"),
        ("2.500", r"ambiguous: write 2500 or 2\.5$"),
        ("1.000.000", 'as "1000000"'),
        ('"10 000"', 'as "10000"'),
        ('"10\'000"', 'as "10000"'),
    ],
)
def test_marks_that_may_part_thousands_are_refused(count, cause):
    with pytest.raises(BadInputError, match=cause):
        goal_of(count)


@pytest.mark.parametrize("count", ["1000", '"1000"', "1000.0", '"1000.00"', "1000.000", "1e3"])
def test_what_can_mean_only_one_thing_is_read(count):
    assert goal_of(count) == 1000


def test_every_whole_number_of_a_level_is_checked():
    text = write_json(read_bundled("classic").document)
    numbers = list(re.finditer(r'"(?!version)\w+": ([1-9]\d{0,2})(?=[,}\n])', text))
    assert len(numbers) > 8
    for number in numbers:
        with pytest.raises(BadInputError, match="ambiguous"):
            read_text(f"{text[: number.end()]}.000{text[number.end() :]}")


def test_a_pivot_and_an_unknown_field_keep_their_three_decimals():
    text = '{"shapes": [{"rows": ["###", "###"], "pivot": [1.500, "1.500"]}], "ratio": 1.125}'
    saved = json.loads(write_json(read_text(text).document))
    assert (saved["shapes"][0]["pivot"], saved["ratio"]) == ([1.5, 1.5], 1.125)
