import pytest

from tests.random_user.monkey import rampage


@pytest.mark.parametrize("seed", [0, 1])
def test_a_random_user_breaks_nothing(window, tmp_path, monkeypatch, seed):
    assert len(rampage(window, tmp_path, monkeypatch, seed, 900)) >= 8


def test_a_random_user_breaks_nothing_in_a_room(window, tmp_path, monkeypatch):
    assert "RoundScreen" in rampage(window, tmp_path, monkeypatch, 3, 149, starts_online=True)
