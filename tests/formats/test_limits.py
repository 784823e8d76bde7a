"""Each command runs under a memory cap. The benchmark has the slow cases and the times."""

import sys

import pytest

from tests.formats.oversize import AT_THE_LIMITS, QUICK_TO_REFUSE
from tests.support.command import CAP, blockfall

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the cap needs Linux")


@pytest.mark.parametrize("name", QUICK_TO_REFUSE)
def test_input_past_a_limit_is_refused_with_its_cause(name, tmp_path):
    make, cause, command = QUICK_TO_REFUSE[name]
    (tmp_path / "input").write_bytes(make())
    status, output, messages = blockfall(command, tmp_path / "input", cap=CAP)
    assert status == 1
    assert cause in output + messages


@pytest.mark.parametrize("name", [name for name in AT_THE_LIMITS if "replay" not in name])
def test_input_at_a_limit_is_read_and_two_more_are_not(name, tmp_path):
    make, limit, command = AT_THE_LIMITS[name]
    for size, status in ((limit, 0), (limit + 2, 1)):
        (tmp_path / "input").write_bytes(make(size))
        assert blockfall(command, tmp_path / "input", cap=CAP)[0] == status
