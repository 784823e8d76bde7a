import pytest

from tests.support.rooms import Party


@pytest.fixture
def party(tmp_path):
    return Party(tmp_path)
