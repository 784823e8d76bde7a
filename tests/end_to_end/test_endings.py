"""The real program loses its terminal or its display, or is told to end."""

import json
import os
import signal
import sys

import pytest

from tests.support.command import blockfall
from tests.support.desktop import Program, virtual_display, wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs X11 and a terminal")


def game_after(setup, *arguments):
    """The command for a game in which the file `dropped` appears once a piece has locked."""
    script = (
        "import os, signal, sys, time; from pathlib import Path\n"
        "from game.cli.main import main; from game.ui.app import App\n"
        "from game.ui.screens.play.game_screen import GameScreen\n"
        "update = App.update\n"
        "def noting(app, *given, **named):\n"
        "    update(app, *given, **named)\n"
        "    if any(s.session.attempt.pieces for s in app.screens if isinstance(s, GameScreen)):\n"
        "        Path('dropped').touch()\n"
        "App.update = noting\n"
        f"{setup}\n"
        f"sys.exit(main({list(arguments)}))"
    )
    return [sys.executable, "-c", script]


def drop_a_piece(program, folder):
    wait_for(lambda: (folder / "dropped").exists() or program.keys("space"), "a piece to lock")


def replays_in(home):
    return len(list(home.glob("replays/*.json")))


def test_closing_the_terminal_keeps_the_game(launch, home, tmp_path):
    terminal, far_end = os.openpty()
    login = (
        "import os, signal, sys; signal.signal(signal.SIGHUP, signal.SIG_DFL)\n"
        "os.login_tty(os.open(sys.argv[1], os.O_RDWR)); os.execv(sys.argv[2], sys.argv[2:])"
    )
    in_terminal = [sys.executable, "-c", login, os.ttyname(far_end)]
    level = {"name": "Planks", "well": {"width": 4, "height": 8}, "shapes": [{"rows": ["####"]}]}
    (tmp_path / "planks.json").write_text(json.dumps(level))
    with launch(command=[*in_terminal, *game_after("", "play", "planks.json")]) as program:
        drop_a_piece(program, tmp_path)
        os.close(far_end)
        os.close(terminal)
        assert program.process.wait(30) == 128 + signal.SIGHUP
    [record] = blockfall("scores", "--json")[1].splitlines()
    assert (json.loads(record)["score"] > 0, replays_in(home)) == (True, 1)


@pytest.mark.usefixtures("launch")
def test_losing_the_display_keeps_the_game_and_the_design_under_it(home, tmp_path):
    """No copy is written meanwhile, and nothing can be said on the terminal."""
    setup = (
        "from editor.screens.document_screen import DocumentScreen\n"
        "from game.formats.sources import read_bundled\n"
        "from game.ui.screens.browse.launch import play_document\n"
        "DocumentScreen.keep_up = lambda screen: None\n"
        "App.show_help = lambda app: play_document(app, read_bundled('pentominoes').document)\n"
        "sys.stderr = open('/dev/full', 'w')"
    )
    with virtual_display() as display:
        program = Program(display, tmp_path, command=game_after(setup, "edit")).__enter__()
        program.keys("F2", "O", "a", "k", "Return", "F1")
        drop_a_piece(program, tmp_path)
    try:
        assert program.process.wait(30) == 1
    finally:
        program.__exit__()
    [work] = home.glob("recovery/*.json")
    assert json.loads(work.read_bytes())["draft"]["shapes"][0]["name"] == "Oak"
    assert replays_in(home) == 1


def test_signals_in_a_callback_and_in_every_write_cut_nothing_short(launch, home, tmp_path):
    """A screen whose rescue fails stops no other, and each is asked once."""
    harried = (
        "from ctypes import CFUNCTYPE; from game.storage.folder import Library\n"
        "from game.ui.screens.menu.main_menu import Menu\n"
        "def note(word): print(word, file=open('calls', 'a'), flush=True)\n"
        "Menu.rescue = lambda menu: note('rescue') or 1 / 0\n"
        "close = Library.close; Library.close = lambda self: note('close') or close(self)\n"
        "ends = signal.SIGQUIT, signal.SIGTERM, signal.SIGINT, signal.SIGHUP\n"
        "def harry(): [signal.raise_signal(end) for end in ends]\n"
        "def help(app):\n"
        "    app.library.settings.set(music_volume=7)\n"
        "    sync = os.fsync; os.fsync = lambda file: harry() or sync(file)\n"
        "    CFUNCTYPE(None)(harry)()\n"
        "App.show_help = help"
    )
    with launch(command=game_after(harried, "play", "pentominoes")) as program:
        drop_a_piece(program, tmp_path)
        program.keys("F1")
        assert program.process.wait(30) == 128 + signal.SIGQUIT
    assert (tmp_path / "calls").read_text().split() == ["rescue", "close"]
    assert replays_in(home) == 1
    assert json.loads((home / "settings.json").read_bytes())["music_volume"] == 7
    [log] = home.glob("logs/*.log")
    assert "ZeroDivisionError" in log.read_text()
