import json

import pytest

from editor.model.recovery import read_work
from game.formats.documents import read_data
from game.formats.problems import BadInputError
from game.language.text import said_in
from tests.fuzz import lines, own_files
from tests.fuzz.inputs import READERS
from tests.fuzz.messages import PATTERNS, check_problems, languages
from tests.fuzz.runner import fuzz
from tests.fuzz.stored import start_on_damage

_FEWER = dict.fromkeys([*own_files.READERS, "posted", "stored", "cues", "reactions"], 6)
_FEWER |= dict.fromkeys([*lines.READERS, "rows"], 40)


@pytest.mark.parametrize("reader", READERS)
def test_mutated_input_is_read_or_refused_with_a_cause(reader):
    outcome = fuzz(reader, seed=0, inputs=_FEWER.get(reader, 100))
    assert [report for _, report in outcome.findings.values()] == []
    assert 0 < outcome.accepted < outcome.inputs


def test_braces_and_percent_signs_in_a_refusal_stay_the_users_text():
    for pattern in (*PATTERNS, "{", "}", "%"):
        with pytest.raises(BadInputError) as refusal:
            read_data({"seed": pattern, "well": {pattern: 1, "width": f"{pattern}!"}})
        for language in languages():
            assert f"{pattern}!" in said_in(language, str(refusal.value))


def test_half_a_character_in_recovered_work_is_explained(tmp_path):
    draft = {"format": "blockfall-level", "board": {"legend": {"e\u0301\ud800": {}}}}
    (tmp_path / "copy").write_text(json.dumps({"path": None, "draft": draft}))
    with pytest.raises(BadInputError, match="half a character") as refusal:
        read_work(tmp_path / "copy")
    check_problems(refusal.value.problems)


def test_the_game_starts_on_a_damaged_data_folder(window, tmp_path):
    assert sum(start_on_damage(window, tmp_path / str(seed), seed) for seed in range(4))
