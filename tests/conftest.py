import compileall
import gc
import json
import multiprocessing
import os
import sys
from ctypes.util import find_library
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from game.language.text import ENGLISH, speak
from game.net import availability
from game.net.network_thread import NetworkThread
from tests.support.desktop import Recorder, own_window
from tests.support.lab import networks

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")
os.environ["LANGUAGE"] = "en"
os.environ["PYGLET_AUDIO"] = "silent"
os.environ["PYGLET_DEBUG_GL"] = "1"
_OF_WORKERS = [
    "game.jobs.task",
    "game.jobs.scheduler",
    "game.puzzles.generator",
    "game.search.playtest",
    "game.session.bot_seat",
    "game.storage.folder",
]


def pytest_addoption(parser):
    parser.addoption("--cases", help="the folder of outside cases")
    parser.addoption("--no-window", action="store_true", help="only the tests that need no display")
    parser.addoption("--build", help="a folder that scripts/bundle made, to be tried")
    parser.addoption("--windows-build", help="the same for Windows, to be tried under Wine")


def pytest_configure(config):
    if not hasattr(config, "workerinput"):
        # Where Python writes no bytecode, every process would compile the changed files again.
        for package in ("game", "editor"):
            compileall.compile_dir(config.rootpath / package, quiet=2)
    gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()  # The collector need not look through thousands of tests again and again.


def pytest_collection_modifyitems(config, items):
    if config.getoption("--no-window"):
        left_out = [item for item in items if {"window", "launch"} & set(item.fixturenames)]
        config.hook.pytest_deselected(items=left_out)
        items[:] = [item for item in items if item not in left_out]


@pytest.fixture(scope="session")
def outside_cases(request):
    folder = request.config.getoption("--cases")
    if not folder:
        pytest.skip("needs --cases")

    def read(name):
        text = (Path(folder) / name).read_text(encoding="utf-8")
        return [*map(json.loads, text.splitlines())] if name.endswith("l") else json.loads(text)

    return read


@pytest.fixture(scope="session", autouse=True)
def quick_workers():
    """A worker's imports take longer than most work in a test, so here workers are forks of a
    bare process that has made them. The command and the real window start theirs as for a user."""
    if sys.platform == "linux":
        from multiprocessing import forkserver

        from game.jobs import pool

        pool.CONTEXT = multiprocessing.get_context("forkserver")
        forkserver.set_forkserver_preload(_OF_WORKERS)
        forkserver.ensure_running()  # Now, so that it inherits no limit that a test has set.


@pytest.fixture(scope="session", autouse=True)
def no_endpoints():
    """Every endpoint is opened in the network's thread, so no test here can reach a network."""

    def refuse(_):
        pytest.fail("Open an endpoint only in a namespace of tests/support/lab.")

    NetworkThread.__init__ = refuse


@pytest.fixture
def lab():
    if reason := availability.missing_reason() or networks.missing_reason():
        pytest.skip(reason)
    with networks.Lab() as made:
        yield made


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("BLOCKFALL_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def _in_english():
    speak(ENGLISH)


@pytest.fixture(scope="session")
def window():
    with own_window() as shared:
        yield shared


@pytest.fixture
def user(window, home):
    """Someone at the menu of a freshly started game."""
    from tests.support.user import User

    someone = User(window, home)
    yield someone
    someone.app.shut_down()


@pytest.fixture
def twin(window, tmp_path):
    """A window in this process that tells where the controls of another's are."""
    from tests.support.user import User

    someone = User(window, tmp_path / "twin", sees_all_tools=False)
    yield someone
    someone.app.shut_down()


@pytest.fixture
def recorder(tmp_path):
    if not find_library("openal"):
        pytest.skip("needs OpenAL")
    return Recorder(tmp_path)
