import pytest

from tests.support.user import User


@pytest.fixture
def on_desktop(window, home, monkeypatch):
    """Someone at the menu of a window that takes its events as another system's."""
    users = []

    def start(desktop):
        monkeypatch.setattr(window, "desktop", desktop)
        monkeypatch.setattr(window, "_allow_dispatch_event", True)
        users.append(User(window, home))
        return users[-1]

    yield start
    for user in users:
        user.app.shut_down()
