import pytest

from tests.fuzz.inputs import READERS
from tests.fuzz.runner import fuzz
from tests.fuzz.stored import start_on_damage


@pytest.mark.parametrize("reader", READERS)
def test_mutated_input_is_read_or_refused_with_a_cause(reader):
    outcome = fuzz(reader, seed=0, inputs=120)
    assert [report for _, report in outcome.findings.values()] == []
    assert 0 < outcome.accepted < outcome.inputs


def test_the_game_starts_on_a_damaged_data_folder(window, tmp_path):
    assert sum(start_on_damage(window, tmp_path / str(seed), seed) for seed in range(4))
