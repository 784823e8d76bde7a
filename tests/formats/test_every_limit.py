"""Each number and list of a level, found through the schema, at its limits and past them."""

import json
from importlib import resources

import pytest

from game.formats.documents import read_data
from game.formats.importers.imported import Wishes
from game.formats.problems import BadInputError
from tests.fuzz.promises import check_input

SCHEMA = json.loads(
    (resources.files("levels") / "schemas/blockfall-level.schema.json").read_bytes()
)
SETTINGS = {
    "garbage": {"garbage": {"every_pieces": 1}},
    "goal": {"goal": {"kind": "rows", "count": 1}},
    "medals": {"medals": {"by": "score"}},
    "stages": {"stages": [{"goal": {"kind": "rows", "count": 1}}]},
    "shapes": {"shapes": {"shapes": [{"rows": ["##"]}]}},
    "speeds": {"speeds": [{"level": 1}]},
    "sprinkle": {"sprinkle": [{"special": "s"}]},
    "rules": {"rules": {"specials": ["s"]}},
    "reactions": {"reactions": [{"when": "turn", "find": ["#"], "make": ["x"]}]},
    "fail": {"fail": [{"kind": "rows", "count": 1}]},
    "solution": {"solution": {"inputs": "drop"}},
}
"""What a field needs around it to be read at all."""
CHECKED_ELSEWHERE = {"pivot", "rules_version", "version"}
"""Their limits depend on more than the number."""


def _numbers(node, place=()):
    """Each place that takes a number, with its least and most."""
    if "$ref" in node:
        node = SCHEMA["$defs"][node["$ref"].split("/")[-1]]
    if node.get("type") in ("integer", "number") and not CHECKED_ELSEWHERE & set(place):
        yield place, node.get("minimum"), node.get("maximum") or node["exclusiveMaximum"] - 1
    for choice in (*node.get("anyOf", ()), *node.get("oneOf", ())):
        yield from _numbers(choice, place)
    for name, field in node.get("properties", {}).items():
        yield from _numbers(field, (*place, name))
    if isinstance(node.get("items"), dict):
        yield from _numbers(node["items"], (*place, 0))


NUMBERS = {".".join(map(str, found[0])): found for found in _numbers(SCHEMA)}


def _with(value, place, number):
    if not place:
        return number
    step, *rest = place
    if step == 0:
        return [_with(value[0] if isinstance(value, list) else value, rest, number)]
    value = value if isinstance(value, dict) else {}
    return value | {step: _with(value.get(step, SETTINGS.get(step, {}).get(step)), rest, number)}


def level_with(place, number):
    return _with({}, place, number)


def test_the_fields_of_both_versions_are_found():
    assert {"well.width", "garbage.total", "stages.0.rules.scoring.clears.0"} <= NUMBERS.keys()


@pytest.mark.parametrize("name", NUMBERS)
def test_a_number_is_played_at_its_limits_and_refused_past_them(name):
    place, least, most = NUMBERS[name]
    for number in (least, most):
        check_input(json.dumps(level_with(place, number)).encode(), Wishes())
    field = next(step for step in reversed(place) if step != 0)
    for number in (least - 1, most + 1, 10**400):
        with pytest.raises(BadInputError) as refusal:
            read_data(level_with(place, number))
        assert field in str(refusal.value.problems[0]).partition(": ")[0]


def test_the_window_plays_and_edits_each_number_at_its_most(user):
    opened = 0
    for place, _, most in NUMBERS.values():
        try:
            doc = read_data(level_with(place, most)).document
        except BadInputError:
            continue
        opened += 1
        user.app.edit(doc)
        user.click("tab:rules", "page:garbage", "page:scoring", "tab:goal", "play")
        user.wait(1.6)
        user.keys("Space")
        user.wait(0.1)
        user.app.build()
        user.app.remove(user.app.screens[1])
    assert opened > len(NUMBERS) * 0.8
