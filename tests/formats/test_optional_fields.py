"""Reading, refusing and writing walls, garbage, stages and the other optional fields."""

import pytest

from game.formats import limits
from game.formats.documents import read_data, write_json
from game.formats.problems import BadInputError
from game.formats.sources import read_text
from tests.support.boards import WALLS, level_doc

ONE_ROW = {"kind": "rows", "count": 1}


def problems(**fields):
    try:
        return [
            f"warning {one}" for one in read_data({"format": "blockfall-level", **fields}).warnings
        ]
    except BadInputError as error:
        return [f"error {one}" for one in error.problems if one.is_error]


def walled(text):
    return {"well": {"width": 4, "height": 4}, "board": {"rows": text.split(), "legend": WALLS}}


@pytest.mark.parametrize(
    ("fields", "start", "cause"),
    [
        (walled("====  ....  ....  ...."), "error board:", "block the entry"),
        (
            walled("=..=  ....  ....  ....") | {"shapes": "gentle"},
            "warning board.rows[0][0]",
            "entry",
        ),
        (
            walled("=.=.  .=.=  =.=.  .=.=") | {"rules": {"entry": "place"}},
            "error board:",
            "no place",
        ),
        (walled("=...  ....") | {"garbage": {"keep": 1}}, "error board.rows[0][0]", "push cells"),
        (walled("=...  ....") | {"mode": "versus"}, "error board.rows[0][0]", "push cells"),
        (walled("=...  X...") | {"garbage": {"start": 1}}, "error board.rows[0][0]", "push cells"),
        (walled("===.") | {"garbage": {"start": 1}}, "error board:", "two places"),
        ({"garbage": {"start": 20}}, "error garbage.start", "fill the well"),
        (
            {"garbage": {"anchored": 21, "anchored_rows": 2}},
            "error garbage.anchored",
            "only 20 places",
        ),
        (
            {"garbage": {"start": 2}, "rules": {"gravity": "block"}},
            "warning garbage.gap_moves",
            "fall into",
        ),
        ({"garbage": {"start": 2}, "mode": "tower"}, "warning garbage", "tower"),
        ({"rules": {"hidden_rows": 20}}, "error rules.hidden_rows", "ever clear"),
        (
            {"board": {"rows": ["H"], "legend": {"H": {"tough": True}}}},
            "warning board.rows",
            "tough",
        ),
        ({"rules": {"clear": "none"}, "goal": ONE_ROW}, "error goal:", "nothing clears"),
        (
            {"rules": {"entry": "place"}, "goal": {"kind": "spins", "count": 1}},
            "error goal:",
            "overhead",
        ),
        ({"goal": [ONE_ROW, {"kind": "group", "count": 5}]}, "error goal[1]:", "match colours"),
        ({"goal": [ONE_ROW, {"kind": "endless"}]}, "error goal[1].kind", "one of several"),
        ({"goal": []}, "error goal", "at least 1"),
        ({"goal": [ONE_ROW] * 9}, "error goal", "limit is 8"),
        (
            {"goal": {"kind": "level", "count": 9}, "rules": {"max_level": 5}},
            "error goal:",
            "highest level",
        ),
        ({"goal": {"kind": "fill"}}, "warning goal:", '"none" suits'),
        (
            {"goal": {"kind": "fill"}, "rules": {"clear": "none"}, "queue": ["T"]},
            "warning goal:",
            "4 cells",
        ),
        ({"goal": {"kind": "picture"}}, "error goal.picture", "blank"),
        (
            {"goal": {"kind": "picture", "picture": ["#" * 11]}},
            "error goal.picture[0]",
            "11 cells wide",
        ),
        (
            {"goal": {"kind": "garbage", "count": 9}, "garbage": {"start": 3}},
            "warning goal:",
            "only 3",
        ),
        ({"goal": {"kind": "score", "count": 9, "color": "red"}}, "warning goal.color", "takes no"),
        (
            {"goal": {"kind": "clear-board", "color": "#f00"}, "shapes": "pairs"},
            "warning goal:",
            "mean #e05252",
        ),
        ({"limits": {"lives": 2}}, "warning limits.lives", "only a tower"),
        ({"rules": {"scoring": "morden"}}, "error rules.scoring", 'mean "modern"'),
        ({"rules": {"scoring": {"clears": [1] * 21}}}, "error rules.scoring.clears", "limit is 20"),
        ({"rules": {"attack": {"clears": [-1]}}}, "error rules.attack.clears[0]", "at least 0"),
        ({"goal": {"kind": "outlines"}}, "error goal", "only a stage"),
        (
            {"stages": [{"goal": {"kind": "outlines"}}]},
            "error stages[0].outlines",
            "piece 1 has none",
        ),
        ({"repeat": True}, "warning repeat", "no stages"),
        ({"stages": [{}, {}]}, "warning stages[0].goal", "never ends"),
        ({"stages": [{}] * 101}, "error stages", "limit is 100"),
        ({"stages": [{}] * 21, "queue": ["T"] * limits.QUEUE}, "error stages", "limit is 200,000"),
        ({"stages": [{"text": "x" * 601}]}, "error stages[0].text", "limit is 600"),
        ({"stages": [{"queue": ["Q"]}]}, "error stages[0].queue[0]", "no shape"),
        (
            {"stages": [{"shapes": "nothing", "weights": {"T": 1}}]},
            "error stages[0].shapes",
            "not a bundled",
        ),
        ({"stages": [{"weights": {"Q": 1}}]}, "error stages[0].weights.Q", "no shape"),
        (
            {"stages": [{"weights": dict.fromkeys("IOTSZJL", 0)}]},
            "error stages[0].weights",
            "nothing can",
        ),
        ({"stages": [{"rules": {"tray": 99}}]}, "error stages[0].rules.tray", "at most 24"),
        (
            {"stages": [{"rules": {"gravty": "row"}}]},
            "warning stages[0].rules.gravty",
            'mean "gravity"',
        ),
        ({"stages": [{"outlines": [["#"] * 21]}]}, "error stages[0].outlines[0]", "21 rows high"),
        (
            {"stages": [{"shapes": "pentominoes"}], "well": {"width": 4}},
            "error stages[0].shapes",
            "cannot enter",
        ),
        (
            {"well": {"width": 4}, "goal": ONE_ROW, "repeat": True, "garbage": {"keep": 1}}
            | {"stages": [{}, {"board": walled("=...  ....")["board"], "garbage": {}}]},
            "error board.rows",
            "push cells",
        ),
    ],
)
def test_what_cannot_work_is_named_with_its_place_and_cause(fields, start, cause):
    assert any(one.startswith(start) and cause in one for one in problems(**fields)), problems(
        **fields
    )


@pytest.mark.parametrize(
    "fields",
    [
        walled("=...  =...") | {"garbage": {"keep": 1}, "shapes": "gentle"},
        walled("=...  ....") | {"garbage": {"start": 1}, "shapes": "gentle"},
        walled("=...  ....") | {"mode": "versus", "shapes": "pairs", "rules": {"clear": "groups"}},
        {"goal": {"kind": "clear-anchored"}, "garbage": {"anchored": 3}},
        {"stages": [{"goal": ONE_ROW, "text": ["two", "lines"], "shapes": [{"rows": ["#"]}]}, {}]},
    ],
)
def test_what_can_work_passes_without_a_word(fields):
    assert problems(**fields) == []


def test_new_fields_at_their_defaults_leave_no_trace():
    usual = {"tray": 0, "scoring": "Chain", "garbage": {}, "stages": [], "repeat": False}
    text = write_json(level_doc(goal=[ONE_ROW | {"exact": False}], **usual))
    assert text == write_json(level_doc(goal=ONE_ROW))


@pytest.mark.parametrize(
    "fields",
    [{"clear": "none"}, {"goal": [ONE_ROW] * 2}, {"board": "="}, {"scoring": {}}, {"rank": "time"}],
    ids=str,
)
def test_an_optional_field_is_written_and_read_back(fields):
    doc = level_doc(**fields)
    assert read_text(write_json(doc)) == (doc, [], 1)


@pytest.mark.parametrize(
    ("level", "cause"),
    [
        ({"stages": [{}] * 100}, "2,100 stages"),
        ({"stages": [{}] * 2, "queue": ["T"] * 5000}, "200,000"),
    ],
)
def test_the_stages_of_a_pack_share_their_limits(level, cause):
    with pytest.raises(BadInputError, match=cause):
        read_data({"levels": [level] * 21})
